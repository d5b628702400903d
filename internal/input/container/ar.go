package container

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// Ar is the archive of Debian packages and static libraries, with GNU's or BSD's long names.
var Ar = &Container{
	Name:    "ar",
	Match:   func(head []byte) bool { return magic.Match(head, arSignature) },
	Members: arMembers,
}

const arSignature = "!<arch>\n"

// The layout of a member's header.
const (
	arNameEnd            = 16
	arSizeAt, arSizeEnd  = 48, 58
	arHeaderSize         = 60
	arHeaderEnd          = "`\n"
	arMostNames          = 1 << 20 // of a table of names; a member whose name is past that is called by its place in it
	arNamesName, bsdName = "//", "#1/"
)

var errArHeader = errors.New("a member's header is not where one should be")

type arReader struct {
	br    *bufio.Reader
	names []byte // GNU's table of long ones
}

func arMembers(br *bufio.Reader) iter.Seq2[Member, error] { return allMembers(&arReader{br: br}) }

func (r *arReader) next() (Member, error) {
	for {
		name, size, err := r.nextHeader()
		if err != nil {
			return Member{}, err
		}
		stored := stream.Exactly(r.br, size)
		if name != arNamesName {
			name, err = r.fullName(name, stored)
			return Member{Name: name, Stored: stored}, err
		}
		r.names, err = io.ReadAll(io.LimitReader(stored, arMostNames))
		if err == nil {
			err = stream.Drain(stored)
		}
		if err != nil {
			return Member{}, err
		}
	}
}

// nextHeader returns io.EOF at the archive's end.
func (r *arReader) nextHeader() (name string, size int64, err error) {
	for {
		header, err := r.br.Peek(arHeaderSize)
		switch {
		case bytes.HasPrefix(header, []byte("\n")): // pads a member of an odd size
			_, _ = r.br.Discard(1) // it was peeked
			continue
		case bytes.HasPrefix(header, []byte(arSignature)):
			_, _ = r.br.Discard(len(arSignature))
			continue
		case len(header) == 0:
			return "", 0, err
		case err != nil:
			return "", 0, readerr.NoEOF(err)
		}
		size, err = strconv.ParseInt(strings.TrimSpace(string(header[arSizeAt:arSizeEnd])), 10, 64)
		if err != nil || size < 0 || !bytes.HasSuffix(header, []byte(arHeaderEnd)) {
			return "", 0, readerr.Withheld{Cause: errArHeader}
		}
		name = strings.TrimRight(string(header[:arNameEnd]), " ")
		_, err = r.br.Discard(arHeaderSize)
		return name, size, err
	}
}

// fullName looks a long name up. BSD's is at the start of the member's bytes.
func (r *arReader) fullName(short string, stored io.Reader) (string, error) {
	if length, err := strconv.ParseUint(strings.TrimPrefix(short, bsdName), 10, 12); err == nil && strings.HasPrefix(short, bsdName) {
		name := make([]byte, length)
		_, err = io.ReadFull(stored, name)
		return string(bytes.TrimRight(name, "\x00")), readerr.NoEOF(err)
	}
	if at, err := strconv.ParseUint(strings.TrimPrefix(short, "/"), 10, 31); err == nil && short[0] == '/' && int(at) < len(r.names) {
		name, _, _ := bytes.Cut(r.names[at:], []byte("\n"))
		short = string(name)
	}
	if short == "/" {
		return "(symbols)", nil
	}
	return strings.TrimSuffix(short, "/"), nil
}
