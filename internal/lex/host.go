package lex

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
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

// hostRules are the ways in which reading a host varies.
type hostRules struct {
	limit   int
	level   uint8
	bare    bool // no placeholder or symbol is part of it, and ".." ends it
	starred bool // an asterisk came before the candidate
}

// readHost reads the host that starts at text[i] into l.decoded.
func (l *Lexer) readHost(i int, rules hostRules) hostText {
	if c, _ := l.next(i); c.R == '[' && !rules.bare {
		return l.readLiteral(i, rules)
	}
	var (
		base      = len(l.decoded)
		all       = hostText{end: i} // all that was read
		kept      = all              // without what a sentence may have put after it
		beforeDot []hostText         // as kept was at each wide dot
		last      rune
		braces    int
	)
	for {
		// Letters need no thought, but for an h, which may start another URL.
		if end := l.skipAlnum(all.end, rules.limit); end > all.end && len(beforeDot) == 0 {
			for i := end - 1; i >= max(end-len("https"), all.end) && end < len(l.text) && l.text[end] != '.'; i-- {
				if l.text[i]|0x20 == 'h' {
					end = i
					break
				}
			}
			if end > all.end {
				l.decoded, last = append(l.decoded, l.text[all.end:end]...), rune(l.text[end-1])
				all.name, all.end = l.decoded[base:], end
				kept = all
			}
		}
		c, start := l.next(all.end)
		if all.cut = c.End > rules.limit && termOf(c.R) != hard; all.cut {
			return all
		}
		role := l.hostRole(c, all.name, last, &rules)
		if c.R == '{' {
			braces++
		} else if c.R == '}' && braces > 0 {
			role, braces = body, braces-1
		}
		if role == outside || len(beforeDot) > 0 && isUnspaced(last) && is(c.R, alnum) || l.startsWebURL(c) {
			break
		}
		if isWideDot(c.R) && c.Depth <= rules.level {
			beforeDot = append(beforeDot, kept)
		}
		if c.Depth > rules.level+1 || c.R == utf8.RuneError {
			l.decoded = append(l.decoded, l.text[start:c.End]...) // as it is, which gets the host rejected
		} else {
			l.decoded = utf8.AppendRune(l.decoded, c.R)
		}
		all = hostText{name: l.decoded[base:], end: c.End, via: all.via | c.Via}
		if last = c.R; role == body {
			kept = all
		}
	}
	if !rules.bare && (l.continuesURL(all.end, rules.level) || isWildcard(all.name, kept.name, rules.starred)) {
		kept = all
	}
	return l.settleWideDots(kept, beforeDot)
}

type hostRole uint8

const (
	outside  hostRole = iota
	body              // part of the host
	trailing          // part of it only if more follows
)

// hostRole says what c is to a host that so far reads name and ends in last.
func (l *Lexer) hostRole(c escape.Char, name []byte, last rune, rules *hostRules) hostRole {
	switch r := c.R; {
	case is(r, alnum):
		return body
	case r == '.' && last == '.' && rules.bare:
		return outside
	case is(r, nameMark) || isWideDot(r) && len(name) > 0:
		return trailing
	case c.Depth > rules.level && r >= 0:
		return body // data, whatever it decodes to
	case isWideLetter(r):
		if isUnspaced(r) && is(last, alnum) && l.isComplete(name) && !l.labelGoesOn(c.End) {
			return outside
		}
		if r == '·' || r == '・' || r == '\u200c' || r == '\u200d' || r == '\u00ad' || r == '\ufe0f' {
			return trailing
		}
		return body
	case rules.bare:
		return outside
	case r == '$' || r == '{' || r == '%':
		return body // a placeholder, which gets the host rejected
	case r == '*' || r == '~':
		return trailing
	case isHostSymbol(r):
		if unicode.IsSymbol(r) && is(last, alnum) && l.isComplete(name) && !l.labelGoesOn(c.End) {
			return outside
		}
		return trailing
	}
	return outside
}

// isComplete reports whether name could end here: in a known suffix, or as an address.
func (l *Lexer) isComplete(name []byte) bool {
	if len(name) > 4*host.MaxName {
		return false
	}
	label := host.LastLabel(name)
	if len(label) == len(name) {
		return bytes.EqualFold(name, []byte("localhost"))
	}
	_, isAddress := host.DottedQuad(view.String(name))
	return isAddress || host.KnownEnding(l.List, label)
}

