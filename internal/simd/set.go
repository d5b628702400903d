package simd

import (
	"math/bits"
	"unicode/utf8"
)

// Window is how many bytes Set.Match looks at.
const Window = 64

// A Set is a set of ASCII bytes. The kernels depend on its layout.
type Set struct {
	columns [16]uint8 // by low nibble, with a bit for each high nibble
	vector  bool
	has     [256]uint8
}

// NewSet returns the set of the ASCII bytes in members.
func NewSet(members string, vector bool) *Set {
	s := &Set{vector: vector && hasVector}
	for _, c := range []byte(members) {
		if c < utf8.RuneSelf {
			s.columns[c&15] |= 1 << (c >> 4)
			s.has[c] = 1
		}
	}
	return s
}

// Match returns a bit for each byte of a window that is in the set, and one for each dot.
func (s *Set) Match(window *[Window]byte) (members, dots uint64) { return match(s, window) }

// Span returns how many bytes at the start of text are in the set. It is fast
// where text has the capacity for a Window more.
func (s *Set) Span(text []byte) (n int) {
	for ; s.vector && n+Window <= cap(text); n += Window {
		members, _ := match(s, (*[Window]byte)(text[n:n+Window]))
		if run := bits.TrailingZeros64(^members); run < Window || n+run >= len(text) {
			return min(n+run, len(text))
		}
	}
	for n < len(text) && s.has[text[n]] != 0 {
		n++
	}
	return n
}

// HasAll reports whether every byte of text is in the set.
func (s *Set) HasAll(text []byte) bool { return s.Span(text) == len(text) }

//nolint:unused // the assembly jumps to it
func matchPortable(s *Set, window *[Window]byte) (members, dots uint64) {
	for i := 0; i < Window; i += 8 {
		b := (*[8]byte)(window[i:])
		members |= uint64(s.has[b[0]]|s.has[b[1]]<<1|s.has[b[2]]<<2|s.has[b[3]]<<3|
			s.has[b[4]]<<4|s.has[b[5]]<<5|s.has[b[6]]<<6|s.has[b[7]]<<7) << i
		dots |= bytesEqualTo(b, '.') << i
	}
	return members, dots
}

// Index returns the first member from text[i] on, or len(text).
func (s *Set) Index(text []byte, i int) int {
	for ; s.vector && i < len(text) && i+Window <= cap(text); i += Window {
		if members, _ := match(s, (*[Window]byte)(text[i:i+Window])); members != 0 {
			return min(i+bits.TrailingZeros64(members), len(text))
		}
	}
	for i < len(text) && s.has[text[i]] == 0 {
		i++
	}
	return min(i, len(text))
}

// LastIndex returns the last member of text[from:], or from-1.
func (s *Set) LastIndex(text []byte, from int) int {
	end := len(text)
	for ; s.vector && end > from && end >= Window; end -= Window {
		if members, _ := match(s, (*[Window]byte)(text[end-Window:])); members != 0 {
			return max(end-1-bits.LeadingZeros64(members), from-1)
		}
	}
	for end > from && s.has[text[end-1]] == 0 {
		end--
	}
	return max(end, from) - 1
}
