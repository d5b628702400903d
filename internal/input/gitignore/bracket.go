package gitignore

import "strings"

// A byteSet holds the bytes that one "?" or bracket expression stands for. Git matches bytes, not characters.
type byteSet [4]uint64

func (s *byteSet) has(b byte) bool { return s[b/64]&(1<<(b%64)) != 0 }

func (s *byteSet) addRange(first, last byte) {
	for b := int(first); b <= int(last); b++ {
		s[b/64] |= 1 << (b % 64)
	}
}

func (s *byteSet) invert() {
	for i := range s {
		s[i] = ^s[i]
	}
}

// addClass adds a class such as "alpha", and reports whether there is one of that name.
func (s *byteSet) addClass(name string) bool {
	ranges := classRanges(name)
	for i := 0; i < len(ranges); i += 2 {
		s.addRange(ranges[i], ranges[i+1])
	}
	return ranges != ""
}

// classRanges returns the first and the last byte of each range of a class.
func classRanges(name string) string {
	switch name {
	case "alnum":
		return "09AZaz"
	case "alpha":
		return "AZaz"
	case "blank":
		return "\t\t  "
	case "cntrl":
		return "\x00\x1f\x7f\x7f"
	case "digit":
		return "09"
	case "graph":
		return "!~"
	case "lower":
		return "az"
	case "print":
		return " ~"
	case "punct":
		return "!/:@[`{~"
	case "space":
		return "\t\n\r\r  " // git leaves out \v and \f
	case "upper":
		return "AZ"
	case "xdigit":
		return "09AFaf"
	}
	return ""
}

// cutBracket parses what follows a "[". The set is nil if the expression is malformed.
func cutBracket(text string) (set *byteSet, rest string) {
	isNegated := strings.HasPrefix(text, "!") || strings.HasPrefix(text, "^")
	if isNegated {
		text = text[1:]
	}
	set = new(byteSet)
	for { // a "]" is a member if it comes first
		var ok bool
		text, ok = set.addMember(text)
		if !ok {
			return nil, ""
		}
		if strings.HasPrefix(text, "]") {
			break
		}
	}
	if isNegated {
		set.invert()
	}
	return set, text[1:]
}

// addMember adds the class, range or byte that text starts with.
func (s *byteSet) addMember(text string) (rest string, ok bool) {
	if name, rest, isClass := cutClass(text); isClass {
		return rest, s.addClass(name)
	}
	first, rest, ok := cutLiteral(text)
	if !ok {
		return "", false
	}
	s.addRange(first, first) // even if it starts a range that runs backwards
	isRange := strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "-]")
	if !isRange {
		return rest, true
	}
	last, rest, ok := cutLiteral(rest[1:])
	s.addRange(first, last)
	return rest, ok
}

// cutClass parses a leading "[:name:]".
func cutClass(text string) (name, rest string, isClass bool) {
	text, isOpened := strings.CutPrefix(text, "[:")
	if !isOpened {
		return "", "", false
	}
	name, rest, isClosed := strings.Cut(text, "]")
	name, endsInColon := strings.CutSuffix(name, ":")
	return name, rest, isClosed && endsInColon
}

// cutLiteral takes one byte, which a backslash may escape.
func cutLiteral(text string) (b byte, rest string, ok bool) {
	text = strings.TrimPrefix(text, `\`)
	if text == "" {
		return 0, "", false
	}
	return text[0], text[1:], true
}
