package fields

import (
	"math/bits"
	"sync"

	"github.com/domscan/domscan/internal/simd"
)

func byteSet(members string) func() *simd.Set {
	return sync.OnceValue(func() *simd.Set { return simd.NewSet(members, simd.Enabled()) })
}

var (
	stringEndBytes = byteSet(`"\`)
	bracketBytes   = byteSet(`"\{}[]`)
)

// A finder finds the bytes of a set in a text. It looks at 64 bytes at a time, which
// serves several of the short searches that JSON is made of.
type finder struct {
	set   *simd.Set
	text  []byte
	start int    // of the window in hand
	found uint64 // a bit for each member in it
}

func (f *finder) reset(text []byte) {
	f.text = text
	f.found = 0
}

// next returns the first member from text[i] on, or len(text).
func (f *finder) next(i int) int {
	if ahead := f.found >> uint(i-f.start); ahead != 0 { // an i outside the window shifts all bits out
		return i + bits.TrailingZeros64(ahead)
	}
	return f.nextInLaterWindow(i)
}

func (f *finder) nextInLaterWindow(i int) int {
	for ; i < len(f.text); i += simd.Window {
		rest := f.text[i:]
		if cap(rest) >= simd.Window {
			f.found, _ = f.set.Match((*[simd.Window]byte)(rest[:simd.Window]))
		} else {
			var padded [simd.Window]byte
			copy(padded[:], rest)
			f.found, _ = f.set.Match(&padded)
		}
		if len(rest) < simd.Window {
			f.found &= 1<<len(rest) - 1
		}
		f.start = i
		if f.found != 0 {
			return i + bits.TrailingZeros64(f.found)
		}
	}
	return len(f.text)
}
