package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/pre"
	kit "github.com/domscan/domscan/internal/testkit"
)

func testConfig() Config {
	isBreak := func(text []byte, i int) bool { return text[i] == '\n' }
	return Config{
		Chunks:   chunk.Config{Behind: 8, Ahead: 8, IsBreak: isBreak},
		MaxDepth: 2,
		MaxRatio: 100,
		Jobs:     2,
		Memory:   budget.New(64 << 20),
	}
}

// A recorder writes down each text as "<name>text" and each error as "{name@offset: cause}".
type recorder struct {
	log   strings.Builder
	units int
	waits int
}

func (r *recorder) Put(c Chunk) bool {
	defer c.Release()
	for !c.Guard(func() {}) { //nolint:revive // Guard does the work
	}
	if c.First {
		fmt.Fprintf(&r.log, "<%s>", c.Source)
	}
	r.log.Write(c.Text[c.From:c.To])
	if c.Err != nil {
		fmt.Fprintf(&r.log, "{%s@%d: %v}", c.Source, c.Err.Offset, c.Err.Cause)
	}
	return true
}

func (r *recorder) AwaitTurn() { r.waits++ }

func (*recorder) Borrow(int64) {}

func record(units iter.Seq[Unit]) *recorder {
	r := &recorder{}
	for unit := range units {
		r.units++
		unit(r)
	}
	return r
}

func recordFile(t *testing.T, source *Source, data []byte) *recorder {
	t.Chdir(strings.TrimSuffix(kit.File(t, "in", data), "in"))
	return record(source.Paths([]string{"in"}))
}

func member(name string, data []byte) kit.Member { return kit.Member{Name: name, Data: data} }

func TestLayers(t *testing.T) {
	const (
		tooDeep    = "archives are nested more than 2 deep; raise --max-depth to read it"
		truncated  = "data is truncated: unexpected EOF"
		script     = "#!/bin/sh\nexec java -jar $0\n"
		falseEntry = "PK\x03\x04 starts each entry of an archive, and more text follows it\n"
		unverified = "; without its checksum, rows before this point may be wrong"
	)
	text := []byte("one line\n")
	a, next := member("a", text), member("next", text)
	gzipped, tarGz := kit.Gzip(text), kit.Gzip(kit.Tar(a))
	payload, lastPart := "\x01\x00"+string(kit.Zip(a)), append([]byte("\x01\x00"), kit.StoredZip(a, next)[33:]...)
	for _, c := range []struct {
		name string
		data []byte
		want string
	}{
		{"empty", nil, "<in>"},
		{"UTF-16 in gzip", kit.Gzip([]byte("\xff\xfea\x00")), "<in>a"},
		{"zlib", kit.Zlib(text), "<in>one line\n"},
		{"text that starts as zlib does", []byte("x^2 + y^2\nmore"), "<in>x^2 + y^2\nmore"},
		{"a tar.gz is one level", kit.Gzip(kit.Tar(member("t", tarGz))), "<in!t!a>one line\n"},
		{"three archives", kit.Zip(member("z", kit.Zip(member("t", tarGz))), next), "{in!z!t@0: " + tooDeep + "}<in!next>one line\n"},
		{"three streams", kit.Gzip(kit.Zstd(gzipped)), "<in>one line\n"},
		{"four streams", kit.LZ4(kit.Gzip(kit.Zstd(gzipped))), "{in@0: " + tooDeep + "}"},
		{
			"a damaged member spares the next", kit.Tar(member("a", gzipped[:12]), next),
			"<in!a>{in!a@0: the gzip " + truncated + "}<in!next>one line\n",
		},
		{"the lowest failure is the cause", kit.Tar(member("a", gzipped))[:512+12], "<in!a>{in!a@0: the tar " + truncated + "}"},
		{"a cut entry is reported once", kit.StoredZip(a)[:35], "<in!a>{in!a@4: the zip " + truncated + unverified + "}"},
		{
			"a small entry waits for its CRC", kit.Flipped(kit.StoredZip(a, next), 31),
			"<in!a>{in!a@0: the zip data is corrupt: its checksum does not match; it was not scanned from here on}<in!next>one line\n",
		},
		{"a script and a zip", slices.Concat([]byte(script), kit.Zip(a)), "<in>" + script + "<in!a>one line\n"},
		{"a script and a zip in gzip", kit.Gzip(slices.Concat([]byte(script), kit.Zip(a))), "<in>" + script + "<in!a>one line\n"},
		{"a script and a zip are a level", kit.Tar(member("t", kit.Tar(member("s", slices.Concat([]byte(script), kit.Zip(a)))))), "<in!t!s>" + script + "{in!t!s@0: " + tooDeep + "}"},
		{"a script that names a signature", []byte(script + falseEntry + "PK\x03"), "<in>" + script + falseEntry + "PK\x03"},
		{"a script and another payload", []byte(script + payload), "<in>" + script + payload + "{in@-1: " + string(errZipAtEnd) + "}"},
		{"text that names a signature", []byte("see " + falseEntry), "<in>see " + falseEntry},
		{"bytes after a zip are content", slices.Concat(kit.Zip(a), gzipped), "<in!a>one line\n<in!(trailing bytes)>one line\n"},
		{"the last part of a zip", lastPart, "<in>" + string(lastPart) + "{in@0: " + container.ErrLastZipPart.Error() + "}"},
		{"a whole zip after other data", []byte(payload), "<in>" + payload + "{in@-1: " + string(errZipAtEnd) + "}"},
		{"damage after the last member", tarGz[:len(tarGz)-1], "<in!a>one line\n{in@2048: the gzip " + truncated + unverified + "}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			source := New(t.Context(), testConfig())
			for way, got := range map[string]*recorder{
				"file": recordFile(t, source, c.data),
				"pipe": record(source.Reader("in", iotest.OneByteReader(bytes.NewReader(c.data)))),
			} {
				if got.log.String() != c.want {
					t.Errorf("%s: got %q, want %q", way, got.log.String(), c.want)
				}
			}
		})
	}
}

