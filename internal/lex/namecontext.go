package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// nameContext is what the text around a bare name says of it.
type nameContext struct {
	afterSlashes bool // it follows "//"
	isTail       bool // it follows a directory, a dot or an @ that starts no address
	inCode       bool // it is called, indexed or assigned to
}

// contextOf takes the two characters before a name, nearest first, and where the name ends.
func (l *Lexer) contextOf(preceding [2]wordChar, end int) (c nameContext) {
	before, beforeThat := preceding[0], preceding[1]
	switch before.r {
	case '/':
		c.afterSlashes = beforeThat.r == '/'
		c.isTail = !c.afterSlashes
	case '\\':
		// The decoder reads the two backslashes of \\server.example.com as an escaped one.
		followsDirectory := is(beforeThat.r, nameChar) || beforeThat.r == ':'
		isServer := beforeThat.r == '\\' || before.via == record.JSON && !followsDirectory
		c.isTail = !isServer
	case '.':
		c.isTail = beforeThat.r != '.' // but wait...example.com
	case '@', '$', '%', '&':
		c.isTail = true
	}
	switch after := l.at(end); after.R {
	case '=':
		c.inCode = true
	case '(', '[':
		c.inCode = !startsWithAddress(l.text[after.End:])
	}
	return c
}

// startsWithAddress recognizes how mail and DNS logs follow a host: mx.example.de[192.0.2.1].
func startsWithAddress(text []byte) bool {
	if len(text) == 0 || !isByte(text[0], digit) {
		return false
	}
	n := 0
	for n < min(len(text), maxGroup+1) && isHex(text[n]) {
		n++
	}
	return n < len(text) && (text[n] == '.' || text[n] == ':')
}

// judgeName reports whether a scheme-less name is a candidate in these modes, and of which kind.
func (l *Lexer) judgeName(n *foundName) (kind record.Kind, reason record.Reason, ok bool) {
	name, context := n.text, l.contextOf(n.before, n.text.end)
	label := endingOf(name.name)
	if len(label) == 0 {
		return 0, 0, false
	}
	isDefanged := name.via&record.Defang != 0
	foundAsDefanged := isDefanged && l.finds.defanged
	if isByte(label[0], digit) {
		return record.IP, record.NoReason, (foundAsDefanged || l.finds.ips) && isIPv4(name.name)
	}
	www := host.WWWLength(name.name)
	hasHostPrefix := www > 0 || context.afterSlashes
	foundByPrefix := hasHostPrefix && l.finds.www
	if !foundAsDefanged && !foundByPrefix && !l.finds.bare {
		return 0, 0, false
	}
	if !l.isKnownEnding(label) {
		// Only these two say "host" so plainly that an unlisted suffix is worth a row.
		isWWWName := www > 0 && www+len(label) < len(name.name) && !context.isTail
		return record.Domain, record.NoReason, foundAsDefanged || isWWWName
	}
	if !hasHostPrefix && !isDefanged && isAmbiguous(name.name, context) {
		return record.Domain, record.AmbiguousName, true
	}
	return record.Domain, record.NoReason, true
}

// endingOf returns the last label of name, or nothing if name has no ASCII dot:
// a 。 alone joins too many sentences.
func endingOf(name []byte) []byte {
	label := host.LastLabel(name)
	if len(label) == len(name) {
		return nil
	}
	if idn.IsASCII(view.String(label)) {
		return label
	}
	dot := bytes.LastIndexFunc(label, isWideDot)
	if dot < 0 {
		return label
	}
	return label[dot+len("。"):] // all wide dots are as long
}

// isAmbiguous reports whether a name under a known suffix is more likely a file's or an identifier.
func isAmbiguous(name []byte, context nameContext) bool {
	if context.isTail {
		return true
	}
	odds := host.Ambiguity(name)
	return odds == host.Likely || odds == host.Possible && context.inCode
}
