package lex

import (
	"unicode"
	"unicode/utf8"
)

const (
	digits      = "0123456789"
	letters     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	schemeMarks = "+-."

	// caseBit makes an ASCII letter lower case.
	caseBit = 0x20
	// escapeByte starts an ANSI sequence.
	escapeByte = '\x1b'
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
	escapePart             // occurs within some escape, or within a UTF-8 character
	keyMark                // may stand between a key and its value
	pathData               // occurs in an SVG path

	alnum      = alpha | digit
	nameChar   = alnum | nameMark
	localChar  = nameChar | localMark
	schemeChar = alnum | schemeMark
)

var class = func() (class [256]charClass) {
	for bit, members := range map[charClass]string{
		alpha:        letters,
		digit:        digits,
		nameMark:     ".-_",
		localMark:    "+%'!#$*^~{}",
		oddLocalMark: "=?/&",
		colonMark:    ":",
		schemeMark:   schemeMarks,
		opener:       "([{",
		closer:       ")]}",
		terminator:   " \"<>`\x7f",
		sentence:     "!',.:;?\\",
		escapePart:   letters + digits + "%\\&#;=?\r\x0f\x1b[](){}.^",
		keyMark:      " \t\"'\\:=(<>~!_",
		pathData:     digits + pathCommands + " ,.-",
	} {
		for _, c := range []byte(members) {
			class[c] |= bit
		}
	}
	for control := range ' ' {
		class[control] |= terminator
	}
	for c := utf8.RuneSelf; c < len(class); c++ {
		class[c] = escapePart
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
	softHyphen         = '\u00ad'
	middleDot          = '\u00b7'
	greekNumeralSign   = '\u0375'
	hebrewGeresh       = '\u05f3'
	hebrewGershayim    = '\u05f4'
	tibetanTsheg       = '\u0f0b'
	zeroWidthSpace     = '\u200b'
	zeroWidthNonJoiner = '\u200c'
	zeroWidthJoiner    = '\u200d'
	unicodeHyphen      = '\u2010'
	katakanaMiddleDot  = '\u30fb'
	katakanaLongVowel  = '\u30fc'
	byteOrderMark      = '\ufeff'
	fullWidthHyphen    = '\uff0d'
	fullWidthLowLine   = '\uff3f'
)

// isWideLetter reports whether r is past ASCII and can be part of a word.
func isWideLetter(r rune) bool {
	switch r {
	case middleDot, katakanaMiddleDot, tibetanTsheg, hebrewGeresh, hebrewGershayim, greekNumeralSign,
		zeroWidthNonJoiner, zeroWidthJoiner:
		return true // IDNA allows these within a label
	}
	if r < utf8.RuneSelf {
		return false
	}
	return unicode.IsLetter(r) || unicode.IsMark(r) || unicode.IsNumber(r) || isInvisible(r)
}

// isInvisible reports whether r takes no room on screen, so that a name around it looks whole.
func isInvisible(r rune) bool {
	const combiningGraphemeJoiner = '\u034f'
	return r >= softHyphen && (unicode.In(r, unicode.Cf, unicode.Variation_Selector) || r == combiningGraphemeJoiner)
}

// isDirectionMark reports whether r is one of the invisible characters that set a name off from right-to-left text.
func isDirectionMark(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r) }

// isJoiner reports whether r is a wide letter that cannot end a host.
func isJoiner(r rune) bool { return r == middleDot || r == katakanaMiddleDot || isInvisible(r) }

// isHostSymbol reports whether r is no letter, yet may stand within a host: an
// emoji, or something that IDNA maps to ASCII.
func isHostSymbol(r rune) bool {
	switch r {
	case fullWidthHyphen, fullWidthLowLine, unicodeHyphen:
		return true
	}
	return r >= utf8.RuneSelf && unicode.IsSymbol(r) && !isCJKPunctuation(r)
}

func isWideDot(r rune) bool { return r == '。' || r == '．' || r == '｡' }
func isAnyDot(r rune) bool  { return r == '.' || isWideDot(r) }

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// MixesScripts reports whether a name has a label that runs from a script without spaces into ASCII, or
// back. That is more likely a sentence around a name.
func MixesScripts(name []byte) bool {
	var last rune
	for _, r := range string(name) {
		if isUnspaced(r) && is(last, alpha) || isUnspaced(last) && is(r, alpha) {
			return true
		}
		last = r
	}
	return false
}

// isUnspaced reports whether r is of a script that runs on after a name without a space.
func isUnspaced(r rune) bool {
	const thaiBlock = 0x0E00 // the lowest of those scripts
	return r >= thaiBlock && inUnspacedScript(r)
}

func inUnspacedScript(r rune) bool {
	return r == katakanaLongVowel || r == katakanaMiddleDot || unicode.In(r, unspacedScripts...)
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
