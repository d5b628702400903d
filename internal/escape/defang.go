package escape

import (
	"bytes"

	"github.com/domscan/domscan/internal/record"
)

// defangedForms are what may stand between the brackets, in any letter case.
var defangedForms = [...]struct {
	text string
	r    rune
}{{".", '.'}, {"dot", '.'}, {"@", '@'}, {"at", '@'}, {":", ':'}, {"/", '/'}}

// defanged reads [.], (dot), [at], [:] and their like. With record.Defang they
// may also stand between two spaces; without it, only a dot is read.
func (d Decoder) defanged(text []byte, opener Char) Char {
	if opener.R != ' ' {
		r, end, ok := bracketedForm(text, opener.End-1)
		if ok && (r == '.' || d.Undoes(record.Defang)) {
			return Char{R: r, Via: record.Defang, End: end}
		}
	} else if d.Undoes(record.Defang) {
		r, end, ok := bracketedForm(text, opener.End)
		if ok && hasPrefix(text, end, " ") {
			return Char{R: r, Via: record.Defang, End: end + len(" ")}
		}
	}
	return opener
}

// bracketedForm reads one of defangedForms with its brackets at text[i].
func bracketedForm(text []byte, i int) (r rune, end int, ok bool) {
	if i+len("[.]") > len(text) {
		return 0, 0, false
	}
	var closer byte
	switch text[i] {
	case '[':
		closer = ']'
	case '(':
		closer = ')'
	case '{':
		closer = '}'
	default:
		return 0, 0, false
	}
	const longestForm = len("dot")
	inside := text[i+1 : min(len(text), i+1+longestForm+1)]
	length := 0
	for length < len(inside) && inside[length] != closer {
		length++
	}
	if length == len(inside) { // as after nearly every bracket
		return 0, 0, false
	}
	for _, form := range &defangedForms {
		if len(form.text) == length && bytes.EqualFold(inside[:length], []byte(form.text)) {
			return form.r, i + length + len("[]"), true
		}
	}
	return 0, 0, false
}

// defangedSchemes are each as long as the scheme that they stand for.
var defangedSchemes = [...]struct{ defanged, scheme string }{
	{"hxxp", "http"}, {"hxxps", "https"},
	{"hxtp", "http"}, {"hxtps", "https"},
	{"htxp", "http"}, {"htxps", "https"},
	{"fxp", "ftp"},
}

// RefangScheme returns the scheme that a lower-case word ends in, if that is a
// defanged one such as hxxps. It rewrites the word.
func RefangScheme(word []byte) ([]byte, bool) {
	for _, form := range &defangedSchemes {
		start := len(word) - len(form.defanged)
		if start >= 0 && string(word[start:]) == form.defanged {
			copy(word[start:], form.scheme)
			return word[start:], true
		}
	}
	return word, false
}
