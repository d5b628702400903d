package codec

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"
)

// The scout reads this far ahead whatever the jobs, since what has been read counts for --max-ratio.
const (
	bzip2BitsAhead   = 8 * (4 << 20)
	bzip2BlocksAhead = 64
)

// bzip2CoreSize is how many whole bytes a mark covers, wherever it starts.
const bzip2CoreSize = bzip2MarkBits/8 - 1

// A bzip2Scout searches the input for block marks, and queues a task for each. The same bits
// can occur within a block, but the reader never arrives there, and so never uses that task.
type bzip2Scout struct {
	input     *bzip2Input
	ahead     *aheadQueue[*bzip2Block]
	wouldWait func() bool

	searched int64 // a whole byte
	// newest is the last mark found, or 0. It is queued once the next shows that its block has been read.
	newest int64
}

// lookAhead queues the blocks after the one at position, as far as they can be had at once.
func (s *bzip2Scout) lookAhead(position int64) {
	if s.newest <= position {
		s.newest = 0
	}
	s.searched = max(s.searched, roundUp(position+bzip2MarkBits, 8))
	for {
		s.search()
		if s.input.err != nil {
			s.queueNewest()
			return
		}
		isFarEnough := len(s.ahead.tasks) >= bzip2BlocksAhead || s.input.end()-position >= bzip2BitsAhead
		if isFarEnough || s.wouldWait() {
			return
		}
		s.input.readMore()
	}
}

func (s *bzip2Scout) search() {
	data := s.input.from(s.searched)
	for _, offset := range findBzip2Marks(data) {
		s.queueNewest()
		s.newest = s.searched + offset
	}
	s.searched += 8 * int64(max(len(data)-(bzip2CoreSize-1), 0))
}

func (s *bzip2Scout) queueNewest() {
	if s.newest == 0 {
		return
	}
	input, start := s.input.snapshot(), s.newest
	s.newest = 0
	s.ahead.add(start, bzip2BlockMemory, func(context.Context) (*bzip2Block, bool) {
		block, err := decodeBzip2Block(input, start)
		// Past the snapshot's end, the block was decoded from filler and not from the input.
		return block, err == nil && block.end <= input.end()
	})
}

// findBzip2Marks returns where block marks seem to start, in order. It compares only their
// whole bytes, so the first may start up to 7 bits before data.
func findBzip2Marks(data []byte) (positions []int64) {
	for lead := range int64(8) { // the mark's bits before its first whole byte
		core := binary.BigEndian.AppendUint64(nil, uint64(bzip2BlockMark)<<(64-bzip2MarkBits+lead))[:bzip2CoreSize]
		for from := 0; ; from++ {
			i := bytes.Index(data[from:], core)
			if i < 0 {
				break
			}
			from += i
			positions = append(positions, 8*int64(from)-lead)
		}
	}
	slices.Sort(positions)
	return positions
}
