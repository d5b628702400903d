package inflate

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

const (
	// maxHeaderSize is more bytes than any block's header has.
	maxHeaderSize = 1 << 10
	// searchStride is how many positions are tried at once: each needs 13 of the 57 bits that peek gives.
	searchStride = 44

	// A dynamic header has the last-block flag, the type, and the numbers of symbols in three codes.
	precodeCountAt   = 3 + 5 + 5
	precodeLengthsAt = precodeCountAt + 4
)

// startsInnerBlock reports whether input starts a dynamic block that is not the last. Only
// such a block has a header that random bits are unlikely to imitate.
func startsInnerBlock(input uint64) bool { return lowBits(input, 3) == dynamicBlock<<1 }

// findBlock moves in to the first bit that seems to start an inner block. It gives up at about the bit until.
func findBlock(in *source, until int64, stopped *atomic.Bool) (found bool) {
	shares := precodeShares()
	for in.position() < until && !stopped.Load() {
		if len(in.data)-in.pos>>3 < maxHeaderSize {
			if in.refill() != nil {
				return false
			}
			continue
		}
		for starts := possibleStarts(in.peek()); starts != 0; starts &= starts - 1 {
			pos := in.pos + bits.TrailingZeros64(starts)
			if hasCompletePrecode(in.data, pos, shares) && hasValidCodes(in.data, pos) {
				in.pos = pos
				return true
			}
		}
		in.pos += searchStride
	}
	return false
}

// possibleStarts has a bit for each position at which startsInnerBlock holds and both codes have few enough symbols.
func possibleStarts(input uint64) uint64 {
	isInner := ^input & ^(input >> 1) & (input >> 2)
	fourOnes := input & (input >> 1) & (input >> 2) & (input >> 3)
	// A count of five bits is 30 or 31 if its upper four are ones.
	hasTooMany := fourOnes>>4 | fourOnes>>9
	return isInner &^ hasTooMany & (1<<searchStride - 1)
}

// hasCompletePrecode is the quick test that nearly all false starts fail: the precode's codewords use up all rows of bits.
func hasCompletePrecode(data []byte, pos int, shares *shareTable) bool {
	count := 4 + lowBits(wordAt(data, pos+precodeCountAt), 4)
	lengths := wordAt(data, pos+precodeLengthsAt) & (1<<(count*precodeLengthBits&63) - 1)
	const mask = uint64(len(shares) - 1)
	total := shares[lengths&mask] + shares[lengths>>12&mask] + shares[lengths>>24&mask] + shares[lengths>>36&mask] + shares[lengths>>48&mask]
	return total == 1<<maxPrecodeBits
}

// A shareTable has, for any four lengths, how many rows of maxPrecodeBits start with their codewords.
type shareTable [1 << (4 * precodeLengthBits)]uint16

var precodeShares = sync.OnceValue(func() *shareTable {
	var shares shareTable
	for lengths := 1; lengths < len(shares); lengths++ {
		shares[lengths] = shares[lengths>>precodeLengthBits]
		if length := lengths & maxPrecodeBits; length != 0 {
			shares[lengths] += 1 << (maxPrecodeBits - length)
		}
	}
	return &shares
})

func hasValidCodes(data []byte, pos int) bool {
	var codes blockCodes
	return codes.read(&bitReader{data: data, pos: pos + 3}) == nil
}
