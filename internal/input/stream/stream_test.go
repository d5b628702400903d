package stream

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
)

func TestExactly(t *testing.T) {
	for _, c := range []struct {
		n    int64
		want string
		err  error
	}{{0, "", nil}, {2, "ab", nil}, {3, "abc", nil}, {4, "abc", io.ErrUnexpectedEOF}} {
		got, err := io.ReadAll(Exactly(strings.NewReader("abc"), c.n))
		if string(got) != c.want || !errors.Is(err, c.err) {
			t.Errorf("%d bytes: got %q, %v", c.n, got, err)
		}
	}
}

func TestSkipZeros(t *testing.T) {
	for _, c := range []struct {
		data, rest string
		err        error
	}{{"a\x00", "a\x00", nil}, {"\x00\x00a", "a", nil}, {"\x00\x00", "", io.EOF}} {
		br := bufio.NewReader(strings.NewReader(c.data))
		err := SkipZeros(br)
		rest, _ := io.ReadAll(br)
		if string(rest) != c.rest || !errors.Is(err, c.err) {
			t.Errorf("%q: left %q, %v", c.data, rest, err)
		}
	}
}

func TestAsyncReaderGivesTheBytesAndThenTheError(t *testing.T) {
	text := strings.Repeat("0123456789", BufferSize)
	broken := errors.New("broken")
	r := NewAsyncReader(t.Context(), io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken)))
	defer r.Stop()
	got, err := io.ReadAll(r)
	if string(got) != text || !errors.Is(err, broken) {
		t.Errorf("got %d of %d bytes, %v", len(got), len(text), err)
	}
}

func TestAsyncReaderNoticesAnIdleInputAndStopsWithoutIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		silent, _ := io.Pipe()
		r := NewAsyncReader(t.Context(), silent)
		r.OnIdle = r.Stop
		if _, err := r.Read(make([]byte, 1)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		_ = silent.Close()
		r.Wait()
	})
}
