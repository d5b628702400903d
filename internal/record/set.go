package record

// A Set holds kinds or statuses. Its zero value is empty.
type Set[T Kind | Status] uint8

// SetOf returns the set of the members.
func SetOf[T Kind | Status](members ...T) Set[T] {
	var set Set[T]
	for _, member := range members {
		set |= 1 << member
	}
	return set
}

// Has reports whether the set holds member.
func (set Set[T]) Has(member T) bool { return set>>member&1 != 0 }
