package lex

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// A Prefilter tells, much faster than the lexer could, the few places where a wanted
// candidate may be. The lexer forgets everything at a break, so it need scan only from the
// break before each such suspect to the break after it. It may still find other candidates.
//
// A host is wanted if it is, or ends in, one of some names. If it is written plainly, in any letter
// case, it shows one dot of that name with the same bytes around it: see simd.Signatures. If it is
// written in any other way, it holds an escape or a character past ASCII, and those are suspects too.
//
// A Prefilter is safe for concurrent use once it is filled.
type Prefilter struct {
	signatures *simd.Signatures // nil wants every URL and email, and nothing else
	// leads has a hash of each name from its start to its signature's end. It tells the few names
	// under a busy domain, or with a common last word, from all the others that share their signature.
	leads *simd.Signatures
	// beforeDots holds the byte before each signature's dot, in both cases. It stops growing once they are not few.
	beforeDots string
	// hasInternational says that a name has Punycode, so that any letter may be part of it.
	hasInternational bool
}

// fewBytes before a dot, four letters in both cases, are rarer than a letter after one.
const fewBytes = 8

// NewPrefilter returns one that has room for a number of names, and wants none yet.
func NewPrefilter(names int) *Prefilter {
	return &Prefilter{signatures: simd.NewSignatures(names), leads: simd.NewSignatures(names)}
}

// URLsAndEmails returns a Prefilter that wants those, whatever their host.
func URLsAndEmails() *Prefilter { return &Prefilter{} }

// wantsNames is false for URLsAndEmails.
func (p *Prefilter) wantsNames() bool { return p.signatures != nil }

func (p *Prefilter) hasFewBeforeDots() bool { return len(p.beforeDots) <= fewBytes }

// Add makes a name in its normal form wanted. It reports false if the name has no signature,
// as one of a single label has not. The Prefilter must then not be used.
func (p *Prefilter) Add(written string) bool {
	name := view.Bytes(written)
	dot := signatureDot(name)
	if dot < 0 {
		return false
	}
	p.signatures.Add(name, dot)
	var hash leadHash
	for _, c := range slices.Backward(name[:dot+1+simd.AfterDot]) {
		hash = hash.prepend(c)
	}
	p.leads.AddHash(hash.sum())
	p.hasInternational = p.hasInternational || strings.Contains(written, "xn--")
	if last := written[dot-1 : dot]; p.hasFewBeforeDots() && !strings.Contains(p.beforeDots, last) {
		p.beforeDots += last + strings.ToUpper(last)
	}
	return true
}

// hasLead reports whether a wanted name may start before text[dot], and have its signature there.
func (p *Prefilter) hasLead(text []byte, dot int) bool {
	end := dot + 1 + simd.AfterDot
	if end > len(text) {
		return false
	}
	var hash leadHash
	start := end
	for limit := max(dot-host.MaxName, 0); start > limit; start-- {
		c := text[start-1]
		if !isByte(c, alnum) {
			if start <= dot && p.leads.HasHash(hash.sum()) {
				return true
			}
			if start <= dot && !isByte(c, nameChar) {
				return strings.IndexByte(beforeEscapeTail, c) >= 0
			}
		}
		hash = hash.prepend(c)
	}
	return true
}

// beforeEscapeTail has the bytes after which letters and digits may end an escape, as in %2Fads.example.org.
const beforeEscapeTail = `%\&#=^[;:?`

// A leadHash is that of some bytes in any letter case. It is built from the last to the first.
type leadHash uint64

func (h leadHash) prepend(c byte) leadHash { return (h + leadHash(c|caseBit)) * 0x9E3779B97F4A7C15 }

// sum mixes the low bits too.
func (h leadHash) sum() uint64 { return uint64(h ^ h>>29) }

// signatureDot returns the dot after the longest label but "www", which is the least likely to be
// another name's too. The filter finds only a dot before a letter; without one, it returns -1.
func signatureDot(name []byte) int {
	best, longest := -1, 0
	for dot := 1; dot+simd.AfterDot < len(name); dot++ {
		if name[dot] != '.' || !isByte(name[dot+1], alpha) {
			continue
		}
		label := name[labelStart(name, dot):dot]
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

// labelStart returns the start of the letters and digits before text[dot].
func labelStart(text []byte, dot int) int {
	start := dot
	for start > 0 && isByte(text[start-1], alnum) {
		start--
	}
	return start
}
