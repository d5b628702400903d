package container

import (
	"bufio"
	"bytes"
	"io"
)

// A looseReader reads bytes that are in no archive, up to the first zip entry if one follows them.
type looseReader struct{ br *bufio.Reader }

func (r *looseReader) Read(p []byte) (int, error) {
	if _, err := r.br.Peek(1); err != nil {
		return 0, err
	}
	if r.isAtEntry() {
		return 0, io.EOF
	}
	buffered, _ := r.br.Peek(min(r.br.Buffered(), len(p)+1))
	loose := 1 + beforeEntrySignature(buffered[1:])
	return r.br.Read(p[:min(loose, len(p))])
}

// isAtEntry waits for more of a slow pipe only if what has come could start an entry.
func (r *looseReader) isAtEntry() bool {
	start, _ := r.br.Peek(min(r.br.Buffered(), zipSignatureSize))
	if !bytes.HasPrefix([]byte(zipEntrySignature), start) {
		return false
	}
	header, _ := r.br.Peek(zipHeaderSize) // less is no header
	return IsLikelyZipHeader(header)
}

// beforeEntrySignature returns how much of data comes before an entry's signature, or the start of one at its end.
func beforeEntrySignature(data []byte) int {
	if at := bytes.Index(data, []byte(zipEntrySignature)); at >= 0 {
		return at
	}
	for size := zipSignatureSize - 1; size > 0; size-- {
		if bytes.HasSuffix(data, []byte(zipEntrySignature[:size])) {
			return len(data) - size
		}
	}
	return len(data)
}
