package lex

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/reading"
)

// anyLevel treats every percent-escape as the character that it stands for.
const anyLevel = uint8(reading.MaxDepth)

// A hostText is a host in the text.
type hostText struct {
	name []byte
	end  int
	cut  bool // it runs past the limit
}

func (l *Lexer) hostIn(start, end int) hostText { return hostText{name: l.text[start:end], end: end} }

func (t *hostText) start() int { return t.end - len(t.name) }

// hostOf returns a host for its hit. An escape that stands for no character, or is too deep for
// a URL of the given level, stays as it was written. That gets the host rejected.
func (l *Lexer) hostOf(t hostText, level uint8) []byte {
	if l.reading.IsPlain() {
		return t.name
	}
	deepest := level + 1 // the URL Standard percent-decodes a host once, but nothing between brackets
	if bytes.HasPrefix(t.name, []byte("[")) {
		deepest = level
	}
	used := len(l.hosts)
	l.hosts = l.reading.AppendReadable(l.hosts, t.start(), t.end, deepest, 0)
	return l.hosts[used:]
}

func (t *hostText) endsInDot() bool { return len(t.name) > 0 && t.name[len(t.name)-1] == '.' }

func (t *hostText) dropLast(n int) {
	t.name = t.name[:len(t.name)-n]
	t.end -= n
}

// hostRules are the ways in which reading a host varies.
type hostRules struct {
	limit   int   // a host that goes on past it is cut
	level   uint8 // see reading.Separator
	bare    bool  // no placeholder or symbol is part of it, and ".." ends it
	inURL   bool
	starred bool // an asterisk came before the candidate
}

// A partialHost is the state of readHost.
type partialHost struct {
	start, end    int   // of all that was read
	kept          int   // its end without what a sentence may have put after it
	beforeWideDot []int // as kept was at each wide dot
	beforeDoubt   int   // as kept was before the last character that may as well end it, if it was whole then
	gapsEnd       int   // the gaps before it are known to be within the host
	hasPlainDot   bool
	last          rune
	braces        int // how many are open
}

// readHost reads the host that starts at text[i].
func (l *Lexer) readHost(i int, rules hostRules) hostText {
	if l.at(i).R == '[' && !rules.bare {
		return l.readLiteral(i, rules)
	}
	p := partialHost{start: i, end: i, kept: i}
	for {
		runEnd := l.skipAlnum(p.end, rules.limit)
		if runEnd > p.end && len(p.beforeWideDot) == 0 {
			l.takeAlnumRun(&p, runEnd)
		}
		c := l.at(p.end)
		if c.End > rules.limit && linkTermOf(c.R) != termHard {
			return hostText{name: l.text[i:p.end], end: p.end, cut: true}
		}
		role := l.hostRole(c, &p, &rules)
		if role == outsideHost && l.crossGap(&p, &rules) {
			continue
		}
		if role == outsideHost || p.leavesUnspacedText(c.R) || l.startsWebURL(p.end) {
			break
		}
		if p.hasPlainDot && l.mayEndBefore(c, &rules) && l.isComplete(l.text[i:p.kept]) {
			p.beforeDoubt = p.kept
		}
		p.take(c, rules.level)
		if role == inHost {
			p.kept = p.end
		}
	}
	if !rules.bare && (l.continuesURL(p.end, rules.level) || l.endsInWildcard(&p, rules.starred)) {
		p.kept = p.end
	}
	if p.beforeDoubt > i && !l.isComplete(bytes.Map(dropInvisible, bytes.TrimSuffix(l.text[i:p.kept], []byte(".")))) {
		return l.hostIn(i, p.beforeDoubt)
	}
	return l.hostIn(i, l.settleWideDots(&p))
}

// readBareHost reads the scheme-less host at text[start], which is found from the anchor at text[anchor].
func (l *Lexer) readBareHost(start, anchor int) hostText {
	return l.readHost(start, hostRules{limit: anchor + maxNameText, level: anyLevel, bare: true})
}

// mayEndBefore reports whether c ends a host if what follows it makes none. In a URL, only a direction mark does.
func (l *Lexer) mayEndBefore(c reading.Char, rules *hostRules) bool {
	if rules.inURL {
		return isDirectionMark(c.R)
	}
	isLowerCaseDot := c.R == '.' && c.IsQuoted() && string(l.reading.Written(c.End-1, c.End)) == "=2e"
	return isLowerCaseDot || idn.IsInvisible(c.R)
}

func dropInvisible(r rune) rune {
	if idn.IsInvisible(r) {
		return -1
	}
	return r
}

