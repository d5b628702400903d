package idn

import (
	"unicode"
	"unicode/utf8"
)

// IsLetter reports whether r is past ASCII and can be part of a label.
func IsLetter(r rune) bool {
	const (
		middleDot        = '\u00b7'
		greekNumeralSign = '\u0375'
		hebrewGeresh     = '\u05f3'
		hebrewGershayim  = '\u05f4'
		tibetanTsheg     = '\u0f0b'
	)
	switch r {
	case middleDot, katakanaMiddleDot, tibetanTsheg, hebrewGeresh, hebrewGershayim, greekNumeralSign:
		return true // IDNA allows these within a label
	}
	return r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsMark(r) || unicode.IsNumber(r) || IsInvisible(r))
}

// IsInvisible reports whether r takes no room on screen, so that a name around it looks whole.
func IsInvisible(r rune) bool {
	const softHyphen = '\u00ad' // the lowest
	return r >= softHyphen && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// IsWideDot reports whether r is past ASCII and divides labels.
func IsWideDot(r rune) bool { return r == '。' || r == '．' || r == '｡' }

// IsDot reports whether r divides labels.
func IsDot(r rune) bool { return r == '.' || IsWideDot(r) }

const katakanaMiddleDot, katakanaLongVowel = '\u30fb', '\u30fc'

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// IsUnspaced reports whether r is of a script that runs on after a name without a space.
func IsUnspaced(r rune) bool {
	const thaiBlock = 0x0E00 // the lowest of those scripts
	return r >= thaiBlock && inUnspacedScript(r)
}

func inUnspacedScript(r rune) bool {
	return r == katakanaLongVowel || r == katakanaMiddleDot || unicode.In(r, unspacedScripts...)
}

// MixesScripts reports whether a name has a label that runs from a script without spaces into ASCII, or
// back. That is more likely a sentence around a name.
func MixesScripts(name []byte) bool {
	isASCIILetter := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	var last rune
	for _, r := range string(name) {
		if IsUnspaced(r) && isASCIILetter(last) || IsUnspaced(last) && isASCIILetter(r) {
			return true
		}
		last = r
	}
	return false
}
