package simd

import "encoding/binary"

// SetCount is how many sets a Sets has. The kernel depends on it.
const SetCount = 5

// MaxMembers is the most that Sets.Match takes at a time.
const MaxMembers = 8 << 10

// Sets finds the members of several sets in one pass. It is safe for concurrent use.
type Sets struct {
	columns [SetCount][16]uint8 // as a Set has them
	each    [SetCount]*Set
}

// Members holds, for each set, a bit for each byte of a text. The kernel depends on its layout.
type Members [SetCount][membersSize]byte

const membersSize = (MaxMembers + 2*Stride) / 8

// From returns a set's bits from the i-th on, where i is a multiple of 8.
func (m *Members) From(set, i int) uint64 { return binary.LittleEndian.Uint64(m[set][i/8:]) }

// NewSets returns the sets of the ASCII bytes in each string.
func NewSets(members [SetCount]string, vector bool) *Sets {
	s := &Sets{}
	for i := range members {
		s.each[i] = NewSet(members[i], vector)
		s.columns[i] = s.each[i].columns
	}
	return s
}

// Match fills in the members of text[:n]. The Stride bits after those are clear.
func (s *Sets) Match(text []byte, n int, m *Members) {
	if n > MaxMembers {
		panic("simd: too much text for a Members")
	}
	whole := n &^ (Stride - 1)
	s.matchStrides(text[:whole], m, 0)
	var padded [2 * Stride]byte
	copy(padded[:], text[whole:n])
	s.matchStrides(padded[:], m, whole)
}

// matchStrides takes whole strides, which are the text's from start on.
func (s *Sets) matchStrides(text []byte, m *Members, start int) {
	if len(text) > 0 && hasAVX2Kernels && s.each[0].vector {
		matchSets(&s.columns, &text[0], len(text), &m[0][start/8])
		return
	}
	for at := 0; at < len(text); at += Stride {
		for i, set := range s.each {
			members, _ := set.Match((*[Window]byte)(text[at:]))
			binary.LittleEndian.PutUint64(m[i][(start+at)/8:], members)
		}
	}
}
