package simd

// Triples holds up to 64 patterns of three bytes, exactly. Bytes match one if their entries have its
// bit in common. The zero value is empty. A kernel depends on its layout.
type Triples struct {
	first, second, third [256]uint64
	count                int
}

// Add puts in a pattern, given what each of its bytes may be. An empty string stands for any byte.
func (t *Triples) Add(first, second, third string) {
	if t.count == 64 {
		panic("simd: too many patterns for Triples")
	}
	bit := uint64(1) << t.count
	t.count++
	setBit(&t.first, first, bit)
	setBit(&t.second, second, bit)
	setBit(&t.third, third, bit)
}

func setBit(entries *[256]uint64, members string, bit uint64) {
	for _, c := range []byte(members) {
		entries[c] |= bit
	}
	for c := 0; members == "" && c < len(entries); c++ {
		entries[c] |= bit
	}
}

// Len returns the number of patterns.
func (t *Triples) Len() int { return t.count }

// Has reports whether a pattern may start with two bytes.
func (t *Triples) Has(first, second byte) bool { return t.first[first]&t.second[second] != 0 }

// StartsAt reports whether a pattern starts at text[i].
func (t *Triples) StartsAt(text []byte, i int) bool { return t.At(text, i) != 0 }

// At returns a bit for each pattern that starts at text[i], in the order in which they were added.
// What is past the text's end matches every pattern.
func (t *Triples) At(text []byte, i int) uint64 {
	switch len(text) - i {
	case 1:
		return t.first[text[i]]
	case 2:
		return t.first[text[i]] & t.second[text[i+1]]
	}
	return t.first[text[i]] & t.second[text[i+1]] & t.third[text[i+2]]
}
