package input

import (
	"bufio"
	"io"

	"golang.org/x/text/encoding"

	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/office"
	"github.com/domscan/domscan/internal/input/stream"
)

// A layer is one level of an input. logs.tar.gz has three: the file, what gzip makes
// of it, and one member at a time. A layer counts what passes through it, and turns
// its reader's error into a failure.
type layer struct {
	unit   *unitReader
	name   string // of the input or member, as rows and messages give it
	depth  int    // how many archives and texts are around it
	reader io.Reader

	// fileName is what its content would be called as a file, or "". path is set if it is one that can be opened again.
	fileName, path string
	level          int // how many of those around it are texts, as a mail is around its parts
	// These are as a header declares them.
	encoding      encoding.Encoding
	declaredCodec *codec.Codec
	isMail        bool
	isReadWhole   bool // whatever the range, since it starts within that
	// isChanged says that it is the added lines of a file in a diff, and isExcerpt that the file has others.
	isChanged, isExcerpt bool

	origin   origin
	parent   *layer                // nil for storedInput
	format   string                // the codec or container that reader applies to parent
	file     *diskfile.File        // if these are the bytes of a regular file
	sparse   *container.SparseFile // if reader is one
	document *office.Document      // if it is a member of one

	count int64
	tail  tail
	end   error // io.EOF, or a *failure
}

// An origin says how a layer's bytes come about.
type origin int

const (
	storedInput   origin = iota // read from a file or a pipe
	decodedStream               // a codec made them from the whole of the parent
	storedMember                // a part of the parent, as it stands
	decodedMember               // a container made them from a member's stored bytes
)

// child returns a layer above l, with the same name and depth.
func (l *layer) child(origin origin, format string, r io.Reader) *layer {
	return &layer{unit: l.unit, name: l.name, depth: l.depth, level: l.level, isReadWhole: l.isReadWhole, reader: r, origin: origin, parent: l, format: format}
}

// Read never returns bytes and an error together, so a member that ends just
// before the damage is whole.
func (l *layer) Read(p []byte) (int, error) {
	if l.end != nil {
		return 0, l.end
	}
	if l.unit.stopped || l.unit.isCancelled() {
		l.end = &failure{cause: errStopped, reported: true}
		return 0, l.end
	}
	n, err := l.reader.Read(p)
	n = l.accept(p[:n], err)
	if n > 0 {
		return n, nil
	}
	return 0, l.end
}

// accept notes what the reader gave, and returns how much of it may be passed on.
func (l *layer) accept(data []byte, err error) int {
	n, refusal := l.addToInput(int64(len(data)))
	l.count += n
	l.tail.add(data[:n])
	if refusal != nil {
		l.root().end = refusal // the rest of the input is not read either
		err = refusal
	}
	if err != nil {
		l.end = l.unit.explain(err, l.format, l.parent)
	}
	return int(n)
}

// A layerReader reads a layer through its buffer.
type layerReader struct {
	*bufio.Reader
	layer *layer
}

// Lend makes it a stream.Lender.
func (r layerReader) Lend(headroom int) stream.Loan {
	l := r.layer
	if r.Buffered() > 0 || l.end != nil || l.unit.isCancelled() {
		return stream.Loan{}
	}
	loan := stream.Borrow(l.reader, headroom)
	if loan.Size() > 0 {
		loan.Keep(l.accept(loan.Buffer[loan.From:], nil))
	}
	return loan
}

// addToInput counts n bytes for the input as a whole, and returns what expansion.add does.
func (l *layer) addToInput(n int64) (allowed int64, refusal error) {
	if l.origin == storedInput {
		l.unit.countStored(n)
		return n, nil
	}
	// A stored member's bytes were counted in its parent, but the zeros that are read from a hole were not.
	if l.origin == storedMember && !l.isInHole() {
		return n, nil
	}
	return l.unit.expansion.add(n)
}

func (l *layer) root() *layer {
	for l.parent != nil {
		l = l.parent
	}
	return l
}

// position returns the offset of the next byte of br, which reads from l.
func (l *layer) position(br *bufio.Reader) int64 { return l.count - int64(br.Buffered()) }
