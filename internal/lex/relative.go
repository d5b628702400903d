package lex

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// maxAttributeText is how far before a link target its attribute's name is looked for.
const maxAttributeText = 32

// relative adds the relative URL that text[anchor] starts or introduces, and
// reports whether there is one.
func (l *Lexer) relative(anchor int) bool {
	start, ok := l.relativeStart(anchor)
	if !ok || l.overlap.isClaimed(start) || l.isAbsolute(start) {
		return false
	}
	if l.nestingOfName(anchor) != notNested {
		return false
	}
	h, ok := l.readRelative(start)
	if !ok {
		return false
	}
	end := l.End(&h)
	if end == start {
		return false
	}
	if !l.config.HasBase {
		h.Host = l.text[start:end]
		h.ContextReason = record.NoBase
	}
	l.overlap.enter(&h, unknownLine)
	l.emit(&h, anchor)
	return true
}

// readRelative reads the link target at text[start] up to its path. It reports
// false for one that is left to be found as a bare name.
func (l *Lexer) readRelative(start int) (Hit, bool) {
	h := Hit{Kind: record.RelativeURL, ends: atScheme | schemeless}
	h.spanBareHost(start, start)
	if start > 0 {
		h.ends |= endRuleAfter(rune(l.text[start-1]))
	}
	authority, via, hasAuthority := l.twoSlashesAt(start)
	if !hasAuthority {
		h.ends |= pathOnly
		isName := l.finds.www && host.WWWLength(l.text[start:]) > 0
		return h, !isName
	}
	if l.finds.www && !l.config.HasBase {
		return h, false
	}
	h.Authority = int32(authority)
	h.Via = via
	l.readHostAndPort(&h, authority)
	return h, true
}

// twoSlashesAt reads the "//" that opens an authority. Backslashes count too.
func (l *Lexer) twoSlashesAt(i int) (end int, via record.Via, ok bool) {
	first := l.at(i)
	if first.R == '\\' && bytes.HasPrefix(l.text[i:], []byte(`\\`)) {
		return first.End, first.Via, true // two backslashes, not an escaped one
	}
	second := l.at(first.End)
	return second.End, first.Via | second.Via, isSlash(first.R) && isSlash(second.R)
}

// mayIntroduceLink is a quick look at whether relativeStart could succeed.
func (l *Lexer) mayIntroduceLink(anchor int) bool {
	if l.text[anchor] == '.' {
		return true
	}
	i := anchor - 1
	for i > max(anchor-maxAttributeText, 0) && (l.text[i] == ' ' || l.text[i] == '\\') {
		i--
	}
	return i >= 0 && endsLinkIntroduction[l.text[i]]
}

// endsLinkIntroduction holds the last bytes of "href", "src", "=", "=3D", "]" and "](".
var endsLinkIntroduction = [256]bool{'f': true, 'F': true, 'c': true, 'C': true, '=': true, 'D': true, ']': true, '(': true}

// relativeStart finds the "./" at text[anchor], or the link target after it.
// The anchor is the last byte before a target, because a quote is a break.
func (l *Lexer) relativeStart(anchor int) (int, bool) {
	before := l.text[max(anchor-maxAttributeText, 0):anchor]
	target := anchor + 1
	switch l.text[anchor] {
	case '.': // ./x or ../x
		start := anchor
		if bytes.HasSuffix(before, []byte(".")) {
			start--
		}
		startsWord := start == 0 || !isWithinPath(l.text[start-1])
		return start, startsWord && l.at(anchor+1).R == '/'
	case '(': // [text](target)
		return target, bytes.HasSuffix(before, []byte("]"))
	case '<': // [text](<target>)
		return target, bytes.HasSuffix(before, []byte("]("))
	case '=': // href=target, unless a quote or the rest of =3D follows
		return target, endsInLinkAttribute(before) && l.at(target).R != '\'' && l.at(anchor).Via == 0
	case '"', '\'': // href="target"
		name, ok := cutAnySuffix(bytes.TrimRight(before, ` \`), "=", "=3D")
		return target, ok && endsInLinkAttribute(bytes.TrimRight(name, " "))
	}
	return 0, false
}

// isWithinPath reports whether a dot after c goes on with a word or a path.
func isWithinPath(c byte) bool { return isByte(c, nameChar|closer) || c == '/' || c >= utf8.RuneSelf }

func endsInLinkAttribute(text []byte) bool {
	for _, name := range [...]string{"href", "src"} {
		if hasSuffixFold(text, name) {
			return !endsInClass(text[:len(text)-len(name)], alnum)
		}
	}
	return false
}

// isAbsolute reports whether the link target at text[i] has a scheme.
func (l *Lexer) isAbsolute(i int) bool {
	c, at := l.next(i)
	if !is(c.R, alpha) {
		return false
	}
	for is(c.R, schemeChar) && at < i+maxSchemeText {
		c, at = l.next(c.End)
	}
	_, ok := l.decoder.SeparatorAt(l.text, at, 0)
	return ok
}
