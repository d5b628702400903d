package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/simd"
)

// The recognizers know nothing of escapes. A word that has one is decoded, and a second Lexer
// scans that reading. Its hits take the place of any that the word gave as it is written.

// escapedWords is the part of a Lexer that does this.
type escapedWords struct {
	reader *reading.Reader // nil in that second Lexer
	inner  *Lexer          // nil until there is such a word

	// The block in hand.
	own      span // the part of it that is scanned
	reach    span // how far its words are followed, which is the same for every chunk size
	firstHit int  // of its hits

	word      span // the last one that was looked at
	hasEscape bool // that word
	readUpTo  int  // the end of the last one that was read
}

// wordMargin is read on each side of a word, for the recognizers to look at.
const wordMargin = classify.Reach + 8

func (e *escapedWords) enterBlock(own span, block, textSize, firstHit int) {
	if isCut := e.word.from == e.reach.from || e.word.to == e.reach.to; isCut {
		e.word = span{}
	}
	e.own, e.firstHit, e.readUpTo = own, firstHit, 0
	e.reach = span{from: max(block-BlockSize, 0), to: min(block+BlockSize+MaxMatch+maxNameText, textSize)}
}

// readEdgeWord is readIfEscaped for the word that goes on across an edge of the scanned part. The
// event that shows its escape may be on the other side.
func (l *Lexer) readEdgeWord(edge, line int) bool {
	if edge == 0 || edge == len(l.text) || l.text[edge] == '\n' && reading.IsBreak(l.text, edge) {
		return false
	}
	inWord := max(reading.OutsideMarkup(l.text, edge), l.escaped.reach.from)
	return !reading.IsBreak(l.text, inWord) && l.readIfEscaped(inWord, line)
}

// readIfEscaped reports whether the word around text[i], which is on the given line, has an escape.
// If so, it sees to the word's hits.
func (l *Lexer) readIfEscaped(i, line int) bool {
	e := &l.escaped
	if i < e.readUpTo {
		return true
	}
	if !l.hasEscapedWord(i) {
		return false
	}
	word := e.word
	l.takeBack(word.from)
	l.addHitsOfReading(word, span{from: i, line: line})
	l.overlap.reset()
	l.overlap.claim(word.to)
	e.readUpTo = word.to
	return true
}

// hasEscapedWord reports whether the word around text[i] has an escape, and leaves it in l.escaped.word.
func (l *Lexer) hasEscapedWord(i int) bool {
	e := &l.escaped
	if e.reader == nil {
		return false
	}
	if l.enterWord(i) {
		e.hasEscape = e.reader.HasEscape(l.text, e.word.from, e.word.to)
	}
	return e.hasEscape
}

// noteEscape spares hasEscapedWord its search, where one is known to open at text[i].
func (l *Lexer) noteEscape(i int) {
	l.enterWord(i)
	l.escaped.hasEscape = true
}

// enterWord makes the word around text[i] the one in hand, and reports whether that is another.
func (l *Lexer) enterWord(i int) bool {
	e := &l.escaped
	if e.word.from <= i && i < e.word.to {
		return false
	}
	inWord := i // a tag that starts there must be passed whole, with its spaces
	if reading.IsBreak(l.text, i) {
		inWord++
	}
	e.word = span{from: reading.WordStart(l.text, i, e.reach.from), to: reading.WordEnd(l.text, inWord, e.reach.to)}
	return true
}

// addHitsOfReading scans a word's reading. counted is a place whose line is known.
func (l *Lexer) addHitsOfReading(word, counted span) {
	inner := l.readWord(word)
	text, own := &inner.reading, l.escaped.own
	inner.recognizeReading(text.Index(word.from), text.Index(word.to))
	isOneLine := bytes.IndexByte(l.text[word.from:word.to][1:], '\n') < 0 && counted.from > word.from
	for i := range inner.hits {
		h := &inner.hits[i]
		h.Via |= h.moveOutOf(text.View())
		h.isUsualURL = false
		h.Anchor = max(h.Anchor, int32(word.from))
		if int(h.Anchor) < own.from || int(h.Anchor) >= own.to {
			continue
		}
		if !isOneLine {
			counted.line += linesBetween(l.text, counted.from, int(h.Start))
			counted.from = int(h.Start)
		}
		h.Line = int32(counted.line)
		if int(h.Start) <= word.from && isOneLine { // as a quoted local part may
			h.Line += int32(linesBetween(l.text, counted.from, int(h.Start)))
		}
		if written := l.text[h.HostStart:h.HostEnd]; bytes.Equal(written, h.Host) {
			h.Host = written
		} else {
			h.Host = l.keep(h.Host)
		}
		l.hits = append(l.hits, *h)
	}
}

