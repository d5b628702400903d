package lex

import (
	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/simd"
)

// ordinaryBytes are those that a walker can take in without a look at each. Which
// they are depends on where it is.
type ordinaryBytes struct {
	inBrackets *simd.Set // where the end of a segment matters
	inNested   *simd.Set // where an escape, "&" or "+" may end the URL
	elsewhere  *simd.Set
}

func newOrdinaryBytes(vector bool) ordinaryBytes {
	const always = letters + digits + ".-_~*$@^"
	return ordinaryBytes{simd.NewSet(always, vector), simd.NewSet(always+"/=", vector), simd.NewSet(always+"/=%&+", vector)}
}

// longestEscape is more than any that is made of ordinary bytes.
const longestEscape = escape.MaxReferenceName + len("&;")

// skipOrdinary does what step would for the bytes that make up most of a path, up
// to text[to]. It adds no rule.
func (l *Lexer) skipOrdinary(w *walker, to int, findScheme bool) {
	text := l.text
	to = min(to, w.limit-longestEscape, l.fastLimit)
	if w.at >= to {
		return
	}
	if w.part == beforePath && text[w.at] == '/' {
		w.part = inPath
	}
	stop := w.at
	switch {
	case w.part == beforePath:
	case w.depth > 0:
		stop += l.ordinary.inBrackets.Span(text[stop:to])
	case w.level > 0 || findScheme || w.ends&atAmpersand != 0:
		stop += l.ordinary.inNested.Span(text[stop:to])
	default:
		stop += l.ordinary.elsewhere.Span(text[stop:to])
	}
	c := text[stop]
	endsPlainly := c == ' ' || c == '"' || c == '\n' && IsBreak(text, stop)
	if stop < to && endsPlainly {
		w.live = false
	} else if stop == to || mayContinueEscape(c) {
		stop = l.openEscapeStart(w.at, stop)
	}
	end := stop
	for end > w.at && text[end-1] == '.' {
		end--
	}
	if end > w.at {
		w.end = end
	}
	w.at = stop
}

// mayContinueEscape reports whether c can follow ordinary bytes within an escape.
func mayContinueEscape(c byte) bool {
	switch c {
	case ';', '#', '[', ']', '(', '\\', '\n', '\r': // &amp; &#58; what follows %1B, and a soft break
		return true
	}
	return false
}

// openEscapeStart returns where, from text[from] on, an escape such as "&amp" or
// "%1B" starts that text[i] may go on with, or else i.
func (l *Lexer) openEscapeStart(from, i int) int {
	for start := i - 1; start >= max(from, i-longestEscape); start-- {
		if c := l.text[start]; c == '&' || c == '%' || c == '=' && start == i-1 {
			return start
		} else if class[c]&alnum == 0 {
			break
		}
	}
	return i
}
