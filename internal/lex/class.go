package lex

import (
	"unicode"
	"unicode/utf8"
)

// Classes of ASCII characters.
const (
	alpha      uint16 = 1 << iota
	digit             //
	nameMark          // . - _
	localMark         // what else an email's local part may hold
	schemeMark        // + - .
	opener            // ( [ {
	closer            // ) ] }
	terminator        // always ends a URL
	sentence          // left out at a URL's end
	escapePart        // occurs within some escape

	alnum      = alpha | digit
	nameChar   = alnum | nameMark
	localChar  = nameChar | localMark
	schemeChar = alnum | schemeMark
)

var class = func() (class [256]uint16) {
	for bit, members := range map[uint16]string{
		alpha: letters, digit: digits, nameMark: ".-_", localMark: "+%'!#$*^~{}", schemeMark: "+-.",
		opener: "([{", closer: ")]}", terminator: " \"<>`\x7f", sentence: "!',.:;?\\",
		escapePart: letters + digits + "%\\&#;=?\r\x1b[](){}.",
	} {
		for _, c := range []byte(members) {
			class[c] |= bit
		}
	}
	for c := range ' ' {
		class[c] |= terminator
	}
	for c := utf8.RuneSelf; c < len(class); c++ {
		class[c] = escapePart
	}
	return class
}()

// is reports whether r is an ASCII character of one of the classes.
func is(r rune, classes uint16) bool { return uint32(r) < utf8.RuneSelf && class[r]&classes != 0 }

// isWideLetter reports whether r is past ASCII and can be part of a word.
func isWideLetter(r rune) bool {
	switch r {
	case '·', '・', '\u0f0b', '׳', '״', '\u0375', '\u200c', '\u200d', '\u00ad': // IDNA allows or ignores these within a label
		return true
	}
	return r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsMark(r) || unicode.IsNumber(r))
}

// isHostSymbol reports whether r is no letter, yet may stand within a host: an
// emoji, or something invisible that IDNA drops.
func isHostSymbol(r rune) bool {
	switch r {
	case '\u200b', '\u2060', '\ufeff', '－', '＿', '‐':
		return true
	}
	return r >= utf8.RuneSelf && unicode.IsSymbol(r) && !isCJKPunctuation(r)
}

func isWideDot(r rune) bool { return r == '。' || r == '．' || r == '｡' }

// isUnspaced reports whether r is of a script that runs on after a name without a space.
func isUnspaced(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' || r == '・' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Bopomofo, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func isCJKPunctuation(r rune) bool {
	inBlock := 0x3000 <= r && r <= 0x303F || 0xFE10 <= r && r <= 0xFE6F || 0xFF01 <= r && r <= 0xFF64
	return inBlock && (unicode.IsPunct(r) || r == '｜' || r == '＜' || r == '＞')
}

// A term is a character's part in ending a URL: the Link_Term property of UTS 58.
type term uint8

const (
	include term = iota
	hard         // ends the URL
	soft         // belongs to it only if more follows
	opening
	closing
)

func termOf(r rune) term {
	if r < utf8.RuneSelf {
		switch {
		case r < 0 || is(r, terminator):
			return hard
		case is(r, sentence):
			return soft
		case is(r, opener):
			return opening
		case is(r, closer):
			return closing
		}
		return include
	}
	switch {
	case unicode.IsLetter(r):
		return include
	case unicode.IsSpace(r) || unicode.IsControl(r) || isCJKPunctuation(r) || unicode.In(r, unicode.Co, unicode.Cs):
		return hard
	case unicode.In(r, unicode.Terminal_Punctuation, unicode.Pi, unicode.Pf, unicode.Quotation_Mark):
		return soft
	case unicode.Is(unicode.Ps, r):
		return opening
	case unicode.Is(unicode.Pe, r):
		return closing
	}
	return include
}

// openingOf returns the bracket that r closes.
func openingOf(r rune) rune {
	switch r {
	case ']', '}':
		return r - 2
	case '⦐': // Unicode crosses these two pairs
		return '⦍'
	case '⦎':
		return '⦏'
	}
	return r - 1
}

// skipAlnum returns the end of the plain letters and digits at text[i], up to limit.
func (l *Lexer) skipAlnum(i, limit int) int {
	for limit = min(limit, len(l.text)); l.shortcuts && i < limit && class[l.text[i]]&alnum != 0; {
		i++
	}
	return i
}
