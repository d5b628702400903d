package lex

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// Some bytes have two readings, and the lexer takes the likelier. With Config.AllReadings it then
// reads the names around them once more the other way, and adds those that are new.

// A flip is a character that is read the other way for now.
type flip struct {
	at            int
	char          escape.Char
	joinsAllLines bool // since a name may be broken more than once
}

var noFlip = flip{at: -1}

// nameReach is enough for a name with a few escapes in it.
const nameReach = host.MaxName + 64

// otherReading adds the names that the text has if the character at text[i] is read the other way.
func (l *Lexer) otherReading(i int) {
	if !l.config.AllReadings || !l.finds.dotted || !l.mayHaveTwoReadings(i) {
		return
	}
	other, ok := l.flipAt(i)
	if !ok {
		return
	}
	leftReach := nameReach
	if !mayBeInWord(other.char.R) && !mayBeInWord(l.at(i).R) {
		leftReach = escape.MaxUnknown // the name before it is the same both ways
	} else if l.isAmidCrowd(i) {
		return
	}
	used := len(l.decoded)
	names := l.flippedNames(other, leftReach)
	if len(names[0].name) == 0 && len(names[1].name) == 0 {
		l.dropDecoded(used)
		return
	}
	used = len(l.decoded)
	likely := l.namesAround(i, leftReach)
	l.dropDecoded(used)
	if isWideDot(l.at(i).R) { // a host may span it, but no bare name starts before it
		likely[0] = locatedName{}
	}
	for _, name := range names {
		isSame := func(other locatedName) bool { return other.start == name.start && other.end == name.end }
		if len(name.name) > 0 && !slices.ContainsFunc(likely[:], isSame) {
			l.addDoubtful(name, host.Bare, i)
		}
	}
}

// flippedNames is namesAround in the other reading, without those that start an email or a URL.
func (l *Lexer) flippedNames(other flip, leftReach int) [2]locatedName {
	l.flip = other
	names := l.namesAround(other.at, leftReach)
	for n, name := range names {
		if len(name.name) > 0 && l.isLocalPartOrScheme(name.end) {
			names[n] = locatedName{}
		}
	}
	l.flip = noFlip
	return names
}

// mayHaveTwoReadings rules out, without decoding, what source code and binary files have megabytes of.
func (l *Lexer) mayHaveTwoReadings(i int) bool {
	if i == 0 || i+len(`\x0`) > len(l.text) {
		return true
	}
	followsName := isByte(l.text[i-1], nameChar)
	if escape.IsHexByte(l.text, i) {
		lead := l.text[i+2] | caseBit
		return followsName && (lead == 'c' || lead == 'e') // an invisible character or a wide dot
	}
	return l.text[i] < utf8.RuneSelf || followsName && utf8.RuneStart(l.text[i]) && !utf8.RuneStart(l.text[i+1])
}

// isAmidCrowd reports whether the escape at text[i] recurs every few bytes on both sides. No name
// fits between two, and reading the long word once for each would take minutes for a megabyte.
func (l *Lexer) isAmidCrowd(i int) bool {
	const side, crowd = 64, 15
	if i < side || i+side > len(l.text) {
		return false
	}
	opening := l.text[i : i+2]
	before, after := l.text[i-side:i], l.text[i:i+side]
	isOneWord := lastBreak(l.text, i-side, i) == i-side && nextBreak(l.text, i, i+side) == i+side
	return isOneWord && bytes.Count(before, opening) >= crowd && bytes.Count(after, opening) >= crowd
}

