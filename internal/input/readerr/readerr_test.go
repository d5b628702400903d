package readerr

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"testing"
)

func TestConversions(t *testing.T) {
	wrappedEOF := fmt.Errorf("in a header: %w", io.EOF)
	for _, c := range []struct {
		name      string
		got, want error
	}{
		{"NoEOF of EOF", NoEOF(io.EOF), io.ErrUnexpectedEOF},
		{"NoEOF of a wrapped EOF", NoEOF(wrappedEOF), wrappedEOF},
		{"NoEOF of nil", NoEOF(nil), nil},
		{"WithoutPath of a path error", WithoutPath(&fs.PathError{Op: "open", Path: "p", Err: fs.ErrNotExist}), fs.ErrNotExist},
		{"WithoutPath of another", WithoutPath(ErrChecksum), ErrChecksum},
	} {
		if !errors.Is(c.want, c.got) { // this way round, a wrapper that was left on does not pass
			t.Errorf("%s: got %v, want %v", c.name, c.got, c.want)
		}
	}
}
