package pattern

import (
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// findPlainHost reads a plain name or address, alone or as the host of a web URL.
// It has no escape to undo.
func findPlainHost(text string) (hit lex.Hit, ok bool) {
	if isPlainName(text) {
		if _, isAddress := host.DottedQuad(text); isAddress {
			return lex.Hit{Kind: record.IP, Host: view.Bytes(text), Origin: host.Bare}, true
		}
		return lex.Hit{Kind: record.Domain, Host: view.Bytes(text)}, true
	}
	rest, isURL := strings.CutPrefix(text, "https://")
	if !isURL {
		rest, isURL = strings.CutPrefix(text, "http://")
	}
	name, _, _ := strings.Cut(rest, "/")
	return lex.Hit{Kind: record.URL, Host: view.Bytes(name)}, isURL && name != "" && isPlainName(name)
}

// isPlainName reports whether text has only lower-case letters, digits, dots and hyphens.
func isPlainName(text string) bool { return plainBytes.HasAll(view.Bytes(text)) }

var plainBytes = simd.NewSet(letters+ascii.Digits+".-", false)
