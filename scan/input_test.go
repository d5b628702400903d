package scan_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

var hostLines = kit.HostLines

func member(name string, data []byte) kit.Member { return kit.Member{Name: name, Data: data} }

// eachWay scans data as a file, and through a pipe that delivers it a byte at a time.
func eachWay(t *testing.T, o scan.Options, data []byte, check func(way string, records []scan.Record, errs []error)) {
	t.Helper()
	records, errs := collect(newScanner(t, o).Files(t.Context(), kit.File(t, "in", data)))
	check("file", records, errs)
	var pipe io.Reader = bytes.NewReader(data)
	if len(data) < 20_000 {
		pipe = iotest.OneByteReader(pipe)
	}
	records, errs = collect(newScanner(t, o).Reader(t.Context(), "in", pipe))
	check("pipe", records, errs)
}

func TestEveryContainerAndEncodingGivesTheSameHosts(t *testing.T) {
	text := hostLines(0, 40)
	half, rest, zeros := text[:len(text)/2], text[len(text)/2:], make([]byte, 5) // cut within a line
	want := hostsOf(scanText(t, scan.Options{}, string(text)))
	encoded := func(e encoding.Encoding) []byte {
		data, err := e.NewEncoder().Bytes(append([]byte("上海の記録です\n"), text...))
		kit.Must(t, err)
		return data
	}
	fromXZ, err := os.ReadFile("../testdata/hosts.xz") // with the xz tool's default dictionary
	kit.Must(t, err)
	const skippable = "\x53\x2a\x4d\x18\x03\x00\x00\x00abc"
	forms := map[string][]byte{
		"gzip": kit.Gzip(text), "gzip members": slices.Concat(kit.Gzip(half), kit.Gzip(nil), zeros, kit.Gzip(rest), zeros),
		"zstd": kit.Zstd(text), "zstd frames": slices.Concat([]byte(skippable), kit.Zstd(half), []byte(skippable), kit.Zstd(rest)),
		"xz": kit.XZ(text), "xz tool": fromXZ, "xz streams": slices.Concat(kit.XZ(half), zeros[:4], kit.XZ(rest), zeros[:4]),
		"lz4": kit.LZ4(text), "lz4 frames": slices.Concat(kit.LZ4(half), kit.LZ4(rest)), "bzip2": kit.Bzip2Sample(),
		"tar": kit.Tar(member("a", text)), "two tars": slices.Concat(kit.Tar(member("a", hostLines(0, 9))), kit.Tar(member("b", hostLines(9, 31)))),
		"zip": kit.Zip(member("d/", nil), member("d/a", text)), "stored zip": kit.StoredZip(member("a", text)),
		"nested":    kit.Zstd(kit.Tar(member("a.zip", kit.Zip(member("b.zip", kit.StoredZip(member("c.gz", kit.Gzip(text)))))))),
		"UTF-8 BOM": encoded(unicode.UTF8BOM), "UTF-16 in gzip": kit.Gzip(encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM))),
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, bom := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			forms[fmt.Sprint("UTF-16 ", order, bom)] = encoded(unicode.UTF16(order, bom))
		}
	}
	for name, data := range forms {
		eachWay(t, scan.Options{}, data, func(way string, records []scan.Record, errs []error) {
			if len(errs) > 0 || !slices.Equal(hostsOf(records), want) {
				t.Errorf("%s as a %s: %d hosts, errors %v", name, way, len(records), errs)
			}
		})
	}
}

