package simd

import (
	"encoding/binary"
	"math/bits"
)

// A dot's signature is a hash of the letters and digits before it and of the two bytes after it, whatever their case:
//
//	a.My-Analytics.example.org
//	     analytics.ex

// A signature takes in at most this much before and after its dot.
const (
	BeforeDot = 13
	AfterDot  = 2
)

// Signatures is a Bloom filter of them. It is safe for concurrent use once it is filled. The kernel depends on its layout.
type Signatures struct {
	words []uint64
	shift uint64 // takes a hash to its word
}

// NewSignatures returns an empty filter with room for a number of signatures.
func NewSignatures(count int) *Signatures {
	const (
		bitsEach   = 24  // which keep the false hits under one in two hundred
		leastWords = 512 // which cost nothing, and make false hits on a short list rare
	)
	indexBits := bits.Len(uint(max(count*bitsEach/64, leastWords) - 1))
	return &Signatures{words: make([]uint64, 1<<indexBits), shift: uint64(64 - indexBits)}
}

// Add puts in the signature of text[dot].
func (s *Signatures) Add(text []byte, dot int) { s.AddHash(signatureAt(text, dot)) }

// Has reports whether the signature of text[dot] may have been added.
func (s *Signatures) Has(text []byte, dot int) bool { return s.HasHash(signatureAt(text, dot)) }

// AddHash is Add for any well-mixed hash.
func (s *Signatures) AddHash(hash uint64) {
	word, mask := s.bitsOf(hash)
	*word |= mask
}

// HasHash is Has for such a hash.
func (s *Signatures) HasHash(hash uint64) bool {
	word, mask := s.bitsOf(hash)
	return *word&mask == mask
}

// bitsOf returns a signature's word, and its three bits there.
func (s *Signatures) bitsOf(signature uint64) (word *uint64, mask uint64) {
	return &s.words[signature>>(s.shift&63)], 1<<(signature&63) | 1<<(signature>>6&63) | 1<<(signature>>12&63)
}

// A Sieve keeps the anchors that have a known signature, and those that are wanted without one.
// The kernel depends on its layout.
type Sieve struct {
	Signatures *Signatures
	DotOffset  int     // from an anchor to its dot
	Wanted     Triples // what may start at an anchor that is kept without a signature
	Vector     bool
}

// Keep drops the other anchors, in place. It sets each one's Run to 1 if its signature is known, and else to 0. It clears its Line.
func (s *Sieve) Keep(text []byte, anchors []Anchor) []Anchor {
	first, past := len(anchors), len(anchors) // of those that the kernel takes
	if hasAVX2Kernels && hasVector && s.Vector {
		for first = 0; first < past && anchors[first].At < BeforeDot; {
			first++
		}
		for past > first && int(anchors[past-1].At)+s.DotOffset+AfterDot >= len(text) {
			past--
		}
	}
	kept := s.appendKept(anchors[:0], text, anchors[:first])
	if inner := anchors[first:past]; len(inner) > 0 {
		kept = append(kept, inner[:sieveAnchors(s, &text[0], &inner[0], len(inner))]...)
	}
	return s.appendKept(kept, text, anchors[past:])
}

func (s *Sieve) appendKept(kept []Anchor, text []byte, anchors []Anchor) []Anchor {
	for _, a := range anchors {
		at := int(a.At)
		a.Line, a.Run = 0, 0
		if s.Signatures.Has(text, at+s.DotOffset) {
			a.Run = 1
		}
		if a.Run == 1 || s.Wanted.StartsAt(text, at) {
			kept = append(kept, a)
		}
	}
	return kept
}

// The kernel has the same two numbers.
const (
	lowSeed  = 0x1E3779B97F4A7C15
	highSeed = 0x56E8FEB86659FD93
)

const caseBits = 0x20 * eachByte

// signatureAt takes what is outside the text for zero bytes.
func signatureAt(text []byte, dot int) uint64 {
	var padded [BeforeDot + len(".") + AfterDot]byte
	window := &padded
	if start := dot - BeforeDot; start >= 0 && dot+AfterDot < len(text) {
		window = (*[len(padded)]byte)(text[start:])
	} else {
		copy(padded[max(-start, 0):], text[max(start, 0):])
	}
	low, high := binary.LittleEndian.Uint64(window[:]), binary.LittleEndian.Uint64(window[8:])
	const labelInHigh = 1<<(8*(BeforeDot-8)) - 1
	// All up to the last byte that is no letter or digit becomes 0.
	lowMask, highMask := ^uint64(0)<<bits.Len64(nonAlnum(low)), ^uint64(0)
	if others := nonAlnum(high) & labelInHigh; others != 0 {
		lowMask, highMask = 0, highMask<<bits.Len64(others)
	}
	upper, lower := bits.Mul64((low|caseBits)&lowMask^lowSeed, (high|caseBits)&highMask^highSeed)
	return upper ^ lower
}

// nonAlnum returns the high bit of each byte that is no letter and no digit.
func nonAlnum(word uint64) uint64 {
	ascii := word & (0x7F * eachByte)
	lower := ascii | caseBits
	// Adding to a byte sets its high bit if it was at least some value.
	isDigit := (ascii + (0x80-'0')*eachByte) &^ (ascii + (0x80-'9'-1)*eachByte)
	isLetter := (lower + (0x80-'a')*eachByte) &^ (lower + (0x80-'z'-1)*eachByte)
	return (^(isDigit | isLetter) | word) & (0x80 * eachByte)
}
