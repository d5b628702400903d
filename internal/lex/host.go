package lex

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
)

// anyLevel treats every percent-escape as the character that it stands for.
const anyLevel = 2

// A hostText is a host as it was written, with its escapes undone.
type hostText struct {
	name []byte
	end  int
	via  record.Via
	cut  bool // it runs past the limit
}

func (t *hostText) endsInDot() bool { return len(t.name) > 0 && t.name[len(t.name)-1] == '.' }

// dropLast takes off n bytes, which must have been written without escapes.
func (t *hostText) dropLast(n int) {
	t.name = t.name[:len(t.name)-n]
	t.end -= n
}

// hostRules are the ways in which reading a host varies.
type hostRules struct {
	limit   int   // a host that goes on past it is cut
	level   uint8 // see escape.Separator
	bare    bool  // no placeholder or symbol is part of it, and ".." ends it
	inURL   bool
	starred bool // an asterisk came before the candidate
}

// A partialHost is the state of readHost.
type partialHost struct {
	base          int        // where it starts in Lexer.decoded
	all           hostText   // all that was read
	kept          hostText   // without what a sentence may have put after it
	beforeWideDot []hostText // as kept was at each wide dot
	beforeDoubt   hostText   // as kept was before the last character that may as well end it, if it was whole then
	gapsEnd       int        // the gaps before it are known to be within the host
	hasPlainDot   bool
	last          rune
	braces        int // how many are open
}

// readHost reads the host that starts at text[i] into l.decoded.
func (l *Lexer) readHost(i int, rules hostRules) hostText {
	first, _ := l.next(i)
	if first.R == '[' && !rules.bare {
		return l.readLiteral(i, rules)
	}
	p := partialHost{base: len(l.decoded), all: hostText{end: i}, kept: hostText{end: i}}
	for {
		runEnd := l.skipAlnum(p.all.end, rules.limit)
		if runEnd > p.all.end && len(p.beforeWideDot) == 0 {
			l.takeAlnumRun(&p, runEnd)
		}
		c, start := l.next(p.all.end)
		if c.End > rules.limit && linkTermOf(c.R) != termHard {
			p.all.cut = true
			return p.all
		}
		role := l.hostRole(c, &p, &rules)
		if role == outsideHost && l.crossGap(&p, start, &rules) {
			continue
		}
		if role == outsideHost || p.leavesUnspacedText(c.R) || l.startsWebURL(c) {
			break
		}
		if p.hasPlainDot && l.mayEndBefore(c, &rules) && l.isComplete(p.kept.name) {
			p.beforeDoubt = p.kept
		}
		l.takeHostChar(&p, c, start, rules.level)
		if role == inHost {
			p.kept = p.all
		}
	}
	if !rules.bare && (l.continuesURL(p.all.end, rules.level) || p.endsInWildcard(rules.starred)) {
		p.kept = p.all
	}
	if len(p.beforeDoubt.name) > 0 && !l.isComplete(bytes.Map(dropInvisible, bytes.TrimSuffix(p.kept.name, []byte(".")))) {
		return p.beforeDoubt
	}
	return l.settleWideDots(p.kept, p.beforeWideDot)
}

// readBareHost reads the scheme-less host at text[start], which is found from the anchor at text[anchor].
func (l *Lexer) readBareHost(start, anchor int) hostText {
	return l.readHost(start, hostRules{limit: anchor + maxNameText, level: anyLevel, bare: true})
}

// mayEndBefore reports whether c ends a host if what follows it makes none. In a URL, only a direction mark does.
func (l *Lexer) mayEndBefore(c escape.Char, rules *hostRules) bool {
	if rules.inURL {
		return isDirectionMark(c.R)
	}
	isLowerCaseDot := c.R == '.' && c.Via&record.QuotedPrintable != 0 && l.text[c.End-1] == 'e'
	return isLowerCaseDot || isInvisible(c.R)
}

func dropInvisible(r rune) rune {
	if isInvisible(r) {
		return -1
	}
	return r
}

// takeAlnumRun adds the plain letters and digits up to text[end] at once. It
// stops at an h near the end, which may start another URL.
func (l *Lexer) takeAlnumRun(p *partialHost, end int) {
	start := p.all.end
	if end < len(l.text) && l.text[end] != '.' {
		for i := end - 1; i >= max(end-len("https"), start); i-- {
			if l.text[i]|caseBit == 'h' {
				end = i
				break
			}
		}
	}
	if end == start {
		return
	}
	l.decoded = append(l.decoded, l.text[start:end]...)
	p.last = rune(l.text[end-1])
	p.all.name = l.decoded[p.base:]
	p.all.end = end
	p.kept = p.all
}

// takeHostChar adds c, which starts at text[start].
func (l *Lexer) takeHostChar(p *partialHost, c escape.Char, start int, level uint8) {
	switch {
	case c.R == '{':
		p.braces++
	case c.R == '}' && p.braces > 0:
		p.braces--
	case c.R == '.' && c.Via&record.Backslash == 0:
		p.hasPlainDot = true
	case isWideDot(c.R) && c.Depth <= level:
		p.beforeWideDot = append(p.beforeWideDot, p.kept)
	}
	if c.Depth > level+1 || c.R == utf8.RuneError {
		l.decoded = append(l.decoded, l.text[start:c.End]...) // as it is, which gets the host rejected
	} else {
		l.decoded = utf8.AppendRune(l.decoded, c.R)
	}
	p.last = c.R
	p.all.name = l.decoded[p.base:]
	p.all.end = c.End
	p.all.via |= c.Via
}

