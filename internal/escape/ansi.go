package escape

import (
	"bytes"

	"github.com/domscan/domscan/internal/record"
)

const (
	esc = '\x1b'
	// shiftIn follows the colour code of "tput sgr0" on the Linux console and in tmux.
	shiftIn = '\x0f'
	// selectASCII follows the ESC that "tput sgr0" puts before its colour code elsewhere.
	selectASCII = "(B"
	// startsLink follows the ESC of an OSC 8 link. Parameters, a semicolon and the URL come next.
	startsLink = "]8;"
	// maxControlSequence is the most bytes that are read after an ESC.
	maxControlSequence = 48
)

// controlSequence reads what an ESC starts. Colours and "erase to end of line",
// which grep puts around a match, are noise; the others end a match.
func (d Decoder) controlSequence(text []byte, opener Char) Char {
	c := Char{R: Stop, Via: opener.Via | record.ANSI, Depth: opener.Depth}
	switch {
	case hasPrefix(text, opener.End, "["):
		c.R, c.End = d.csi(text, opener.End)
	case hasPrefix(text, opener.End, selectASCII):
		c.R, c.End = Noise, opener.End+len(selectASCII)
	case hasPrefix(text, opener.End, startsLink):
		c.End = linkStart(text, opener.End+len(startsLink))
	case opener.Via == record.JSON && hasPrefix(text, opener.End, `\\`):
		c.End = opener.End + len(`\\`)
	case opener.Via != record.JSON && hasPrefix(text, opener.End, `\`): // it ends the URL of a link
		c.End = opener.End + len(`\`)
	}
	if c.End == 0 {
		return opener
	}
	return c
}

// csi reads the sequence whose "[" is text[i]. end is 0 if it is malformed.
func (d Decoder) csi(text []byte, i int) (r rune, end int) {
	limit := min(len(text), i+maxControlSequence)
	final := i + len("[")
	for final < limit && isParameterByte(text[final]) {
		final++
	}
	if final == limit || !isFinalByte(text[final]) {
		return Stop, 0
	}
	end = final + 1
	setsColour := text[final] == 'm'
	erasesToLineEnd := text[final] == 'K' && (text[final-1] == '[' || text[final-1] == '0')
	if !setsColour && !erasesToLineEnd {
		return Stop, end
	}
	if setsColour && end < len(text) && text[end] != '^' {
		if next := d.escapeAt(text, end); next.R == shiftIn {
			end = next.End
		}
	}
	return Noise, end
}

// caret reads a colour code or a control character as cat -A and editors show them: ^[[32m, ^I, ^M.
func (d Decoder) caret(text []byte, opener Char) Char {
	start := opener.End - 1
	if c := caretControl(text, start); c.Via != 0 && endsInDollar(text[start:]) {
		return c
	}
	if hasPrefix(text, opener.End, "[[") {
		if r, end := d.csi(text, opener.End+len("[")); r == Noise {
			return Char{R: Noise, Via: record.ANSI, End: end}
		}
	}
	return opener
}

// caretControl reads ^I, ^M and the like. The result has no Via if none is at text[i].
func caretControl(text []byte, i int) Char {
	if i+1 < len(text) && 'A' <= text[i+1] && text[i+1] <= 'Z' {
		return Char{R: '\t', Via: record.ANSI, End: i + len("^I")} // they all only end a match
	}
	return Char{}
}

// endsInDollar reports whether a line ends as cat -A ends each. A pattern such as ^Mail\.example\.org$ has a backslash.
func endsInDollar(text []byte) bool {
	const reach = 1 << 10
	line, _, isWhole := bytes.Cut(text[:min(len(text), reach)], []byte("\n"))
	return isWhole && bytes.HasSuffix(line, []byte("$")) && !bytes.Contains(line, []byte(`\.`))
}

// linkStart returns where the URL starts after the parameters at text[i], or 0.
func linkStart(text []byte, i int) int {
	for limit := min(len(text), i+maxControlSequence); i < limit; i++ {
		if text[i] == ';' {
			return i + 1
		}
		if !isLabelByte(text[i]) && text[i] != '=' {
			break
		}
	}
	return 0
}

// EndsColour reports whether text[i] may be a control byte that belongs to the colour code before it.
func EndsColour(text []byte, i int) bool { return text[i] == shiftIn && i > 0 && text[i-1] == 'm' }

func isParameterByte(b byte) bool { return '0' <= b && b <= ';' || b == '?' }
func isFinalByte(b byte) bool     { return '@' <= b && b <= '~' }
