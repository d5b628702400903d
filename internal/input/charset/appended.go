package charset

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// On Windows one program starts a log in UTF-16, and the next appends narrow text to it: ASCII, UTF-8 or a code
// page. Decoded as UTF-16, that would be Chinese gibberish, and an odd number of bytes would spoil all after it too.

// An appendedText decodes little-endian UTF-16, but copies what is plainly narrow text.
type appendedText struct {
	utf16 transform.Transformer
	place place
}

// A place is what precedes a position.
type place uint8

const (
	afterWideLetter place = iota // where narrow text is not looked for
	afterWideASCII
	atLineStart
	inNarrowLine
)

const (
	wideMark = "\xff\xfe"
	// sureRun is more bytes of narrow text than Chinese in UTF-16 makes by chance.
	sureRun = 32
	// lookAhead is enough of a text to tell whether it is narrow.
	lookAhead = 256
)

// Reset is part of transform.Transformer.
func (t *appendedText) Reset() {
	t.utf16.Reset()
	t.place = afterWideLetter
}

// Transform takes wide text and a narrow line in turn.
func (t *appendedText) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) && err == nil {
		var out, in int
		switch wide, narrow := t.split(src[read:], atEOF); {
		case wide > 0:
			isWhole := narrow > 0 || atEOF
			out, in, err = t.decode(dst[written:], src[read:read+wide], isWhole)
		case narrow > 0:
			out, err = t.copy(dst[written:], src[read:read+narrow])
			in = out
		case atEOF:
			err = ErrPartialCharacter
		default:
			err = transform.ErrShortSrc
		}
		written += out
		read += in
	}
	return written, read, err
}

func (t *appendedText) decode(dst, src []byte, isWhole bool) (written, read int, err error) {
	written, read, err = t.utf16.Transform(dst, src, isWhole)
	if read >= utf16Unit {
		t.place = placeAfter(src[read-utf16Unit : read])
	}
	return written, read, err
}

func (t *appendedText) copy(dst, src []byte) (n int, err error) {
	if len(dst) < len(src) {
		return 0, transform.ErrShortDst
	}
	t.place = inNarrowLine
	if src[len(src)-1] == '\n' {
		t.place = atLineStart
	}
	return copy(dst, src), nil
}

func placeAfter(unit []byte) place {
	switch {
	case string(unit) == "\n\x00" || string(unit) == wideMark:
		return atLineStart
	case unit[1] == 0:
		return afterWideASCII
	}
	return afterWideLetter
}

// split returns the length of the wide text with which text starts, and that of the narrow line after
// it. Both end where more text is needed to tell.
func (t *appendedText) split(text []byte, atEOF bool) (wide, narrow int) {
	for at := t.place; wide < len(text); wide += utf16Unit {
		if n := asciiLength(text[wide:]); n > 0 {
			wide += n - utf16Unit // the last one sets the place
		}
		rest := text[wide:]
		if isASCIIUnit := len(rest) > 1 && rest[1] == 0; at != afterWideLetter && !isASCIIUnit {
			if !atEOF && !showsEncoding(rest) {
				break
			}
			narrow = narrowLength(rest[:min(len(rest), lookAhead)], at)
			if narrow > 0 {
				break
			}
		}
		if len(rest) < utf16Unit {
			break
		}
		at = placeAfter(rest[:utf16Unit])
	}
	return wide, narrow
}

// showsEncoding reports whether no further bytes could change what narrowLength says of text.
func showsEncoding(text []byte) bool {
	nul := bytes.IndexByte(text, 0)
	return len(text) >= lookAhead || nul >= 0 && nul+utf16Unit < len(text)
}

// narrowLength returns how much of the first line of text is narrow. Narrow text has no NUL, so
// the byte before one starts a unit. text is shorter than lookAhead only at a NUL or the input's end.
func narrowLength(text []byte, at place) int {
	stretch, rest := text, []byte(nil)
	if nul := bytes.IndexByte(text, 0); nul >= 0 {
		stretch, rest = text[:max(nul-1, 0)], text[max(nul-1, 0):]
	} else if len(text) == lookAhead { // a NUL may follow
		stretch = text[:lookAhead-1]
	}
	isNarrow := at == inNarrowLine || bytes.Contains(stretch, []byte("\r\n")) || isLongText(stretch) ||
		at == atLineStart && isShortText(stretch, rest)
	if !isNarrow {
		return 0
	}
	if lineEnd := bytes.IndexByte(stretch, '\n'); lineEnd >= 0 {
		return lineEnd + 1
	}
	return len(stretch)
}

// isLongText reports whether stretch has a long run of narrow text. Japanese in UTF-16 can make one
// too, but it has no unit that reads as the end of a word: a letter or a digit, and then punctuation.
func isLongText(stretch []byte) bool {
	for i := 0; len(stretch) >= sureRun && i+1 < len(stretch); i += utf16Unit {
		switch stretch[i+1] {
		case ' ', '.', ',', '/', ':':
			if last := rune(stretch[i]); last < utf8.RuneSelf && (unicode.IsLetter(last) || unicode.IsDigit(last)) {
				return longestTextRun(stretch) >= sureRun
			}
		}
	}
	return false
}

// isShortText reports whether stretch is a few whole lines before ASCII in UTF-16, or a little text that the input ends in.
func isShortText(stretch, rest []byte) bool {
	if longestTextRun(stretch) < len(stretch) {
		return false
	}
	if len(rest) == 0 {
		return bytes.ContainsAny(stretch, ".:") || bytes.HasSuffix(stretch, []byte("\n"))
	}
	startsWithTwoUnits := len(rest) >= 2*utf16Unit && rest[2] != 0 && rest[3] == 0
	return startsWithTwoUnits && len(stretch) > 1 && bytes.HasSuffix(stretch, []byte("\n"))
}

// longestTextRun returns the most bytes in a row that are text in UTF-8. A tab or a line end counts only
// after two other characters, since every second byte of an Indic script in UTF-16 is one.
func longestTextRun(text []byte) (longest int) {
	run, printable := 0, 0
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		i += size
		switch {
		case size > 1 || ' ' <= r && r <= '~':
			run += size
			printable++
		case isASCIIText(uint16(r)) && printable >= 2:
			run++
			printable = 0
		default:
			run, printable = 0, 0
		}
		longest = max(longest, run)
	}
	return longest
}

// asciiLength returns how many bytes of ASCII in UTF-16 text starts with, in steps of four units.
func asciiLength(text []byte) (n int) {
	const step, highBytes = 8, 0xFF00FF00FF00FF00
	for n+step <= len(text) && binary.LittleEndian.Uint64(text[n:])&highBytes == 0 {
		n += step
	}
	return n
}

// isASCIIText holds for printable ASCII, white space, and the controls that terminal logs have.
func isASCIIText(c uint16) bool {
	switch c {
	case '\a', '\b', '\t', '\n', '\v', '\f', '\r', '\x1b':
		return true
	}
	return ' ' <= c && c <= '~'
}
