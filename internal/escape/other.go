package escape

import "github.com/domscan/domscan/internal/record"

// Other returns the second reading of the bytes at text[i], if they have one, given the one that At took.
// The \n of "a\nas.example.com" may be a line break, or a backslash before a name that starts with an n.
func (d Decoder) Other(text []byte, i int, taken Char) (Char, bool) {
	asWritten := Char{R: rune(text[i]), End: i + 1}
	var escaped Char
	switch {
	case text[i] == '\\' && d.Undoes(record.JSON):
		asWritten, escaped = readingsOfBackslash(text, i)
	case text[i] == '=' && d.Undoes(record.QuotedPrintable):
		escaped = quotedPunctuation(text, i)
	case text[i] == '#' && d.Undoes(record.Syslog):
		escaped = syslogControl(text, asWritten)
	case text[i] == '^' && d.Undoes(record.ANSI):
		escaped = caretControl(text, i)
	}
	switch {
	case escaped.Via == 0:
		return Char{}, false
	case taken == asWritten:
		return escaped, true
	}
	return asWritten, true
}
