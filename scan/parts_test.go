package scan_test

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

// brotliText is 20 lines of https://br.example.org/.
const brotliText = "\x1f\xdf\x01\xf8\xa5\x15\x5c\xc4\xe4\xf4\x20\x9d\x04\xc3\x98\x3e\x61\x96\x61\x5c\x92\x49\x6a\x1b\xe0\x17\x04"

func mailWith(name string, content []byte) string {
	return "Content-Type: application/octet-stream; name=" + name + "\nContent-Transfer-Encoding: base64\n\n" + base64.StdEncoding.EncodeToString(content) + "\n"
}

func warcWith(header, body string) string {
	block := "HTTP/1.1 200 OK\r\n" + header + "\r\n\r\n" + body
	return fmt.Sprintf("WARC/1.0\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", len(block), block)
}

func arMember(name, content string) string {
	return fmt.Sprintf("%-48s%-10d`\n%s%s", name, len(content), content, "\n"[:len(content)%2])
}

// said returns the rows, errors and warnings of a scan in the working folder.
func said(t *testing.T, o scan.Options, paths ...string) string {
	var lines []string
	o.Warn = func(err error) { lines = append(lines, "warning: "+err.Error()) }
	for r, err := range newScanner(t, o).Files(t.Context(), paths...) {
		if err != nil {
			lines = append(lines, err.Error())
		} else {
			lines = append(lines, fmt.Sprintf("%s:%d %s", r.Source, r.SourceRow, r.NormalizedHost))
		}
	}
	return strings.Join(lines, "; ")
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		kit.Must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		kit.Must(t, os.WriteFile(name, []byte(content), 0o600))
	}
}

func TestEachFormatIsReadOrNamed(t *testing.T) {
	text, deflated := []byte("https://a.com/\n"), new(bytes.Buffer)
	w, _ := flate.NewWriter(deflated, flate.BestSpeed)
	_, _ = w.Write(bytes.Repeat(text, 9))
	kit.Must(t, w.Close())
	nested := string(text)
	for range 9 {
		nested = mailWith("x", []byte(nested))
	}
	for name, c := range map[string]struct{ content, want string }{
		"m.eml":       {mailWith("a.gz", kit.Gzip(text)) + "\nb@b.com\n", "m.eml!4:1 a.com; m.eml:6 b.com"},
		"br.eml":      {mailWith("a.br", []byte(brotliText)), "br.eml!4:1 br.example.org"},
		"deep.eml":    {nested, "deep.eml" + strings.Repeat("!4", 9) + ": byte 0: archives are nested more than 8 deep"},
		"br.warc":     {warcWith("Content-Encoding: br", brotliText), "br.warc!7:1 br.example.org"},
		"raw.warc":    {warcWith("Content-Encoding: deflate", deflated.String()), "raw.warc!7:1 a.com"},
		"cut.warc":    {warcWith("Transfer-Encoding: chunked", "ff\r\nhttps://a.co"), "cut.warc!7: line 1, byte 12: the WARC data is truncated"},
		"a.br":        {brotliText, "a.br:1 br.example.org"},
		"cut.br":      {brotliText[:9], "cut.br: line 1, byte"},
		"site.com.br": {string(text), "site.com.br:1 a.com"},
		"gnu.a":       {"!<arch>\n" + arMember("//", "a-long-name.txt/\n") + arMember("/0", string(text)) + arMember("b/", "b@b.com"), "gnu.a!a-long-name.txt:1 a.com; gnu.a!b:1 b.com"},
		"bsd.a":       {"!<arch>\n" + arMember("#1/4", "abc\x00"+string(text)), "bsd.a!abc:1 a.com"},
		"cut.a":       {"!<arch>\n" + arMember("a", string(text))[:72], "cut.a!a: line 1, byte 12: the ar data is truncated"},
		"a.parquet":   {"PAR1\x15\x04", "a.parquet: byte 0: the Parquet format is not supported; read it with --pre '*.parquet=duckdb"},
		"a.orc":       {"ORC\x0b\x00\x00", "a.orc: byte 0: the ORC format is not supported"},
		"orchestra":   {"ORCHESTRA " + string(text), "orchestra:1 a.com"},
		"a.pdf":       {"%PDF-1.7\n" + string(text), "a.pdf:2 a.com; warning: a.pdf: the PDF format is read only in part"},
		"setup.exe":   {"MZ\x00" + string(kit.Zip()), "warning: setup.exe: it ends in a zip archive, which was not unpacked"},
	} {
		writeFiles(t, map[string]string{name: c.content})
		if got := said(t, scan.Options{}, name); !strings.HasPrefix(got, c.want) {
			t.Errorf("\n got %s\nwant %s", got, c.want)
		}
	}
}

func TestAMailboxGivesTheSameRowsHoweverItIsCut(t *testing.T) {
	var mbox strings.Builder
	for i := range 300 {
		fmt.Fprintf(&mbox, "From a@h%d.example.com Wed Mar  4 10:00:00 2026\n%s\n", i, mailWith("x", hostLines(i, 1+i*i%700)))
	}
	path := kit.File(t, "mbox", []byte(mbox.String()))
	want := sound(t, newScanner(t, scan.Options{All: true, Jobs: 1}).Files(t.Context(), path))
	if last := want[len(want)-1]; last.Source != path+"!1799" {
		t.Fatalf("the last row is from %s", last.Source)
	}
	if got := sound(t, newScanner(t, scan.Options{All: true, Jobs: 4, ChunkSize: 999}).Files(t.Context(), path)); !slices.Equal(got, want) {
		t.Error("small chunks give other rows")
	}
	var inRanges []string
	for start := int64(0); start < int64(mbox.Len()); start += 500_001 {
		o := scan.Options{All: true, RangeStart: start, RangeEnd: start + 500_001}
		inRanges = append(inRanges, hostsOf(sound(t, newScanner(t, o).Files(t.Context(), path)))...)
	}
	if !slices.Equal(inRanges, hostsOf(want)) {
		t.Errorf("adjoining ranges give %d rows, and the whole %d", len(inRanges), len(want))
	}
}
