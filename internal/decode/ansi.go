package decode

import (
	"bytes"

	"github.com/domscan/domscan/internal/record"
)

// A terminal's control sequences that take no room: colours, and the "erase to end of line" that grep puts around a match.
var colourLayer = Layer{
	Via:       record.ANSI,
	Openings:  []Opening{{First: string(esc), Second: `[(`}, {First: "^", Second: "["}},
	Escape:    readColour,
	MayVanish: true,
}

func readColour(edits []Edit, text []byte, at int) []Edit {
	if more := readANSI(edits, text, at); len(more) > len(edits) && more[len(edits)].Size() == 0 {
		return more
	}
	return edits
}

func readControl(edits []Edit, text []byte, at int) []Edit {
	if more := readANSI(edits, text, at); len(more) > len(edits) && more[len(edits)].Size() > 0 {
		return more
	}
	return edits
}

// The other control sequences end a word. Both kinds are also read as cat -A and editors show them: ^[[32m, ^I.
var controlLayer = Layer{
	Via: record.ANSI,
	Openings: []Opening{
		{First: string(esc), Second: `[]\`},
		{First: "^", Second: "[ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
	},
	Escape: readControl,
	Odds:   oddsOfControl,
}

const (
	// shiftIn follows the colour code of "tput sgr0" on the Linux console and in tmux.
	shiftIn = '\x0f'
	// selectASCII follows the ESC that "tput sgr0" puts before its colour code elsewhere.
	selectASCII = "(B"
	// startsLink follows the ESC of an OSC 8 link. Parameters, a semicolon and the URL come next.
	startsLink = "]8;"
	// maxParameters is the most bytes that a sequence has of them.
	maxParameters = 46
)

func readANSI(edits []Edit, text []byte, at int) []Edit {
	i := at + 1 // after the ESC
	switch {
	case hasPrefix(text, at, "^["):
		i++
	case text[at] == '^' && i < len(text):
		return append(edits, ByteEdit(at, at+len("^I"), record.ANSI, '\t')) // they all only end a word
	}
	switch {
	case hasPrefix(text, i, "["):
		return readControlSequence(edits, text, at, i+len("["))
	case hasPrefix(text, i, selectASCII):
		return append(edits, Removal(at, i+len(selectASCII), record.ANSI))
	case hasPrefix(text, i, startsLink):
		end := runEnd(text, i+len(startsLink), maxParameters, func(c byte) bool { return isLabelByte(c) || c == '=' })
		if byteAt(text, end) == ';' {
			return append(edits, ByteEdit(at, end+len(";"), record.ANSI, Divider))
		}
	case hasPrefix(text, i, `\`): // it ends the URL of a link, and JSON doubles it
		return append(edits, ByteEdit(at, runEnd(text, i, len(`\\`), isBackslash), record.ANSI, Divider))
	}
	return edits
}

// readControlSequence reads the one at text[at], whose parameters start at text[i].
func readControlSequence(edits []Edit, text []byte, at, i int) []Edit {
	final := runEnd(text, i, maxParameters, func(c byte) bool { return '0' <= c && c <= ';' || c == '?' })
	end := final + 1
	switch c := byteAt(text, final); {
	case c < '@' || c > '~':
		return edits
	case c == 'm' && byteAt(text, end) == shiftIn:
		return append(edits, Removal(at, end+1, record.ANSI))
	case c == 'm', c == 'K' && (final == i || text[final-1] == '0'):
		return append(edits, Removal(at, end, record.ANSI))
	}
	return append(edits, ByteEdit(at, end, record.ANSI, Divider))
}

// oddsOfControl takes ^I only on a line that ends as cat -A ends each. A pattern such as ^Mail\.example\.org$ has a backslash.
func oddsOfControl(text []byte, edits []Edit) Odds {
	const reach = 1 << 10
	start := int(edits[0].Start)
	switch {
	case text[start] == esc:
		return Likely
	case text[start+1] == '[':
		return Unlikely
	}
	line, _, isWhole := bytes.Cut(text[start:min(len(text), start+reach)], []byte("\n"))
	return likelyIf(isWhole && endsIn(line, "$") && !bytes.Contains(line, []byte(`\.`)))
}

// EndsColour reports whether text[i] may be a control byte that belongs to the colour code before it.
func EndsColour(text []byte, i int) bool { return text[i] == shiftIn && byteAt(text, i-1) == 'm' }
