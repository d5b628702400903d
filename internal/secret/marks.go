package secret

import (
	"math/bits"
	"slices"

	"github.com/domscan/domscan/internal/simd"
)

// markSets find the few places in a text that may be a parameter's, 64 bytes at a time.
type markSets struct {
	separators, spaces, dashes, names *simd.Set
	keywordEnds                       *simd.Set // the last letters of "password" and "bearer"
}

func newMarkSets() markSets {
	set := func(members string) *simd.Set { return simd.NewSet(members, simd.Enabled()) }
	return markSets{
		separators: set("=:>"), spaces: set(" "), dashes: set("-"), names: set(nameMembers), keywordEnds: set("dDrR"),
	}
}

// marks yields the position of each separator, of each dash that may start a flag,
// and of each space that may follow a keyword.
func (f *Finder) marks(yield func(int) bool) {
	f.text = slices.Grow(f.text, simd.Window) // what lies past the end is read, and not yielded
	sets := &f.markSets
	var lastIsName, lastEndsKeyword uint64 // of the window before
	for offset := 0; offset < len(f.text); offset += simd.Window {
		window := (*[simd.Window]byte)(f.text[offset : offset+simd.Window])
		separators, _ := sets.separators.Match(window)
		spaces, _ := sets.spaces.Match(window)
		dashes, _ := sets.dashes.Match(window)
		names, _ := sets.names.Match(window)
		keywordEnds, _ := sets.keywordEnds.Match(window)

		flags := dashes &^ (names<<1 | lastIsName)
		afterKeywords := spaces & (keywordEnds<<1 | lastEndsKeyword)
		lastIsName = names >> (simd.Window - 1)
		lastEndsKeyword = keywordEnds >> (simd.Window - 1)
		for marked := separators | flags | afterKeywords; marked != 0; marked &= marked - 1 {
			i := offset + bits.TrailingZeros64(marked)
			if i >= len(f.text) || !yield(i) {
				return
			}
		}
	}
}
