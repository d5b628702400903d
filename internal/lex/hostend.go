package lex

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
)

// Where no space or ASCII punctuation ends a host, as in CJK text, the suffix list decides.

// isComplete reports whether name could end here: in a known suffix, or as an address.
func (l *Lexer) isComplete(name []byte) bool { return host.IsComplete(l.config.List, name) }

// isCompleteOrLiteral is isComplete for a URL's host, which may end in a dot or stand in brackets.
func (l *Lexer) isCompleteOrLiteral(name []byte) bool {
	return l.isComplete(bytes.TrimSuffix(name, []byte("."))) || bytes.HasPrefix(name, []byte("["))
}

func (l *Lexer) isKnownEnding(label []byte) bool { return host.KnownEnding(l.config.List, label) }

// labelGoesOn reports whether text[i:] reads as the rest of a non-ASCII label and
// more labels up to a known suffix, as it does after the 商 of www.abc商店.com.
func (l *Lexer) labelGoesOn(i int) bool {
	var buffer [64]byte // keeps the usual label off the heap
	label := buffer[:0]
	sawDot := false
	for limit := i + host.MaxName; i < limit; {
		c := l.at(i)
		switch {
		case c.R == '.' && startsLabel(l.at(c.End).R):
			label = label[:0]
			sawDot = true
		case idn.IsLetter(c.R), sawDot && c.R != '.' && is(c.R, nameChar):
			label = utf8.AppendRune(label, c.R)
		default:
			return sawDot && l.isKnownEnding(label)
		}
		i = c.End
	}
	return false
}

func startsLabel(r rune) bool { return is(r, alnum) || idn.IsLetter(r) }

// settleWideDots returns the end of the longest reading that ends in a known suffix, or else
// of the one in which the first 。 ends a sentence.
func (l *Lexer) settleWideDots(p *partialHost) int {
	longest := p.kept
	for _, shorter := range slices.Backward(p.beforeWideDot) {
		if longest > shorter && l.spansWideDot(l.text[p.start:longest], l.text[p.start:shorter]) {
			break
		}
		longest = shorter
	}
	return longest
}

// spansWideDot reports whether longer, which goes on from shorter with a wide dot, is one host.
func (l *Lexer) spansWideDot(longer, shorter []byte) bool {
	added := bytes.TrimSuffix(longer[len(shorter):], []byte("."))
	lastDot := bytes.LastIndexFunc(added, idn.IsDot)
	_, dotSize := utf8.DecodeRune(added[lastDot:])
	label := added[lastDot+dotSize:]
	first, _ := utf8.DecodeRune(label)
	// After a whole host, 。Google and 。中国 more likely start the next sentence.
	startsSentence := lastDot == 0 && !unicode.IsLower(first) && l.isComplete(shorter)
	if !startsSentence && l.isKnownEnding(label) {
		return true
	}
	return isWideIPv4(longer)
}

// isWideIPv4 reports whether name is an address once its wide dots and digits are mapped to ASCII.
func isWideIPv4(name []byte) bool {
	const longest = 64 // more than an address takes in full-width characters
	if len(name) > longest {
		return false
	}
	ascii, _ := idn.ToASCII(string(name))
	_, ok := host.DottedQuad(ascii)
	return ok
}