func TestAReadErrorIsNotBlamedOnTheFormat(t *testing.T) {
	r := io.MultiReader(bytes.NewReader(kit.Gzip([]byte("text"))[:11]), iotest.ErrReader(errors.New("broken pipe")))
	if got := record(New(t.Context(), testConfig()).Reader("in", r)).log.String(); got != "<in>{in@0: broken pipe}" {
		t.Errorf("got %q", got)
	}
}

func TestEveryRefusedFormatIsNamed(t *testing.T) {
	for _, refused := range refusedFormats {
		got := record(New(t.Context(), testConfig()).Reader("in", strings.NewReader(refused.signature+"\x00 and more"))).log.String()
		if got != "{in@0: the "+refused.name+" format is not supported; "+refused.advice("in")+"}" {
			t.Errorf("%s: got %q", refused.name, got)
		}
	}
}

func TestEveryAdviceIsAValueOfPre(t *testing.T) {
	for _, f := range slices.Concat(refusedFormats, partialFormats) {
		if _, err := pre.Parse(f.pre); f.pre != "" && (err != nil || strings.Contains(f.pre, "'")) {
			t.Errorf("%s: %v, or it cannot stand in single quotes", f.name, err)
		}
	}
}

func TestALargeZipIsAUnitForEachEntry(t *testing.T) {
	const bzip2Method, zstdMethod, xzMethod = 12, 93, 95
	text, large := kit.HostLines(0, 40), bytes.Repeat([]byte("x\n"), diskfile.SmallSize)
	archive := kit.RawZip(kit.ZipLayout{Zip64: true, Descriptor: true},
		kit.ZipEntry{Name: "bzip2", Method: bzip2Method, Content: text, Stored: kit.Bzip2Sample()},
		kit.ZipEntry{Name: "zstd", Method: zstdMethod, Content: text, Stored: kit.Zstd(text)},
		kit.ZipEntry{Name: "xz", Method: xzMethod, Content: text, Stored: kit.XZ(text)},
		kit.ZipEntry{Name: "large", Content: large, Stored: large})
	want := fmt.Sprintf("<in!bzip2>%s<in!zstd>%s<in!xz>%s<in!large>%s", text, text, text, large)
	for jobs, units := range map[int]int{1: 1, 2: 4} {
		config := testConfig()
		config.Jobs = jobs
		got := recordFile(t, New(t.Context(), config), archive)
		if got.units != units || got.log.String() != want {
			t.Errorf("%d jobs: %d units gave %d of %d bytes", jobs, got.units, got.log.Len(), len(want))
		}
	}
}

