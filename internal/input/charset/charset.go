// Package charset tells how a text is encoded, and converts it to UTF-8.
package charset

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
)

// The sizes of a code unit.
const (
	byteUnit  = 1
	utf16Unit = 2
	utf32Unit = 4
)

// byteOrderMarks has UTF-32 before UTF-16, whose little-endian mark is a prefix of it.
var byteOrderMarks = []struct {
	mark     string
	encoding encoding.Encoding
	unitSize int64
}{
	{"\xef\xbb\xbf", nil, byteUnit},
	{"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM), utf32Unit},
	{"\x00\x00\xfe\xff", utf32.UTF32(utf32.BigEndian, utf32.ExpectBOM), utf32Unit},
	{"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM), utf16Unit},
	{"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM), utf16Unit},
}

// otherNames are usual ones that neither index has, in lower case and without "-" and "_".
var otherNames = map[string]string{
	"utf8sig": "utf-8", "cp65001": "utf-8", "utf16": "utf-16", "utf16le": "utf-16le", "utf16be": "utf-16be", "macroman": "macintosh",
	"cp874": "windows-874", "cp932": "shift_jis", "cp949": "euc-kr", "cp950": "big5", "shiftjis": "shift_jis",
	"iso2022jp": "iso-2022-jp", "maccyrillic": "x-mac-cyrillic", "big5hkscs": "big5",
	"eucgb2312cn": "gbk", "big5tw": "big5", // as Python's email package writes them
}

var withoutDashes = strings.NewReplacer("-", "", "_", "")

// Named returns the encoding with a WHATWG label or an IANA name, also as Python and Windows spell those.
func Named(name string) (encoding.Encoding, error) {
	bare := withoutDashes.Replace(strings.ToLower(name))
	switch bare {
	case "utf32", "utf32le":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), nil
	case "utf32be":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), nil
	}
	for _, spelling := range [...]string{name, strings.ReplaceAll(name, "_", "-"), cmp.Or(otherNames[bare], bare)} {
		for _, lookUp := range []func(string) (encoding.Encoding, error){htmlindex.Get, ianaindex.IANA.Encoding} {
			found, err := lookUp(spelling)
			if err == nil && canDecode(found) {
				return found, nil
			}
		}
	}
	return nil, fmt.Errorf("%q is not a known encoding; name one such as utf-8, utf-16le, latin1, windows-1251, shift_jis or gbk", name)
}

// Declared is Named for a name in an input. It returns nil for one that is empty or not known.
func Declared(name string) encoding.Encoding {
	switch name {
	case "":
		return nil
	case "utf-8":
		return unicode.UTF8
	}
	found, _ := Named(name)
	return found
}

// Suits reports whether a text that starts with head may be in the encoding that it declares.
// Plain text is not in one that writes ASCII otherwise, whatever it says.
func Suits(declared encoding.Encoding, head []byte) bool {
	if declared == unicode.UTF8 || !magic.IsText(head) {
		return true
	}
	const ascii = "a.b@"
	decoded, _ := declared.NewDecoder().String(ascii)
	return decoded == ascii
}

// canDecode rules out what the indexes return for a name that they know but have no decoder for.
func canDecode(e encoding.Encoding) bool { return e != nil && e != encoding.Replacement }

// Of returns the encoding of a text that starts with head: that of its byte order mark, or else
// the named one. It is nil for UTF-8. The text's length must be a multiple of unitSize.
func Of(head []byte, named encoding.Encoding) (e encoding.Encoding, unitSize int64) {
	for _, bom := range byteOrderMarks {
		if bytes.HasPrefix(head, []byte(bom.mark)) {
			return bom.encoding, bom.unitSize
		}
	}
	if named == unicode.UTF8 {
		return nil, byteUnit
	}
	return named, byteUnit
}

// ErrPartialCharacter says that a text ends within a code unit.
const ErrPartialCharacter = readerr.Message("the text is truncated within a character")

// NewReader returns r as UTF-8, given what Of returned for it.
func NewReader(r io.Reader, e encoding.Encoding, unitSize int64) io.Reader {
	isLittleEndian := e == unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	if isLittleEndian && unitSize == utf16Unit {
		return transform.NewReader(r, &appendedText{utf16: e.NewDecoder()})
	}
	return transform.NewReader(&unitChecker{reader: r, unitSize: unitSize}, e.NewDecoder())
}

// A unitChecker fails at a partial code unit, which a decoder would replace in silence.
type unitChecker struct {
	reader   io.Reader
	unitSize int64
	count    int64
}

func (c *unitChecker) Read(p []byte) (int, error) {
	n, err := c.reader.Read(p)
	c.count += int64(n)
	if errors.Is(err, io.EOF) && c.count%c.unitSize != 0 {
		return n, ErrPartialCharacter
	}
	return n, err
}
