package lex

import (
	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	// leadBytes has one UTF-8 lead byte for each high nibble, which is all that the filter sees.
	leadBytes = "\xc3\xd0\xe3\xf0"
)

// anchorPairs lists the first two bytes of every spelling of every anchor. It
// only saves time: Lexer.anchor gives the same result if it is called on every byte.
func anchorPairs(c *Config) []simd.Pair {
	var pairs []simd.Pair
	add := func(first, second string) { pairs = append(pairs, simd.Pair{First: first, Second: second}) }
	if c.Naive {
		return []simd.Pair{{}}
	}
	dotted := c.Modes&dottedModes != 0
	beforeEscape := ":"
	if dotted || c.Modes&Relative != 0 {
		beforeEscape = ":."
	}
	add("@", "")
	if c.NoDecode {
		add(beforeEscape, "/\\")
	} else {
		add(beforeEscape, "/%&")
		add(beforeEscape, "\\=\x1b")
		add("%", "234")
		add("&", "#ac")
		add("\\", "ux")
	}
	if dotted {
		add("[({", ".dD")
		if !c.NoDecode {
			add("&", "p")  // &period;
			add("=", "24") // =2E and =40
		}
	}
	if c.Modes&nameModes != 0 {
		add(".", letters+leadBytes)
	}
	if c.Modes&ipv4Modes != 0 {
		add(".", digits)
	}
	if c.Modes&IPs != 0 {
		add(":", digits+":abcdefABCDEF")
	}
	if c.Modes&Defanged != 0 {
		add("[({", ":@aA")
		add(":", "[({")
	}
	if c.Modes&Relative != 0 {
		add("\"'=", "")
		add("(", "")
		add("<", "")
	}
	// By default all first bytes but the colon are rare. The filter has a faster kernel if those stand alone.
	for i := range pairs {
		if c.Modes&^Schemes == 0 && pairs[i].First != ":" {
			pairs[i].Second = ""
		}
	}
	return pairs
}

// anchor looks for a candidate around text[i].
func (l *Lexer) anchor(i int) {
	if l.Modes&Relative != 0 && l.relative(i) {
		return
	}
	start, ok := l.escapeStart(i)
	if !ok {
		return
	}
	switch c := l.at(start); c.R {
	case ':', '[', '(': // the brackets for [://]
		if !l.url(start) && c.R == ':' && l.Modes&IPs != 0 {
			l.ipv6(start)
		}
	case '@':
		// =40 is rare, and costs an anchor. It is needed only where "40example=2Ecom" would be a name.
		if c.Via != record.QuotedPrintable || l.Modes&dottedModes != 0 {
			l.email(start, c)
		}
	case '.':
		if l.Modes&dottedModes != 0 {
			l.name(start, c)
		}
	}
}

// escapeStart returns where the character that text[i] anchors starts. Each
// character has one anchor, and it is never a break.
func (l *Lexer) escapeStart(i int) (int, bool) {
	switch text := l.text; {
	case text[i] == ' ':
		return 0, false
	case text[i] == '\\': // the last of a run
		if i+1 < len(text) && text[i+1] == '\\' {
			return 0, false
		}
		for limit := max(i-escape.MaxBackslashes+1, 0); i > limit && text[i-1] == '\\'; {
			i--
		}
	case class[text[i]]&opener != 0 && i > 0 && text[i-1] == ' ' && l.at(i-1).End > i:
		i--
	}
	return i, true
}
