package lex

import (
	"math/bits"
	"strings"

	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// contextOf returns the text around text[start:end], for package classify. It is valid until the next call.
func (l *Lexer) contextOf(start, end int) classify.Context {
	from := max(start-classify.Reach, 0)
	before, hasEscapeBefore := l.lastLine(l.text[from:start])
	after, hasEscapeAfter := l.firstLine(l.text[end:min(end+classify.Reach, len(l.text))])
	lineStart := start - len(before)
	lineEnd, lineEndStart := l.before(lineStart)
	startsLine := len(before) < classify.Reach && !lineEnd.IsEscaped() && (lineStart > 0 || l.reading.Start(0) == 0)
	c := classify.Context{
		Before: view.String(before), After: view.String(after),
		IsIndented:       startsLine && len(before) > 0 && (before[0] == ' ' || before[0] == '\t'),
		FollowsSoftBreak: lineEnd.R == '\n' && decode.SoftBreakStart(l.text, lineEndStart) < lineEndStart,
	}
	if hasEscapeBefore {
		c.Before = l.decodedSide(0, before)
		c.Before = c.Before[strings.LastIndexAny(c.Before, "\r\n")+1:]
	}
	if hasEscapeAfter {
		c.After = l.decodedSide(1, after)
		c.After = c.After[:strings.IndexAny(c.After+"\n", "\r\n")]
	}
	if !suitsFastRecognizers(l.config.Delimiter) { // a "/" or an "=" then says nothing of the name
		c.Before = strings.TrimSuffix(c.Before, string(l.config.Delimiter))
		c.After = strings.TrimPrefix(c.After, string(l.config.Delimiter))
	}
	return c
}

// sidesOfAddress returns the text around four numbers, line ends included. Addresses are frequent, so nothing is decoded for it.
func (l *Lexer) sidesOfAddress(start, end int) classify.Context {
	return classify.Context{
		Before: view.String(l.text[max(start-classify.Reach, 0):start]),
		After:  view.String(l.text[end:min(end+classify.Reach, len(l.text))]),
	}
}

func (l *Lexer) decodedSide(index int, side []byte) string {
	l.sides[index] = append(l.sides[index][:0], l.escaped.reader.Read(side, 0, len(side)).Bytes...)
	return view.String(l.sides[index])
}

// lastLine returns what follows the last line end of a side, and whether that may have an escape.
func (l *Lexer) lastLine(side []byte) (line []byte, hasEscape bool) {
	for stops := l.stopsIn(side); stops != 0; {
		i := bits.Len64(stops) - 1
		if isLineEnd(side[i]) {
			return side[i+1:], hasEscape
		}
		hasEscape = hasEscape || l.mayOpenEscape(side, i)
		stops &^= 1 << i
	}
	return side, hasEscape
}

// firstLine is lastLine for what precedes the first line end.
func (l *Lexer) firstLine(side []byte) (line []byte, hasEscape bool) {
	for stops := l.stopsIn(side); stops != 0; stops &= stops - 1 {
		i := bits.TrailingZeros64(stops)
		if isLineEnd(side[i]) {
			return side[:i], hasEscape
		}
		hasEscape = hasEscape || l.mayOpenEscape(side, i)
	}
	return side, hasEscape
}

func (l *Lexer) mayOpenEscape(side []byte, i int) bool {
	return l.escaped.reader != nil && l.table.openings.StartsAt(side, i)
}

// stopsIn returns a bit for each byte of a side that may end a line or open an escape.
func (l *Lexer) stopsIn(side []byte) uint64 {
	var padded [simd.Window]byte
	window := &padded
	if cap(side) >= simd.Window {
		window = (*[simd.Window]byte)(side[:simd.Window])
	} else {
		copy(padded[:], side)
	}
	stops, _ := l.table.sideStops.Match(window)
	return stops & (1<<len(side) - 1)
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }
