// Package codec turns a compressed stream into the stream that it holds.
//
// To add a codec, define it in a file of its own and list it in codecs.
package codec

import (
	"bufio"
	"errors"
	"io"

	"github.com/domscan/domscan/internal/inflate"
	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
)

var codecs = []*Codec{Gzip, Zstd, Bzip2, XZ, LZ4, Zlib}

// A Codec is a compression format.
type Codec struct {
	Name       string   // as messages give it
	Signatures []string // as magic.Match takes them
	// NewReader returns the decoded stream. Every failure comes from Read; Close only frees memory.
	NewReader func(Source) io.ReadCloser
}

// NameOf returns the name of the format that a reader from NewReader reads. That is
// c.Name, unless another format shares the signature.
func (c *Codec) NameOf(reader io.Reader) string {
	if _, isLZ4 := reader.(lz4Reader); isLZ4 {
		return LZ4.Name
	}
	return c.Name
}

// Names lists the codecs.
func Names() (names []string) {
	for _, c := range codecs {
		names = append(names, c.Name)
	}
	return append(names, Brotli.Name)
}

// Detect returns the codec of the content that starts with head, or nil.
func Detect(head []byte) *Codec {
	for _, c := range codecs {
		if magic.Match(head, c.Signatures...) {
			return c
		}
	}
	if isZlib, _ := TryZlib(head); isZlib {
		return Zlib
	}
	return nil
}

// A Source is what a codec reads from.
type Source struct {
	Reader  *bufio.Reader
	Reserve ReserveFunc
	// Workers, if set, let a codec decode on several cores. Only bzip2 can do so without File.
	Workers *Workers
	// File is set, and Workers too, if Reader reads a whole file.
	File File
	// IsIdle is set if the bytes come from a pipe. It reports whether none have arrived
	// that were not read yet. A codec then reads no further than it must.
	IsIdle func() bool
}

func (s Source) wouldWait() bool { return s.IsIdle != nil && s.Reader.Buffered() == 0 && s.IsIdle() }

// A ReserveFunc takes memory for a decoder's window, until release is called.
type ReserveFunc func(size int64) (release func(), err error)

// A File gives random access to the bytes that Source.Reader reads in order.
type File interface {
	io.ReaderAt
	inflate.File
}

// withheld marks corruption as a readerr.Withheld, and leaves any other error as it is.
func withheld(err error) error {
	if readerr.IsCorruption(err) {
		return readerr.Withheld{Cause: err}
	}
	return err
}

// notWithheld takes that mark off.
func notWithheld(err error) error {
	if marked, ok := errors.AsType[readerr.Withheld](err); ok {
		return marked.Cause
	}
	return err
}

// mayStartWith reports whether head and signature agree as far as both go.
func mayStartWith(head []byte, signature string) bool {
	n := min(len(head), len(signature))
	return string(head[:n]) == signature[:n]
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func (s *Source) isPipe() bool { return s.IsIdle != nil }
