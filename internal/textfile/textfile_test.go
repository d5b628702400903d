package textfile

import (
	"errors"
	"io/fs"
	"path/filepath"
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

func TestReadRefusesWorkbooksAndArchives(t *testing.T) {
	for name, data := range map[string][]byte{
		"list.xlsx": []byte("PK\x03\x04"),
		"list.xls":  []byte("\xd0\xcf\x11\xe0"),
		"list.gz":   testkit.Gzip([]byte("a.com\n")),
	} {
		path := testkit.File(t, name, data)
		want := path + " is a workbook or an archive, not text; save it as CSV or unpack it"
		if _, _, err := read(path); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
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
