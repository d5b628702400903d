package charset

import (
	"errors"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestDetectAndRead(t *testing.T) {
	const unchanged = ""
	for _, c := range []struct {
		name, data string
		named      encoding.Encoding
		want       string
		err        error
	}{
		{name: "ASCII", data: "text", want: unchanged},
		{name: "UTF-8 mark outranks a name", data: "\xef\xbb\xbf\xc3\xa9", named: charmap.Windows1251, want: unchanged},
		{name: "UTF-16LE mark outranks a name", data: "\xff\xfea\x00", named: charmap.Windows1251, want: "a"},
		{name: "UTF-16BE mark", data: "\xfe\xff\x00a", want: "a"},
		{name: "UTF-32LE mark", data: "\xff\xfe\x00\x00a\x00\x00\x00", want: "a"},
		{name: "UTF-32BE mark", data: "\x00\x00\xfe\xff\x00\x00\x00a", want: "a"},
		{name: "named", data: "\xff", named: charmap.Windows1251, want: "я"},
		{name: "named UTF-8 outranks the content", data: "t\x00e\x00x\x00t\x00", named: unicode.UTF8, want: unchanged},
		{name: "UTF-16LE by content", data: "t\x00e\x00x\x00t\x00", want: "text"},
		{name: "UTF-16BE by content", data: "\x00t\x00e\x00x\x00t\xd8\x3d\xde\x00", want: "text😀"},
		{name: "UTF-16 by its spaces", data: strings.Repeat("\x04\xaf\x00 ", 16), want: strings.Repeat("ү ", 16)},
		{name: "too short a word", data: "a\x00b\x00c\x00", want: unchanged},
		{name: "a control character", data: "t\x00e\x00x\x00t\x00\x01\x00", want: unchanged},
		{name: "a broken surrogate", data: "t\x00e\x00x\x00t\x00\x3d\xd8a\x00", want: unchanged},
		{name: "mostly UTF-8", data: "t\x00e\x00x\x00t\x00http://example.com/", want: unchanged},
		{name: "half a unit", data: "\xff\xfea\x00b", want: "a", err: ErrPartialCharacter},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []byte
			var err error
			if e, unitSize := Detect([]byte(c.data), c.named); e != nil {
				got, err = io.ReadAll(NewReader(strings.NewReader(c.data), e, unitSize))
			}
			if string(got) != c.want || !errors.Is(err, c.err) {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestNamed(t *testing.T) {
	for name, known := range map[string]bool{
		"latin1": true, "UTF-32BE": true, "IBM437": true, "shift_jis": true,
		"iso-2022-kr": false, "klingon": false, "": false,
	} {
		e, err := Named(name)
		if (e != nil) != known || (err == nil) != known {
			t.Errorf("%q: got %v, %v", name, e, err)
		}
	}
}
