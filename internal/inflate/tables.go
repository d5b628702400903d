package inflate

// The fast loop looks up this many bits at once. Both tables fit in the first-level cache, and
// fewer than one symbol in a hundred of a log is longer.
const (
	stepBits     = 12
	distanceBits = 9
)

// A step is what the next stepBits say: a literal, two literals, a length, or a literal and a length.
//
//	bit  31       30    24 … 16             15 … 8         7 6       5 … 0
//	     noMatch  rare  length, or          first literal  number of  bits
//	                    second literal                     literals   taken
//
// So the step of two symbols is the sum of theirs.
type step uint32

const (
	stepSizeMask     = 1<<6 - 1
	literalsShift    = 6
	firstShift       = 8
	secondShift      = 16
	stepLengthMask   = 1<<9 - 1
	oneLiteral       = 1 << literalsShift
	literalCountMask = 3

	rareStep = 1 << 30 // it is left to the decoder: a long codeword, or the block's end
	noMatch  = 1 << 31
)

func (s step) size() int         { return int(s & stepSizeMask) }
func (s step) literalCount() int { return int(s >> literalsShift & literalCountMask) }
func (s step) literals() uint16  { return uint16(s >> firstShift) }
func (s step) length() int       { return int(s >> secondShift & stepLengthMask) }

// A distanceEntry is what the next distanceBits say. It is 0 if they are left to the decoder.
//
//	bit  31 … 16         15 … 8               7 … 0
//	     least distance  the codeword's bits  those and the extra bits
type distanceEntry uint32

const (
	codewordShift = 8
	leastShift    = 16
)

// tables are a block's codes, and the same as the fast loop needs them.
type tables struct {
	steps     [1 << stepBits]step
	distances [1 << distanceBits]distanceEntry
	// branchOn has the flags of the steps that the assembly takes a branch for. It treats a
	// literal as a match of no bytes, unless matches are so few that the branch is predictable.
	branchOn step
	codes    blockCodes
}

func (t *tables) build(b *tableBuilder) {
	b.list(&t.codes.literals)
	b.fillSteps(&t.steps)
	t.fillDistances()
	t.branchOn = rareStep
	if b.matchShare < len(t.steps)/8 {
		t.branchOn |= noMatch
	}
}

func (t *tables) step(input uint64) step { return t.steps[input&(1<<stepBits-1)] }

// distance returns the one at the start of input and its size in bits, or 0 if it is left to the decoder.
func (t *tables) distance(input uint64) (distance, size int) {
	entry := t.distances[input&(1<<distanceBits-1)]
	size = int(byte(entry))
	return int(entry>>leastShift) + lowBits(input, size)>>(entry>>codewordShift&63), size
}

// A pattern is the bits of a literal, or of a length with its extra bits, and their step when they come last.
type pattern struct {
	bits uint32
	step step
}

// A tableBuilder holds the patterns of each size in bits.
type tableBuilder struct {
	patterns   [stepBits + 1][]pattern // the literals come first
	literals   [stepBits + 1]int
	matchShare int // how many entries of the table start with a length
}

func (b *tableBuilder) list(c *code) {
	for size := 1; size <= stepBits; size++ {
		patterns := b.patterns[size][:0]
		for i, symbol := range c.ofLength(size) {
			if symbol < endOfBlock {
				patterns = append(patterns, pattern{c.pattern(size, i), noMatch | step(symbol)<<secondShift | oneLiteral | step(size)})
			}
		}
		b.patterns[size] = patterns
		b.literals[size] = len(patterns)
	}
	b.matchShare = 0
	for size := 1; size <= stepBits; size++ {
		symbols := c.ofLength(size)
		for i := b.literals[size]; i < len(symbols); i++ {
			if firstLengthSymbol <= symbols[i] && symbols[i] < literalSymbols {
				b.listLengths(int(symbols[i]), c.pattern(size, i), size)
			}
		}
	}
}

// listLengths adds a pattern for each value of a length symbol's extra bits.
func (b *tableBuilder) listLengths(symbol int, codeword uint32, codewordSize int) {
	least, extraBits := lengthRange(symbol)
	size := codewordSize + extraBits
	if size > stepBits {
		return
	}
	for extra := range 1 << extraBits {
		b.patterns[size] = append(b.patterns[size], pattern{codeword | uint32(extra)<<codewordSize, step(least+extra)<<secondShift | step(size)})
	}
	b.matchShare += 1 << (stepBits - codewordSize)
}

// fillSteps grows the table a bit at a time. What fewer bits say, one more does not
// change, so it doubles the table by a copy, and then writes only the steps of the new size.
func (b *tableBuilder) fillSteps(steps *[1 << stepBits]step) {
	const indexMask = 1<<stepBits - 1 // saves the bounds checks
	steps[0] = rareStep
	for size := 1; size <= stepBits; size++ {
		half := 1 << (size - 1)
		copy(steps[half:], steps[:half])
		for _, literal := range b.patterns[size][:b.literals[size]] {
			steps[literal.bits&indexMask] = asFirst(literal.step) | noMatch
		}
		for _, length := range b.patterns[size][b.literals[size]:] {
			steps[length.bits&indexMask] = length.step
		}
		for firstSize := 1; firstSize < size; firstSize++ {
			fillPairs(steps, b.patterns[firstSize][:b.literals[firstSize]], firstSize, b.patterns[size-firstSize])
		}
	}
}

func fillPairs(steps *[1 << stepBits]step, firsts []pattern, firstSize int, seconds []pattern) {
	const indexMask = 1<<stepBits - 1
	if len(seconds) == 0 {
		return
	}
	for _, literal := range firsts {
		first := asFirst(literal.step)
		for _, second := range seconds {
			steps[(literal.bits|second.bits<<(firstSize&15))&indexMask] = first + second.step
		}
	}
}

// asFirst moves a literal from the second place of its step to the first.
func asFirst(literal step) step { return literal&0xff | literal>>secondShift&0xff<<firstShift }

// fillDistances grows its table as fillSteps does.
func (t *tables) fillDistances() {
	c := &t.codes.distances
	t.distances[0] = 0
	for size := 1; size <= distanceBits; size++ {
		half := 1 << (size - 1)
		copy(t.distances[half:], t.distances[:half])
		for i, symbol := range c.ofLength(size) {
			if symbol < distanceSymbols {
				least, extraBits := distanceRange(int(symbol))
				t.distances[c.pattern(size, i)] = distanceEntry(least<<leastShift | size<<codewordShift | (size + extraBits))
			}
		}
	}
}
