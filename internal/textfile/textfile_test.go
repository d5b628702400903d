package textfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/testkit"
)

func read(path string) (string, fs.FileInfo, error) {
	f, err := Open(path)
	if err != nil {
		return "", nil, err
	}
	text, err := f.ReadAll(budget.New(0))
	return text, f.Info, errors.Join(err, f.Close())
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, saved, want string }{
		{"empty", "", ""},
		{"UTF-8", "bücher.de\n", "bücher.de\n"},
		{"byte order mark", "\uFEFFa.com", "a.com"},
		{"line ends", "a\r\nb\rc\n\r\n", "a\nb\nc\n\n"},
		{"DOS end of file", "a.com\r\n\x1a", "a.com\n"},
		{"UTF-16LE", "\xff\xfea\x00\xfc\x00\r\x00\n\x00", "aü\n"},
		{"UTF-16BE", "\xfe\xff\x00a\x00\xfc", "aü"},
		{"UTF-16 without a mark", "a\x00.\x00c\x00o\x00m\x00", "a.com"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, info, err := read(testkit.File(t, "list", []byte(c.saved)))
			testkit.Must(t, err)
			if got != c.want || info.Size() != int64(len(c.saved)) {
				t.Errorf("got %q from %d bytes, want %q", got, info.Size(), c.want)
			}
		})
	}
}

func zipOf(t *testing.T, names ...string) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range names {
		member, err := w.Create(name)
		testkit.Must(t, err)
		_, err = member.Write([]byte("a.com\r\n"))
		testkit.Must(t, err)
	}
	testkit.Must(t, w.Close())
	return archive.Bytes()
}

func TestAPackedFileIsReadWholeOrRefused(t *testing.T) {
	long := testkit.Gzip(testkit.Text(rand.New(rand.NewPCG(1, 1)), 100_000, true))
	for name, c := range map[string]struct {
		data  []byte
		fault string
	}{
		"list.gz":   {testkit.Gzip([]byte("a.com\n")), ""},
		"list.zip":  {zipOf(t, "list.csv"), ""},
		"cut.gz":    {long[:len(long)-20], "unexpected EOF"},
		"two.zip":   {zipOf(t, "a.csv", "b.csv"), "several files"},
		"list.xlsx": {zipOf(t, "[Content_Types].xml", "b"), "save it as CSV"},
		"list.xls":  {[]byte("\xd0\xcf\x11\xe0"), "save it as CSV"},
	} {
		text, _, err := read(testkit.File(t, name, c.data))
		if c.fault == "" && text != "a.com\n" || c.fault != "" && (err == nil || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("%s: got %.20q, %v", name, text, err)
		}
	}
}

func TestReadPassesOnTheSystemsErrors(t *testing.T) {
	folder := t.TempDir()
	if _, _, err := read(filepath.Join(folder, "missing")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	if _, _, err := read(folder); err == nil {
		t.Error("a folder was read as text")
	}
}

func TestCell(t *testing.T) {
	for cell, want := range map[string]string{
		"": "", `""`: "", " a.com\t": "a.com", `" a.com "`: "a.com", "“a.com”": "a.com", "\u00a0a.com\u200b": "a.com",
		`="a.com"`: "a.com", "'=a.com": "=a.com", "=a.com": "=a.com", `a "b" c`: `a "b" c`,
	} {
		if got := Cell(cell); got != want {
			t.Errorf("%q gives %q, want %q", cell, got, want)
		}
	}
}
