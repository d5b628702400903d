package lex

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
)

// Nearly every candidate is plain ASCII between plain delimiters. The shortcuts
// in these files read those without decoding, and hand anything else to the general code.
// They add no rule of their own: the tests compare the lexer with and without them.

// shortcutMargin is how much text the shortcuts need after an anchor.
const shortcutMargin = 2 * host.MaxName

// suitsShortcuts reports whether a delimiter is none, or ends a plain candidate anyway.
func suitsShortcuts(delimiter byte) bool {
	switch delimiter {
	case 0, ',', ';', '|', '\t', ' ':
		return true
	}
	return false
}

// surroundings are the bytes around an anchor, as an array to spare the bounds checks.
type surroundings [128]byte

const surroundingsStart = 8

// surroundingsOf returns nil where no shortcut applies.
func (l *Lexer) surroundingsOf(i int) *surroundings {
	if i < surroundingsStart || i >= l.shortcutLimit {
		return nil
	}
	end := i - surroundingsStart + len(surroundings{})
	return (*surroundings)(l.text[i-surroundingsStart : end : end])
}

// What a byte next to a candidate settles without a further look.
const (
	endsPlainURLHost uint8 = 1 << iota
	endsPlainName
	beforePlainURL
	beforePlainWord
	mayBeEscape // unless it is a break
	addsEndRule // see endRuleAfter
)

func neighbourKinds(finds targets) (neighbour [256]uint8) {
	for bit, members := range map[uint8]string{
		endsPlainURLHost: "/?# \"<>)]\n\r\t,;|`",
		endsPlainName:    " \"<>)]\n\r\t,;|`",
		beforePlainURL:   " \"<>(\n\t,|`=/'*+",
		addsEndRule:      "'*",
		beforePlainWord:  " \"<>(\n\t,|`",
	} {
		for _, c := range []byte(members) {
			neighbour[c] |= bit
		}
	}
	for c := utf8.RuneSelf; c < len(neighbour); c++ {
		neighbour[c] = beforePlainURL
	}
	neighbour['\n'] |= mayBeEscape
	if finds.defanged {
		neighbour[' '] |= mayBeEscape
	}
	if finds.schemes {
		neighbour['+'] = 0 // git+https
	}
	return neighbour
}

// shortcut handles the anchor at text[i] if it is a plain one.
func (l *Lexer) shortcut(i int) bool {
	around := l.surroundingsOf(i)
	if around == nil {
		return false
	}
	switch around[surroundingsStart] {
	case ':':
		if l.plainURL(i) {
			return true
		}
		isInPathList := around[surroundingsStart+1] == '/' && isByte(around[surroundingsStart+2], alnum) // /bin:/usr/bin
		if isInPathList && !l.finds.ips && !l.finds.relative {
			return true
		}
		onlyWebSchemes := !l.finds.schemes && !l.finds.defanged && !l.finds.ips
		before := around[surroundingsStart-1]
		return onlyWebSchemes && isByte(before, alpha) && !mayEndWebScheme(before)
	case '.':
		if !l.finds.bare || !isByte(around[surroundingsStart+1], alpha) {
			return false
		}
		return l.overlap.isClaimed(i) || l.plainName(i)
	case '@':
		return l.overlap.isClaimed(i) || l.plainEmail(i)
	case '%':
		switch string(around[surroundingsStart+1 : surroundingsStart+3]) {
		case "3A", "3a":
			return !l.config.NoDecode && l.encodedURL(i)
		case "40", "25", "2E", "2e":
			return false
		}
		return true
	case '&':
		switch around[surroundingsStart+1] {
		case '#', 'a', 'c', 'p': // &#58;, &amp;, &colon;, &commat; and &period;
			return l.at(i).Via == 0
		}
		return true
	case '\\':
		return around[surroundingsStart+1] != 'u' && around[surroundingsStart+1] != 'x'
	}
	return false
}

// mayEndWebScheme reports whether a letter can end http or https, or a colour code after it.
func mayEndWebScheme(letter byte) bool {
	switch letter {
	case 'p', 'P', 's', 'S':
		return true
	case 'm', 'K', 'B': // ESC[0m, ESC[K and ESC(B
		return true
	}
	return false
}

// borders reports whether text[i] is a neighbour of the given kind, and means only itself.
func (l *Lexer) borders(i int, kind uint8) bool {
	kinds := l.neighbours[l.text[i]]
	return kinds&kind != 0 && (kinds&mayBeEscape == 0 || IsBreak(l.text, i))
}

// nameEnd returns the end of the plain name at text[start], or 0 if there is none.
func (l *Lexer) nameEnd(start int) int {
	n := l.names.Span(l.text[start : start+host.MaxName])
	if n == 0 || n >= host.MaxName {
		return 0
	}
	end := start + n
	if !isByte(l.text[end], nameChar) && isByte(l.text[end-1], alnum) {
		return end
	}
	return 0
}

// leftURL reports whether the lexer is plainly in no URL at text[start].
func (l *Lexer) leftURL(start int) bool {
	outer := &l.overlap.outer
	if l.line > outer.line || outer.at < start && class[l.text[start-1]]&terminator != 0 {
		l.overlap.leave()
	}
	return !outer.live
}

// newHit adds a hit for the caller to complete in place.
func (l *Lexer) newHit(start, anchor, hostStart, hostEnd int) *Hit {
	l.hits = append(l.hits, Hit{})
	h := &l.hits[len(l.hits)-1]
	h.Host, h.Anchor, h.Line = l.text[hostStart:hostEnd], int32(anchor), l.line
	h.Start, h.HostStart, h.HostEnd, h.Path = int32(start), int32(hostStart), int32(hostEnd), int32(hostEnd)
	return h
}
