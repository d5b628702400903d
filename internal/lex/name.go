package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// maxNameText is how far a bare name is followed each way from its anchor.
const maxNameText = 1 << 10

// name adds the scheme-less name or IPv4 address around the dot at text[dot].
func (l *Lexer) name(dot int, c escape.Char) {
	if dot < l.overlap.firstNameStart() || !l.finds.mayFollowDot(l.nextRune(c.End)) {
		return
	}
	nesting := l.nestingOfName(dot)
	if nesting == outranked {
		return
	}
	limit := max(l.overlap.firstNameStart(), dot-maxNameText)
	w, ok := l.wordBefore(dot, limit, nameChar, withWideLetters)
	w.trimToName()
	if !ok || len(w.chars) == 0 {
		return
	}
	start := int(w.start())
	used := len(l.decoded)
	name := l.readName(start, dot)
	isPiece := name.cut || start == limit && l.isWithinName(start)
	if isPiece || !l.addName(&foundName{text: name, start: start, dot: dot, before: w.before, nesting: nesting}) {
		l.dropDecoded(used)
	}
}

// A foundName is a scheme-less name whose bounds are known.
type foundName struct {
	text       hostText
	start, dot int         // of its first character, and of its anchor
	before     [2]wordChar // what precedes it, nearest first
	nesting    nesting
}

func (n *foundName) followsSlashes() bool { return n.before[0].r == '/' && n.before[1].r == '/' }

// addName reports whether a name is a candidate, and if so adds it.
func (l *Lexer) addName(n *foundName) bool {
	kind, doubt, ok := l.judgeName(n)
	if !ok || l.isLocalPartOrScheme(n.text.end) {
		return false
	}
	h := Hit{Host: n.text.name, Kind: kind, Origin: host.Bare, Via: n.text.via, ends: endRuleAfter(n.before[0].r)}
	doubt.mark(&h)
	h.spanBareHost(n.start, n.text.end)
	if n.followsSlashes() && kind == record.Domain {
		h.Start = n.before[1].start
	}
	l.openBare(&h, n.nesting)
	l.emit(&h, n.dot)
	return true
}

// isWithinName reports whether name characters stand on both sides of position i.
func (l *Lexer) isWithinName(i int) bool {
	return i > 0 && isByte(l.text[i-1], nameChar) && isByte(l.text[i], nameChar)
}

// trimToName takes off the start of a word what is not part of the name in it.
func (w *word) trimToName() {
	w.dropUnspaced()
	for i := len(w.chars) - 1; i > 0; i-- {
		if w.chars[i].r == '.' && w.chars[i-1].r == '.' { // an ellipsis
			w.dropFirst(i + 1)
			break
		}
	}
	n := 0
	for n < len(w.chars) && isLeadingPunctuation(w.chars[n].r) {
		n++
	}
	w.dropFirst(n)
}

func isLeadingPunctuation(r rune) bool {
	switch r {
	case '.', '-', middleDot, katakanaMiddleDot:
		return true
	}
	return false
}

// readName reads the name that starts at text[start], and marks it as tried.
func (l *Lexer) readName(start, dot int) hostText {
	name := l.readHost(start, hostRules{limit: dot + maxNameText, level: anyLevel, bare: true})
	l.trimRange(&name, start)
	l.overlap.markTried(name.end)
	l.trimDottedPort(&name)
	return name
}

// trimRange ends a range such as 192.0.2.1-192.0.2.9 after its first address.
func (l *Lexer) trimRange(name *hostText, start int) {
	if !l.finds.ips || name.via != 0 {
		return
	}
	dash := bytes.IndexByte(name.name, '-')
	if dash > 0 && isIPv4(name.name[:dash]) && !l.isKnownEnding(host.LastLabel(name.name)) {
		name.name = name.name[:dash]
		name.end = start + dash
	}
}

// trimDottedPort takes off the port that tcpdump joins with a dot: "a.example.com.443 > 192.0.2.1.80:".
func (l *Lexer) trimDottedPort(name *hostText) {
	if !endsEndpoint(l.text[name.end:]) || name.via != 0 {
		return
	}
	port := host.LastLabel(name.name)
	isPort := len(port) <= maxPortDigits && len(bytes.Trim(port, digits)) == 0
	dot := len(name.name) - len(port) - 1
	if isPort && dot >= 0 && l.isComplete(name.name[:dot]) {
		name.dropLast(len(".") + len(port))
	}
}

// endsEndpoint reports whether text starts as what tcpdump prints after a source or a destination.
func endsEndpoint(text []byte) bool {
	return bytes.HasPrefix(text, []byte(": ")) || bytes.HasPrefix(text, []byte(" > "))
}

// isLocalPartOrScheme reports whether the name that ends at text[i] is the start
// of an email or a URL, which outranks it.
func (l *Lexer) isLocalPartOrScheme(i int) bool {
	c, at := l.next(i)
	if c.R == ':' {
		_, ok := l.schemeAt(at)
		return ok
	}
	for at < i+maxLocal/2 && continuesLocalPart(c.R) {
		c, at = l.next(l.skipAlnum(c.End, i+maxLocal/2))
	}
	if c.R != '@' {
		return false
	}
	used := len(l.decoded)
	domain := l.readHost(c.End, hostRules{limit: at + maxNameText, level: anyLevel})
	l.dropDecoded(used)
	return len(domain.name) == 0 || isMailDomain(domain.name)
}

func continuesLocalPart(r rune) bool {
	return is(r, localChar) || isWideLetter(r) && !isUnspaced(r)
}

// spanBareHost sets the positions of a hit that starts with its host.
func (h *Hit) spanBareHost(start, end int) {
	h.Start, h.Authority, h.HostStart = int32(start), int32(start), int32(start)
	h.HostEnd, h.Path = int32(end), int32(end)
}

// openBare reads the port of a scheme-less host, and decides if a path may follow.
func (l *Lexer) openBare(h *Hit, nesting nesting) {
	const maxPortText = 32
	portEnd, valid := l.readPort(int(h.HostEnd), int(h.HostEnd)+maxPortText, 0)
	if valid && !l.startsAddress(portEnd) {
		h.Path = int32(portEnd)
	}
	h.ends |= atScheme | schemeless
	if nesting == nestedInQuery {
		h.Via |= record.Nested
	}
	mayHavePath := nesting != nestedInQuery && h.Kind != record.IP && h.ContextReason == record.NoReason
	if mayHavePath {
		l.overlap.enter(h, unknownLine)
	} else {
		h.ends |= atPath
	}
}

// startsAddress reports whether the number that ends at text[i] goes on as more
// than a port, as in example.com:192.0.2.1.
func (l *Lexer) startsAddress(i int) bool {
	if i+1 >= len(l.text) {
		return false
	}
	return l.text[i] == '@' || l.text[i] == '.' && isByte(l.text[i+1], alnum)
}
