package input

import (
	"bufio"
	"context"
	"io"

	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/stream"
)

// A scout goes through an archive's file ahead of the units, to find where each entry lies.
type scout struct {
	ctx    context.Context
	file   *diskfile.File
	offset int64         // of the next byte of Read
	br     *bufio.Reader // of the scout
}

func newScout(ctx context.Context, file *diskfile.File) *scout {
	s := &scout{ctx: ctx, file: file}
	s.br = stream.Buffer(s)
	return s
}

func (s *scout) close() { stream.Recycle(s.br) }

func (s *scout) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := s.file.NewReader(s.offset).Read(p)
	s.offset += int64(n)
	if n > 0 {
		return n, nil // the next Read meets the error again
	}
	return 0, err
}

// position returns the offset of the next byte of br.
func (s *scout) position() int64 { return s.offset - int64(s.br.Buffered()) }

// passOver moves br past a member's stored bytes. It reads them only if nothing else tells where they end.
func (s *scout) passOver(member container.Member) extent {
	start := s.position()
	isBeyondBuffer := member.StoredSize > int64(s.br.Buffered())
	isWhole := member.StoredSize <= s.file.Size()-start
	if isBeyondBuffer && isWhole {
		s.offset = start + member.StoredSize
		s.br.Reset(s)
		return extent{start: start, size: member.StoredSize}
	}
	size, damage := io.Copy(io.Discard, member.Stored)
	return extent{start: start, size: size, damage: damage}
}

// An extent is where a member's stored bytes lie in a file.
type extent struct {
	start, size int64
	damage      error // that ended them early
}

// newReader returns a reader that gives what the member's Stored gave.
func (e extent) newReader(file *diskfile.File) io.Reader {
	stored := stream.Exactly(file.NewReader(e.start), e.size)
	if e.damage == nil {
		return stored
	}
	return io.MultiReader(stored, failedReader{e.damage})
}

type failedReader struct{ err error }

func (r failedReader) Read([]byte) (int, error) { return 0, r.err }
