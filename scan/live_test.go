//go:build linux

package scan_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"go.uber.org/goleak"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

// The scan is held back by its consumer, so a change made at the first row is in mid-scan.
func TestAFileThatChangesDuringTheScan(t *testing.T) {
	const lines = 100_000
	text := hostLines(0, lines)
	cutAt := bytes.Index(text, []byte("h70000.example.co")) + len("h70000.example.co")
	for name, c := range map[string]struct {
		change func(path string) error
		rows   int // -1 if it depends on timing
		cause  string
	}{
		"cut within a host": {func(p string) error { return os.Truncate(p, int64(cutAt)) }, 70_000, "was truncated"},
		"emptied":           {func(p string) error { return os.Truncate(p, 0) }, -1, "was truncated"},
		"written again": {func(p string) error {
			return os.WriteFile(p, bytes.Repeat([]byte("https://new.example.com/\n"), 3*lines), 0o600)
		}, -1, "was truncated"},
		"renamed": {func(p string) error { return os.Rename(p, p+".1") }, lines, ""},
		"grown": {func(p string) error {
			f, err := os.OpenFile(p, os.O_APPEND|os.O_WRONLY, 0)
			if err != nil {
				return err
			}
			_, err = f.Write(hostLines(lines, 5))
			return errors.Join(err, f.Close())
		}, lines + 5, ""},
	} {
		for way, o := range map[string]scan.Options{"mapped": {}, "records": {Fields: []string{"2"}}, "streamed": {Encoding: "latin1"}} {
			o.Jobs, o.ChunkSize = 2, 8192
			path, rows := kit.File(t, "log", text), 0
			var errs []error
			for r, err := range newScanner(t, o).Files(t.Context(), path) {
				if err != nil {
					errs = append(errs, err)
					continue
				}
				if rows++; rows == 1 {
					kit.Must(t, c.change(path))
				}
				if !strings.HasSuffix(r.NormalizedHost, ".example.co.uk") || r.SourceRow != 0 && r.NormalizedHost != fmt.Sprintf("h%d.example.co.uk", r.SourceRow-1) {
					t.Fatalf("%s, %s: line %d has %s", name, way, r.SourceRow, r.NormalizedHost)
				}
			}
			if c.rows >= 0 && rows != c.rows || len(errs) != min(len(c.cause), 1) || !strings.Contains(fmt.Sprint(errs), c.cause) {
				t.Errorf("%s, %s: %d rows, errors %v", name, way, rows, errs)
			}
		}
	}
}

func TestRowsFromASlowPipeComeAsTheyAreFound(t *testing.T) {
	for _, pack := range []func([]byte) []byte{bytes.Clone, kit.Gzip} {
		r, w := io.Pipe()
		write := func(n int) { _, _ = w.Write(pack(hostLines(n, 1))) } // a lost line hangs the test
		go write(0)
		rows := 0
		for _, err := range newScanner(t, scan.Options{}).Reader(t.Context(), "in", r) {
			kit.Must(t, err)
			if rows++; rows == 3 {
				break // while a Read is blocked
			}
			go write(rows)
		}
		kit.Must(t, w.Close())
	}
}

func TestSpecialFiles(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "fifo")
	kit.Must(t, syscall.Mkfifo(fifo, 0o600))
	go func() { _ = os.WriteFile(fifo, kit.Gzip([]byte("a@fifo.example.com")), 0) }() // the rows show a failure
	kit.Must(t, os.WriteFile("/proc/self/comm", []byte("a@proc.org"), 0))
	got := hostsOf(sound(t, newScanner(t, scan.Options{}).Files(t.Context(), fifo, "/proc/self/comm", os.DevNull)))
	if fmt.Sprint(got) != "[fifo.example.com proc.org]" {
		t.Errorf("hosts %v", got)
	}
}

func TestNothingOutlivesAScan(t *testing.T) {
	text := hostLines(0, 100_000)
	fifo := filepath.Join(t.TempDir(), "fifo") // that nobody ever writes to
	kit.Must(t, syscall.Mkfifo(fifo, 0o600))
	paths := []string{
		kit.File(t, "plain", text), kit.File(t, "gz", bytes.Repeat(kit.Gzip(text[:1<<20]), 12)),
		kit.File(t, "zip", kit.Zip(member("a", text[:1<<20]), member("b", text[:1<<20]))),
	}
	held := func() string {
		descriptors, err := os.ReadDir("/proc/self/fd")
		kit.Must(t, err)
		maps, err := os.ReadFile("/proc/self/maps")
		kit.Must(t, err)
		return fmt.Sprint(len(descriptors), " descriptors, mapped: ", bytes.Contains(maps, []byte(paths[0])))
	}
	before, s := held(), newScanner(t, scan.Options{Jobs: 4, ChunkSize: 64 << 10})
	check := func(when string) {
		goleak.VerifyNone(t)
		if after := held(); after != before {
			t.Errorf("%s: %s, before it %s", when, after, before)
		}
	}
	sound(t, s.Files(t.Context(), paths...))
	check("a whole scan")
	for _, path := range paths {
		for range s.Files(t.Context(), path, fifo) {
			break
		}
		check("leaving the loop in " + path)

		ctx, cancel := context.WithCancel(t.Context())
		var last error
		for _, last = range s.Files(ctx, path, fifo) {
			cancel()
		}
		if cancel(); !errors.Is(last, context.Canceled) {
			t.Errorf("a cancelled scan ended with %v", last)
		}
		check("cancelling in " + path)
	}
}
