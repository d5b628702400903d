package textfile

import (
	"bytes"

	"golang.org/x/text/transform"
)

// A normalizer makes each line end an LF, and drops the mark that DOS put at the end of a file.
type normalizer struct{ transform.NopResetter }

func (normalizer) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	const dosEndOfFile = 0x1a
	end := len(src)
	if end > 0 && (src[end-1] == dosEndOfFile || src[end-1] == '\r' && !atEOF) {
		end-- // what it is depends on what follows
	}
	for read < end {
		if written == len(dst) {
			return written, read, transform.ErrShortDst
		}
		if src[read] != '\r' {
			line, _, _ := bytes.Cut(src[read:end], []byte("\r"))
			n := copy(dst[written:], line)
			written += n
			read += n
			continue
		}
		dst[written] = '\n'
		written++
		read++
		if read < end && src[read] == '\n' {
			read++
		}
	}
	if end < len(src) && !atEOF {
		return written, read, transform.ErrShortSrc
	}
	return written, len(src), nil
}
