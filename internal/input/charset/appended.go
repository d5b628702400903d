package charset

import (
	"bytes"

	"golang.org/x/text/transform"
)

// On Windows one program starts a log in UTF-16, and the next appends ASCII to it. Decoded as UTF-16,
// that would be Chinese gibberish, and an odd number of bytes would spoil all the text after it too.

// An appendedText decodes little-endian UTF-16, but copies the lines that are plainly not in it.
type appendedText struct {
	utf16       transform.Transformer
	isCopying   bool
	atLineStart bool
}

const (
	wideLineEnd = "\n\x00"
	wideMark    = "\xff\xfe"
	// sureRun is more bytes of ASCII than a line of Chinese starts with by chance.
	sureRun = 32
	// lookAhead is enough of a line to tell its encoding.
	lookAhead = 2 * sureRun
)

// Reset is part of transform.Transformer.
func (t *appendedText) Reset() { t.utf16.Reset(); t.isCopying, t.atLineStart = false, false }

// Transform takes a line at a time.
func (t *appendedText) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) && err == nil {
		rest := src[read:]
		if t.atLineStart {
			if len(rest) < lookAhead && !atEOF {
				return written, read, transform.ErrShortSrc
			}
			t.isCopying = startsNarrow(rest) || t.isCopying && !startsWide(rest)
			t.atLineStart = false
		}
		takeLine := t.decodeLine
		if t.isCopying {
			takeLine = t.copyLine
		}
		var out, in int
		out, in, err = takeLine(dst[written:], rest, atEOF)
		written += out
		read += in
	}
	return written, read, err
}

func (t *appendedText) decodeLine(dst, src []byte, atEOF bool) (written, read int, err error) {
	end, isWhole := wideLineLength(src)
	if !isWhole && atEOF && end%utf16Unit != 0 {
		if written, read, err = t.utf16.Transform(dst, src[:end-1], true); err == nil {
			err = ErrPartialCharacter
		}
		return written, read, err
	}
	written, read, err = t.utf16.Transform(dst, src[:end], atEOF || isWhole)
	t.atLineStart = isWhole && read == end
	return written, read, err
}

// wideLineLength returns the length of the line of UTF-16 with which text starts, and whether that ends in it.
func wideLineLength(text []byte) (length int, isWhole bool) {
	for {
		i := bytes.Index(text[length:], []byte(wideLineEnd))
		if i < 0 {
			return len(text), false
		}
		length += i + len(wideLineEnd)
		if length%utf16Unit == 0 {
			return length, true
		}
	}
}

// copyLine leaves UTF-16 within the line to the lexer. The NUL of such a line's end is dropped.
func (t *appendedText) copyLine(dst, src []byte, atEOF bool) (written, read int, err error) {
	line, rest, isWhole := bytes.Cut(src, []byte("\n"))
	isEndKnown := isWhole && (len(rest) > 0 || atEOF)
	if isEndKnown {
		line = src[:len(line)+1]
	}
	n := copy(dst, line)
	switch {
	case n < len(line):
		return n, n, transform.ErrShortDst
	case !isEndKnown && !atEOF:
		return n, n, transform.ErrShortSrc
	}
	t.atLineStart = true
	if len(rest) > 0 && rest[0] == 0 {
		t.isCopying = false
		return n, n + 1, nil
	}
	return n, n, nil
}

// startsNarrow reports whether text starts with much ASCII, or with a little that
// the input ends in, or with whole lines of it after which UTF-16 goes on.
func startsNarrow(text []byte) bool {
	n := 0
	for n < min(len(text), sureRun) && isASCIIText(uint16(text[n])) {
		n++
	}
	linesEnd := bytes.LastIndexByte(text[:n], '\n') + 1
	if n == len(text) {
		return linesEnd > 0 || bytes.ContainsAny(text, ".:")
	}
	return n == sureRun || linesEnd > 0 && startsWide(text[linesEnd:])
}

// startsWide reports whether text starts with a byte order mark, or with two characters of ASCII in UTF-16.
func startsWide(text []byte) bool {
	hasTwoUnits := len(text) >= 2*utf16Unit && text[0] != 0 && text[1] == 0 && text[2] != 0 && text[3] == 0
	return hasTwoUnits || bytes.HasPrefix(text, []byte(wideMark))
}
