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
	literalCountAt   = 3
	distanceCountAt  = literalCountAt + 5
	precodeCountAt   = distanceCountAt + 5
	precodeLengthsAt = precodeCountAt + 4
)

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

// possibleStarts has a bit for each position at which the fixed fields of a header say "an inner block".
// That is a dynamic block that is not the last, since only such a one has a header that random bits
// are unlikely to imitate. And it has matches from 4 KiB back, or none, as nearly all have, which
// leaves a quarter as many positions to try.
func possibleStarts(input uint64) uint64 {
	isInner := ^input & ^(input >> 1) & (input >> 2)
	literals, distances := input>>literalCountAt, input>>distanceCountAt
	hasFarMatches := (distances >> 4) & (distances >> 3) &^ is30Or31(distances)
	hasNoMatches := is30Or31(^distances) // so it is 0 or 1
	return isInner &^ is30Or31(literals) & (hasFarMatches | hasNoMatches) & (1<<searchStride - 1)
}

// is30Or31 has a bit for each position at which a number of five bits is one of those.
func is30Or31(input uint64) uint64 { return (input >> 1) & (input >> 2) & (input >> 3) & (input >> 4) }

func startsInnerBlock(input uint64) bool { return possibleStarts(input)&1 != 0 }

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
	return codes.read(&bitReader{data: data, pos: pos + literalCountAt}) == nil
}
