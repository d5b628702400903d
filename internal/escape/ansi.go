package escape

import "github.com/domscan/domscan/internal/record"

const (
	esc = '\x1b'
	// selectASCII follows the ESC that "tput sgr0" puts before its colour code.
	selectASCII = "(B"
	// maxControlSequence is the most bytes that are read after an ESC.
	maxControlSequence = 48
)

// controlSequence reads an ANSI CSI sequence. Colours and "erase to end of line",
// which grep puts around a match, are noise; the others move the cursor.
func controlSequence(text []byte, opener Char) Char {
	if opener.Via == 0 && hasPrefix(text, opener.End, selectASCII) {
		return Char{R: Noise, Via: record.ANSI, End: opener.End + len(selectASCII)}
	}
	if !hasPrefix(text, opener.End, "[") {
		return opener
	}
	limit := min(len(text), opener.End+maxControlSequence)
	final := opener.End + len("[")
	for final < limit && isParameterByte(text[final]) {
		final++
	}
	if final == limit || !isFinalByte(text[final]) {
		return opener
	}
	c := Char{R: Stop, Via: opener.Via | record.ANSI, Depth: opener.Depth, End: final + 1}
	setsColour := text[final] == 'm'
	erasesToLineEnd := text[final] == 'K' && (text[final-1] == '[' || text[final-1] == '0')
	if setsColour || erasesToLineEnd {
		c.R = Noise
	}
	return c
}

func isParameterByte(b byte) bool { return '0' <= b && b <= ';' || b == '?' }
func isFinalByte(b byte) bool     { return '@' <= b && b <= '~' }
