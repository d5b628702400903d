package inflate

import (
	"bytes"
	"errors"
	"slices"
	"sync"
)

// The types of block.
const (
	storedBlock  = 0
	fixedBlock   = 1
	dynamicBlock = 2
)

var (
	errBlockType    = errors.New("a block is of no known type")
	errStoredSize   = errors.New("a stored block's size fails its check")
	errCodeLengths  = errors.New("a block's header describes no valid code")
	errSymbol       = errors.New("a block holds an invalid code")
	errLongDistance = errors.New("a match starts before the text")
)

// A dynamic block states the lengths of its codewords in a code of its own, the precode.
const (
	precodeSymbols    = 19
	precodeLengthBits = 3
	maxPrecodeBits    = 7

	// The symbols below these are lengths.
	repeatPrevious = 16
	fewZeros       = 17
	manyZeros      = 18
)

// precodeOrder is the order in which a header gives the precode's own lengths.
var precodeOrder = [precodeSymbols]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// blockCodes are the two codes of a block.
type blockCodes struct{ literals, distances code }

// read reads a dynamic block's header, after its type (RFC 1951, 3.2.7).
func (c *blockCodes) read(in *bitReader) error {
	literals := firstLengthSymbol + in.take(5)
	distances := 1 + in.take(5)
	if literals > literalSymbols || distances > distanceSymbols {
		return errCodeLengths
	}
	var storage [literalSymbols + distanceSymbols]uint8
	lengths := storage[:literals+distances]
	var pre precode
	isValid := pre.read(in) && pre.readLengths(in, lengths) &&
		c.literals.init(lengths[:literals]) && c.distances.init(lengths[literals:])
	if !isValid || lengths[endOfBlock] == 0 {
		return errCodeLengths
	}
	return nil
}

// A precode has the symbol that each row of bits starts with. The length is 0 where there is none.
type precode [1 << maxPrecodeBits]struct{ symbol, length uint8 }

func (p *precode) read(in *bitReader) bool {
	var lengths [precodeSymbols]uint8
	for _, symbol := range precodeOrder[:4+in.take(4)] {
		lengths[symbol] = uint8(in.take(precodeLengthBits))
	}
	var c code
	if !c.init(lengths[:]) {
		return false
	}
	for length := 1; length <= maxPrecodeBits; length++ {
		for i, symbol := range c.ofLength(length) {
			for at := int(c.pattern(length, i)); at < len(p); at += 1 << length {
				p[at].symbol = uint8(symbol)
				p[at].length = uint8(length)
			}
		}
	}
	return true
}

// readLengths fills lengths, which must be all zeros.
func (p *precode) readLengths(in *bitReader, lengths []uint8) bool {
	filled := 0
	for filled < len(lengths) {
		found := p[lowBits(in.peek(), maxPrecodeBits)]
		in.pos += max(int(found.length), 1)
		switch {
		case found.length == 0:
			return false
		case found.symbol < repeatPrevious:
			lengths[filled] = found.symbol
			filled++
		case found.symbol == fewZeros:
			filled += 3 + in.take(3)
		case found.symbol == manyZeros:
			filled += 11 + in.take(7)
		default:
			end := filled + 3 + in.take(2)
			if filled == 0 || end > len(lengths) {
				return false
			}
			for ; filled < end; filled++ {
				lengths[filled] = lengths[filled-1]
			}
		}
	}
	return filled == len(lengths)
}

// fixedTables are those of every fixed block (RFC 1951, 3.2.6).
var fixedTables = sync.OnceValue(func() *tables {
	run := func(length uint8, count int) []uint8 { return bytes.Repeat([]uint8{length}, count) }
	t := &tables{}
	t.codes.literals.init(slices.Concat(run(8, 144), run(9, 112), run(7, 24), run(8, 8)))
	t.codes.distances.init(run(5, distanceSymbols+2))
	t.build(&tableBuilder{})
	return t
})
