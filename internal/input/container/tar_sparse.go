package container

import (
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
)

// holeStep is the most zeros that one Read gives, so that the caller soon has a chance to skip the rest.
const holeStep = 8 << 10

// A fragment is a run of a sparse file that the archive holds. The rest of the file is holes.
type fragment struct{ start, end int64 }

// A SparseFile reads a member whose holes are not stored. Read gives them as zeros,
// and never gives zeros of a hole and stored bytes at once.
type SparseFile struct {
	stored    io.Reader  // the fragments, one after another
	fragments []fragment // that are not yet read to their end; none is empty
	size      int64

	offset    int64
	zerosRead int64
}

func (f *SparseFile) Read(p []byte) (int, error) {
	if hole := f.HoleAhead(); hole > 0 {
		n := min(int64(len(p)), hole, holeStep)
		clear(p[:n])
		f.offset += n
		f.zerosRead += n
		return int(n), nil
	}
	if len(f.fragments) == 0 {
		return 0, io.EOF
	}
	end := f.fragments[0].end
	n, err := f.stored.Read(p[:min(int64(len(p)), end-f.offset)])
	f.offset += int64(n)
	f.zerosRead = 0
	if f.offset == end {
		f.fragments = f.fragments[1:]
	}
	return n, readerr.NoEOF(err)
}

// ZerosRead returns how many zeros Read has given since the last stored byte.
func (f *SparseFile) ZerosRead() int64 { return f.zerosRead }

// HoleAhead returns how many zeros come before the next stored byte, or the end.
func (f *SparseFile) HoleAhead() int64 {
	if len(f.fragments) == 0 {
		return f.size - f.offset
	}
	return max(f.fragments[0].start-f.offset, 0)
}

// Skip passes over n zeros, which must be at most HoleAhead.
func (f *SparseFile) Skip(n int64) { f.offset += n }
