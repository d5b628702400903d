package escape

import "github.com/domscan/domscan/internal/record"

// Other returns the reading of the bytes at text[i] that At did not take, where they have two. The
// \n of "a\nas.example.com" may be a line break, or a backslash before a name that starts with an n.
func (d Decoder) Other(text []byte, i int) (Char, bool) {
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
		escaped = caretSpace(text, i)
	}
	switch {
	case escaped.Via == 0:
		return Char{}, false
	case d.At(text, i) == asWritten:
		return escaped, true
	}
	return asWritten, true
}
