package lex

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// A Prefilter tells, much faster than the lexer could, the few places where a wanted
// candidate may be. The lexer forgets everything at a break, so it need scan only from the
// break before each such suspect to the break after it. It may still find other candidates.
//
// A host is wanted if it is, or ends in, one of some names. If it is written plainly, in
// any letter case, it shows one dot of that name with the same bytes around it:
//
//	a.My-Analytics.example.org
//	      nalytics.ex            a quick signature: up to eight letters and digits, a dot, two bytes
//	     Analytics.ex            a full one, with all of the letters and digits
//
// A Bloom filter holds both signatures of each name. If the host is written in any other
// way, it holds an escape or a character past ASCII, and each of those is a suspect too.
//
// A Prefilter is safe for concurrent use once it is filled.
type Prefilter struct {
	bloom []uint64 // nil wants every URL and email, and nothing else
	shift int      // takes a hash to its word
	// beforeDots holds the byte before each signature's dot, in both cases. It stops growing once they are not few.
	beforeDots string
}

const (
	// bloomBits for each name keep the false hits of each signature under one in thirty.
	bloomBits = 24
	// fewBytes before a dot, four letters in both cases, are rarer than a letter after one.
	fewBytes = 8
	// A signature has this much before and after its dot.
	quickLabel, afterDot = 8, 2
	maxLabel             = 63
)

// NewPrefilter returns one that has room for a number of names, and wants none yet.
func NewPrefilter(names int) *Prefilter {
	const leastWords = 512 // which costs nothing, and makes false hits on a short list rare
	indexBits := bits.Len(uint(max(names*bloomBits/64, leastWords) - 1))
	return &Prefilter{bloom: make([]uint64, 1<<indexBits), shift: 64 - indexBits}
}

// URLsAndEmails returns a Prefilter that wants those, whatever their host.
func URLsAndEmails() *Prefilter { return &Prefilter{} }

// wantsNames is false for URLsAndEmails.
func (p *Prefilter) wantsNames() bool { return p.bloom != nil }

func (p *Prefilter) hasFewBeforeDots() bool { return len(p.beforeDots) <= fewBytes }

// Add makes a name in its normal form wanted. It reports false if the name has no signature,
// as one of a single label has not. The Prefilter must then not be used.
func (p *Prefilter) Add(written string) bool {
	name := view.Bytes(written)
	dot := signatureDot(name)
	if dot < 0 {
		return false
	}
	for _, hash := range [...]uint64{quickSignatureAt(name, 0, dot), fullSignatureAt(name, 0, dot)} {
		word, mask := p.bitsOf(hash)
		*word |= mask
	}
	if last := written[dot-1 : dot]; p.hasFewBeforeDots() && !strings.Contains(p.beforeDots, last) {
		p.beforeDots += last + strings.ToUpper(last)
	}
	return true
}

// signatureDot returns the dot after the longest label but "www", which is the least likely to be
// another name's too. The filter finds only a dot before a letter; without one, it returns -1.
func signatureDot(name []byte) int {
	best, longest := -1, 0
	for dot := 1; dot+afterDot < len(name); dot++ {
		if name[dot] != '.' || !isByte(name[dot+1], alpha) {
			continue
		}
		label := name[labelStart(name, 0, dot):dot]
		isBetter := len(label) >= longest && string(label) != "www"
		if best < 0 || isBetter {
			best = dot
		}
		if isBetter {
			longest = len(label)
		}
	}
	return best
}

// labelStart returns the start of the letters and digits before text[dot], no earlier than limit.
func labelStart(text []byte, limit, dot int) int {
	start := dot
	for start > max(limit, dot-maxLabel) && isByte(text[start-1], alnum) {
		start--
	}
	return start
}

// A dotWindow is a dot with the bytes that its quick signature is made of.
type dotWindow [quickLabel + len(".") + afterDot]byte

// label returns a number that depends only on the letters and digits before the dot, and not on their case.
func (w *dotWindow) label() uint64 {
	const eachByte = 0x0101010101010101
	before := binary.LittleEndian.Uint64(w[:])
	lower := before&(0x7F*eachByte) | caseBit*eachByte
	// Adding to a byte sets its high bit if it was at least some value.
	isDigit := (before&(0x7F*eachByte) + (0x80-'0')*eachByte) &^ (lower + (0x80-'9'-1)*eachByte)
	isLetter := (lower + (0x80-'a')*eachByte) &^ (lower + (0x80-'z'-1)*eachByte)
	others := (^(isDigit | isLetter) | before) & (0x80 * eachByte)
	return lower >> 1 >> ((bits.Len64(others|1) - 1) & 63) // what follows the last of the others
}

// after returns, in lower case, the two bytes after the dot.
func (w *dotWindow) after() uint64 {
	return uint64(binary.LittleEndian.Uint16(w[quickLabel+1:]) | caseBit<<8 | caseBit)
}

// signature is a hash of two words.
func signature(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9E3779B97F4A7C15, b^0xD6E8FEB86659FD93)
	return high ^ low
}

// quickSignatureAt returns that of text[dot], in a name that starts no earlier than text[limit].
func quickSignatureAt(text []byte, limit, dot int) uint64 {
	var window dotWindow
	start := max(limit, dot-quickLabel)
	copy(window[quickLabel-(dot-start):], text[start:])
	return signature(window.label(), window.after())
}

// fullSignatureAt is the same for the full one.
func fullSignatureAt(text []byte, limit, dot int) uint64 {
	var hash uint64
	for _, c := range text[labelStart(text, limit, dot):min(dot+1+afterDot, len(text))] {
		hash = bits.RotateLeft64(hash, 7) ^ uint64(c|caseBit)
	}
	return signature(hash, 0)
}

// bitsOf returns a signature's word of the Bloom filter, and its two bits there.
func (p *Prefilter) bitsOf(signature uint64) (word *uint64, mask uint64) {
	return &p.bloom[signature>>(p.shift&63)], 1<<(signature&63) | 1<<(signature>>6&63)
}

func (p *Prefilter) has(signature uint64) bool {
	word, mask := p.bitsOf(signature)
	return *word&mask == mask
}