func TestBytesReadCountsEachStoredByteOnce(t *testing.T) {
	noise := kit.Noise(1, 3<<20)
	for name, data := range map[string][]byte{
		"mapped":       noise,
		"many members": bytes.Repeat(kit.Gzip(noise[:100_000]), 40),
		"zip":          kit.Zip(member("a", noise[:200_000]), member("d/", nil), member("b", noise[:1000])),
		"small zip":    kit.Zip(member("a", noise[:1000])),
		"nested":       kit.Gzip(kit.Tar(member("a", noise[:1000]))),
	} {
		source := New(t.Context(), testConfig())
		recordFile(t, source, data)
		if source.BytesRead() != int64(len(data)) {
			t.Errorf("%s: %d of %d bytes", name, source.BytesRead(), len(data))
		}
	}
}

func TestOnlyALargeWindowWaitsForItsTurn(t *testing.T) {
	const zstdWith8MiB = "\x28\xb5\x2f\xfd\x00\x68\x09\x00\x00a"
	for waits, data := range map[int][]byte{0: kit.Zstd([]byte("a")), 2: []byte(zstdWith8MiB)} { // to take it, and to give it back
		got := recordFile(t, New(t.Context(), testConfig()), data)
		if got.waits != waits || got.log.String() != "<in>a" {
			t.Errorf("waited %d times, want %d, and got %q", got.waits, waits, got.log.String())
		}
	}
}

func TestExpansion(t *testing.T) {
	for _, c := range []struct {
		name                       string
		earlier                    usage
		fileSize, stored, expanded int64
		excess                     int64
	}{
		{name: "up to the free size", stored: 1, expanded: freeExpansion},
		{name: "past it", stored: 1, expanded: freeExpansion + 5, excess: 5},
		{name: "at the ratio", stored: 1 << 30, expanded: 100 << 30},
		{name: "past the ratio", stored: 1 << 30, expanded: 100<<30 + 1, excess: 1},
		{name: "a file counts whole", fileSize: 1 << 30, stored: 1, expanded: 100<<30 + 1, excess: 1},
		{name: "a limit past all numbers", stored: 1 << 60, expanded: 1 << 62},
		{name: "an entry at the ratio after a bomb", earlier: usage{1, 2 << 30}, stored: 1, expanded: 100},
		{name: "an entry that the free size has no room for", earlier: usage{1, freeExpansion}, stored: 1, expanded: 103, excess: 3},
		{name: "an entry that earlier ones make up for", earlier: usage{1 << 30, 1 << 30}, stored: 1, expanded: 2 << 30},
	} {
		e := &expansion{maxRatio: 100, fileSize: c.fileSize, earlier: func() usage { return c.earlier }}
		e.stored.Store(c.stored)
		allowed, refusal := e.add(c.expanded)
		_, again := e.add(0)
		if c.expanded-allowed != c.excess || (claimCause(refusal) != nil) != (c.excess > 0) || claimCause(again) != nil {
			t.Errorf("%s: %d bytes too many, with %v and then %v", c.name, c.expanded-allowed, refusal, again)
		}
	}
}

func TestSmallFilesShareAUnitAndKeepTheirOrder(t *testing.T) {
	t.Chdir(kit.TempDir(t))
	var want strings.Builder
	for i := range groupFiles + 3 {
		name, text := fmt.Sprint("f", i), fmt.Sprintf("the text of file %d\n", i)
		data := []byte(text)
		switch i { // these are small too, but no plain text
		case 3:
			data = kit.Gzip(data)
		case 4:
			data, text = []byte("\xff\xfea\x00\n\x00"), "a\n"
		}
		kit.Must(t, os.WriteFile(name, data, 0o600))
		fmt.Fprintf(&want, "<./%s>%s", name, text)
	}
	got := record(New(t.Context(), testConfig()).Paths([]string{"."}))
	if got.log.String() != want.String() || got.units != 2 {
		t.Errorf("%d units read\n%s", got.units, &got.log)
	}
}

func TestASmallFileThatChangedSinceTheWalkIsReadAsItIsNow(t *testing.T) {
	for now, want := range map[string]string{"short\n": "<f>short\n", "longer than before\n": "<f>longer than before\n", "": "{f@-1: "} {
		t.Chdir(kit.TempDir(t))
		kit.Must(t, os.WriteFile("f", []byte("as it was\n"), 0o600))
		units := slices.Collect(New(t.Context(), testConfig()).Paths([]string{"f"}))
		kit.Must(t, os.Remove("f"))
		if now != "" {
			kit.Must(t, os.WriteFile("f", []byte(now), 0o600))
		}
		if got := record(slices.Values(units)).log.String(); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
