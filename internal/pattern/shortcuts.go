package pattern

import (
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// Nearly every line of a long list has one of a few forms. These functions read them
// several times faster than the general code, and report whether they applied.

// addPlainName adds a line that is only a name or an address.
func (r *fileReader) addPlainName(line string) bool {
	if !isPlainName(line) {
		return false
	}
	p, err := r.parser.parse(line)
	if err != nil || p.isOneLabel() || !p.isUnmistakable() {
		return false
	}
	r.add(&p)
	return true
}

// addPlainURL adds a line that is only a web URL, with nothing that may divide cells or start a comment.
func (r *fileReader) addPlainURL(line string) bool {
	if !strings.HasPrefix(line, "http") || !plainURLBytes.HasAll(view.Bytes(line)) {
		return false
	}
	p, err := r.parser.parse(line)
	if err != nil || !p.isUnmistakable() {
		return false
	}
	r.add(&p)
	return true
}

// addBlockedName adds the name of "0.0.0.0 name" or "127.0.0.1 name".
func (r *fileReader) addBlockedName(line string) bool {
	name, ok := strings.CutPrefix(line, "0.0.0.0 ")
	if !ok {
		name, ok = strings.CutPrefix(line, "127.0.0.1 ")
	}
	if !ok || !isPlainName(name) || isOwnName(name) {
		return false
	}
	p, err := r.parser.parse(name)
	if err != nil || p.isAddress() || p.isOneLabel() {
		return false
	}
	r.isHostsFile = true
	r.addHostsName(&p)
	return true
}

// isWordOrNumber reports whether a cell is surely no pattern among others, as a rank, a date or a tag is.
func isWordOrNumber(cell string) bool {
	return wordBytes.HasAll(view.Bytes(cell)) && !strings.HasPrefix(cell, "0x") && !strings.HasPrefix(cell, "0X")
}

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

var (
	plainBytes    = simd.NewSet(letters+digits+".-", false)
	wordBytes     = simd.NewSet(letters+strings.ToUpper(letters)+digits+"-", false)
	plainURLBytes = simd.NewSet(letters+strings.ToUpper(letters)+digits+".-_~:/?&=%+@", false)
)
