package reading

// A Separator is the colon and the slashes after a URL's scheme.
type Separator struct {
	End     int // after the last slash
	Slashes int // backslashes count too
	// Level is how many times the separator was percent-encoded. A delimiter in the
	// URL counts as one only if it was encoded no more often than that.
	Level uint8
}

// SeparatorAt reads a colon at Bytes[i] and up to most slashes. It reports false if there is no colon.
func (t *Text) SeparatorAt(i, most int) (Separator, bool) {
	colon := t.At(i)
	if colon.R != ':' {
		return Separator{}, false
	}
	s := Separator{End: colon.End, Level: colon.Depth()}
	for s.Slashes < most {
		c := t.At(s.End)
		isSlash := c.R == '/' || c.R == '\\'
		isData := s.Slashes >= 2 && c.Depth() > s.Level // the %2F of http://%2F
		if !isSlash || isData {
			break
		}
		s.Slashes++
		s.End = c.End
		s.Level = max(s.Level, c.Depth())
	}
	return s, true
}
