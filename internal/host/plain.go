package host

import (
	"encoding/binary"
	"math/bits"

	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// Most hosts are short, normal already, and end in one of a few suffixes. What is
// here recognizes those without a loop; the tests compare it with the general code.

// Endings remembers which short last labels a list has. Its zero value is empty.
type Endings struct{ listed [256]uint64 }

// Listed reports whether a normal name's last label, of the given length, is in the list.
func (e *Endings) Listed(list *trie.Trie, name []byte, length int) bool {
	if length > 8 || len(name) < 8 {
		return list.Lookup(view.String(name[len(name)-length:])).Listed
	}
	label := binary.LittleEndian.Uint64(name[len(name)-8:]) >> ((64 - 8*length) & 63) // no label packs to 0
	slot := &e.listed[label*0x9E3779B97F4A7C15>>56]
	if *slot != label {
		if !list.Lookup(view.String(name[len(name)-length:])).Listed {
			return false
		}
		*slot = label
	}
	return true
}

// isPlainDomain reports whether raw is an accepted name, exactly as it stands,
// unless its origin has something against it. It may miss one.
func (r *Resolver) isPlainDomain(raw []byte) bool {
	n := len(raw)
	if n >= 2*simd.NameWindow || cap(raw) < 2*simd.NameWindow {
		return false
	}
	window := (*[2 * simd.NameWindow]byte)(raw[:2*simd.NameWindow])
	low, lowDots := simd.Names((*[simd.NameWindow]byte)(window[:]), r.Vector)
	name, dots, all := uint64(low), uint64(lowDots), uint64(1)<<n-1
	if n > simd.NameWindow {
		high, highDots := simd.Names((*[simd.NameWindow]byte)(window[simd.NameWindow:]), r.Vector)
		name, dots = name|uint64(high)<<32, dots|uint64(highDots)<<32
	}
	dots &= all
	lastLabel, hasEmptyLabel := bits.Len64(dots), (dots<<1|1)&(dots|(all+1)) != 0
	return name&all == all && dots != 0 && !hasEmptyLabel && window[lastLabel&63] > '9' &&
		r.endings.Listed(r.List, raw, n-lastLabel) && (n-lastLabel != len("arpa") || !isHomeArpa(view.String(raw)))
}
