package parse

import "unicode"

// notFound is the position of a delimiter that has not been seen.
const notFound = -1

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool { return 'a' <= toLower(r) && toLower(r) <= 'z' }

// toLower changes only ASCII letters.
func toLower(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return r + ('a' - 'A')
	}
	return r
}

// isIgnored reports whether the URL Standard removes r from a URL before it parses it.
func isIgnored(r rune) bool { return r == '\t' || r == '\n' || r == '\r' }

// isPadding reports whether r is trimmed from both ends of a candidate.
func isPadding(r rune) bool { return r <= ' ' || r == '\uFEFF' || unicode.IsSpace(r) }

// startsPathOrLater reports whether r starts a path, a query or a fragment.
func startsPathOrLater(r rune) bool { return r == '/' || r == '?' || r == '#' }
