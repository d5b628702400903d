package container

import (
	"bufio"
	"io"
	"iter"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// The members that are no entries.
const (
	commentName       = "(comment)"
	trailingBytesName = "(trailing bytes)" // what follows an archive, such as a signature
)

// A zipStreamReader reads archives from the front, by the header before each entry. That needs
// no seeking and no temporary file, and works on an archive that lost its end. The directory is
// never used to find an entry: it can disagree with the headers, and a pipe gives it last.
type zipStreamReader struct {
	br *bufio.Reader

	// These concern the current archive. Several may have been joined.
	inArchive  bool
	mayBeSplit bool
	entriesMet int // in all of them, since an update lists the earlier entries again
}

func zipMembers(br *bufio.Reader) iter.Seq2[Member, error] {
	r := &zipStreamReader{br: br}
	r.startArchive()
	return allMembers(r)
}

func (r *zipStreamReader) startArchive() {
	marker := r.peekSignature()
	if marker == zipSplitMarker || marker == zipUnsplitMarker {
		_, _ = r.br.Discard(zipSignatureSize) // it was peeked
	}
	r.inArchive = true
	r.mayBeSplit = marker == zipSplitMarker
}

// peekSignature returns less than a signature at the end, or at a failure that the next read meets again.
func (r *zipStreamReader) peekSignature() string {
	signature, _ := r.br.Peek(zipSignatureSize)
	return string(signature)
}

func (r *zipStreamReader) next() (Member, error) {
	for {
		if r.inArchive {
			member, found, err := r.nextFile()
			if found || err != nil {
				return member, r.explainCut(err)
			}
			r.inArchive = false
			if comment, found := r.comment(); found {
				return comment, nil
			}
		}
		if err := stream.SkipZeros(r.br); err != nil {
			return Member{}, err
		}
		head, _ := r.br.Peek(2 * zipSignatureSize) // less will do
		if !isZipStart(head) {
			return Member{Name: trailingBytesName, Stored: &looseReader{br: r.br}}, nil
		}
		r.startArchive()
	}
}

// comment reads the record that ends an archive.
func (r *zipStreamReader) comment() (member Member, found bool) {
	end, _ := r.br.Peek(zipEndSize) // skipZipTrailer has seen it whole
	size := int64(littleEndian.Uint16(end[zipEndCommentSizeAt:]))
	_, _ = r.br.Discard(zipEndSize)
	return Member{Name: commentName, Stored: stream.Exactly(r.br, size)}, size > 0
}

// nextFile returns the current archive's next file, or else goes on to the record that ends the archive.
func (r *zipStreamReader) nextFile() (member Member, found bool, err error) {
	for {
		// Tools that align entries, or update them in place, leave zeros between them.
		if err := stream.SkipZeros(r.br); err != nil {
			return Member{}, false, err
		}
		if r.peekSignature() != zipEntrySignature {
			if hasMoreEntries, err := skipZipTrailer(r.br, r.entriesMet); !hasMoreEntries {
				return Member{}, false, err
			}
		}
		entry, err := readZipHeader(r.br)
		if err != nil {
			return Member{}, false, err
		}
		r.entriesMet++
		stored := r.storedBytesOf(entry)
		if !entry.isFolder() {
			return Member{Name: entry.name, Stored: stored, StoredSize: entry.storedSize, Decode: entry.decode}, true, nil
		}
		if err := stream.Drain(stored); err != nil {
			return Member{}, false, err
		}
	}
}

func (r *zipStreamReader) storedBytesOf(entry *zipEntry) io.Reader {
	if entry.hasDescriptor() {
		return &zipStoredReader{archive: r, reader: &descriptorReader{br: r.br, entry: entry}}
	}
	return &zipStoredReader{archive: r, reader: stream.Exactly(r.br, entry.storedSize)}
}

// explainCut is for an error from within an archive, where the input must not end.
func (r *zipStreamReader) explainCut(err error) error {
	if r.mayBeSplit && readerr.IsTruncation(err) {
		return errFirstZipPart
	}
	return readerr.NoEOF(err)
}

// A zipStoredReader reads an entry's stored bytes, and says what a cut in them means.
type zipStoredReader struct {
	archive *zipStreamReader
	reader  io.Reader
	started bool
}

func (s *zipStoredReader) Read(p []byte) (int, error) {
	n, err := s.reader.Read(p)
	s.started = s.started || n > 0
	if err == nil || readerr.IsCleanEOF(err) {
		return n, err
	}
	err = s.archive.explainCut(err)
	if s.started && readerr.IsTruncation(err) {
		return n, readerr.Unverified{Cause: err}
	}
	return n, err
}
