package fields

// A leg of a route is a text and the run of bytes after it. It fills one cache line.
type leg struct {
	text [legSize]byte
	// members are the ASCII bytes of the run: a byte's low half is the index, and its high half the bit.
	members  [16]byte
	counts   uint32 // a bit for each byte of text that must be as it is there
	size     uint32 // of text
	leastRun uint32
	padding  uint32 // a byte of which any number may stand before the run
}

const (
	legSize       = 32
	mostLegs      = 64
	noPadding     = 0x100
	firstHighByte = 0x80
	// walkMargin is how far past a line a walkFunc may read.
	walkMargin = 3 * legSize
)

func newLeg() leg { return leg{padding: noPadding} }

func (l *leg) add(c byte, counts bool) {
	l.text[l.size] = c
	if counts {
		l.counts |= 1 << l.size
	}
	l.size++
}

// A run is where that of a leg is in a line.
type run struct{ start, end int32 }

// A walkFunc returns where the legs end that text[:size] starts with, or misfit. It writes the run of each. No leg holds an LF.
type walkFunc func(legs []leg, text []byte, size int, runs *[mostLegs]run) (end int)

// walkLegs is the walkFunc in plain Go.
func walkLegs(legs []leg, text []byte, size int, runs *[mostLegs]run) (end int) {
	at := 0
	for i := range legs {
		l := &legs[i]
		if at+int(l.size) > size {
			return misfit
		}
		for j := range l.size {
			if l.counts>>j&1 != 0 && text[at] != l.text[j] || text[at] == '\n' {
				return misfit
			}
			at++
		}
		for at < size && uint32(text[at]) == l.padding {
			at++
		}
		start := at
		for at < size && l.members[text[at]&15]>>(text[at]>>4)&1 != 0 {
			at++
		}
		if at-start < int(l.leastRun) {
			return misfit
		}
		runs[i] = run{int32(start), int32(at)}
	}
	return at
}
