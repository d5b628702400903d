package source

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// EncodingNamed returns the encoding with a WHATWG label or an IANA name.
func EncodingNamed(name string) (encoding.Encoding, error) {
	switch strings.ToLower(name) {
	case "utf-32", "utf-32le":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), nil
	case "utf-32be":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), nil
	}
	if e, err := htmlindex.Get(name); err == nil && e != encoding.Replacement {
		return e, nil
	}
	if e, err := ianaindex.IANA.Encoding(name); err == nil && e != nil && e != encoding.Replacement {
		return e, nil
	}
	return nil, fmt.Errorf("%q is not a known encoding; name one such as utf-8, utf-16le, latin1, windows-1251, shift_jis or gbk", name)
}

// Detect returns the encoding of a text that starts with head, or nil for UTF-8.
// A byte order mark outranks named, which outranks a guess. unit is the size of a
// code unit where a text must be a whole number of them.
func Detect(head []byte, named encoding.Encoding) (e encoding.Encoding, unit int64) {
	has := func(bom string) bool { return bytes.HasPrefix(head, []byte(bom)) }
	switch {
	case has("\xef\xbb\xbf"):
		return nil, 1
	case has("\xff\xfe\x00\x00") || has("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM), 4
	case has("\xff\xfe") || has("\xfe\xff"):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM), 2
	case named == unicode.UTF8:
		return nil, 1
	case named != nil:
		return named, 1
	case bytes.IndexByte(head, 0) < 0:
		return nil, 1
	}
	switch little, big := utf16Evidence(head, binary.LittleEndian), utf16Evidence(head, binary.BigEndian); {
	case little > 4*big:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2
	case big > 4*little:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 2
	}
	return nil, 1
}

// utf16Evidence counts the ASCII characters of head as UTF-16. It returns 0 unless
// some stand in a row, or there are many, and nothing speaks for binary data or for
// UTF-8, because a wrong guess would hide every host in the file.
func utf16Evidence(head []byte, order binary.ByteOrder) (ascii int) {
	const shortestWord, manySpaces = 4, 16
	isText := func(c uint16) bool {
		return ' ' <= c && c <= '~' || '\t' <= c && c <= '\r' || c == '\x1b' || c == '\b' || c == '\a'
	}
	var run, longest, asciiPairs int
	for i := 0; i+1 < len(head); i += 2 {
		unit := order.Uint16(head[i:])
		switch {
		case isText(unit):
			ascii, run = ascii+1, run+1
			longest = max(longest, run)
			continue
		case unit < ' ':
			return 0
		case utf16.IsSurrogate(rune(unit)) && i+3 < len(head):
			if i += 2; utf16.DecodeRune(rune(unit), rune(order.Uint16(head[i:]))) == '\uFFFD' {
				return 0
			}
		case isText(unit>>8) && isText(unit&0xFF):
			asciiPairs++
		}
		run = 0
	}
	if others := len(head)/2 - ascii; longest < shortestWord && ascii < manySpaces || asciiPairs > ascii && 10*asciiPairs > 9*others {
		return 0
	}
	return ascii
}
