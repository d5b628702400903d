package oracle

import "strings"

const (
	tailStarts         = `/?#\`
	closingPunctuation = ".,;:!?'。"
	openingBrackets    = "([{"
	closingBrackets    = ")]}"
)

// tailOf returns the path, query and fragment with which rest starts. before is
// the character in front of the whole candidate.
func tailOf(rest string, before rune) string {
	if strings.IndexAny(rest, tailStarts) != 0 {
		return ""
	}
	if before == '\'' {
		rest, _, _ = strings.Cut(rest, "'")
	}
	rest, _, _ = strings.Cut(rest, "。")
	return trimTail(rest)
}

func isInPath(passed string) bool { return !strings.ContainsAny(passed, "?#") }

// trimTail leaves out an unmatched bracket with all that follows it, and closing punctuation.
func trimTail(tail string) string {
	depth := 0
	for i, r := range tail {
		switch {
		case r == '/' && isInPath(tail[:i]): // brackets pair within one segment
			depth = 0
		case strings.ContainsRune(openingBrackets, r):
			depth++
		case strings.ContainsRune(closingBrackets, r):
			depth--
		}
		if depth < 0 {
			tail = tail[:i]
			break
		}
	}
	return strings.TrimRight(tail, closingPunctuation)
}
