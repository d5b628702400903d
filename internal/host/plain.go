package host

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// Most hosts are short, normal already, and end in one of a few suffixes. What is
// here recognizes those without a loop; the tests compare it with the general code.

// NameBytes are those of a normal name.
const NameBytes = "abcdefghijklmnopqrstuvwxyz0123456789.-_"

// Endings is a direct-mapped cache of the kinds of last labels of up to eight bytes.
// Its zero value is empty.
type Endings struct {
	labels [256]uint64
	kinds  [256]Ending
}

// An Ending is what is known of a last label.
type Ending uint8

const (
	unknownEnding     Ending = iota
	otherKnownEnding         // it is for private use, or not in lower case
	overloadedEnding         // it is listed, and ends files or identifiers too
	suffixOnlyEnding         // it is only known as a suffix
	establishedEnding        // see classify.IsEstablished
)

// Of judges the ASCII label of the given length that text ends in.
func (e *Endings) Of(list *trie.Trie, text []byte, length int) Ending {
	if length > 8 || len(text) < 8 {
		return endingOf(list, text[len(text)-length:])
	}
	label := binary.LittleEndian.Uint64(text[len(text)-8:]) >> ((64 - 8*length) & 63) // no label packs to 0
	const goldenRatio = 0x9E3779B97F4A7C15
	i := label * goldenRatio >> 56
	if e.labels[i] != label {
		e.labels[i] = label
		e.kinds[i] = endingOf(list, text[len(text)-length:])
	}
	return e.kinds[i]
}

func endingOf(list *trie.Trie, written []byte) Ending {
	switch label := view.String(written); {
	case !KnownEnding(list, written):
		return unknownEnding
	case !list.Lookup(label).Listed:
		return otherKnownEnding
	case classify.IsEstablished(label):
		return establishedEnding
	case classify.EndsOtherNames(label):
		return overloadedEnding
	}
	return suffixOnlyEnding
}

// IsKnown is KnownEnding.
func (e Ending) IsKnown() bool { return e != unknownEnding }

// IsEstablished reports whether the text around a name with this ending needs no look, if it IsSurelyHost.
func (e Ending) IsEstablished() bool { return e == establishedEnding }

// IsSurelyHost reports quickly, for most normal names with this ending, that it is
// listed and that its spelling raises no doubt. It takes where the first label ends.
func (e Ending) IsSurelyHost(name []byte, firstEnd int) bool {
	if e < suffixOnlyEnding {
		return false
	}
	if name[0] <= '9' && e == suffixOnlyEnding { // it may start as a version
		return false
	}
	if classify.MayStartAsCode(name, firstEnd) {
		return false
	}
	return e == establishedEnding || bytes.IndexByte(name, '_') < 0
}

// ReadsAsWritten reports whether nothing but its spelling decides on a name.
func ReadsAsWritten(name []byte, origin Origin, contextReason record.Reason) bool {
	if contextReason != record.NoReason || origin == OtherURL {
		return false
	}
	return origin != Email || len(name) > 0 && name[0] > '9' // after an @, a digit may start a version
}

// isPlainDomain reports whether raw is an accepted name, exactly as it stands,
// unless its origin has something against it. It may miss one.
func (r *Resolver) isPlainDomain(raw []byte) bool {
	n := len(raw)
	if n >= simd.Window || cap(raw) < simd.Window {
		return false
	}
	if r.names == nil {
		r.names = simd.NewSet(NameBytes, r.Vector)
	}
	window := (*[simd.Window]byte)(raw[:simd.Window])
	// Each mask has a bit for each byte of the window.
	nameBytes, dots := r.names.Match(window)
	all := uint64(1)<<n - 1
	dots &= all
	labelStarts := dots<<1 | 1
	labelEnds := dots | (all + 1)
	hasEmptyLabel := labelStarts&labelEnds != 0
	if nameBytes&all != all || dots == 0 || hasEmptyLabel {
		return false
	}
	lastLabel := bits.Len64(dots)
	if window[lastLabel&63] <= '9' { // it may be an IPv4 address
		return false
	}
	if r.endings.Of(r.List, raw, n-lastLabel) < overloadedEnding {
		return false
	}
	return n-lastLabel != len("arpa") || !isHomeArpa(view.String(raw))
}
