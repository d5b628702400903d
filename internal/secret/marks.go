package secret

import (
	"math/bits"
	"slices"

	"github.com/domscan/domscan/internal/simd"
)

// markSets find the few places in a text that may be a parameter's, 64 bytes at a time.
// Two sets tell three classes apart, since the space is in both.
type markSets struct {
	signs       *simd.Set // separators, the dash of a flag, and the parenthesis of a call
	keywordEnds *simd.Set // the last letters of "password" and "bearer"
}

func newMarkSets() markSets {
	return markSets{signs: simd.NewSet(" =:>-(", simd.Enabled()), keywordEnds: simd.NewSet(" dDrR", simd.Enabled())}
}

// marks yields the position of each sign that may have a name beside it, and of each space that may follow a keyword.
func (f *Finder) marks(yield func(int) bool) {
	f.text = slices.Grow(f.text, simd.Window) // what lies past the end is read, and not yielded
	var lastEndsKeyword uint64                // of the window before
	for offset := 0; offset < len(f.text); offset += simd.Window {
		window := (*[simd.Window]byte)(f.text[offset : offset+simd.Window])
		signs, _ := f.markSets.signs.Match(window)
		keywordEnds, _ := f.markSets.keywordEnds.Match(window)
		spaces := signs & keywordEnds
		signs &^= spaces
		keywordEnds &^= spaces

		afterKeywords := spaces & (keywordEnds<<1 | lastEndsKeyword)
		lastEndsKeyword = keywordEnds >> (simd.Window - 1)
		for marked := signs | afterKeywords; marked != 0; marked &= marked - 1 {
			i := offset + bits.TrailingZeros64(marked)
			if i >= len(f.text) || f.mayHaveName(i) && !yield(i) {
				return
			}
		}
	}
}

// mayHaveName rules out most marks by their neighbours.
func (f *Finder) mayHaveName(mark int) bool {
	switch f.text[mark] {
	case '-':
		before := f.at(mark - 1)
		return (!nameBytes[before] || before == '[') && f.at(mark+1) != ' '
	case '(':
		return quotes[f.at(mark+1)]
	case ':':
		return !f.hasPrefix(mark, "://")
	}
	return true
}
