package diskfile

import (
	"bytes"
	"errors"
	"io"
	"os"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

func watched(t *testing.T, path string, base int64) *File {
	t.Helper()
	handle, err := os.Open(path)
	kit.Must(t, err)
	t.Cleanup(func() { kit.Must(t, handle.Close()) })
	_, err = handle.Seek(base, io.SeekStart)
	kit.Must(t, err)
	f, err := Watch(handle)
	kit.Must(t, err)
	return f
}

func TestAFileThatChanges(t *testing.T) {
	large := kit.Noise(1, 2*SmallSize)
	small := large[:1000]
	for _, c := range []struct {
		name          string
		before, after []byte
		readable      int
		err           error
	}{
		{"unchanged", large, large, len(large), nil},
		{"grown", small, large, len(large), nil},
		{"truncated", large, small, len(small), ErrTruncated},
		{"small and truncated", small, small[:10], 10, ErrTruncated},
		{"new start", large, kit.Flipped(large, 0), 0, ErrRewritten},
		{"new end", large, kit.Flipped(large, len(large)-1), 0, ErrRewritten},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := kit.File(t, "log", c.before)
			f := watched(t, path, 0)
			kit.Must(t, os.WriteFile(path, c.after, 0o600))
			got, err := io.ReadAll(f.NewReader(0))
			if !bytes.Equal(got, c.after[:c.readable]) || !errors.Is(err, c.err) {
				t.Errorf("read %d bytes, %v", len(got), err)
			}
			intact, err := f.Intact()
			if intact != int64(c.readable) || !errors.Is(err, c.err) {
				t.Errorf("%d bytes are intact, %v", intact, err)
			}
		})
	}
}

func TestOffsetsCountFromWhereTheHandleStood(t *testing.T) {
	path := kit.File(t, "log", []byte("0123456789"))
	if watched(t, path, 10) != nil {
		t.Error("a file with nothing left should be streamed")
	}
	f := watched(t, path, 4)
	got, err := io.ReadAll(f.NewReader(1))
	if string(got) != "56789" || err != nil || f.Size() != 6 {
		t.Errorf("read %q, %v, of size %d", got, err, f.Size())
	}
	mapping, err := f.Map()
	if errors.Is(err, errors.ErrUnsupported) {
		return
	}
	kit.Must(t, err)
	defer mapping.Unmap()
	if got := mapping.Bytes(1, 3); string(got) != "56" {
		t.Errorf("mapped %q", got)
	}
}
