package lex

import (
	"bytes"
	"unicode"
	"unicode/utf8"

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
	if !l.mayBeWanted(nesting) {
		return
	}
	limit := max(l.overlap.firstNameStart(), dot-maxNameText)
	w, ok := l.wordBefore(dot, limit, nameChar, withWideLetters)
	if !ok {
		return
	}
	w.isInPattern = c.Via&record.Backslash != 0
	used := len(l.decoded)
	n, ok := l.readName(&w, dot, limit)
	n.nesting = nesting
	if !ok || !l.addName(&n) {
		l.dropDecoded(used)
	}
	if tried := l.overlap.firstNameStart(); limit < tried && tried <= dot { // the word starts with another name
		l.name(dot, c)
	}
}

// A foundName is a scheme-less name whose bounds are known.
type foundName struct {
	text         hostText
	start, dot   int         // of its first character, and of its anchor
	before       [2]wordChar // what precedes it, nearest first
	nesting      nesting
	isLessLikely bool // it is a hit only under Config.AllReadings
	isLastPiece  bool // of a name that is too long to read whole
}

func (n *foundName) followsSlashes() bool { return n.before[0].r == '/' && n.before[1].r == '/' }

// addName reports whether a name is a candidate, and if so adds it.
func (l *Lexer) addName(n *foundName) bool {
	n.isLessLikely = n.isLessLikely || !l.isReported(n.nesting, n.text.via&record.Defang != 0)
	if n.isLessLikely && !l.config.AllReadings {
		return false
	}
	hasEmbeddedHosts := l.addEmbeddedHosts(n)
	kind, doubt, ok := l.judgeName(n)
	if !ok {
		return hasEmbeddedHosts
	}
	if l.isLocalPartOrScheme(n.text.end) {
		isWanted := l.config.AllReadings && kind == record.Domain && l.isAddressInLocalPart(n)
		if isWanted {
			l.addDoubtful(locatedName{n.text, n.start}, host.Bare, n.dot)
		}
		return isWanted
	}
	if n.isLessLikely || l.isPieceOfPattern(n) || kind == record.Domain && l.followsPlaceholder(n) {
		doubt = doubtfulForm
	}
	h := Hit{Host: n.text.name, Kind: kind, Origin: host.Bare, Via: n.text.via, ends: endRuleAfter(n.before[0].r)}
	doubt.mark(&h)
	if n.isLastPiece {
		h.ContextReason = record.TooLong
	}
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
	w.dropCharacterClass()
	for i := len(w.chars) - 1; i > 0; i-- {
		isEllipsis := w.chars[i].r == '.' && w.chars[i-1].r == '.'
		if isEllipsis || w.changesScriptAt(i) {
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
	return isInvisible(r)
}

// changesScriptAt reports whether w.chars[i] is invisible, and sets an ASCII word off from another script.
func (w *word) changesScriptAt(i int) bool {
	if !isInvisible(w.chars[i].r) || i+1 == len(w.chars) || !is(w.chars[i+1].r, alnum) {
		return false
	}
	for i > 0 && isInvisible(w.chars[i].r) {
		i--
	}
	r := w.chars[i].r
	return r >= utf8.RuneSelf && !unicode.Is(unicode.Latin, r)
}

// readName reads the name that the word before text[dot] starts, and marks it as tried. It starts no earlier than limit.
func (l *Lexer) readName(w *word, dot, limit int) (n foundName, ok bool) {
	wordStart := dot
	if len(w.chars) > 0 {
		wordStart = int(w.start())
	}
	w.trimToName()
	n = foundName{start: dot, dot: dot, before: w.before}
	if len(w.chars) > 0 {
		n.start = int(w.start())
	}
	if start := l.startBeforeGaps(wordStart, limit); start < wordStart {
		if whole := l.readBareHost(start, dot); whole.end > dot {
			n.start, n.text, n.before = start, whole, [2]wordChar{l.rawChar(start - 1), l.rawChar(start - 2)}
		}
	}
	if n.start == dot {
		return n, false
	}
	if len(n.text.name) == 0 {
		n.text = l.readBareHost(n.start, dot)
	}
	l.trimEmphasis(&n)
	l.trimRange(&n.text, n.start)
	l.overlap.markTried(n.text.end)
	isSure := l.trimDottedPort(&n.text, n.start)
	n.isLastPiece = n.start == limit && l.isWithinName(n.start)
	n.isLessLikely = !isSure || n.isLastPiece
	return n, !n.text.cut
}

// trimEmphasis takes off the underscores of Markdown's _example.org_. A name such as _dmarc.example.org keeps its own.
func (l *Lexer) trimEmphasis(n *foundName) {
	opening := l.text[n.start:n.dot]
	opening = opening[:len(opening)-len(bytes.TrimLeft(opening, "_"))]
	isClosed := bytes.HasPrefix(bytes.TrimPrefix(l.text[n.text.end:], []byte(".")), opening)
	if isClosed && len(opening) < min(n.dot-n.start, len(n.text.name)) {
		n.start += len(opening)
		n.text.name = n.text.name[len(opening):]
	}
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

// isLocalPartOrScheme reports whether the name that ends at text[i] is the start
// of an email or a URL, which outranks it.
func (l *Lexer) isLocalPartOrScheme(i int) bool {
	c, at := l.next(i)
	if c.R == ':' {
		_, ok := l.schemeAt(at)
		return ok
	}
	isOdd := false
	for c.R != '/' || at > i { // but example.com/ starts a path
		if at >= i+maxLocal/2 || !continuesLocalPart(c.R) {
			break
		}
		isOdd = isOdd || is(c.R, oddLocalMark)
		c, at = l.next(l.skipAlnum(c.End, i+maxLocal/2))
	}
	if c.R == '"' {
		return l.endsQuotedLocalPart(at)
	}
	if c.R != '@' {
		return false
	}
	if isOdd {
		if email, ok := l.readLocalPart(at, c.End); !ok || int(email.Start) >= i {
			return false
		}
	}
	used := len(l.decoded)
	domain := l.readHost(c.End, hostRules{limit: at + maxNameText, level: anyLevel})
	l.dropDecoded(used)
	return len(domain.name) == 0 || isMailDomain(domain.name)
}

func continuesLocalPart(r rune) bool {
	return is(r, localChar|oddLocalMark) || isWideLetter(r) && !isUnspaced(r)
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
	if nesting != notNested {
		h.Via |= record.Nested
	}
	mayHavePath := nesting == notNested && h.Kind != record.IP && h.ContextReason == record.NoReason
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
