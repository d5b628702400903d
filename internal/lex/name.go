package lex

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// maxNameText is how far a bare name is followed each way from its anchor.
const maxNameText = 1 << 10

// name adds the scheme-less name or IPv4 address around the dot at text[dot].
func (l *Lexer) name(dot int) {
	if dot < l.overlap.firstNameStart() || !l.finds.mayFollowDot(l.at(dot+1).R) {
		return
	}
	nesting := l.nestingOfName(dot)
	if !l.isReported(nesting, true) {
		return
	}
	limit := max(l.overlap.firstNameStart(), dot-maxNameText)
	if name, ok := l.readName(dot, limit); ok {
		l.addName(name, dot, nesting)
	}
	if tried := l.overlap.firstNameStart(); limit < tried && tried <= dot { // the word starts with another name
		l.name(dot)
	}
}

// addName adds a name whose bounds are known, if it is a candidate.
func (l *Lexer) addName(name hostText, dot int, nesting nesting) {
	if !l.isReported(nesting, l.isWritten(name, record.Defang)) {
		return
	}
	kind, doubt, ok := l.judgeName(name)
	if !ok || l.isLocalPartOrScheme(name.end) {
		return
	}
	if l.isPieceOfPattern(name) || kind == record.Domain && l.followsPlaceholder(name) {
		doubt = classify.ByForm
	}
	h := Hit{Host: l.hostOf(name, anyLevel), Kind: kind, Origin: host.Bare, ends: endRuleAfter(l.runeBefore(name.start()))}
	h.doubt(doubt)
	h.SpanBareHost(name.start(), name.end)
	if kind == record.Domain && l.followsSlashes(name.start()) {
		h.Start -= int32(len("//"))
	}
	l.openBare(&h, nesting)
	l.emit(&h, dot)
}

func (l *Lexer) followsSlashes(i int) bool { return l.runeBefore(i) == '/' && l.runeBefore(i-1) == '/' }

// doubt notes in a hit that it may be no host.
func (h *Hit) doubt(d classify.Doubt) {
	if d != classify.NoDoubt {
		h.ContextReason = record.AmbiguousName
	}
	if d == classify.ByPlace {
		h.Origin = host.Doubted
	}
}

// judgeName reports whether a scheme-less name is a candidate in these modes, and of which kind.
func (l *Lexer) judgeName(name hostText) (kind record.Kind, d classify.Doubt, ok bool) {
	label := endingOf(name.name)
	if len(label) == 0 {
		return 0, 0, false
	}
	isDefanged := l.isWritten(name, record.Defang)
	foundAsDefanged := isDefanged && l.finds.defanged
	if isByte(label[0], digit) {
		isAddress := (foundAsDefanged || l.finds.ips) && host.IsDottedQuad(name.name)
		if isAddress && !isDefanged && classify.IsOtherNumber(l.sidesOfAddress(name.start(), name.end)) {
			return record.IP, classify.ByPlace, true
		}
		return record.IP, classify.NoDoubt, isAddress
	}
	www := host.WWWLength(name.name)
	foundByPrefix := l.finds.www && (www > 0 || l.followsSlashes(name.start()))
	if !foundAsDefanged && !foundByPrefix && !l.finds.bare {
		return 0, 0, false
	}
	if !l.isKnownEnding(label) {
		// Only these two say "host" so plainly that an unlisted suffix is worth a row.
		isWWWName := www > 0 && www+len(label) < len(name.name) && !l.contextOf(name.start(), name.end).IsTail()
		return record.Domain, classify.NoDoubt, foundAsDefanged || isWWWName
	}
	if www > 0 || isDefanged || l.isWritten(name, record.DNSLabels) {
		return record.Domain, classify.NoDoubt, true
	}
	context := l.contextOf(name.start(), name.end)
	if l.followsCharacterClass(name) {
		context.Before += " "
	}
	return record.Domain, classify.Name(name.name, context), true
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
	dot := bytes.LastIndexFunc(label, idn.IsWideDot)
	if dot < 0 {
		return label
	}
	return label[dot+len("。"):] // all wide dots are as long
}

