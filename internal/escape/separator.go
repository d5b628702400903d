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
		isSlash := c.R == '/' || c.R == '\\'
		isData := s.Slashes >= 2 && c.Depth > s.Level // the %2F of http://%2F
		if !isSlash || isData {
			break
		}
		if isDoubledBackslash(text, c) {
			s.Slashes += 2 // http:\\host, as people mistype it, holds no escape
		} else {
			s.Slashes++
			s.Via |= c.Via
		}
		s.End = c.End
		s.Level = max(s.Level, c.Depth)
	}
	return s, true
}

func isDoubledBackslash(text []byte, c Char) bool {
	return c.R == '\\' && c.Via == record.JSON && text[c.End-1] == '\\'
}