// takeAlnumRun adds the plain letters and digits up to text[end] at once. It
// stops at an h near the end, which may start another URL.
func (l *Lexer) takeAlnumRun(p *partialHost, end int) {
	start := p.end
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
	p.last = rune(l.text[end-1])
	p.end, p.kept = end, end
}

// take adds c.
func (p *partialHost) take(c reading.Char, level uint8) {
	switch {
	case c.R == '{':
		p.braces++
	case c.R == '}' && p.braces > 0:
		p.braces--
	case c.R == '.' && !c.IsBackslashed():
		p.hasPlainDot = true
	case idn.IsWideDot(c.R) && c.Depth() <= level:
		p.beforeWideDot = append(p.beforeWideDot, p.kept)
	}
	p.last = c.R
	p.end = c.End
}

// leavesUnspacedText reports whether r starts an ASCII word within the sentence after a wide dot.
func (p *partialHost) leavesUnspacedText(r rune) bool {
	return len(p.beforeWideDot) > 0 && idn.IsUnspaced(p.last) && is(r, alnum)
}

// endsInWildcard reports whether dropping a trailing asterisk would leave a
// shortened host, as in https://10.0.0.* and https://*, unlike **https://a.com.**
func (l *Lexer) endsInWildcard(p *partialHost, starred bool) bool {
	if starred {
		return false
	}
	dropped := l.text[p.kept:p.end]
	if p.kept == p.start {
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

func (l *Lexer) hostRole(c reading.Char, p *partialHost, rules *hostRules) hostRole {
	switch r := c.R; {
	case is(r, alnum):
		return inHost
	case r == '.' && p.last == '.' && rules.bare:
		return outsideHost
	case c.IsBackslashed() && l.endsHostAsPath(c, p, rules):
		return outsideHost
	case is(r, nameMark), idn.IsWideDot(r) && p.end > p.start:
		return trailing
	case c.Depth() > rules.level && dividesWords(r) && l.isComplete(l.text[p.start:p.kept]) && l.at(c.End).R != '.':
		return outsideHost // a log has encoded the text around the URL, but not the URL
	case c.Depth() > rules.level && r >= 0:
		return inHost // data, whatever it decodes to
	case r == '}' && p.braces > 0:
		return inHost
	case idn.IsLetter(r):
		if idn.IsUnspaced(r) && l.endsBefore(c, p) {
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
func (l *Lexer) endsHostAsPath(c reading.Char, p *partialHost, rules *hostRules) bool {
	return (c.R == '.' || rules.inURL) && p.hasPlainDot && l.isComplete(l.text[p.start:p.end])
}

// dividesWords reports whether r is punctuation that ends a host, and starts no other part of a URL.
func dividesWords(r rune) bool {
	return r > 0 && strings.ContainsRune(" \t\r\n\"'<>(),;|]", r)
}

// endsBefore reports whether a whole host stands before c, which could also
// start the text that follows it without a space.
func (l *Lexer) endsBefore(c reading.Char, p *partialHost) bool {
	return is(p.last, alnum) && l.isComplete(l.text[p.start:p.end]) && !l.labelGoesOn(c.End)
}

// startsWebURL reports whether http:// or https:// starts at text[i].
func (l *Lexer) startsWebURL(i int) bool {
	end := i + len("http")
	if end >= len(l.text) || l.text[i]|caseBit != 'h' || !hasSuffixFold(l.text[:end], "http") {
		return false
	}
	if l.text[end]|caseBit == 's' {
		end++
	}
	return l.startsSeparator(end)
}

// continuesURL reports whether a port, path, query or fragment starts at text[i].
func (l *Lexer) continuesURL(i int, level uint8) bool {
	c := l.at(i)
	if c.Depth() > level {
		return false
	}
	switch c.R {
	case '/':
		return true
	case ':':
		return is(l.at(c.End).R, digit)
	case '?', '#':
		return is(l.at(c.End).R, alnum)
	}
	return false
}

// readLiteral reads a bracketed address.
func (l *Lexer) readLiteral(start int, rules hostRules) hostText {
	const maxChars = 256
	literal := l.hostIn(start, start)
	for n := range maxChars {
		c := l.at(literal.end)
		opensAnother := c.R == '[' && n > 0
		if opensAnother || interruptsLiteral(c, rules.level) {
			break
		}
		if c.End > rules.limit {
			literal.cut = true
			break
		}
		literal = l.hostIn(start, c.End)
		if c.R == ']' {
			break
		}
	}
	return literal
}

func interruptsLiteral(c reading.Char, level uint8) bool {
	if c.R < 0 || c.R == '/' {
		return true
	}
	return c.Depth() <= level && linkTermOf(c.R) == termHard
}
