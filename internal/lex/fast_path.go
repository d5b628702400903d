package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// ordinaryBytes are those that a walker can take in without a look at each. Which
// they are depends on where it is.
type ordinaryBytes struct {
	inBrackets *simd.Set // where the end of a segment matters
	inNested   *simd.Set // where "&" or "+" may end the URL
	elsewhere  *simd.Set
	inPlainURL *simd.Set // see plainEnd
}

func newOrdinaryBytes(vector bool) ordinaryBytes {
	const always = ascii.Letters + ascii.Digits + ".-_~*$@"
	return ordinaryBytes{
		inBrackets: simd.NewSet(always, vector),
		inNested:   simd.NewSet(always+"/=", vector),
		elsewhere:  simd.NewSet(always+"/=%&+", vector),
		inPlainURL: simd.NewSet(always+"/=%&+?:", vector),
	}
}

// skipOrdinary does what step would for the bytes that make up most of a path, up
// to text[to]. It adds no rule.
func (l *Lexer) skipOrdinary(w *walker, to int, findScheme bool) {
	text := l.text
	to = min(to, w.limit, len(text))
	if w.at >= to || w.part == beforePath || !l.isFast || l.reading.Has(record.Defang) { // where " [.] " ends a URL
		return
	}
	ordinary := l.ordinary.elsewhere
	switch {
	case w.depth > 0:
		ordinary = l.ordinary.inBrackets
	case w.level > 0 || findScheme || w.ends&atAmpersand != 0:
		ordinary = l.ordinary.inNested
	}
	stop := w.at + ordinary.Span(text[w.at:to])
	for stop > w.at && (text[stop-1] == '.' || l.reading.At(stop-1).IsEscaped()) { // step knows whether those count
		stop--
	}
	if stop > w.at {
		w.at, w.end = stop, stop
	}
}

// plainEnd returns the end of a hit that has no path, or one in which nothing can end the URL before its word does.
func (l *Lexer) plainEnd(h *Hit) (end int, ok bool) {
	path := l.text[h.Path:min(int(h.Start)+MaxMatch, len(l.text))]
	hasPath := len(path) > 0 && (path[0] == '/' || path[0] == '?')
	if hasPath && h.Level == 0 && h.ends&(atScheme|atAmpersand) == 0 && suitsFastRecognizers(l.config.Delimiter) {
		path = path[:l.ordinary.inPlainURL.Span(path)]
	} else {
		path = nil
	}
	stop := int(h.Path) + len(path)
	endsWord := stop == len(l.text) || l.text[stop] == '\r' || reading.IsBreak(l.text, stop)
	mayHaveEscape := bytes.IndexByte(path, '_') >= 0 && bytes.Contains(path, []byte("_x"))
	for stop > int(h.Path) && isByte(l.text[stop-1], sentence) {
		stop--
	}
	return stop, endsWord && !mayHaveEscape
}
