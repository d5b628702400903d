package lex

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// A gap is text within a name that cannot be read: bytes that are not UTF-8, or an unknown escape. Either
// side alone would be an invented host, so the name is taken whole, and is then rejected.

const (
	maxGap = 63
	// maxShortGap is the longest gap of invalid bytes that is more likely a few letters than a sentence.
	maxShortGap = 4
)

// A gap ends at end. It has invalid bytes or unknown escapes.
type gap struct{ end, invalidBytes int }

// gapAt returns the gap at text[i], which ends at i if there is none.
func (l *Lexer) gapAt(i int) gap {
	g := gap{end: i}
	for g.invalidBytes < maxGap {
		c := l.at(g.end)
		isInvalid := c.R == utf8.RuneError || c.R == escape.Stop && g.end < len(l.text) && l.text[g.end] >= utf8.RuneSelf
		if !isInvalid {
			break
		}
		g.end = c.End
		g.invalidBytes++
	}
	if g.end == i {
		g.end = l.unknownEnd(i)
	}
	for g.end > i && g.end < min(i+escape.MaxUnknown, len(l.text)) && l.text[g.end] == l.text[i] && l.unknownEnd(g.end) > g.end {
		g.end = l.unknownEnd(g.end) // the bytes of one letter: \303\251
	}
	return g
}

// unknownEnd returns the end of the unknown escape at text[i], or i.
func (l *Lexer) unknownEnd(i int) int {
	if i >= len(l.text) || l.config.NoDecode || l.at(i).End != i+1 || l.text[i] == l.config.Delimiter {
		return i
	}
	return escape.UnknownEnd(l.text, i)
}

// crossGap takes the gap at text[start] into a host, if there is one and the host goes on after it.
func (l *Lexer) crossGap(p *partialHost, start int, rules *hostRules) bool {
	if start >= len(l.text) || !mayStartGap(l.text[start]) {
		return false
	}
	g := l.gapAt(start)
	if g.end == start || g.end > rules.limit || start >= p.gapsEnd && !l.goesOnAfterGap(p, start, g, rules) {
		return false
	}
	l.decoded = append(l.decoded, l.text[start:g.end]...)
	p.last = utf8.RuneError
	p.all.name = l.decoded[p.base:]
	p.all.end = g.end
	p.kept = p.all
	return true
}

func mayStartGap(c byte) bool {
	return c >= utf8.RuneSelf || c == '\\' || c == '%' || c == '&' || c == '[' || c == '='
}

// goesOnAfterGap reports whether the gap at text[start] is within the host. If so, it sets p.gapsEnd.
func (l *Lexer) goesOnAfterGap(p *partialHost, start int, g gap, rules *hostRules) bool {
	var buffer [2 * host.MaxName]byte
	left := p.all.name
	rest := l.readPastGaps(buffer[:0], g.end)
	if rules.bare && !mayBeInBareName(l.text[start], p.all, rest.via) {
		return false
	}
	startsAnother := host.WWWLength(rest.name) > 0 && len(left) > 0 || l.nextRune(rest.end) == '@'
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

// mayBeInBareName leaves out the gaps that are something else beside a name without a scheme: the
// =DB of host=DB01.example.com, and the index of items[i].name. Defanging hides letters that way too.
func mayBeInBareName(opener byte, left hostText, restVia record.Via) bool {
	if opener != '[' {
		return opener != '='
	}
	return left.via&record.Defang != 0 || restVia&record.Defang != 0 && bytes.IndexByte(left.name, '.') < 0
}

// readPastGaps reads into buffer the ASCII rest of a name at text[i], without its last dot. A further short gap becomes an underscore.
func (l *Lexer) readPastGaps(buffer []byte, i int) hostText {
	rest := hostText{name: buffer, end: i}
	for limit := i + host.MaxName; i < limit; {
		c, start := l.next(i)
		if is(c.R, nameChar) {
			rest.name = append(rest.name, byte(c.R))
			rest.via |= c.Via
			i, rest.end = c.End, c.End
			continue
		}
		g := l.gapAt(start)
		isOctal := g.end > start && l.text[start] == '\\'
		if g.invalidBytes == 0 && !isOctal || g.invalidBytes > maxShortGap || l.isComplete(rest.name) {
			break
		}
		rest.name = append(rest.name, '_')
		i = g.end
	}
	rest.name = bytes.TrimRight(rest.name, ".-_")
	return rest
}

// startBeforeGaps returns where a name starts if the word at text[start] is only what follows a
// gap in it, or else start. It goes back no further than limit.
func (l *Lexer) startBeforeGaps(start, limit int) int {
	for start > limit && !IsBreak(l.text, start-1) {
		gapStart, ok := l.gapBefore(start, limit)
		if !ok {
			break
		}
		w, _ := l.wordBefore(gapStart, limit, nameChar, withWideLetters)
		w.trimToName()
		if len(w.chars) == 0 {
			if l.isLoneLetter(gapStart, start) || l.isOctalCharacter(gapStart) {
				return gapStart
			}
			break
		}
		start = int(w.start())
	}
	return start
}

// gapBefore returns the start of a short gap that reaches text[end] from before it.
func (l *Lexer) gapBefore(end, limit int) (start int, ok bool) {
	for start = max(end-escape.MaxUnknown, limit); start < end; start++ {
		if !mayStartGap(l.text[start]) || l.isWithinCharacter(start) {
			continue
		}
		if g := l.gapAt(start); g.end >= end {
			return start, g.invalidBytes <= maxShortGap
		}
	}
	return 0, false
}

// isWithinCharacter reports whether text[i] is a later byte of a valid UTF-8 character.
func (l *Lexer) isWithinCharacter(i int) bool {
	start := i
	for start > max(i-utf8.UTFMax+1, 0) && !utf8.RuneStart(l.text[start]) {
		start--
	}
	_, size := utf8.DecodeRune(l.text[start:])
	return start < i && start+size > i
}

// isLoneLetter reports whether text[start:end] is one invalid byte that starts a word of
// text. Code pages have their letters in the top quarter, and quotes and spaces below.
func (l *Lexer) isLoneLetter(start, end int) bool {
	const firstLetter = 0xC0
	followsText := start == 0 || l.text[start-1] == '\n' || l.text[start-1] == '\t' || ' ' <= l.text[start-1] && l.text[start-1] <= '~'
	return end-start == 1 && l.text[start] >= firstLetter && followsText
}

// isOctalCharacter reports whether two octal escapes start at text[i], as the bytes of a quotation mark
// or a letter do. The last digits of those would read as the start of the name after them.
func (l *Lexer) isOctalCharacter(i int) bool {
	second := l.unknownEnd(i)
	return l.text[i] == '\\' && second-i == len(`\342`) && l.unknownEnd(second) > second
}
