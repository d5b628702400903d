package embedded

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"mime/quotedprintable"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	kit "github.com/domscan/domscan/internal/testkit"
)

// A transcript is a Host that notes each part as "line:content".
type transcript struct {
	t     *testing.T
	text  bytes.Buffer
	parts []string
}

func (h *transcript) Open(part Part) {
	if int64(h.text.Len()) != part.Offset || int64(bytes.Count(h.text.Bytes(), []byte("\n")))+1 != part.Line {
		h.t.Errorf("a part at line %d, byte %d comes after %q", part.Line, part.Offset, h.text.String())
	}
	content, err := io.ReadAll(part.Content)
	noted := fmt.Sprintf("%d:%s", part.Line, content)
	if declared := part.Charset + part.FileName + part.Compression; declared != "" {
		noted += "[" + declared + "]"
	}
	if err != nil {
		noted += "(cut)"
	}
	h.parts = append(h.parts, noted)
}

func (h *transcript) Warn(line int64, _ error) {
	h.parts = append(h.parts, fmt.Sprint(line, ":warning"))
}

func (*transcript) NoteCharset(int64, string) {}

func (*transcript) StartsPacked([]byte) bool { return false }

func (*transcript) NeedsOpening(_ string, head []byte) bool {
	return bytes.HasPrefix(head, []byte("\x1f\x8b"))
}

// walk reads a text in large and in small pieces, and checks what holds for any text.
func walk(t *testing.T, f *Format, text string) *transcript {
	var first *transcript
	for step, source := range map[int]io.Reader{1 << 20: strings.NewReader(text), 7: iotest.OneByteReader(strings.NewReader(text))} {
		h := &transcript{t: t}
		r := f.NewReader(bufio.NewReaderSize(source, 2*longestLine), h)
		_, err := io.CopyBuffer(struct{ io.Writer }{&h.text}, r, make([]byte, step))
		r.Close()
		kit.Must(t, err)
		if h.text.Len() != len(text) || strings.Count(h.text.String(), "\n") != strings.Count(text, "\n") {
			t.Fatalf("%q has become %q, of another size or with other lines", text, h.text.String())
		}
		if first != nil && (!slices.Equal(h.parts, first.parts) || h.text.String() != first.text.String()) {
			t.Fatalf("%q gives %q, but in other pieces %q", text, first.parts, h.parts)
		}
		first = h
	}
	return first
}

const (
	inBase64    = "Content-Transfer-Encoding: base64\n\n"
	inQP        = "Content-Transfer-Encoding: Quoted-Printable\n\n"
	inMultipart = "Content-Type: multipart/mixed;\n boundary==_b\n\n--=_b\n"
	envelope    = "From a@example.com Wed Mar  4 10:00:00 2026\n"
)

var fullLine = strings.Repeat("eHh4", 15) + "\n" // 45 times x

func warc(block string) string {
	return fmt.Sprintf("WARC/1.1\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", len(block), block)
}

const chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"

var examples = map[string]struct {
	text, parts string
	kept        string // must still be in the text
}{
	"base64":           {inBase64 + "\nYW\n Jj\r\nZA==\nZQ==\n\nThanks\n", "4:abcde", "Thanks"},
	"unpadded":         {inBase64 + "YWJjZA\n", "3:abcd", ""},
	"not base64":       {inBase64 + "see a.example\n", "", "see a.example"},
	"stray characters": {inBase64 + "YW Jj\nZ!\n A==ZQ.\n", "3:abcde", "A==ZQ."},
	"glued delimiter":  {inMultipart + inBase64 + "YWJj--=_b--\n", "7:abc", ""},
	"footer":           {inBase64 + fullLine + "\nThanks\n", "3:" + strings.Repeat("x", 45), "Thanks"},
	"no indent":        {"Content-Type: text/plain;\ncharset=latin1\n" + inBase64 + "Yg==", "5:b[latin1]", ""},
	"emlx":             {"123       \n" + inQP + "a", "4:a", ""},
	"false UTF-16":     {"Content-Type: text/xml; charset=utf-16\n\na.example", "", "a.example"},
	"touching words":   {"Subject: http://a.=?shift_jis?Q?=93?= =?SHIFT_JIS?B?+g?=.jp x\n", "1:http://a.日.jp[utf-8]", " x"},
	"after a calendar": {"BEGIN:VCARD\nEND:VCARD\na.co\n m\n", "", "a.co\n m"},
	"100 Continue":     {warc("HTTP/1.1 100 Continue\r\n\r\n" + chunked + "1\r\na\r\n0\r\n"), "9:a", ""},
	"base64 with junk": {inBase64 + fullLine + "see a.example now\n" + fullLine, "3:" + strings.Repeat("x", 45) + "(cut) 5:" + strings.Repeat("x", 45), "a.example"},
	"cut in a line":    {inMultipart + inBase64 + "YWJj", "7:abc(cut)", ""},
	"QP":               {inMultipart + "Content-Type: text/plain; charset=KOI8-R\n" + inQP + "a=\r\nb=3D=zz\nFrom here\n--=_b--\nend", "8:ab==zz\nFrom here[koi8-r]", "end"},
	"cut QP":           {inMultipart + inQP + "a.exa=\n", "7:a.exa(cut)", ""},
	"mbox":             {envelope + inQP + "a\n" + envelope + inBase64 + "Yg==\n", "4:a\n 8:b", envelope},
	"forwarded":        {inMultipart + "Content-Type: message/rfc822\n\n" + inQP + "a\n--=_b\n" + inQP + "b\n--=_b--\n", "9:a 13:b", ""},
	"quoted":           {"Subject: x\n\nYour mail:\n" + inQP + "a=3D\n" + inBase64 + "Yg==\n", "9:b", "a=3D"},
	"attachment":       {"Content-Disposition: attachment; filename*=utf-8''%61.pdf\n" + inBase64 + "Yg==", "4:b[a.pdf]", ""},
	"binary":           {inMultipart + "\n\x1f\x8b\r\n1\r\n--=_b--\n", "6:\x1f\x8b\r\n1", ""},
	"uuencode":         {"Content-Transfer-Encoding: x-uuencode\n\nbegin\n", "3:warning", "begin"},
	"8bit":             {"Content-Type: text/plain; charset=latin1\n\n\xfc http://a/\xfc\nhttp://\xfc/\n", "4:http://\xfc/\n[latin1]", "http://a/\xfc"},
	"encoded words":    {"To: =?utf-8?q?Kim?= <a@b>\nSubject: =?latin1?Q?=FC.?=\n =?x?B?ZGU?= c.d\n\n", "2:ü.de[utf-8]", "Kim?= <a@b>"},

	"calendar":         {"BEGIN:VCARD\r\nURL:a.exa\r\n m\r\n\tple b \r\n c.d\r\n", "", "URL:a.example"},
	"calendar in mail": {"To: x\n\nBEGIN:VCALENDAR\nU:a.exa\n mple\n", "", "U:a.example"},

	"chunked":         {warc(chunked+"2;x\r\na.\r\n1\r\nb\r\n0\r\n\r\n") + warc("c"), "7:a.b", "\nc\r"},
	"chunked and cut": {warc(chunked+"9\r\na.") + warc("c"), "7:a.(cut)", "\nc\r"},
	"bad chunk":       {warc(chunked + "1\r\na\r\nb.example\r\n"), "7:a(cut)", "b.example"},
	"decoded already": {warc("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nContent-Encoding: br\r\n\r\n<p>"), "", "<p>"},
	"compressed":      {warc("HTTP/1.1 200 OK\r\nContent-Encoding: br\r\n\r\n\x8b\n"), "7:\x8b\n[br]", ""},
	"resource":        {warc("\x1f\x8b"), "4:\x1f\x8b", ""},
}

