package lex

import (
	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// leadBytes has one UTF-8 lead byte for each high nibble, which is all that the filter sees.
const leadBytes = "\xc3\xd0\xe3\xf0"

// anchorPairs lists the first two bytes of every spelling of every anchor. It
// only saves time: Lexer.anchor gives the same result if it is called on every byte.
func anchorPairs(c *Config) []simd.Pair {
	var pairs []simd.Pair
	add := func(first, second string) { pairs = append(pairs, simd.Pair{First: first, Second: second}) }
	if c.Naive {
		return []simd.Pair{{}}
	}
	finds := targetsOf(c.Modes)
	beforeEscape := ":"
	if finds.dotted || finds.relative {
		beforeEscape = ":."
	}
	add("@", "")
	if c.NoDecode {
		add(beforeEscape, "/\\")
	} else {
		add(beforeEscape, "/%&")
		add(beforeEscape, "\\=\x1b")
		add("%", "234") // %2E, %25, %3A and %40
		add("&", "#ac") // &#58;, &amp;, &colon; and &commat;
		add("\\", "ux")
	}
	if finds.dotted {
		add("[({", ".dD")
		if !c.NoDecode {
			add("&", "p")  // &period;
			add("=", "24") // =2E and =40
		}
	}
	if finds.names {
		add(".", letters+leadBytes)
	}
	if finds.ipv4 {
		add(".", digits)
	}
	if finds.ips {
		add(":", digits+":abcdefABCDEF")
	}
	if finds.defanged {
		add("[({", ":@aA")
		add(":", "[({")
	}
	if finds.relative {
		add("\"'=", "")
		add("(", "")
		add("<", "")
	}
	// By default all first bytes but the colon are rare. The filter has a faster kernel if those stand alone.
	onlyURLsAndEmails := !finds.dotted && !finds.relative
	for i := range pairs {
		if onlyURLsAndEmails && pairs[i].First != ":" {
			pairs[i].Second = ""
		}
	}
	return pairs
}

// anchor looks for a candidate around text[i].
func (l *Lexer) anchor(i int) {
	if l.finds.relative && l.relative(i) {
		return
	}
	start, ok := l.escapeStart(i)
	if !ok {
		return
	}
	switch c := l.at(start); c.R {
	case ':', '[', '(': // the brackets for [://]
		if !l.url(start) && c.R == ':' && l.finds.ips {
			l.ipv6(start)
		}
	case '@':
		// =40 is rare, and costs an anchor. It is needed only where "40example=2Ecom" would be a name.
		if c.Via != record.QuotedPrintable || l.finds.dotted {
			l.email(start, c)
		}
	case '.':
		if l.finds.dotted {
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
		limit := max(i-escape.MaxBackslashes+1, 0)
		for i > limit && text[i-1] == '\\' {
			i--
		}
	case isByte(text[i], opener) && i > 0 && text[i-1] == ' ':
		if l.at(i-1).End > i { // the space is part of " [at] "
			i--
		}
	}
	return i, true
}