// readName reads the name around text[dot], and marks it as tried. It starts no earlier than limit.
func (l *Lexer) readName(dot, limit int) (name hostText, ok bool) {
	wordStart := l.wordStart(dot, limit, nameChar, withWideLetters)
	start := l.nameStart(wordStart, dot)
	if beforeGaps := l.startBeforeGaps(wordStart, limit); beforeGaps < wordStart {
		name = l.readBareHost(beforeGaps, dot)
	}
	if name.end <= dot {
		if start == dot {
			return name, false
		}
		name = l.readBareHost(start, dot)
	}
	l.trimEmphasis(&name, dot)
	l.trimRange(&name)
	l.overlap.markTried(name.end)
	l.trimDottedPort(&name)
	isLastPiece := name.start() == limit && limit > 0 && isByte(l.text[limit-1], nameChar) && isByte(l.text[limit], nameChar)
	return name, !name.cut && !isLastPiece
}

// nameStart returns where the name starts that the word text[start:end] ends in.
func (l *Lexer) nameStart(start, end int) int {
	start = l.afterCharacterClass(l.afterUnspaced(start, end), end)
	for i := end - 1; i > start; i-- {
		if isEllipsis := l.text[i] == '.' && l.text[i-1] == '.'; isEllipsis {
			start = i + 1
		} else if l.text[i-1] >= utf8.RuneSelf && l.changesScriptAt(i, start) {
			start = i
		}
	}
	for c := l.at(start); start < end && isLeadingPunctuation(c.R); c = l.at(start) {
		start = c.End
	}
	return start
}

func isLeadingPunctuation(r rune) bool { return r == '.' || r == '-' || isJoiner(r) }

// changesScriptAt reports whether invisible characters set the ASCII word at text[i] off from another script, which starts no earlier than limit.
func (l *Lexer) changesScriptAt(i, limit int) bool {
	c, start := l.before(i)
	if !isByte(l.text[i], alnum) || !idn.IsInvisible(c.R) {
		return false
	}
	for start > limit && idn.IsInvisible(c.R) {
		c, start = l.before(start)
	}
	return c.R >= utf8.RuneSelf && !unicode.Is(unicode.Latin, c.R)
}

// trimEmphasis takes off the underscores of Markdown's _example.org_. A name such as _dmarc.example.org keeps its own.
func (l *Lexer) trimEmphasis(name *hostText, dot int) {
	first := l.text[name.start():dot]
	opening := first[:len(first)-len(bytes.TrimLeft(first, "_"))]
	isClosed := bytes.HasPrefix(bytes.TrimPrefix(l.text[name.end:], []byte(".")), opening)
	if isClosed && len(opening) < min(len(first), len(name.name)) {
		name.name = name.name[len(opening):]
	}
}

// trimRange ends a range such as 192.0.2.1-192.0.2.9 after its first address.
func (l *Lexer) trimRange(name *hostText) {
	dash := bytes.IndexByte(name.name, '-')
	if l.finds.ips && dash > 0 && host.IsDottedQuad(name.name[:dash]) && !l.isKnownEnding(host.LastLabel(name.name)) {
		name.dropLast(len(name.name) - dash)
	}
}

// isLocalPartOrScheme reports whether the name that ends at text[i] is the start
// of an email or a URL, which outranks it.
func (l *Lexer) isLocalPartOrScheme(i int) bool {
	c, at := l.at(i), i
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
		at = l.skipAlnum(c.End, i+maxLocal/2)
		c = l.at(at)
	}
	if c.R == '"' {
		return l.endsQuotedLocalPart(at)
	}
	if c.R != '@' {
		return false
	}
	if isOdd {
		if email, ok := l.readLocalPart(at); !ok || int(email.Start) >= i {
			return false
		}
	}
	domain := l.readHost(c.End, hostRules{limit: at + maxNameText, level: anyLevel})
	return len(domain.name) == 0 || isMailDomain(domain.name)
}

func continuesLocalPart(r rune) bool {
	return is(r, localChar|oddLocalMark) || idn.IsLetter(r) && !idn.IsUnspaced(r)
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
		l.enter(h, unknownLine)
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
