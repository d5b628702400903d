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
	if !ok || l.at(anchor).Depth() > 0 || l.overlap.isClaimed(start) || l.isAbsolute(start) {
		return false
	}
	if l.nestingOfName(anchor) != notNested {
		return false
	}
	h, ok := l.readRelative(start)
	if !ok {
		return false
	}
	end := l.walkToEnd(&h)
	if end == start {
		return false
	}
	if !l.config.HasBase {
		h.Host = l.reading.Written(start, end)
		h.ContextReason = record.NoBase
	}
	l.enter(&h, unknownLine)
	l.emit(&h, anchor)
	return true
}

// readRelative reads the link target at text[start] up to its path. It reports
// false for one that is left to be found as a bare name.
func (l *Lexer) readRelative(start int) (Hit, bool) {
	h := Hit{Kind: record.RelativeURL, ends: atScheme | schemeless}
	h.SpanBareHost(start, start)
	if start > 0 {
		h.ends |= endRuleAfter(rune(l.text[start-1]))
	}
	authority := start + len("//")
	if hasAuthority := isSlash(l.at(start).R) && isSlash(l.at(start+1).R); !hasAuthority {
		h.ends |= pathOnly
		isName := l.finds.www && host.WWWLength(l.text[start:]) > 0
		return h, !isName
	}
	if l.finds.www && !l.config.HasBase {
		return h, false
	}
	h.Authority = int32(authority)
	l.readHostAndPort(&h, authority)
	return h, true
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
	case '=': // href=target, unless a quote follows
		return target, endsInLinkAttribute(before) && l.at(target).R != '\''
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
	if !is(l.at(i).R, alpha) {
		return false
	}
	for limit := i + 4*maxScheme; i < limit && is(l.at(i).R, schemeChar); {
		i++
	}
	return l.at(i).R == ':'
}