// labelGoesOn reports whether text[i:] reads as the rest of a non-ASCII label and
// more labels up to a known suffix, as it does after the 商 of www.abc商店.com.
func (l *Lexer) labelGoesOn(i int) bool {
	var buffer [64]byte
	label, dots := buffer[:0], 0
	for limit := i + host.MaxName; i < limit; {
		c, _ := l.next(i)
		switch {
		case c.R == '.':
			if after, _ := l.next(c.End); !is(after.R, alnum) && !isWideLetter(after.R) {
				return dots > 0 && host.KnownEnding(l.List, label)
			}
			label, dots = label[:0], dots+1
		case isWideLetter(c.R) || dots > 0 && is(c.R, nameChar):
			label = utf8.AppendRune(label, c.R)
		default:
			return dots > 0 && host.KnownEnding(l.List, label)
		}
		i = c.End
	}
	return false
}

// startsWebURL reports whether c is the first letter of http:// or https://.
func (l *Lexer) startsWebURL(c escape.Char) bool {
	if c.R|0x20 != 'h' {
		return false
	}
	for _, want := range "ttp" {
		if c, _ = l.next(c.End); c.R|0x20 != want {
			return false
		}
	}
	c, start := l.next(c.End)
	if c.R|0x20 == 's' {
		_, start = l.next(c.End)
	}
	separator, ok := l.decoder.SeparatorAt(l.text, start, 2)
	return ok && separator.Slashes >= 2
}

// continuesURL reports whether a port, path, query or fragment starts at text[i].
func (l *Lexer) continuesURL(i int, level uint8) bool {
	c, _ := l.next(i)
	if c.Depth > level {
		return false
	}
	after, _ := l.next(c.End)
	return c.R == '/' || c.R == ':' && is(after.R, digit) || (c.R == '?' || c.R == '#') && is(after.R, alnum)
}

// isWildcard reports whether dropping the asterisk that ends all would leave a
// shortened host, as in https://10.0.0.* and https://*, unlike **https://a.com.**
func isWildcard(all, kept []byte, starred bool) bool {
	dropped := all[len(kept):]
	return !starred && (len(kept) == 0 && bytes.IndexByte(dropped, '*') >= 0 ||
		bytes.HasPrefix(dropped, []byte(".*")) && !bytes.HasPrefix(dropped, []byte(".**")))
}

// settleWideDots returns the longest reading that ends in a known suffix, or else
// the one in which the first 。 ends a sentence.
func (l *Lexer) settleWideDots(longest hostText, beforeDot []hostText) hostText {
	for i := len(beforeDot) - 1; i >= 0; i-- {
		shorter := beforeDot[i]
		if len(longest.name) > len(shorter.name) {
			added := longest.name[len(shorter.name):]
			label := added[bytes.LastIndexFunc(added, isAnyDot):]
			_, dotSize := utf8.DecodeRune(label)
			first, _ := utf8.DecodeRune(label[dotSize:])
			// After a whole host, 。Google and 。中国 more likely start the next sentence.
			isSentence := len(label) == len(added) && !unicode.IsLower(first) && l.isComplete(shorter.name)
			if !isSentence && host.KnownEnding(l.List, label[dotSize:]) || isWideAddress(longest.name) {
				return longest
			}
		}
		longest = shorter
	}
	return longest
}

func isAnyDot(r rune) bool { return r == '.' || isWideDot(r) }

func isWideAddress(name []byte) bool {
	if len(name) > 64 {
		return false
	}
	ascii, _ := idn.ToASCII(string(name))
	_, ok := host.DottedQuad(ascii)
	return ok
}

// readLiteral reads a bracketed address.
func (l *Lexer) readLiteral(i int, rules hostRules) hostText {
	const longest = 256
	base, h := len(l.decoded), hostText{end: i}
	for n := 0; n < longest; n++ {
		c, start := l.next(h.end)
		if termOf(c.R) == hard && c.Depth <= rules.level || c.R < 0 || c.R == '/' || c.R == '[' && n > 0 {
			break
		}
		if h.cut = c.End > rules.limit; h.cut {
			break
		}
		if c.Depth > rules.level { // a zone: %25eth0
			l.decoded = append(l.decoded, l.text[start:c.End]...)
		} else {
			l.decoded, h.via = utf8.AppendRune(l.decoded, c.R), h.via|c.Via
		}
		if h.name, h.end = l.decoded[base:], c.End; c.R == ']' {
			break
		}
	}
	return h
}
