package container

import (
	"archive/tar"
	"errors"
	"strconv"
	"strings"
)

// archive/tar checks the map of a sparse member, but keeps it to itself, and gives
// the holes only as zeros. So the map is read again here, from the same bytes.

// The PAX records of a sparse member. The library gives the map of version 0.0 as one of 0.1.
const (
	paxSparseMajor = "GNU.sparse.major"
	paxSparseMinor = "GNU.sparse.minor"
	paxSparseMap   = "GNU.sparse.map"
	paxSize        = "size"
)

// The old GNU format has a few pairs of offset and length in the header, and the rest in blocks after it.
const (
	gnuPairSize      = 2 * tarNumberSize
	gnuHeaderPairsAt = 386
	gnuHeaderPairs   = 4
	gnuBlockPairs    = 21
)

var errSparseMap = errors.New("the map of a sparse member does not match its size")

// A tarLayout says how many bytes follow a member's headers, and where they belong.
type tarLayout struct {
	storedSize int64
	isSparse   bool
	pairs      []int64 // of a sparse member: an offset and a length in turn
}

// readTarLayout returns the layout of a member that the library has accepted.
// blocks are the member's own header and all that the library read after it.
func readTarLayout(header *tar.Header, blocks []byte) tarLayout {
	records, afterHeader := header.PAXRecords, blocks[tarBlockSize:]
	layout := tarLayout{storedSize: tarSizeOf(blocks), isSparse: true}
	if size, err := strconv.ParseInt(records[paxSize], 10, 64); err == nil {
		layout.storedSize = size
	}
	version := records[paxSparseMajor] + "." + records[paxSparseMinor]
	isUnnumbered := version == "." && records[paxSparseMap] != ""
	switch {
	case header.Typeflag == tar.TypeGNUSparse:
		layout.pairs = gnuPairs(blocks[gnuHeaderPairsAt:], gnuHeaderPairs)
		for ; len(afterHeader) > 0; afterHeader = afterHeader[tarBlockSize:] {
			layout.pairs = append(layout.pairs, gnuPairs(afterHeader, gnuBlockPairs)...)
		}
	case version == "0.0" || version == "0.1" || isUnnumbered:
		layout.pairs = decimals(records[paxSparseMap], ",")
	case version == "1.0": // the member starts with lines: the number of pairs, and then their numbers
		numbers := decimals(string(afterHeader), "\n")
		layout.pairs = numbers[1:][:2*numbers[0]]
		layout.storedSize -= int64(len(afterHeader))
	default:
		layout.isSparse = false
	}
	return layout
}

func gnuPairs(data []byte, most int) (pairs []int64) {
	for i := 0; i < most && data[i*gnuPairSize] != 0; i++ {
		pair := data[i*gnuPairSize:]
		pairs = append(pairs, tarNumber(pair), tarNumber(pair[tarNumberSize:]))
	}
	return pairs
}

// decimals returns the numbers with which a list starts.
func decimals(list, separator string) (numbers []int64) {
	for field := range strings.SplitSeq(list, separator) {
		number, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			break
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// fragments fails unless they are just what the archive holds, or bytes would go unread.
func (layout tarLayout) fragments() ([]fragment, error) {
	var fragments []fragment
	var total int64
	for i := 0; i+1 < len(layout.pairs); i += 2 {
		offset, length := layout.pairs[i], layout.pairs[i+1]
		if length > 0 {
			fragments = append(fragments, fragment{start: offset, end: offset + length})
			total += length
		}
	}
	if total != layout.storedSize {
		return nil, errSparseMap
	}
	return fragments, nil
}
