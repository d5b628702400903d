package lex

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// nameContext is what the text around a bare name says of it.
type nameContext struct {
	afterSlashes bool // it follows "//"
	isTail       bool // it follows a directory, a dot or an @ that starts no address
	mayHaveLead  bool // it may be whole all the same: see nearby.withoutLead
	inCode       bool // it is called, indexed or assigned to
}

// contextOf takes the two characters before a name, nearest first, and where the name ends.
func (l *Lexer) contextOf(preceding [2]wordChar, end int) (c nameContext) {
	before, beforeThat := preceding[0], preceding[1]
	switch before.r {
	case '/':
		c.afterSlashes = beforeThat.r == '/'
		c.isTail = !c.afterSlashes
		c.mayHaveLead = beforeThat.r == '=' || beforeThat.r == 'T'
	case '\\':
		// The decoder reads the two backslashes of \\server.example.com as an escaped one.
		followsDirectory := is(beforeThat.r, nameChar) || beforeThat.r == ':'
		isServer := beforeThat.r == '\\' || before.via == record.JSON && !followsDirectory
		c.isTail = !isServer
	case '.':
		c.isTail = beforeThat.r != '.'                                                           // but wait...example.com
		followsSoftBreak := beforeThat.r == '\n' && isInSoftBreak(l.text, int(beforeThat.start)) // one that was not undone
		c.mayHaveLead = !followsSoftBreak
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

// A doubt says whether a bare name or address may be something else, and why.
type doubt uint8

const (
	noDoubt doubt = iota
	// doubtfulForm is a name that is spelled, or joined to its neighbours, as a file's or an identifier is.
	doubtfulForm
	// doubtfulPlace is a name or an address that would pass for a host, but for the text around it.
	doubtfulPlace
)

// mark notes the doubt in a hit.
func (d doubt) mark(h *Hit) {
	if d != noDoubt {
		h.ContextReason = record.AmbiguousName
	}
	if d == doubtfulPlace {
		h.Origin = host.Doubted
	}
}

// judgeName reports whether a scheme-less name is a candidate in these modes, and of which kind.
func (l *Lexer) judgeName(n *foundName) (kind record.Kind, d doubt, ok bool) {
	name, context := n.text, l.contextOf(n.before, n.text.end)
	label := endingOf(name.name)
	if len(label) == 0 {
		return 0, 0, false
	}
	isDefanged := name.via&record.Defang != 0
	foundAsDefanged := isDefanged && l.finds.defanged
	if isByte(label[0], digit) {
		isAddress := (foundAsDefanged || l.finds.ips) && isIPv4(name.name)
		if isAddress && !isDefanged && l.sidesOfAddress(n).isOtherNumber() {
			return record.IP, doubtfulPlace, true
		}
		return record.IP, noDoubt, isAddress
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
		return record.Domain, noDoubt, foundAsDefanged || isWWWName
	}
	switch {
	case www > 0, isDefanged, name.via&record.DNSLabels != 0:
		return record.Domain, noDoubt, true
	case context.afterSlashes:
		return record.Domain, l.doubtAfterSlashes(name, context), true
	}
	return record.Domain, l.doubtOf(n, context), true
}

// doubtAfterSlashes tells a line of code that is commented out from //cdn.example.io.
func (l *Lexer) doubtAfterSlashes(name hostText, context nameContext) doubt {
	isCode := context.inCode || bytes.HasPrefix(l.text[name.end:], []byte(" = ")) || host.IsMember(name.name)
	if isCode && host.Ambiguity(name.name) != host.Unlikely {
		return doubtfulPlace
	}
	return noDoubt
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

// doubtOf weighs the spelling of a name under a known suffix against the text around it.
func (l *Lexer) doubtOf(n *foundName, context nameContext) doubt {
	if context.isTail && !context.mayHaveLead {
		return doubtfulForm
	}
	odds := host.Ambiguity(n.text.name)
	isPlainHost := odds == host.Unlikely && !host.IsMember(n.text.name)
	switch {
	case isPlainHost && !context.isTail:
		return noDoubt
	case context.inCode && odds != host.Unlikely:
		return doubtfulForm
	}
	near, isWhole := l.nearby.read(l.text, n.start, n.text.end), true
	if context.isTail {
		near, isWhole = near.withoutLead(odds)
	}
	switch {
	case !isWhole:
		return doubtfulForm
	case isPlainHost:
		return noDoubt
	}
	switch spelling := host.SpellingOf(n.text.name); {
	case odds == host.Unlikely && !context.inCode && !near.isCode(spelling),
		odds == host.Possible && near.raisesNoDoubt(spelling),
		near.vouchesFor(spelling):
		return noDoubt
	case odds == host.Likely, context.isTail:
		return doubtfulForm
	}
	return doubtfulPlace
}

// raisesNoDoubt reports whether a name that could be a host by its form needs no sign that it is one.
func (n nearby) raisesNoDoubt(spelling host.Spelling) bool {
	switch {
	case spelling == host.LikeMember:
		return false
	case n.isJSONValue():
		return true
	case spelling == host.LikeHost, n.hasPath():
		return !n.isCode(host.LikeHost)
	}
	return !n.isCode(spelling) && !n.mayBeCode()
}

// vouchesFor reports whether the text says that a name is a host. A label alone
// does not if the name may be a member whose value the label is given.
func (n nearby) vouchesFor(spelling host.Spelling) bool {
	if n.provesHost() {
		return true
	}
	if !n.isLabelled() {
		return false
	}
	followsWord := endsInClassOf(strings.TrimSuffix(n.before, " "), alpha)
	if followsWord && n.isIndented && n.isNearCode() { // it("should resolve ease.in")
		return false
	}
	return n.isQuoted() || spelling == host.LikeHost || spelling != host.LikeMember && !n.isCode(spelling)
}