// flipAt reports whether the character at text[i] has another reading, and returns that.
func (l *Lexer) flipAt(i int) (flip, bool) {
	c := l.decodeAt(i, l.decoder)
	followsName := i > 0 && isByte(l.text[i-1], nameChar)
	switch {
	case isSoftBreak(c):
		softBreak := l.readSoftBreak(i, c.End)
		if softBreak.joins {
			return flip{at: i, char: escape.Char{R: escape.Stop, End: c.End}}, !softBreak.isSure
		}
		return flip{at: i, char: c, joinsAllLines: true}, true
	case isWideDot(c.R):
		c.R = '.'
		return flip{at: i, char: c}, followsName && l.isFirstDotOfBareName(i)
	case isInvisible(c.R):
		c.R = ' '
		return flip{at: i, char: c}, followsName && !l.isInKnownHost(i)
	case c.Via == record.Backslash && c.R == '.': // see endsHostAsPath
		return flip{at: i, char: c}, followsName
	case c.Via == record.JSON && is(c.R, nameChar) && followsName: // \\x61 within a name
		return noFlip, false
	}
	other, ok := l.decoder.Other(l.text, i, c)
	return flip{at: i, char: other}, ok
}

// isInKnownHost reports whether text[i] is within the host of a URL or an email, which cannot end there.
func (l *Lexer) isInKnownHost(i int) bool {
	var buffer [4 * host.MaxName]byte
	lead, left := l.readFirstHalf(buffer[:0], i)
	return isInAuthority(lead) && !l.isComplete(left)
}

// isFirstDotOfBareName reports whether the wide dot at text[i] could be that. The likelier reading has any other.
func (l *Lexer) isFirstDotOfBareName(i int) bool {
	var buffer [4 * host.MaxName]byte
	lead, label := l.readFirstHalf(buffer[:0], i)
	beforeDot := bytes.TrimRightFunc(lead, isWideDot)
	followsLabel := len(beforeDot) < len(lead) && endsInClass(beforeDot, alnum)
	return !followsLabel && !isInAuthority(lead) && bytes.IndexByte(label, '.') < 0
}

// A locatedName is a name with its start.
type locatedName struct {
	hostText
	start int
}

// namesAround returns the whole names, if any, that end at or run through text[i], and that start directly after it.
func (l *Lexer) namesAround(i, leftReach int) (names [2]locatedName) {
	rules := hostRules{limit: i + nameReach, level: anyLevel, bare: true}
	w, ok := l.wordBefore(i, i-leftReach, nameChar, withWideLetters)
	if !ok {
		return names
	}
	w.trimToName()
	if len(w.chars) > 0 {
		start := int(w.start())
		names[0] = locatedName{l.readHost(start, rules), start}
	}
	if names[0].end <= i {
		start := l.nameStartAfter(i)
		names[1] = locatedName{l.readHost(start, rules), start}
	}
	for n, name := range names {
		if name.cut || !l.isWholeName(name.name) {
			names[n] = locatedName{}
		}
	}
	return names
}

// nameStartAfter passes over the character at text[i] unless that starts a name, and over what is unseen after it.
func (l *Lexer) nameStartAfter(i int) int {
	if end := escape.SoftBreakEnd(l.text, i); end > i {
		return end
	}
	c, start := l.next(i)
	if is(c.R, alnum) {
		return start
	}
	for range escape.MaxNoise {
		c, start = l.next(c.End)
		if !isInvisible(c.R) {
			break
		}
	}
	return start
}

// isWholeName reports whether name is an address or under a known suffix, and that kind is looked for.
func (l *Lexer) isWholeName(name []byte) bool {
	ending := endingOf(name)
	if len(ending) == 0 || name[0] == '.' {
		return false
	}
	return l.finds.ips && isIPv4(name) || l.finds.bare && l.isKnownEnding(ending)
}

// addDoubtful adds a name as ambiguous. It claims no text, so the likelier reading goes on as it would have.
func (l *Lexer) addDoubtful(name locatedName, origin host.Origin, anchor int) {
	h := Hit{Host: name.name, Kind: record.Domain, Origin: origin, ContextReason: record.AmbiguousName, Via: name.via, ends: atPath}
	if isIPv4(name.name) {
		h.Kind = record.IP
	}
	h.spanBareHost(name.start, name.end)
	l.addHit(&h, anchor)
}
