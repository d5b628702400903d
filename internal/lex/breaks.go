package lex

import "github.com/domscan/domscan/internal/escape"

// lastBreak returns the last break from text[limit] to text[i], or else limit.
func lastBreak(text []byte, limit, i int) int {
	for i > limit && (!isByte(text[i], terminator) || !IsBreak(text, i)) {
		i--
	}
	return i
}

// nextBreak returns the first break from text[i] on and before text[limit], or else limit.
func nextBreak(text []byte, i, limit int) int {
	for i < limit && (!isByte(text[i], terminator) || !IsBreak(text, i)) {
		i++
	}
	return i
}

// IsBreak reports whether no candidate can span text[i], whatever the modes.
func IsBreak(text []byte, i int) bool {
	switch c := text[i]; c {
	case '\n', '\t':
		return !isInSoftBreak(text, i)
	case ' ': // but "name [at] host" is one address
		mayPrecedeEscape := i+1 >= len(text) || isByte(text[i+1], opener)
		return !mayPrecedeEscape && (i == 0 || !isByte(text[i-1], closer)) && !isInSoftBreak(text, i)
	case '\r', escapeByte:
		return false
	case '"', '<', '>':
		return true
	default:
		return c < ' ' && !escape.EndsColour(text, i)
	}
}

// isInSoftBreak reports whether the white space at text[i] may be part of quoted-printable's soft line break.
func isInSoftBreak(text []byte, i int) bool {
	mayFollowEquals := i > 0 && (text[i-1] == '=' || text[i-1] <= ' ') // which settles nearly every call
	return mayFollowEquals && escape.IsInSoftBreak(text, i)
}
