package reading

import (
	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/simd"
)

// A break is a byte that no candidate spans, in any reading that a Reader may pick. A word is the text
// from one break up to the next. So each word can be read on its own.

// mayBreak holds the bytes that are breaks unless they are within an escape.
var mayBreak = func() (may [256]bool) {
	for c := range ' ' + 1 {
		may[c] = c != '\r' && c != '\x1b'
	}
	may['"'], may['<'], may['>'] = true, true, true
	return may
}()

// IsBreak reports whether text[i] is a break.
func IsBreak(text []byte, i int) bool {
	c := text[i]
	if !mayBreak[c] {
		return false
	}
	var before byte
	if i > 0 {
		before = text[i-1]
	}
	switch c {
	case '\n', '\t', ' ':
		mayFollowEquals := before == '=' || before <= ' ' // which settles nearly every call
		if mayFollowEquals && decode.SoftBreakStart(text, i) < i {
			return false
		}
		return c != ' ' || i+1 < len(text) && (!mayBeBesideDefang(before, text[i+1]) || !decode.IsInDefang(text, i))
	case '"':
		return before != '\\'
	case '<', '>':
		start, end := decode.MarkupAround(text, i)
		return start == end
	}
	return !decode.EndsColour(text, i)
}

func mayBeBesideDefang(before, after byte) bool {
	return before == ']' || before == ')' || before == '}' || after == '[' || after == '(' || after == '{'
}

// breaks holds the bytes of mayBreak.
var breaks = func() *simd.Set {
	var members []byte
	for c, may := range mayBreak {
		if may {
			members = append(members, byte(c))
		}
	}
	return simd.NewSet(string(members), simd.Enabled())
}()

// WordStart returns the break that starts the word around text[i], or else limit.
func WordStart(text []byte, i, limit int) int {
	for ; i > limit; i-- {
		i = breaks.LastIndex(text[:i+1], limit)
		if i <= limit {
			break
		}
		if IsBreak(text, i) {
			return i
		}
		if text[i] == '>' { // the spaces and quotes of a tag are no breaks
			i, _ = decode.MarkupAround(text, i)
		}
	}
	return limit
}

// WordEnd returns the first break from text[i] on, or else limit.
func WordEnd(text []byte, i, limit int) int {
	for ; i < limit; i++ {
		i = breaks.Index(text[:limit], i)
		if i == limit {
			break
		}
		if IsBreak(text, i) {
			return i
		}
		if text[i] == '<' {
			_, end := decode.MarkupAround(text, i)
			i = end - 1
		}
	}
	return limit
}

// OutsideMarkup returns the start of the tags within a word that hold text[i], or else i. From within
// those, WordStart and WordEnd would stop at a space.
func OutsideMarkup(text []byte, i int) int {
	if !decode.MayBeInMarkup(text, i) {
		return i
	}
	start, _ := decode.MarkupAround(text, i)
	return start
}
