package pattern

import (
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// Nearly every line of a long list has one of a few forms. These functions read
// them several times faster than readAnyLine, and report whether they applied.

// addPlainName adds a line that is only a name or an address.
func (r *fileReader) addPlainName(line string) bool {
	if !isPlainName(line) {
		return false
	}
	p, err := r.set.parser.parse(line)
	if err != nil || !p.isUnmistakable() {
		return false
	}
	r.set.common().add(&p)
	r.foundPattern = true
	return true
}

// addBlockedName adds the name of "||name^", "0.0.0.0 name" or "127.0.0.1 name".
func (r *fileReader) addBlockedName(line string) bool {
	name, ok := cutBlockedName(line)
	if !ok || r.column != noColumn {
		return false
	}
	if !isPlainName(name) || isOwnName(name) {
		return false
	}
	p, err := r.set.parser.parse(name)
	if err != nil || !p.isOrdinaryName() {
		return false
	}
	r.set.common().add(&p)
	r.foundPattern = true
	return true
}

func cutBlockedName(line string) (name string, ok bool) {
	if rule, ok := strings.CutPrefix(line, "||"); ok {
		return strings.CutSuffix(rule, "^")
	}
	address, name, _ := strings.Cut(line, " ")
	return name, address == "0.0.0.0" || address == "127.0.0.1"
}

func (p *pattern) isOrdinaryName() bool { return p.isUnmistakable() && !p.isAddress() && !p.hasMark }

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

var plainBytes = simd.NewSet(letters+digits+".-", false)
