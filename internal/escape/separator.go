package escape

import "github.com/domscan/domscan/internal/record"

// A Separator is the colon and the slashes after a URL's scheme.
type Separator struct {
	End     int // after the last slash
	Slashes int // backslashes count too
	Via     record.Via
	// Level is how many times the separator was percent-encoded. A delimiter in the
	// URL counts as one only if it was encoded no more often than that.
	Level uint8
}

// SeparatorAt reads a colon at text[i] and up to most slashes. It reports false
// if there is no colon.
func (d Decoder) SeparatorAt(text []byte, i, most int) (Separator, bool) {
	colon := d.At(text, i)
	if colon.R != ':' {
		if d.Undoes(record.Defang) && (hasPrefix(text, i, "[://]") || hasPrefix(text, i, "(://)")) {
			return Separator{End: i + len("[://]"), Slashes: 2, Via: record.Defang}, true
		}
		return Separator{}, false
	}
	s := Separator{End: colon.End, Via: colon.Via, Level: colon.Depth}
	if d.Undoes(record.Defang) && hasPrefix(text, s.End, "[//]") {
		return Separator{End: s.End + len("[//]"), Slashes: 2, Via: record.Defang}, true
	}
	for s.Slashes < most {
		c, _ := d.Next(text, s.End)
		if c.R != '/' && c.R != '\\' || s.Slashes >= 2 && c.Depth > s.Level {
			break
		}
		s.Slashes++
		if c.R == '\\' && c.Via == record.JSON && text[c.End-1] == '\\' {
			s.Slashes++ // http:\\host, as people mistype it
			c.Via = 0
		}
		s.End, s.Via, s.Level = c.End, s.Via|c.Via, max(s.Level, c.Depth)
	}
	return s, true
}

// RefangScheme returns the scheme that a lower-case word ends in, if that is a
// defanged one such as hxxps. It rewrites the word.
func RefangScheme(word []byte) ([]byte, bool) {
	for _, form := range [...][2]string{
		{"hxxp", "http"}, {"hxxps", "https"}, {"hxtp", "http"}, {"hxtps", "https"}, {"htxp", "http"}, {"htxps", "https"}, {"fxp", "ftp"},
	} {
		if start := len(word) - len(form[0]); start >= 0 && string(word[start:]) == form[0] {
			copy(word[start:], form[1])
			return word[start:], true
		}
	}
	return word, false
}
