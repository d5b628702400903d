package secret

// A token is a run of text that one URL or connection string may fill.
type token struct {
	Span
	lastAt int // or none
}

// wordStart returns the start of the word around f.text[i], but no less than floor.
func (f *Finder) wordStart(floor, i int) int {
	for i > floor && (f.text[i-1] != ' ' || f.depthAt(i-1) > 0) {
		i--
	}
	return i
}

var (
	mayEndToken = setOf(` "<`)
	closers     = setOf("}])")
)

// tokenEnd returns the next space, or the next place where JSON or markup surely ends a
// value. Any other quote or bracket may be a password's.
func (f *Finder) tokenEnd(i int) int {
	for ; i < len(f.text); i++ {
		if mayEndToken[f.text[i]] && f.depthAt(i) == 0 && f.endsToken(i) {
			break
		}
	}
	return i
}

func (f *Finder) endsToken(i int) bool {
	switch f.text[i] {
	case '<':
		return f.startsClosingTag(i)
	case '"':
		next := f.skip(i+1, closers)
		c, following := f.at(next), f.at(next+1)
		dividesValues := (c == ',' || c == ':') && (following == '"' || following == '{' || following == '[')
		return dividesValues || c == ' ' || c == '>'
	}
	return true
}