func TestNamedEncodingAndBinaryData(t *testing.T) {
	cyrillic, err := charmap.Windows1251.NewEncoder().String("https://пример.рф/")
	kit.Must(t, err)
	expectHosts := func(o scan.Options, text, want string) {
		if got := strings.Join(hostsOf(scanText(t, o, text)), " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	expectHosts(scan.Options{Encoding: "windows-1251"}, cyrillic, "xn--e1afmkfd.xn--p1ai")
	expectHosts(scan.Options{}, "\x7fELF\x00\x00a\x00b\x00c\x00d\x00e\x00 http://a.com/\x00", "a.com")
	expectHosts(scan.Options{}, "http://a.com\x00http://b.org\x00", "a.com b.org")
	russian, err := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(strings.Repeat("Привет мир ", 300) + "http://a.com")
	kit.Must(t, err)
	expectHosts(scan.Options{}, russian, "a.com")
	expectHosts(scan.Options{}, "BZh is http://a.com", "a.com")
}

func TestACutAtAnyOffsetGivesAPrefixAndOneError(t *testing.T) {
	text := hostLines(0, 40)
	want := rowsOf(scanText(t, scan.Options{}, string(text)))
	s := newScanner(t, scan.Options{Jobs: 1})
	for name, form := range map[string]struct {
		data  []byte
		known int // a shorter start is no different from text
	}{
		"gzip": {kit.Gzip(text), 1}, "zstd": {kit.Zstd(text), 2}, "bzip2": {kit.Bzip2Sample(), 5}, "xz": {kit.XZ(text), 1}, "lz4": {kit.LZ4(text), 1},
		"zip": {kit.Zip(member("a", text)), 3}, "stored zip": {kit.StoredZip(member("a", text)), 3},
		"tar": {kit.Tar(member("a", text)), 262}, "tar.gz": {kit.Gzip(kit.Tar(member("a", text))), 1},
	} {
		most := 0
		for cut := range len(form.data) {
			if testing.Short() && cut%37 != 0 && cut != len(form.data)-1 {
				continue
			}
			records, errs := collect(s.Reader(t.Context(), "in", bytes.NewReader(form.data[:cut])))
			if got := rowsOf(records); len(got) > len(want) || !slices.Equal(got, want[:len(got)]) {
				t.Fatalf("%s cut at %d: %v is no prefix", name, cut, hostsOf(records))
			}
			if cut >= form.known && (len(errs) != 1 || !strings.Contains(errs[0].Error(), "truncated")) {
				t.Fatalf("%s cut at %d of %d: errors %v", name, cut, len(form.data), errs)
			}
			most = max(most, len(records))
		}
		if most != len(want) && (name != "zstd" || most == 0) { // its decoder holds the last block until it has the checksum
			t.Errorf("%s: at most %d of %d rows were saved", name, most, len(want))
		}
	}
}

func TestABadInputIsNamedAndTheOthersAreScanned(t *testing.T) {
	text := []byte("https://in.example.com/\n")
	deep := text
	for range 9 {
		deep = kit.Tar(member("t", deep))
	}
	packed, next := kit.Gzip(text), member("next", text)
	for name, c := range map[string]struct {
		data         []byte
		cause, hosts string
	}{
		"7z":            {[]byte("7z\xbc\xaf\x27\x1c\x00\x04"), "7z format is not supported", ""},
		"rar in tar":    {kit.Tar(member("a.rar", []byte("Rar!\x1a\x07\x00")), next), "in!a.rar: byte 0: the rar format", "in.example.com"},
		"encrypted":     {kit.Flipped(kit.StoredZip(member("a", []byte("http://secret.com")), next), 6), "in!a: byte 0: the entry is encrypted", "in.example.com"},
		"checksum":      {kit.Flipped(packed, len(packed)-5), "checksum does not match; it was not scanned", ""},
		"xz checksum":   {kit.Flipped(kit.XZ(text), len(kit.XZ(text))-22), "checksum does not match; it was not scanned", ""},
		"garbage after": {append(slices.Clone(packed), "junk"...), "is not gzip", "in.example.com"},
		"bad member":    {kit.Zip(member("a.gz", packed[:12]), next), "in!a.gz: line 1, byte 0: the gzip data is truncated", "in.example.com"},
		"bzip2 block":   {kit.Flipped(kit.Bzip2Sample(), 16), "bzip2 data is corrupt", ""},
		"too deep":      {deep, "--max-depth", ""},
		"odd UTF-16":    {[]byte("\xff\xfea\x00@\x00b\x00.\x00c\x00o\x00m"), "within a character", ""},
	} {
		records, errs := collect(newScanner(t, scan.Options{}).Files(t.Context(), kit.File(t, "in", c.data), kit.File(t, "other", []byte("a@other.org"))))
		_, isInput := errors.AsType[*scan.InputError](errors.Join(errs...))
		if len(errs) != 1 || !isInput || !strings.Contains(errs[0].Error(), c.cause) {
			t.Errorf("%s: errors %v, want one with %q", name, errs, c.cause)
		}
		if got := strings.Join(hostsOf(records), " "); got != strings.TrimSpace(c.hosts+" other.org") {
			t.Errorf("%s: hosts %q", name, got)
		}
	}
	_, errs := collect(newScanner(t, scan.Options{}).Files(t.Context(), filepath.Join(t.TempDir(), "missing")))
	if len(errs) != 1 || !errors.Is(errs[0], os.ErrNotExist) {
		t.Errorf("a missing file: %v", errs)
	}
}

// Large enough for members to be decoded in parallel, with false starts among the true ones.
func TestParallelDecodingKeepsTheOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	var gzips, zstds []byte
	var entries []kit.Member
	for i := range 60 {
		noise := kit.Noise(rng.Uint64(), rng.IntN(200_000))
		part := slices.Concat(hostLines(i*50, 70), []byte{1, 0}, noise, bytes.ReplaceAll(append(kit.Gzip(nil), kit.Zstd([]byte("x"))...), []byte("@"), nil), noise[:len(noise)/9], []byte("\n"))
		gzips, zstds, entries = append(gzips, kit.Gzip(part)...), append(zstds, kit.Zstd(part)...), append(entries, member(fmt.Sprint(i), part))
	}
	for name, data := range map[string][]byte{"gzip": gzips, "zstd": zstds, "zip": kit.Zip(entries...), "cut gzip": gzips[:len(gzips)-300_000], "corrupt zstd": kit.Flipped(zstds, 4<<20)} {
		path := kit.File(t, "in", data)
		want, wantErrs := collect(newScanner(t, scan.Options{Jobs: 1}).Files(t.Context(), path))
		for _, o := range []scan.Options{{Jobs: 2}, {Jobs: 7, MaxMemory: 12 << 20}} {
			got, errs := collect(newScanner(t, o).Files(t.Context(), path))
			if len(got) < 1500 || !slices.Equal(got, want) || fmt.Sprint(errs) != fmt.Sprint(wantErrs) || (len(errs) > 0) != strings.Contains(name, " ") {
				t.Errorf("%s, %d jobs: %d rows and %v, want %d and %v", name, o.Jobs, len(got), errs, len(want), wantErrs)
			}
		}
	}
}

func TestFolders(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"log.10", "log.2", "log.02", "log", ".hidden", ".git/config", "sub/a.txt", "sub/deep/b.log", "vendor/c.log"} {
		kit.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		kit.Must(t, os.WriteFile(filepath.Join(dir, name), []byte("a@example.com"), 0o600))
	}
	kit.Must(t, os.WriteFile(filepath.Join(dir, "empty"), nil, 0o600))
	_ = os.Symlink("log", filepath.Join(dir, "link")) // where links cannot be made, there is none to follow
	for globs, want := range map[string]string{
		"":                ".hidden log log.02 log.2 log.10 sub/a.txt sub/deep/b.log vendor/c.log",
		"*.log !vendor":   "sub/deep/b.log",
		"sub/** !*.txt":   "sub/deep/b.log",
		"!log* log.2":     "log.2",
		"!log* !sub/ !.*": "vendor/c.log",
	} {
		records := sound(t, newScanner(t, scan.Options{All: true, Globs: strings.Fields(globs), Jobs: 4}).Files(t.Context(), dir))
		if got := strings.Join(column(records, func(r *scan.Record) string { return filepath.ToSlash(r.Source[len(dir)+1:]) }), " "); got != want {
			t.Errorf("globs %q: got %q, want %q", globs, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("it moves gigabytes")
	}
	t.Run("line", func(t *testing.T) {
		for _, length := range []int{16 << 20, 16<<20 + 1, 40 << 20} {
			text := slices.Concat([]byte("a.com/first\nb.com/"), bytes.Repeat([]byte("x"), length-len("b.com/")), []byte("\nc.com\n"))
			records, errs := collect(newScanner(t, scan.Options{Lines: true}).Reader(t.Context(), "in", bytes.NewReader(text)))
			want := `[a.com  c.com] [in: line 2, byte 12: the line is longer than 16 MiB`
			if length == 16<<20 {
				want = "[a.com b.com c.com] []"
			}
			if got := fmt.Sprint(hostsOf(records), errs); !strings.HasPrefix(got, want) || records[2].SourceRow != 3 {
				t.Errorf("a line of %d bytes: %s", length, got)
			}
		}
	})
	t.Run("ratio", func(t *testing.T) {
		bomb := kit.Gzip(bytes.Repeat(kit.Gzip(make([]byte, 16<<20)), 4096)) // 64 GiB
		_, errs := collect(newScanner(t, scan.Options{MaxRatio: 100}).Files(t.Context(), kit.File(t, "in", bomb)))
		if len(errs) != 1 || !strings.Contains(errs[0].Error(), "--max-ratio") {
			t.Errorf("errors %v", errs)
		}
	})
	t.Run("memory", func(t *testing.T) {
		path := kit.File(t, "in", hostLines(0, 60_000))
		records, errs := collect(newScanner(t, scan.Options{MaxMemory: 2 << 20, ChunkSize: 4096}).Files(t.Context(), path))
		if len(records) == 0 || len(errs) != 1 || !strings.Contains(errs[0].Error(), "--max-memory") {
			t.Fatalf("%d rows, errors %v", len(records), errs)
		}
		for i, r := range records {
			if r.NormalizedHost != fmt.Sprintf("h%d.example.co.uk", i) {
				t.Fatalf("row %d is %s, so the output is no prefix", i, r.NormalizedHost)
			}
		}
		if records, errs = collect(newScanner(t, scan.Options{MaxMemory: 2 << 20, Count: true}).Files(t.Context(), path)); len(records) > 0 || len(errs) != 1 {
			t.Errorf("a count gave %d rows, errors %v", len(records), errs)
		}
	})
	t.Run("window", func(t *testing.T) {
		const longWindow = "\x28\xb5\x2f\xfd\x00\xa0\x39\x00\x00a@b.com" // a frame that asks for 1 GiB
		for limit, want := range map[int64]string{4 << 30: "[b.com] []", 64 << 20: "--max-memory"} {
			records, errs := collect(newScanner(t, scan.Options{MaxMemory: limit}).Reader(t.Context(), "in", strings.NewReader(longWindow)))
			if got := fmt.Sprint(hostsOf(records), errs); !strings.Contains(got, want) {
				t.Errorf("limit %d: %s", limit, got)
			}
		}
	})
}
