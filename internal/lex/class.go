package lex

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/idn"
)

const (
	schemeMarks = "+-."

	// caseBit makes an ASCII letter lower case.
	caseBit = 0x20
)

// A charClass is a set of classes of ASCII characters.
type charClass uint16

const (
	alpha        charClass = 1 << iota
	digit                  //
	nameMark               // . - _
	localMark              // what else an email's local part may hold
	oddLocalMark           // what it may hold too, but more often stands before it
	colonMark              //
	schemeMark             // + - .
	opener                 // ( [ {
	closer                 // ) ] }
	terminator             // always ends a URL
	sentence               // left out at a URL's end

	alnum      = alpha | digit
	nameChar   = alnum | nameMark
	localChar  = nameChar | localMark
	schemeChar = alnum | schemeMark
)

var class = func() (class [256]charClass) {
	for bit, members := range map[charClass]string{
		alpha:        ascii.Letters,
		digit:        ascii.Digits,
		nameMark:     ".-_",
		localMark:    "+%'!#$*^~{}",
		oddLocalMark: "=?/&",
		colonMark:    ":",
		schemeMark:   schemeMarks,
		opener:       "([{",
		closer:       ")]}",
		terminator:   " \"<>`\x7f",
		sentence:     "!',.:;?\\",
	} {
		for _, c := range []byte(members) {
			class[c] |= bit
		}
	}
	for control := range ' ' {
		class[control] |= terminator
	}
	return class
}()

// is reports whether r is an ASCII character of one of the classes.
func is(r rune, classes charClass) bool { return uint32(r) < utf8.RuneSelf && class[r]&classes != 0 }

// isByte reports whether c is of one of the classes.
func isByte(c byte, classes charClass) bool { return class[c]&classes != 0 }

func isHex(c byte) bool { return isByte(c, digit) || 'a' <= c|caseBit && c|caseBit <= 'f' }

// isSlash takes a backslash for one, as the URL Standard does.
func isSlash(r rune) bool { return r == '/' || r == '\\' }

// skipAlnum returns the end of the plain letters and digits at text[i], up to limit.
// It only saves time, and returns i where the fast recognizers are off.
func (l *Lexer) skipAlnum(i, limit int) int {
	limit = min(limit, len(l.text))
	for l.isFast && i < limit && isByte(l.text[i], alnum) {
		i++
	}
	return i
}

// Characters past ASCII, which this package calls wide, that have a rule of their own.
const (
	middleDot         = '\u00b7'
	zeroWidthSpace    = '\u200b'
	unicodeHyphen     = '\u2010'
	katakanaMiddleDot = '\u30fb'
	byteOrderMark     = '\ufeff'
	fullWidthHyphen   = '\uff0d'
	fullWidthLowLine  = '\uff3f'
)

// isDirectionMark reports whether r is one of the invisible characters that set a name off from right-to-left text.
func isDirectionMark(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r) }

// isJoiner reports whether r is a wide letter that cannot end a host.
func isJoiner(r rune) bool { return r == middleDot || r == katakanaMiddleDot || idn.IsInvisible(r) }

// isHostSymbol reports whether r is no letter, yet may stand within a host: an
// emoji, or something that IDNA maps to ASCII.
func isHostSymbol(r rune) bool {
	switch r {
	case fullWidthHyphen, fullWidthLowLine, unicodeHyphen:
		return true
	}
	return r >= utf8.RuneSelf && unicode.IsSymbol(r) && !isCJKPunctuation(r)
}

func isCJKPunctuation(r rune) bool {
	switch {
	case r == '｜', r == '＜', r == '＞':
		return true
	case 0x3000 <= r && r <= 0x303F, // CJK symbols and punctuation
		0xFE10 <= r && r <= 0xFE6F, // vertical, compatibility and small forms
		0xFF01 <= r && r <= 0xFF64: // full-width and half-width forms
		return unicode.IsPunct(r)
	}
	return false
}

// alnumEnd returns the end of the letters and digits at text[i].
func alnumEnd(text []byte, i int) int {
	for i < len(text) && isByte(text[i], alnum) {
		i++
	}
	return i
}

func isUpper(r rune) bool { return 'A' <= r && r <= 'Z' }

func isDigits(text []byte) bool { return len(text) > 0 && len(bytes.TrimLeft(text, ascii.Digits)) == 0 }
