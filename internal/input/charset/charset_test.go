package charset

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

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
		{name: "half a unit", data: "\xff\xfea\x00b", want: "a", err: ErrPartialCharacter},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []byte
			var err error
			if e, unitSize := Of([]byte(c.data), c.named); e != nil {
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

func TestTextAppendedToUTF16(t *testing.T) {
	wide := func(text string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	long := strings.Repeat("a long line, ", 1000) + "ü\n"
	for _, c := range []struct{ name, data, want string }{
		{"at the end", "example.org\r\n", "example.org\r\n"},
		{"without a line end", "example.org", "example.org"},
		{"odd, then UTF-16", "ok!\r\n" + wide("ü example.org\r\n"), "ok!\r\nü example.org\r\n"},
		{"then a byte order mark", "ok\r\n\xff\xfe" + wide("例子.com"), "ok\r\n\ufeff例子.com"},
		{"then another script", long + wide("Ошибка пример.рф\r\n") + "a.b\r\n" + wide("上 例子.com"), long + "Ошибка пример.рф\r\na.b\r\n上 例子.com"},
		{"a code page", "\r\nausgef\x81hrt f\x81r example.org\r\n", "\r\nausgef\x81hrt f\x81r example.org\r\n"},
		{"within a line", wide("then") + "GET https://example.org/ and more" + wide(" end"), "thenGET https://example.org/ and more end"},
		{"a short line between two", "ok\n" + wide("end"), "ok\nend"},
		{"long lines", long + "é\n" + long + wide("end\n") + "a.b\n", long + "é\n" + long + "end\na.b\n"},
		{"Indic scripts, whose second bytes are white space", wide("a പെരുമാറ്റത്തിന്റെ अंतरराष्ट्रीयकरणको\nਮਮ"), "a പെരുമാറ്റത്തിന്റെ अंतरराष्ट्रीयकरणको\nਮਮ"},
		{"Japanese", wide("aしてくださいということですけどね……ということ\n"), "aしてくださいということですけどね……ということ\n"},
		{"Chinese whose bytes are ASCII", wide("你好上一次\n上一开始 他　　　　😀\n你好"), "你好上一次\n上一开始 他　　　　😀\n你好"},
	} {
		data := "\xff\xfe" + wide("start\r\n") + c.data
		e, unitSize := Of([]byte(data), nil)
		for _, r := range []io.Reader{strings.NewReader(data), iotest.OneByteReader(strings.NewReader(data))} {
			if got, err := io.ReadAll(NewReader(r, e, unitSize)); string(got) != "start\r\n"+c.want || err != nil {
				t.Errorf("%s: got %.80q, %v", c.name, got, err)
			}
		}
	}
}

func TestUsualSpellingsNameTheSameEncoding(t *testing.T) {
	for spelling, name := range map[string]string{"latin-1": "latin1", "CP932": "shift_jis", "utf-16-le": "utf-16le", "euc_kr": "euc-kr", "cp1251": "windows-1251"} {
		if got := Declared(spelling); got == nil || got != Declared(name) {
			t.Errorf("%s is %v, want %s", spelling, got, name)
		}
	}
}
