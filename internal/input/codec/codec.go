// Package codec turns a compressed stream into the stream that it holds.
//
// To add a codec, define it in a file of its own and list it in codecs.
package codec

import (
	"bufio"
	"io"

	"github.com/domscan/domscan/internal/inflate"
	"github.com/domscan/domscan/internal/input/magic"
)

var codecs = []*Codec{Gzip, Zstd, Bzip2, XZ, LZ4, Zlib}

// A Codec is a compression format.
type Codec struct {
	Name       string   // as messages give it
	Signatures []string // as magic.Match takes them
	// NewReader returns the decoded stream. Every failure comes from Read; Close only frees memory.
	NewReader func(Source) io.ReadCloser
}

// Names lists the codecs.
func Names() (names []string) {
	for _, c := range codecs {
		names = append(names, c.Name)
	}
	return names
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
	// File and Workers are set if Reader reads a whole file, which a codec may then decode on several cores.
	File    File
	Workers *Workers
}

// A ReserveFunc takes memory for a decoder's window, until release is called.
type ReserveFunc func(size int64) (release func(), err error)

// A File gives random access to the bytes that Source.Reader reads in order.
type File interface {
	io.ReaderAt
	inflate.File
}