func TestExamples(t *testing.T) {
	for name, c := range examples {
		h := walk(t, Detect([]byte(c.text), true), c.text)
		if got := strings.Join(h.parts, " "); got != c.parts || !strings.Contains(h.text.String(), c.kept) {
			t.Errorf("%s:\n got %q\nwant %q\nin %q", name, got, c.parts, h.text.String())
		}
	}
}

func TestLogsAreNotWalked(t *testing.T) {
	for _, line := range []string{"INFO: started\n", "2026-03-04T10:00:00Z x\n", "From here on\n", "http://example.com/\n", ""} {
		if f := Detect([]byte(line), true); f != nil {
			t.Errorf("%q is taken for %s", line, f.Name)
		}
	}
}

func TestBodiesAreWhatTheStandardLibraryEncoded(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		body := make([]byte, 1+rng.IntN([]int{10, 300, 70_000}[rng.IntN(3)]))
		for i := range body {
			body[i] = "a =\n\r\t\xff-"[rng.IntN(8)]
		}
		var quoted strings.Builder
		w := quotedprintable.NewWriter(&quoted)
		w.Binary = true
		_, _ = w.Write(body)
		kit.Must(t, w.Close())
		encoded := []byte(base64.StdEncoding.EncodeToString(body))
		wrapped := bytes.Join(slices.Collect(slices.Chunk(encoded, []int{76, 64, 75, 1 << 20}[rng.IntN(4)])), []byte("\r\n"))
		for _, part := range []string{inQP + quoted.String(), inQP + strings.ReplaceAll(quoted.String(), "=\r\n", ""), inBase64 + string(wrapped)} {
			if got := walk(t, Mail, inMultipart+part+"\r\n--=_b--\r\n").parts; !slices.Equal(got, []string{"7:" + string(body)}) {
				t.Fatalf("%.200q gives %.200q", part, got)
			}
		}
	}
}

// Small pieces leave no run of lines to the vector decoder, so walk compares that with the plain one.
func TestAnyStrayByteInARunOfBase64(t *testing.T) {
	for c := range 256 {
		stray := fullLine[:20] + string([]byte{byte(c)}) + fullLine[21:]
		if h := walk(t, Mail, inBase64+fullLine+fullLine+stray+strings.Repeat(fullLine, 4)); len(h.parts) == 0 {
			t.Errorf("no part with byte %d", c)
		}
	}
}

func fuzzFormats(f *testing.F, formats ...*Format) {
	for _, c := range examples {
		if found := Detect([]byte(c.text), true); slices.ContainsFunc(formats, func(f *Format) bool { return f.Name == found.Name }) {
			f.Add(c.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range formats {
			h := walk(t, format, text)
			mayHaveFolds := format == Calendar || strings.Contains(strings.ToUpper(text), "BEGIN:V")
			if len(h.parts) == 0 && !mayHaveFolds && h.text.String() != text {
				t.Errorf("%q has no parts, but has become %q", text, h.text.String())
			}
		}
	})
}

func FuzzMail(f *testing.F) { fuzzFormats(f, Mail, Calendar) }

func FuzzWARC(f *testing.F) { fuzzFormats(f, WARC) }
