package decode

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

const brackets, closers = "[({", "])}"

// Reports of threats put punctuation in brackets, perhaps between two spaces, so that nothing becomes a link.
var defangLayer = Layer{
	Via: record.Defang,
	Openings: []Opening{
		{First: brackets, Second: ".dD", Third: closers + "oO"},
		{First: brackets, Second: "@aA:/", Third: closers + "tT/", MaySpellDelimiter: true},
	},
	Escape: readDefanged,
}

// A defanged dot without spaces is a layer of its own, since a name that is read up to one is cut short.
var defangedDotLayer = Layer{
	Via:            record.Defang,
	Openings:       defangLayer.Openings[:1],
	Escape:         readDefangedDot,
	IsAlwaysUndone: true,
}

// defangedForms are what may stand between the brackets, in any letter case.
var defangedForms = [...]struct{ written, meaning string }{
	{".", "."}, {"dot", "."}, {"@", "@"}, {"at", "@"}, {":", ":"}, {"/", "/"}, {"//", "//"}, {"://", "://"},
}

func readDefanged(edits []Edit, text []byte, at int) []Edit {
	meaning, end := bracketedForm(text, at)
	switch {
	case meaning == "":
		return edits
	case byteAt(text, at-1) == ' ' && byteAt(text, end) == ' ':
		return append(edits, textEdit(at-len(" "), end+len(" "), record.Defang, meaning))
	case meaning == ".":
		return edits
	}
	return append(edits, textEdit(at, end, record.Defang, meaning))
}

func readDefangedDot(edits []Edit, text []byte, at int) []Edit {
	if meaning, end := bracketedForm(text, at); meaning == "." {
		return append(edits, ByteEdit(at, end, record.Defang, '.'))
	}
	return edits
}

// bracketedForm reads one of defangedForms with its brackets at text[at]. meaning is empty if there is none.
func bracketedForm(text []byte, at int) (meaning string, end int) {
	kind := bytes.IndexByte(view.Bytes(brackets), byteAt(text, at))
	if kind < 0 {
		return "", at
	}
	for _, form := range &defangedForms {
		closer := at + 1 + len(form.written)
		if byteAt(text, closer) == closers[kind] && bytes.EqualFold(text[at+1:closer], view.Bytes(form.written)) {
			return form.meaning, closer + 1
		}
	}
	return "", at
}

// IsInDefang reports whether the space at text[i] is one of the two around a defanged form.
func IsInDefang(text []byte, i int) bool {
	if meaning, end := bracketedForm(text, i+1); meaning != "" && byteAt(text, end) == ' ' {
		return true
	}
	if strings.IndexByte(closers, byteAt(text, i-1)) < 0 {
		return false
	}
	for start := max(i-len("[dot]"), 1); start < i; start++ {
		if meaning, end := bracketedForm(text, start); meaning != "" && end == i && text[start-1] == ' ' {
			return true
		}
	}
	return false
}
