package container

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strconv"

	"github.com/domscan/domscan/internal/input/stream"
)

// Tar reads tar archives, also several that were joined.
var Tar = &Container{Name: "tar", Match: isTarHeader, Members: tarMembers}

const (
	tarBlockSize     = 512
	tarEndMarkerSize = 2 * tarBlockSize // of zeros

	tarChecksumAt  = 148
	tarChecksumEnd = 156
	// The signature includes the last byte of the field before it, which text would not have.
	tarSignature   = "\x00ustar"
	tarSignatureAt = 256
)

// isTarHeader goes by the signature, or for old archives, which have none, by the checksum.
func isTarHeader(head []byte) bool {
	if len(head) > tarSignatureAt && bytes.HasPrefix(head[tarSignatureAt:], []byte(tarSignature)) {
		return true
	}
	return len(head) >= tarBlockSize && hasTarChecksum(head[:tarBlockSize])
}

func hasTarChecksum(header []byte) bool {
	field := bytes.Trim(header[tarChecksumAt:tarChecksumEnd], " \x00")
	stated, err := strconv.ParseUint(string(field), 8, 32)
	if err != nil {
		return false
	}
	var sum uint64
	for i, c := range header {
		if tarChecksumAt <= i && i < tarChecksumEnd {
			c = ' ' // the field itself counts as spaces
		}
		sum += uint64(c)
	}
	return sum == stated
}

type tarReader struct {
	br      *bufio.Reader
	counter *stream.Counter // of br
	archive *tar.Reader     // of counter
}

func tarMembers(br *bufio.Reader) iter.Seq2[Member, error] {
	counter := &stream.Counter{Reader: br}
	return allMembers(&tarReader{br: br, counter: counter, archive: tar.NewReader(counter)})
}

func (r *tarReader) next() (Member, error) {
	for {
		countBefore := r.counter.Count
		header, err := r.archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			// The library takes a cut between members for the end.
			if r.counter.Count-countBefore < tarEndMarkerSize {
				return Member{}, io.ErrUnexpectedEOF
			}
			// Read on: a codec's checksum comes last, and another archive may follow.
			if err := stream.SkipZeros(r.br); err != nil {
				return Member{}, err
			}
			r.archive = tar.NewReader(r.counter)
		case err != nil && !errors.Is(err, tar.ErrInsecurePath): // nothing is unpacked
			return Member{}, err
		case hasContent(header):
			return Member{Name: header.Name, Stored: r.archive}, nil
		}
	}
}

// hasContent rules out hard links and global headers, which have the mode of a regular file.
func hasContent(header *tar.Header) bool {
	if header.Typeflag == tar.TypeLink || header.Typeflag == tar.TypeXGlobalHeader {
		return false
	}
	return header.FileInfo().Mode().IsRegular()
}
