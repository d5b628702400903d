package inflate

import "math/bits"

const (
	maxCodeBits = 15

	// The first alphabet has the literals, the end of the block, and the lengths of matches.
	endOfBlock        = 256
	firstLengthSymbol = 257
	literalSymbols    = 286
	distanceSymbols   = 30
	// The fixed codes have two more symbols each, which must not occur.
	maxSymbols = literalSymbols + 2
	noSymbol   = maxSymbols
)

// A code is a canonical Huffman code (RFC 1951, 3.2.2): the codewords of each length
// are consecutive numbers, in the order of their symbols.
type code struct {
	symbols [maxSymbols]uint16 // those in use, by length
	// For each length, where its symbols start, and its first codeword.
	starts, firsts [maxCodeBits + 2]uint16
}

// init reports whether the lengths make a code that leaves no codeword unused. As in
// zlib, so do a single codeword of one bit, and none at all.
func (c *code) init(lengths []uint8) bool {
	var counts [maxCodeBits + 1]uint16
	for _, length := range lengths {
		if length != 0 {
			counts[length&maxCodeBits]++
		}
	}
	unused := 1
	for length := 1; length <= maxCodeBits; length++ {
		unused = 2*unused - int(counts[length])
		c.starts[length+1] = c.starts[length] + counts[length]
		c.firsts[length+1] = 2 * (c.firsts[length] + counts[length])
	}
	next := c.starts
	for symbol, length := range lengths {
		if length != 0 {
			c.symbols[next[length]] = uint16(symbol)
			next[length]++
		}
	}
	total := c.starts[maxCodeBits+1]
	isTrivial := total <= 1 && total == counts[1]
	return unused == 0 || isTrivial
}

// ofLength returns the symbols whose codewords have the given length.
func (c *code) ofLength(length int) []uint16 { return c.symbols[c.starts[length]:c.starts[length+1]] }

// pattern returns the codeword of ofLength(length)[i] as a bitReader reads it: with its first bit lowest.
func (c *code) pattern(length, i int) uint32 {
	return uint32(bits.Reverse16(c.firsts[length]+uint16(i))) >> ((16 - length) & 15)
}

// decode returns the symbol at the start of input, or noSymbol, and the bits that say so.
func (c *code) decode(input uint64) (symbol, length int) {
	reversed := bits.Reverse16(uint16(input))
	for length := 1; length <= maxCodeBits; length++ {
		i := reversed>>(16-length) - c.firsts[length]
		if i < c.starts[length+1]-c.starts[length] {
			return int(c.symbols[c.starts[length]+i]), length
		}
	}
	return noSymbol, 1
}

// lengthRange returns the least length of a length symbol, and the number of extra bits that add to it.
func lengthRange(symbol int) (least, extraBits int) {
	i := symbol - firstLengthSymbol
	switch {
	case i < 8:
		return 3 + i, 0
	case symbol == literalSymbols-1:
		return maxMatch, 0
	}
	extraBits = i/4 - 1
	return 3 + (4+i%4)<<extraBits, extraBits
}

// distanceRange is lengthRange for a distance symbol.
func distanceRange(symbol int) (least, extraBits int) {
	if symbol < 4 {
		return 1 + symbol, 0
	}
	extraBits = symbol/2 - 1
	return 1 + (2+symbol%2)<<extraBits, extraBits
}
