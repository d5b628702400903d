package chunk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/stream"
	kit "github.com/domscan/domscan/internal/testkit"
)

const testContext = 8

func newCutter(config Config, put func(Chunk) bool) *Cutter {
	config.Behind = testContext
	config.Ahead = testContext
	config.IsBreak = func(text []byte, i int) bool { return text[i] == ' ' || text[i] == '\n' }
	return New(config).NewCutter(Text{Name: "in"}, put)
}

// A transcript has each chunk's own part, in brackets if it is Outside, and each error.
type transcript []string

func (s *transcript) put(c Chunk) bool {
	defer c.Release()
	own := string(c.Text[c.From:c.To])
	if c.Outside {
		own = "[" + own + "]"
	}
	if c.Live {
		own += "(live)"
	}
	if c.Err != nil {
		own += fmt.Sprintf("(error at %d)", c.Err.Offset)
	}
	*s = append(*s, own)
	return true
}

func (s transcript) String() string { return strings.Join(s, "|") }

var lines = &fields.Query{OnlyLines: true}

func TestCut(t *testing.T) {
	for _, c := range []struct {
		name       string
		config     Config
		text, want string
		fails      bool
	}{
		{name: "whole", text: "ab\ncd", want: "ab\ncd"},
		{name: "by size", config: Config{Size: 2}, text: "ab\ncd", want: "ab|\nc|d"},
		{name: "whole lines", config: Config{Size: 2, Records: lines}, text: "abc\nd\ne", want: "abc\n|d\n|e"},
		{name: "range", config: Config{Size: 2, Start: 3, End: 5}, text: "01234567", want: "[01]|[2]|3|4"},
		{name: "range of lines", config: Config{Records: lines, Start: 1, End: 4}, text: "ab\ncd\nef\n", want: "[ab\n]|cd\n"},
		{name: "damage cuts at a break", text: "ab cd ef", fails: true, want: "ab cd|(error at 8)"},
		{name: "damage cuts at a line", config: Config{Records: lines}, text: "ab\ncd ef", fails: true, want: "ab\n|(error at 8)"},
		{name: "damage after the range", config: Config{End: 2}, text: "ab cd ef", fails: true, want: "ab|"},
	} {
		var r io.Reader = strings.NewReader(c.text)
		if c.fails {
			r = io.MultiReader(r, iotest.ErrReader(errors.New("broken")))
		}
		var got transcript
		cutter := newCutter(c.config, got.put)
		if err := cutter.Cut(r); err != nil {
			cutter.Fail(err)
		}
		if got.String() != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPutIsCalledOnceForAnEmptyTextOrIfItDeclines(t *testing.T) {
	for _, text := range []string{"", "several chunks"} {
		var firsts []bool
		cutter := newCutter(Config{Size: 2}, func(c Chunk) bool {
			firsts = append(firsts, c.First)
			c.Release()
			return false
		})
		kit.Must(t, cutter.Cut(strings.NewReader(text)))
		if !slices.Equal(firsts, []bool{true}) {
			t.Errorf("%q: First is %v", text, firsts)
		}
	}
}

// An idleReader stands for a pause between two other readers.
type idleReader struct{ cutter *Cutter }

func (r idleReader) Read([]byte) (int, error) {
	r.cutter.Flush()
	return 0, io.EOF
}

func TestFlushEmitsWholeLinesOnly(t *testing.T) {
	var got transcript
	cutter := newCutter(Config{}, got.put)
	kit.Must(t, cutter.Cut(io.MultiReader(strings.NewReader("ab\ncd"), idleReader{cutter}, strings.NewReader("ef"))))
	if got.String() != "ab\n(live)|cdef" {
		t.Errorf("got %q", got)
	}
}

// An emptyLender has nothing to lend, as a plain pipe has not.
type emptyLender struct{ io.Reader }

func (emptyLender) Lend(int) stream.Loan { return stream.Loan{} }

func TestTheLastChunkBeforeAWaitIsLive(t *testing.T) {
	for _, count := range []int{1, leastBeforeLoan} {
		isLive := false
		cutter := newCutter(Config{Records: lines}, func(c Chunk) bool {
			c.Release()
			isLive = c.Live
			return true
		})
		kit.Must(t, cutter.Cut(emptyLender{io.MultiReader(strings.NewReader(strings.Repeat("a\n", count)), idleReader{cutter})}))
		if !isLive {
			t.Errorf("not after %d lines", count)
		}
	}
}

func TestALongLineIsReplacedByAnEmptyOne(t *testing.T) {
	if testing.Short() {
		t.Skip("it moves a hundred megabytes")
	}
	for _, length := range []int{maxRecordSize + 1, 2*maxRecordSize + 1<<20} {
		var got transcript
		text := slices.Concat([]byte("a\n"), make([]byte, length), []byte("\nb\n"))
		kit.Must(t, newCutter(Config{Records: lines}, got.put).Cut(bytes.NewReader(text)))
		if got.String() != "a\n|\n(error at 2)|b\n" {
			t.Errorf("%d bytes: got %.40q", length, got)
		}
	}
}

type testCursor struct {
	io.Reader
	file *diskfile.File
}

func (c *testCursor) MoveTo(offset int64) { c.Reader = c.file.NewReader(offset) }

func cutFile(t *testing.T, cutter *Cutter, path string) error {
	handle, err := os.Open(path)
	kit.Must(t, err)
	defer func() { kit.Must(t, handle.Close()) }()
	file, err := diskfile.Watch(handle)
	kit.Must(t, err)
	return cutter.CutFile(file, &testCursor{Reader: file.NewReader(0), file: file})
}

func TestChunksCoverTheTextWithTheirContext(t *testing.T) {
	text := kit.Noise(1, 3<<20) // without a break, so all context is needed
	path := kit.File(t, "in", text)
	for way, cut := range map[string]func(*Cutter) error{
		"stream": func(c *Cutter) error { return c.Cut(iotest.HalfReader(bytes.NewReader(text))) },
		"file":   func(c *Cutter) error { return cutFile(t, c, path) },
	} {
		for _, size := range []int{0, 1000} {
			reached := 0
			kit.Must(t, cut(newCutter(Config{Size: size}, func(c Chunk) bool {
				defer c.Release()
				start := int(c.Offset)
				isNext := start+c.From == reached && c.First == (reached == 0)
				reached = start + c.To
				hasBehind := start == 0 || c.From >= testContext
				hasAhead := start+len(c.Text) == len(text) || len(c.Text)-c.To >= testContext
				if !isNext || !hasBehind || !hasAhead {
					t.Errorf("%s, size %d: a chunk from %d to %d of %d at %d", way, size, c.From, c.To, len(c.Text), start)
				}
				return bytes.HasPrefix(text[start:], c.Text)
			})))
			if reached != len(text) {
				t.Errorf("%s, size %d: the chunks are right only up to %d", way, size, reached)
			}
		}
	}
}

func TestGuardReplacesAChunkOfATruncatedFile(t *testing.T) {
	path := kit.File(t, "in", bytes.Repeat([]byte("word "), 20_000))
	var got transcript
	err := cutFile(t, newCutter(Config{Size: 50_000}, func(c Chunk) bool {
		if c.mapped == nil {
			t.Skip("files are not mapped here")
		}
		kit.Must(t, os.Truncate(path, 12))
		spaces := 0
		count := func() { spaces = bytes.Count(c.Text, []byte(" ")) }
		if c.Guard(count) {
			t.Error("a read past the file's end passed for sound")
		}
		if !c.Guard(count) || spaces != 2 || !errors.Is(c.Err.Cause, diskfile.ErrTruncated) {
			t.Errorf("the second try saw %d spaces and %v", spaces, c.Err)
		}
		return got.put(c)
	}), path)
	if err != nil || got.String() != "word word(error at 12)" {
		t.Errorf("got %q, %v", got, err)
	}
}
