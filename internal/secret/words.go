package secret

// A word is a run of text that one URL or connection string may fill.

// wordStart returns the start of the word around f.text[i], but no less than floor.
func (f *Finder) wordStart(floor, i int) int {
	for i > floor && !f.endsWord(i-1) {
		i--
	}
	return i
}

func (f *Finder) wordEnd(i int) int {
	for i < len(f.text) && !f.endsWord(i) {
		i++
	}
	return i
}

var closers = setOf("}])")

// endsWord reports whether f.text[i] is a space, or a quote at which JSON surely ends a string. Any other may be a password's.
func (f *Finder) endsWord(i int) bool {
	switch c := f.text[i]; {
	case c != ' ' && c != '"' || f.depthAt(i) > 0:
		return false
	case c == '"':
		next := f.skipAtMost(i+1, closers, mostSigns)
		sign, following := f.at(next), f.at(next+1)
		return (sign == ',' || sign == ':') && (following == '"' || following == '{' || following == '[')
	}
	return true
}
