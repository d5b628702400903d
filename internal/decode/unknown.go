package decode

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// What looks like an escape, but is none that a layer knows: &foo;, \N{DASH}, a \u00 that was cut
// short, and a letter that defanging has put in brackets. A word that one interrupts is not known.
var unknownLayer = Layer{
	Via: record.HTML | record.JSON,
	Openings: []Opening{
		{First: "&", Second: ascii.Letters, NeedsSemicolon: true},
		{First: `\`, Second: "uxN", Third: ascii.Digits + "{"},
		{First: "[", Second: ascii.Letters, Third: "]"},
	},
	Escape:         readUnknown,
	Odds:           oddsOfUnknown,
	RevealsNothing: true,
}

const maxUnknown = 16

func readUnknown(edits []Edit, text []byte, at int) []Edit {
	rest := text[at:min(len(text), at+maxUnknown)]
	size := 0
	switch {
	case len(rest) < len("[e]"):
	case rest[0] == '[':
		size = len("[e]")
	case rest[0] == '&':
		if end := runEnd(rest, 1, len(rest), ascii.IsAlnum); byteAt(rest, end) == ';' {
			size = end + len(";")
		}
	case rest[2] == '{':
		size = runEnd(rest, len(`\N{`), len(rest), isLabelByte) + len("}")
		if byteAt(rest, size-1) != '}' {
			size = 0
		}
	case rest[1] == 'u':
		size = len(`\u0`)
	}
	if size == 0 {
		return edits
	}
	return append(edits, ByteEdit(at, at+size, 0, Unknown))
}

// oddsOfUnknown takes a letter in brackets only in a host or beside a defanged dot, since items[i].name is code.
func oddsOfUnknown(text []byte, edits []Edit) Odds {
	start, end := int(edits[0].Start), int(edits[0].End)
	if text[start] == '\\' && byteAt(text, start-1) == '\\' {
		return Unlikely
	}
	if text[start] != '[' {
		return Unreadable
	}
	first := wordStart(text, start)
	dotBefore, _ := bracketedForm(text, first-len("[.]"))
	dotAfter, _ := bracketedForm(text, wordEnd(text, end))
	isFirstLabel := bytes.IndexByte(text[first:start], '.') < 0
	if followsSlashesOrAt(text, first) || dotBefore == "." || dotAfter == "." && isFirstLabel {
		return Unreadable
	}
	return Unlikely
}
