package lex

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
)

// A gap is text within a name that cannot be read: bytes that are not UTF-8, or an unknown escape. Either
// side alone would be an invented host, so the name is taken whole, and is then rejected.

const (
	maxGap = 63
	// maxShortGap is the longest gap of invalid bytes that is more likely a few letters than a sentence.
	maxShortGap = 4
)

// A gap ends at end. Its unknown escapes are not among its invalid bytes.
type gap struct{ end, invalidBytes int }

// isInGap reports whether c, which starts at text[i], is no character.
func (l *Lexer) isInGap(c reading.Char, i int) bool {
	return c.R == utf8.RuneError || c.R == reading.Stop && i < len(l.text) && l.text[i] >= utf8.RuneSelf
}

// gapAt returns the gap at text[i], which ends at i if there is none.
func (l *Lexer) gapAt(i int) gap {
	g := gap{end: i}
	for c := l.at(i); l.isInGap(c, g.end) && g.end < i+maxGap; c = l.at(g.end) {
		g.end = c.End
		if !c.IsUnreadable() {
			g.invalidBytes++
		}
	}
	return g
}

// crossGap takes the gap at the end of a host into it, if there is one and the host goes on after it.
func (l *Lexer) crossGap(p *partialHost, rules *hostRules) bool {
	g := l.gapAt(p.end)
	if g.end == p.end || g.end > rules.limit || p.end >= p.gapsEnd && !l.goesOnAfterGap(p, g, rules) {
		return false
	}
	p.last = utf8.RuneError
	p.end, p.kept = g.end, g.end
	return true
}

// goesOnAfterGap reports whether a gap is within the host. If so, it sets p.gapsEnd.
func (l *Lexer) goesOnAfterGap(p *partialHost, g gap, rules *hostRules) bool {
	left, rest := l.text[p.start:p.end], l.readPastGaps(g.end)
	startsAnother := host.WWWLength(rest.name) > 0 && len(left) > 0 || l.at(rest.end).R == '@'
	rest.name = bytes.TrimRight(rest.name, ".-_")
	isShort := g.invalidBytes <= maxShortGap
	mayEndHere := rules.bare || l.isComplete(left)
	var goesOn bool
	switch {
	case startsAnother || mayEndHere && !isShort:
	case bytes.IndexByte(rest.name, '.') >= 0 && l.isPlainEnding(host.LastLabel(rest.name)):
		goesOn = true
	case mayEndHere: // example.co, a soft hyphen and an m
		goesOn = len(rest.name) > 0 && g.invalidBytes <= 1 && l.isPlainEnding(slices.Concat(host.LastLabel(left), rest.name))
	case rules.inURL:
		goesOn = len(left) == 0 && g.invalidBytes > 0 || isShort && (len(rest.name) > 0 || l.continuesURL(g.end, rules.level))
	}
	if goesOn {
		p.gapsEnd = rest.end
	}
	return goesOn
}

// isPlainEnding reports whether label is a known suffix in one letter case. In machine code, others turn up by chance.
func (l *Lexer) isPlainEnding(label []byte) bool {
	isMixed := bytes.ContainsFunc(label, isUpper) && bytes.ContainsFunc(label, unicode.IsLower)
	return !isMixed && l.isKnownEnding(label)
}

// readPastGaps reads the ASCII rest of a name at text[start], over any further short gaps.
func (l *Lexer) readPastGaps(start int) hostText {
	end := start
	for i := start; i < start+host.MaxName; {
		if is(l.at(i).R, nameChar) {
			i++
			end = i
			continue
		}
		g := l.gapAt(i)
		if g.end == i || g.invalidBytes > maxShortGap || l.isComplete(l.text[start:i]) {
			break
		}
		i = g.end
	}
	return l.hostIn(start, end)
}

// startBeforeGaps returns where a name starts if the word at text[start] is only what follows a
// gap in it, or else start. It goes back no further than limit.
func (l *Lexer) startBeforeGaps(start, limit int) int {
	for {
		gapStart := start
		for c, i := l.before(start); gapStart > max(limit, start-maxGap) && l.isInGap(c, i); c, i = l.before(i) {
			gapStart = i
		}
		if gapStart == start || l.gapAt(gapStart).invalidBytes > maxShortGap {
			return start
		}
		nameStart := l.nameStart(l.wordStart(gapStart, limit, nameChar, withWideLetters), gapStart)
		if nameStart == gapStart && (l.isLoneLetter(gapStart, start) || l.at(gapStart).IsUnreadable()) {
			return gapStart
		}
		if nameStart == gapStart {
			return start
		}
		start = nameStart
	}
}

// isLoneLetter reports whether text[start:end] is one invalid byte that starts a word of
// text. Code pages have their letters in the top quarter, and quotes and spaces below.
func (l *Lexer) isLoneLetter(start, end int) bool {
	const firstLetter = 0xC0
	followsText := start == 0 || l.text[start-1] == '\n' || l.text[start-1] == '\t' || ' ' <= l.text[start-1] && l.text[start-1] <= '~'
	return end-start == 1 && l.text[start] >= firstLetter && !l.at(start).IsEscaped() && followsText
}
