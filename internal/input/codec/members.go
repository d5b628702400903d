package codec

import (
	"bufio"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// A memberFormat is a format whose files are a row of independent members, as gzip's
// members and zstd's frames are.
type memberFormat struct {
	signature  string // at the start of every member
	newDecoder func(Source) memberDecoder
	// splitsMembers says that a decoder which is given the file uses several cores for a large member.
	splitsMembers bool
}

// A memberDecoder decodes one member at a time.
type memberDecoder interface {
	// skipPadding passes over what may lie between members. It returns io.EOF if none follows.
	skipPadding(br *bufio.Reader) error
	// start begins the member at the front of br.
	start(br *bufio.Reader) error
	// Read returns io.EOF at the member's end, and leaves br exactly there.
	io.Reader
	close()
}

func (f memberFormat) newReader(src Source) io.ReadCloser {
	if isWorthSplitting(src) {
		return newParallelReader(f, src)
	}
	return f.newSerialReader(src)
}

func (f memberFormat) newSerialReader(src Source) io.ReadCloser {
	return &serialReader{decoder: f.newDecoder(src), br: src.Reader}
}

// A serialReader decodes members one after another.
type serialReader struct {
	decoder memberDecoder
	br      *bufio.Reader
	// shouldPause, if set, is asked before each member. If it holds, Read returns
	// io.EOF, and the next Read asks again.
	shouldPause func() bool

	member    stream.Holder // of decoder
	inMember  bool
	exhausted bool // no member follows
}

func (r *serialReader) Read(p []byte) (int, error) {
	for {
		if !r.inMember {
			if err := r.startMember(); err != nil {
				return 0, err
			}
		}
		n, err := r.member.Read(p)
		if readerr.IsCleanEOF(err) {
			r.inMember = false
			err = nil
		}
		if n > 0 || err != nil {
			return n, err
		}
	}
}

// Lend makes it a stream.Lender.
func (r *serialReader) Lend(headroom int) stream.Loan {
	if !r.inMember || r.member.IsHolding() {
		return stream.Loan{}
	}
	return stream.Borrow(r.decoder, headroom)
}

func (r *serialReader) startMember() error {
	if err := r.decoder.skipPadding(r.br); err != nil {
		r.exhausted = true
		return err
	}
	if r.shouldPause != nil && r.shouldPause() {
		return io.EOF
	}
	if err := r.decoder.start(r.br); err != nil {
		return readerr.Withheld{Cause: readerr.NoEOF(err)}
	}
	r.member.Reset(r.decoder)
	r.inMember = true
	return nil
}

func (r *serialReader) Close() error {
	r.member.Release()
	r.decoder.close()
	return nil
}
