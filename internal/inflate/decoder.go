package inflate

import "errors"

// These are why decoding pauses. It can go on from there.
var (
	errNeedsInput = errors.New("the input has run out")
	errNeedsRoom  = errors.New("the output is full")
)

// A decoder is the state of a stream between two symbols, but for its position and its window.
type decoder struct {
	inBlock    bool
	isLast     bool    // the current block, or else the one before
	tables     *tables // nil in a stored block
	storedLeft int
	// flushed says that there was an empty stored block, by which a writer asks for its text so far to be passed on.
	flushed bool

	dynamic tables
	builder tableBuilder
}

func (d *decoder) reset() {
	d.inBlock = false
	d.isLast = false
	d.flushed = false
}

func (d *decoder) isAtEnd() bool { return d.isLast && !d.inBlock }

// isInStoredBlock reports whether decodeStored comes next, and not decodeSymbols.
func (d *decoder) isInStoredBlock() bool { return d.inBlock && d.tables == nil }

// decodeBlock decodes the rest of the current block, or else the next one.
func (d *decoder) decodeBlock(in *bitReader, out *output[uint8], fast fastLoop[uint8]) error {
	if !d.inBlock {
		if err := d.startBlock(in); err != nil {
			return err
		}
	}
	if d.isInStoredBlock() {
		return d.decodeStored(in, out)
	}
	return decodeSymbols(d, in, out, fast)
}

// startBlock reads a whole header, or nothing.
func (d *decoder) startBlock(in *bitReader) error {
	header := *in
	isLast := header.take(1) == 1
	blockType := header.take(2)
	var err error
	switch blockType {
	case storedBlock:
		d.tables = nil
		d.storedLeft, err = readStoredSize(&header)
	case fixedBlock:
		d.tables = fixedTables()
	case dynamicBlock:
		d.tables = &d.dynamic
		err = d.dynamic.codes.read(&header)
	default:
		err = errBlockType
	}
	if header.isOverrun() {
		return errNeedsInput
	}
	if err != nil {
		return err
	}
	if blockType == dynamicBlock {
		d.dynamic.build(&d.builder)
	}
	isEmpty := blockType == storedBlock && d.storedLeft == 0
	d.flushed = d.flushed || isEmpty && !isLast
	d.inBlock = !isEmpty
	d.isLast = isLast
	*in = header
	return nil
}

func readStoredSize(in *bitReader) (int, error) {
	in.skipToByte()
	size := in.take(16)
	if complement := in.take(16); size^complement != 0xffff {
		return 0, errStoredSize
	}
	return size, nil
}

func (d *decoder) decodeStored(in *bitReader, out *output[uint8]) error {
	data := in.data[min(in.pos>>3, len(in.data)):]
	data = data[:min(len(data), d.storedLeft)]
	n := copy(out.cells[out.filled:], data)
	out.filled += n
	in.pos += 8 * n
	d.storedLeft -= n
	switch {
	case n < len(data):
		return errNeedsRoom
	case d.storedLeft > 0:
		return errNeedsInput
	}
	d.inBlock = false
	return nil
}

// decodeSymbols decodes the rest of a block that is not stored.
func decodeSymbols[T cell](d *decoder, in *bitReader, out *output[T], fast fastLoop[T]) error {
	for d.inBlock {
		if hasMargins(in, out) {
			fast(d.tables, in, out)
		}
		if err := decodeSymbol(d, in, out); err != nil {
			return err
		}
	}
	return nil
}

// decodeSymbol takes a literal, a whole match or the block's end, or else nothing.
func decodeSymbol[T cell](d *decoder, in *bitReader, out *output[T]) error {
	s := readSymbol(&d.tables.codes, in.peek())
	switch {
	case in.pos+s.size > 8*len(in.data):
		return errNeedsInput
	case s.symbol >= literalSymbols:
		return errSymbol
	case s.distance > out.filled:
		return errLongDistance
	case s.symbol == endOfBlock:
		d.inBlock = false
	case !out.hasRoom(s.length, 1):
		return errNeedsRoom
	case s.symbol < endOfBlock:
		out.addLiteral(byte(s.symbol))
	default:
		out.addMatch(s.distance, s.length)
	}
	in.pos += s.size
	return nil
}

// A wholeSymbol is a symbol with all that belongs to it.
type wholeSymbol struct {
	symbol           int // literalSymbols or more if it, or its distance, is invalid
	length, distance int // of its text
	size             int // in bits: at most 48
}

func readSymbol(codes *blockCodes, input uint64) wholeSymbol {
	symbol, size := codes.literals.decode(input)
	if symbol < firstLengthSymbol || symbol >= literalSymbols {
		return wholeSymbol{symbol: symbol, length: 1, size: size}
	}
	length, extraBits := lengthRange(symbol)
	length += lowBits(input>>size, extraBits)
	size += extraBits

	distanceSymbol, codewordSize := codes.distances.decode(input >> size)
	size += codewordSize
	if distanceSymbol >= distanceSymbols {
		return wholeSymbol{symbol: noSymbol, size: size}
	}
	distance, extraBits := distanceRange(distanceSymbol)
	distance += lowBits(input>>size, extraBits)
	return wholeSymbol{symbol: symbol, length: length, distance: distance, size: size + extraBits}
}
