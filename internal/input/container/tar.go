package container

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/input/readerr"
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

// tarLongMapText is how the library, which has no error value for it, refuses a map of over 1 MiB.
const tarLongMapText = "sparse map too long"

const errLongTarHeader = readerr.Message("a tar header or sparse map of over 1 MiB is not supported; unpack it first")

// A tarReader leaves the headers to the library, and reads what lies between them itself.
type tarReader struct {
	br      *bufio.Reader
	headers headerRecorder
	padding int64 // after the last member
}

func tarMembers(br *bufio.Reader) iter.Seq2[Member, error] {
	return allMembers(&tarReader{br: br})
}

func (r *tarReader) next() (Member, error) {
	for {
		header, err := r.nextHeader()
		if err != nil {
			return Member{}, err
		}
		if isOnlyAHeader(header) {
			continue
		}
		layout := readTarLayout(header, r.headers.blocks)
		r.padding = tarPaddingAfter(layout.storedSize)
		stored := stream.Exactly(r.br, layout.storedSize)
		if header.FileInfo().Mode().IsRegular() {
			return tarMember(header, layout, stored)
		}
		if err := stream.Drain(stored); err != nil {
			return Member{}, err
		}
	}
}

// nextHeader returns io.EOF if the archive is whole, and no other follows it.
func (r *tarReader) nextHeader() (*tar.Header, error) {
	if _, err := r.br.Discard(int(r.padding)); err != nil {
		return nil, readerr.NoEOF(err)
	}
	r.padding = 0
	for {
		r.headers = headerRecorder{reader: r.br, blocks: r.headers.blocks[:0]}
		header, err := tar.NewReader(&r.headers).Next()
		switch {
		case err == nil || errors.Is(err, tar.ErrInsecurePath): // nothing is unpacked
			if header.Typeflag == tar.TypeXGlobalHeader { // the library has read its data
				r.padding = tarPaddingAfter(int64(len(r.headers.blocks)))
			}
			return header, nil
		case errors.Is(err, tar.ErrFieldTooLong) || strings.Contains(err.Error(), tarLongMapText):
			return nil, errLongTarHeader
		case !errors.Is(err, io.EOF):
			return nil, err
		case len(r.headers.blocks) < tarEndMarkerSize: // the library takes a cut between members for the end
			return nil, io.ErrUnexpectedEOF
		}
		// Read on: a codec's checksum comes last, and another archive may follow.
		if err := stream.SkipZeros(r.br); err != nil {
			return nil, err
		}
	}
}

func tarMember(header *tar.Header, layout tarLayout, stored io.Reader) (Member, error) {
	if !layout.isSparse {
		return Member{Name: header.Name, Stored: stored}, nil
	}
	fragments, err := layout.fragments()
	if err != nil {
		return Member{}, err
	}
	file := &SparseFile{stored: stored, fragments: fragments, size: header.Size}
	return Member{Name: header.Name, Stored: file, Sparse: file}, nil
}

// isOnlyAHeader holds for the types that no bytes follow, whatever size they state.
func isOnlyAHeader(header *tar.Header) bool {
	switch header.Typeflag {
	case tar.TypeLink, tar.TypeSymlink, tar.TypeChar, tar.TypeBlock, tar.TypeDir, tar.TypeFifo, tar.TypeXGlobalHeader:
		return true
	}
	return false
}