// readWord returns a Lexer whose text is the reading of a word and its margins, within the word's line.
func (l *Lexer) readWord(word span) *Lexer {
	e := &l.escaped
	if e.inner == nil {
		e.inner = newLexer(l.config)
		e.inner.scanner.shapes = simd.ShapesOf(l.finds.names, l.finds.ipv4) // since an address may have been defanged
	}
	from, to := l.marginBefore(word.from), l.marginAfter(word.to)
	text := e.reader.Read(l.text, from, to)
	e.reader.Pad(fastMargin)
	e.inner.load(*text)
	e.inner.header = headerMemo{}
	e.inner.isLongReading = to-from > MaxMatch
	return e.inner
}

// marginBefore returns where the margin before text[i] starts: perhaps at the LF before its line.
func (l *Lexer) marginBefore(i int) int {
	limit := max(i-wordMargin, 0)
	for end := min(i+1, len(l.text)); ; {
		lf := limit + decode.LastIndexByte(l.text[limit:end], '\n')
		if lf < limit || reading.IsBreak(l.text, lf) {
			return max(lf, limit)
		}
		end = lf
	}
}

// marginAfter returns where the margin from text[i] on ends: perhaps after the LF of its line.
func (l *Lexer) marginAfter(i int) int {
	for limit := min(i+wordMargin, len(l.text)); ; {
		n := bytes.IndexByte(l.text[i:limit], '\n')
		if n < 0 {
			return limit
		}
		i += n + 1
		if reading.IsBreak(l.text, i-1) {
			return i
		}
	}
}

// endInReading is End for a URL whose path may have escapes. It reads ever more of the word, until the URL ends well within that.
func (l *Lexer) endInReading(h *Hit) int {
	const lookahead = 384 // enough to tell whether a list goes on with another candidate
	limit := min(int(h.Start)+MaxMatch+maxNameText, len(l.text))
	for size := 2 * lookahead; ; size *= 2 {
		cut := min(int(h.Path)+size, limit)
		wordEnd := reading.WordEnd(l.text, int(h.Path), cut)
		inner := l.readWord(span{from: int(h.Start), to: wordEnd})
		text, moved := &inner.reading, *h
		moved.Start, moved.Path = int32(text.Index(int(h.Start))), int32(text.Index(int(h.Path)))
		end := inner.walkToEnd(&moved)
		if wordEnd == cut && cut < limit && inner.endWalker.at+lookahead > len(text.Bytes)-fastMargin {
			continue
		}
		if end == int(moved.Path) {
			return int(h.Path)
		}
		return text.End(end)
	}
}

// maySpellDelimiter reports whether the opening at text[i] may lead to an "@", or to the colon before
// a URL's slashes, or to a prefix that is looked for. Without targets.everyEscape, no other escape need be read for its own sake.
func (l *Lexer) maySpellDelimiter(i int) bool {
	t := l.table
	if !t.delimiterOpenings.StartsAt(l.text, i) {
		return t.interruptedOpenings.StartsAt(l.text, i) && l.isInterrupted(i)
	}
	edit, isEscape := l.escaped.reader.EscapeAt(l.text, i)
	if !isEscape {
		return l.isInterrupted(i)
	}
	var next [16]byte // what the escape stands for, and the text after it
	copy(next[len(edit.AppendTo(next[:0])):], l.text[edit.End:])
	isInPrefix := l.finds.byPrefixes && t.events[next[0]] == prefixEvent && !l.overlap.isClaimed(i)
	if next[0] == ':' || next[0] == '/' && isInPrefix {
		return t.neighbours[next[1]]&mayStartSlashes != 0
	}
	return next[0] == '@' || isInPrefix || t.delimiterOpenings.StartsAt(next[:], 0) || t.interruptedOpenings.StartsAt(next[:], 0)
}

// isInterrupted reports whether another escape cuts short the one that opens at text[i], as in %3=\nA.
func (l *Lexer) isInterrupted(i int) bool {
	const longest = len("&commat;")
	for end := min(i+longest, len(l.text)-1); i+1 < end; i++ {
		if _, isEscape := l.escaped.reader.EscapeAt(l.text, i+1); isEscape {
			return true
		}
	}
	return false
}
