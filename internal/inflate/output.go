package inflate

// A cell is a byte of text. In a segment, whose window is not known yet, it is wider, and can also be a marker.
type cell interface{ uint8 | uint16 }

// An output is where text is decoded to. What comes after its text may be overwritten too.
type output[T cell] struct {
	cells  []T
	filled int // all that is before it is text, which matches can repeat
	// tokens, if it is not nil, gets a record of the text, as far as its capacity goes.
	tokens []token
}

// A token is up to two literals and then a match, of any length from 0. The assembly knows its layout.
type token struct {
	literalCount uint8
	literals     uint16 // the first is the low byte
	distance     uint16
	length       uint16
}

// idleDistance is the distance of a token without a match. The assembly copies all the
// same, and does so from far enough back not to wait for its own writes.
const idleDistance = 512

func (o *output[T]) isRecorded() bool { return o.tokens != nil }

// hasRoom reports whether so many more cells and tokens fit.
func (o *output[T]) hasRoom(cells, tokens int) bool {
	return o.filled+cells <= len(o.cells) && (!o.isRecorded() || len(o.tokens)+tokens <= cap(o.tokens))
}

func (o *output[T]) addLiteral(c byte) {
	o.cells[o.filled] = T(c)
	o.filled++
	if o.isRecorded() {
		o.tokens = append(o.tokens, token{literalCount: 1, literals: uint16(c), distance: idleDistance})
	}
}

func (o *output[T]) addMatch(distance, length int) {
	repeat(o.cells[:o.filled+length], o.filled, distance)
	o.filled += length
	if o.isRecorded() {
		o.tokens = append(o.tokens, token{distance: uint16(distance), length: uint16(length)})
	}
}

// repeat fills cells[at:] with a match. One that is longer than its distance repeats its own start.
func repeat[T cell](cells []T, at, distance int) {
	from := at - distance
	for at < len(cells) {
		at += copy(cells[at:], cells[from:at])
	}
}