// leavesUnspacedText reports whether r starts an ASCII word within the sentence after a wide dot.
func (p *partialHost) leavesUnspacedText(r rune) bool {
	return len(p.beforeWideDot) > 0 && isUnspaced(p.last) && is(r, alnum)
}

// endsInWildcard reports whether dropping a trailing asterisk would leave a
// shortened host, as in https://10.0.0.* and https://*, unlike **https://a.com.**
func (p *partialHost) endsInWildcard(starred bool) bool {
	if starred {
		return false
	}
	dropped := p.all.name[len(p.kept.name):]
	if len(p.kept.name) == 0 {
		return bytes.IndexByte(dropped, '*') >= 0
	}
	return bytes.HasPrefix(dropped, []byte(".*")) && !bytes.HasPrefix(dropped, []byte(".**"))
}

// A hostRole is what a character is to the host before it.
type hostRole uint8

const (
	outsideHost hostRole = iota
	inHost
	trailing // in the host only if more follows
)

func (l *Lexer) hostRole(c escape.Char, p *partialHost, rules *hostRules) hostRole {
	switch r := c.R; {
	case is(r, alnum):
		return inHost
	case r == '.' && p.last == '.' && rules.bare:
		return outsideHost
	case c.Via&record.Backslash != 0 && l.endsHostAsPath(c, p, rules):
		return outsideHost
	case is(r, nameMark), isWideDot(r) && len(p.all.name) > 0:
		return trailing
	case c.Depth > rules.level && dividesWords(r) && l.isComplete(p.kept.name) && l.nextRune(c.End) != '.':
		return outsideHost // a log has encoded the text around the URL, but not the URL
	case c.Depth > rules.level && r >= 0:
		return inHost // data, whatever it decodes to
	case r == '}' && p.braces > 0:
		return inHost
	case isWideLetter(r):
		if isUnspaced(r) && l.endsBefore(c, p) {
			return outsideHost
		}
		if isJoiner(r) {
			return trailing
		}
		return inHost
	case rules.bare:
		return outsideHost
	case r == '$' || r == '{' || r == '%':
		return inHost // a placeholder, which gets the host rejected
	case r == '*' || r == '~':
		return trailing
	case isHostSymbol(r):
		if unicode.IsSymbol(r) && l.endsBefore(c, p) {
			return outsideHost
		}
		return trailing
	}
	return outsideHost
}

// endsHostAsPath reports whether the backslash that escapes c more likely starts a path.
// A regular expression would have escaped every dot before it too.
func (l *Lexer) endsHostAsPath(c escape.Char, p *partialHost, rules *hostRules) bool {
	isFlipped := c == l.flip.char
	return (c.R == '.' || rules.inURL) && p.hasPlainDot && !isFlipped && l.isComplete(p.all.name)
}

// dividesWords reports whether r is punctuation that ends a host, and starts no other part of a URL.
func dividesWords(r rune) bool {
	return r > 0 && strings.ContainsRune(" \t\r\n\"'<>(),;|]", r)
}

// endsBefore reports whether a whole host stands before c, which could also
// start the text that follows it without a space.
func (l *Lexer) endsBefore(c escape.Char, p *partialHost) bool {
	return is(p.last, alnum) && l.isComplete(p.all.name) && !l.labelGoesOn(c.End)
}

// startsWebURL reports whether c is the first letter of http:// or https://.
func (l *Lexer) startsWebURL(c escape.Char) bool {
	if c.R|caseBit != 'h' {
		return false
	}
	for _, want := range "ttp" {
		c, _ = l.next(c.End)
		if c.R|caseBit != want {
			return false
		}
	}
	c, start := l.next(c.End)
	if c.R|caseBit == 's' {
		_, start = l.next(c.End)
	}
	return l.startsSeparator(start)
}

// continuesURL reports whether a port, path, query or fragment starts at text[i].
func (l *Lexer) continuesURL(i int, level uint8) bool {
	c, _ := l.next(i)
	if c.Depth > level {
		return false
	}
	switch c.R {
	case '/':
		return true
	case ':':
		return is(l.nextRune(c.End), digit)
	case '?', '#':
		return is(l.nextRune(c.End), alnum)
	}
	return false
}

// readLiteral reads a bracketed address.
func (l *Lexer) readLiteral(i int, rules hostRules) hostText {
	const maxChars = 256
	base := len(l.decoded)
	literal := hostText{end: i}
	for n := range maxChars {
		c, start := l.next(literal.end)
		opensAnother := c.R == '[' && n > 0
		if opensAnother || interruptsLiteral(c, rules.level) {
			break
		}
		if c.End > rules.limit {
			literal.cut = true
			break
		}
		if c.Depth > rules.level { // a zone: %25eth0
			l.decoded = append(l.decoded, l.text[start:c.End]...)
		} else {
			l.decoded = utf8.AppendRune(l.decoded, c.R)
			literal.via |= c.Via
		}
		literal.name = l.decoded[base:]
		literal.end = c.End
		if c.R == ']' {
			break
		}
	}
	return literal
}

func interruptsLiteral(c escape.Char, level uint8) bool {
	if c.R < 0 || c.R == '/' {
		return true
	}
	return c.Depth <= level && linkTermOf(c.R) == termHard
}
