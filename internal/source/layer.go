package source

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/domscan/domscan/internal/budget"
)

// A layer is one level of an input: the stored bytes, a decoder's output, or an
// archive's member. It counts what passes, and names the cause of a failure.
type layer struct {
	*input
	reader io.Reader
	parent *layer
	format string // of the parent; "" for the stored bytes
	file   *file  // if these are the bytes of a regular file
	count  int64
	end    error // io.EOF, or a *fault
	// isStream says that the parent is compressed, and no archive.
	isStream bool
	// isStored says that these bytes are the parent's own, not an expansion of them.
	isStored bool
}

// A fault is one layer's failure. The layers above fail with the same one, so it is reported once.
type fault struct {
	cause    error
	reported bool
}

func (f *fault) Error() string { return f.cause.Error() }

var errStopped = errors.New("the scan was stopped")

func (l *layer) child(format string, r io.Reader) *layer {
	return &layer{input: l.input, reader: r, parent: l, format: format}
}

// Read never returns bytes and an error together, so a member that ends just
// before the damage is whole.
func (l *layer) Read(p []byte) (int, error) {
	if l.end != nil {
		return 0, l.end
	}
	if l.stopped || l.ctx.Err() != nil {
		l.end = &fault{errStopped, true}
		return 0, l.end
	}
	n, err := l.reader.Read(p)
	l.count += int64(n)
	if l.parent == nil {
		l.countStored(int64(n))
	} else if tooMuch := l.growth.add(int64(n), l); tooMuch != nil {
		l.root().end, err = tooMuch, tooMuch
	}
	if err != nil {
		l.end = l.explain(l.format, err, l.parent)
		if n == 0 {
			return 0, l.end
		}
	}
	return n, nil
}

func (l *layer) root() *layer {
	for l.parent != nil {
		l = l.parent
	}
	return l
}

func (in *input) countStored(n int64) {
	in.read.Add(n)
	in.growth.stored.Add(n)
}

// explain turns the error of a reader of the given format, which reads from below,
// into a fault. A failure further down is the real cause.
func (in *input) explain(format string, err error, below *layer) error {
	if f, ok := errors.AsType[*fault](err); ok {
		return f
	}
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is an unexpected one
		return err
	}
	for ; below != nil; below = below.parent {
		if f, ok := errors.AsType[*fault](below.end); ok {
			return f
		}
	}
	_, isMemory := errors.AsType[*budget.Error](err)
	_, isClear := errors.AsType[clearError](err)
	switch {
	case format == "" || isMemory || isClear:
		err = WithoutPath(err)
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		err = fmt.Errorf("the %s data is truncated: %w", format, io.ErrUnexpectedEOF)
	default:
		err = fmt.Errorf("the %s data is corrupt: %w", format, err)
	}
	return &fault{cause: err, reported: in.ctx.Err() != nil}
}

// A clearError needs no explaining.
type clearError string

func (e clearError) Error() string { return string(e) }

// unreported returns the cause of err the first time that it is asked, and then nil.
func unreported(err error) error {
	f, ok := errors.AsType[*fault](err)
	if !ok {
		return err
	}
	if f.reported {
		return nil
	}
	f.reported = true
	return f.cause
}

// report names a failure that is in no text: in an archive's own structure, say.
func (l *layer) report(name string, offset int64, err error) {
	if cause := unreported(err); cause != nil {
		l.put(Chunk{Source: name, Err: &Error{Offset: offset, Cause: cause}})
	}
}

// ratioFloor is how much any input may expand to, whatever its size.
const ratioFloor = 1 << 30

// growth is how far one stored input has expanded.
type growth struct {
	stored, expanded atomic.Int64
	size             int64 // if known: zip entries can share their bytes
	refused          atomic.Bool
}

// add counts n bytes that a layer produced, and returns a fault if that is too many.
func (g *growth) add(n int64, l *layer) error {
	// A tar member's bytes were counted when they were decoded, but its holes were not.
	if l.isStored || l.format == "tar" && l.count <= l.parent.count {
		return nil
	}
	expanded, stored := g.expanded.Add(n), g.stored.Load()
	if g.size > 0 {
		stored = min(stored, g.size)
	}
	if expanded <= ratioFloor || expanded/max(stored, 1) < l.MaxRatio {
		return nil
	}
	cause := fmt.Errorf("it expands to more than %d times its size, as a decompression bomb would; raise --max-ratio to read it", l.MaxRatio)
	return &fault{cause, g.refused.Swap(true)}
}
