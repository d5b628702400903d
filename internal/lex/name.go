package lex

import (
	"bytes"
	"math"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// maxNameText is how far a bare name is followed each way from its anchor.
const maxNameText = 1 << 10

// nameContext is what the text around a bare name says of it.
type nameContext struct {
	slashes bool // it follows "//"
	isTail  bool // it follows a directory, a dot or an @ that starts no address
	inCode  bool // it is called, indexed or assigned to
}

// name adds the scheme-less name or IPv4 address around the dot at text[dot].
func (l *Lexer) name(dot int, c escape.Char) {
	if dot < max(l.floor, l.named) {
		return
	}
	after, _ := l.next(c.End)
	startsSuffix := l.Modes&nameModes != 0 && (is(after.R, alpha) || isWideLetter(after.R))
	if !startsSuffix && (l.Modes&ipv4Modes == 0 || !is(after.R, digit)) {
		return
	}
	place := l.placeOf(dot, true)
	if place == hidden {
		return
	}
	limit := max(l.floor, l.named, dot-maxNameText)
	w, ok := l.wordBefore(dot, limit, nameChar, true)
	if w.trimToName(); !ok || len(w.letters) == 0 {
		return
	}
	start, used := int(w.letters[0].start), len(l.decoded)
	name := l.readHost(start, hostRules{limit: dot + maxNameText, level: anyLevel, bare: true})
	l.trimToAddress(&name, start)
	l.named = name.end
	l.trimDottedPort(&name)

	if before := &w.before; before[0].r == '\\' && before[0].via == record.JSON && !is(before[1].r, nameChar) && before[1].r != ':' {
		before[1].r = '\\' // \\server is no escaped backslash
	}
	context := l.contextOf(w.before[0].r, w.before[1].r, name.end)
	kind, doubt, ok := l.judgeName(name, context)
	isPiece := name.cut || start > 0 && start == limit && class[l.text[start-1]]&nameChar != 0 && class[l.text[start]]&nameChar != 0
	if !ok || isPiece || l.isLocalPartOrScheme(name.end) {
		l.decoded = l.decoded[:used]
		return
	}
	h := Hit{Host: name.name, Kind: kind, Origin: host.Bare, Doubt: doubt, Via: name.via, ends: endRuleAfter(w.before[0].r)}
	h.Start, h.Authority, h.HostStart, h.HostEnd = int32(start), int32(start), int32(start), int32(name.end)
	if context.slashes && kind == record.Domain {
		h.Start = w.before[1].start
	}
	l.openBare(&h, place, math.MaxInt32)
	l.emit(&h, dot)
}

// trimToName takes off the start of a word what is not part of the name in it.
func (w *word) trimToName() {
	w.dropUnspaced()
	for i := len(w.letters) - 1; i > 0; i-- {
		if w.letters[i].r == '.' && w.letters[i-1].r == '.' {
			w.dropFirst(i + 1)
			break
		}
	}
	n := 0
	for n < len(w.letters) && (w.letters[n].r == '.' || w.letters[n].r == '-' || w.letters[n].r == '・' || w.letters[n].r == '·') {
		n++
	}
	w.dropFirst(n)
}

// trimToAddress ends a range such as 192.0.2.1-192.0.2.9 after its first address.
func (l *Lexer) trimToAddress(name *hostText, start int) {
	if dash := bytes.IndexByte(name.name, '-'); dash > 0 && name.via == 0 && l.Modes&IPs != 0 {
		if _, ok := host.DottedQuad(view.String(name.name[:dash])); ok && !host.KnownEnding(l.List, host.LastLabel(name.name)) {
			name.name, name.end = name.name[:dash], start+dash
		}
	}
}

// trimDottedPort takes off the port that tcpdump joins with a dot: "a.example.com.443 > 192.0.2.1.80:".
func (l *Lexer) trimDottedPort(name *hostText) {
	port, after := host.LastLabel(name.name), l.text[name.end:]
	if name.via != 0 || len(port) == len(name.name) || len(port) > 5 || len(bytes.Trim(port, digits)) > 0 ||
		!bytes.HasPrefix(after, []byte(": ")) && !bytes.HasPrefix(after, []byte(" > ")) {
		return
	}
	if rest := name.name[:len(name.name)-len(port)-1]; l.isComplete(rest) {
		name.name, name.end = rest, name.end-len(port)-1
	}
}

// contextOf takes the two characters before a name, nearest first, and where it ends.
func (l *Lexer) contextOf(before, beforeThat rune, end int) (c nameContext) {
	switch before {
	case '/':
		c.slashes = beforeThat == '/'
		c.isTail = !c.slashes
	case '\\', '.':
		c.isTail = beforeThat != before // but \\server.example.com and wait...example.com
	case '@', '$', '%', '&':
		c.isTail = true
	}
	after := l.at(end)
	c.inCode = after.R == '=' || (after.R == '(' || after.R == '[') && !startsWithAddress(l.text[after.End:])
	return c
}

// startsWithAddress recognizes how mail and DNS logs follow a host: mx.example.de[192.0.2.1].
func startsWithAddress(text []byte) bool {
	n := 0
	for n < min(len(text), 5) && isHex(text[n]) {
		n++
	}
	return n > 0 && n < len(text) && class[text[0]]&digit != 0 && (text[n] == '.' || text[n] == ':')
}

// judgeName reports whether a scheme-less name is a candidate in these modes, and of which kind.
func (l *Lexer) judgeName(name hostText, context nameContext) (kind record.Kind, doubt record.Reason, ok bool) {
	label := host.LastLabel(name.name)
	hasDot := len(label) < len(name.name) // a 。 alone joins too many sentences
	if !idn.IsASCII(view.String(label)) {
		if i := bytes.LastIndexFunc(label, isWideDot); i >= 0 {
			label = label[i+len("。"):]
		}
	}
	if !hasDot || len(label) == 0 {
		return 0, 0, false
	}
	defanged := name.via&record.Defang != 0
	wanted := defanged && l.Modes&Defanged != 0
	if class[label[0]]&digit != 0 {
		_, ok = host.DottedQuad(view.String(name.name))
		return record.IP, record.NoReason, ok && (wanted || l.Modes&IPs != 0)
	}
	www := host.WWWLength(name.name)
	if !wanted && l.Modes&Bare == 0 && (l.Modes&WWW == 0 || www == 0 && !context.slashes) {
		return 0, 0, false
	}
	if !host.KnownEnding(l.List, label) {
		// Only these two say "host" so plainly that an unlisted suffix is worth a row.
		return record.Domain, record.NoReason, wanted || www > 0 && www+len(label) < len(name.name) && !context.isTail
	}
	if www > 0 || context.slashes || defanged {
		return record.Domain, record.NoReason, true
	}
	if spelling := host.Ambiguity(name.name); context.isTail || spelling == host.Likely || spelling == host.Possible && context.inCode {
		doubt = record.AmbiguousName
	}
	return record.Domain, doubt, true
}

// isLocalPartOrScheme reports whether the name that ends at text[i] is the start
// of an email or a URL, which outranks it.
func (l *Lexer) isLocalPartOrScheme(i int) bool {
	c, at := l.next(i)
	if c.R == ':' {
		_, ok := l.schemeAt(at)
		return ok
	}
	for (is(c.R, localChar) || isWideLetter(c.R) && !isUnspaced(c.R)) && at < i+maxLocal/2 {
		c, at = l.next(c.End)
	}
	if c.R != '@' {
		return false
	}
	used := len(l.decoded)
	domain := l.readHost(c.End, hostRules{limit: at + maxNameText, level: anyLevel})
	l.decoded = l.decoded[:used]
	return len(domain.name) == 0 || isMailDomain(domain.name)
}

// openBare reads the port of a scheme-less host, and decides if a path may follow.
// line is as for openURL.
func (l *Lexer) openBare(h *Hit, place place, line int32) {
	h.Path = h.HostEnd
	if end, valid := l.readPort(int(h.HostEnd), int(h.HostEnd)+maxScheme, 0); valid && !l.startsAddress(end) {
		h.Path = int32(end)
	}
	h.ends |= atScheme | schemeless
	if place == inURL {
		h.Via |= record.Nested
	}
	if place == inURL || h.Kind == record.IP || h.Doubt != record.NoReason {
		h.ends |= atPath
	} else {
		l.outer.start(h, line)
		l.inner.live = false
	}
}

// startsAddress reports whether the number that ends at text[i] goes on as more
// than a port, as in example.com:192.0.2.1.
func (l *Lexer) startsAddress(i int) bool {
	return i+1 < len(l.text) && (l.text[i] == '.' && class[l.text[i+1]]&alnum != 0 || l.text[i] == '@')
}
