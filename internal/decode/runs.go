package decode

import (
	"slices"
)

// A Sign is a place where an encoded run may be.
type Sign struct {
	At    int32 // the start of a group of digits, or a unit
	Layer uint8 // its index in Layers
	lead  uint8 // the byte of that group which is known
}

// A Runs decodes the runs of a view that are encoded as a whole. It is not safe for concurrent use.
type Runs struct {
	// JoinsUTF16Lines lets such a run go on over a line's end, since another layer within it may.
	JoinsUTF16Lines bool
	everyReading    bool

	parent  *View
	visit   func(run *View, readings int)
	run     View
	decoded []byte // around the sign in hand
	// done is how far each layer has read, by a sign's alignment.
	done     [MaxLayers][maxGroup]int32
	wrapping wrapping
}

// maxGroup is the most bytes that a layer's group of digits or unit takes.
const maxGroup = 4

// LikeliestRuns returns a Runs that gives each run once, in its likeliest reading.
func LikeliestRuns(vector bool) *Runs {
	return &Runs{wrapping: wrapping{newSignFinder: func() *SignFinder { return NewSignFinder(vector) }}}
}

// EveryRun returns a Runs that gives a run once for each place at which it may start, and both with and without its lines joined.
func EveryRun(vector bool) *Runs {
	r := LikeliestRuns(vector)
	r.everyReading, r.JoinsUTF16Lines = true, true
	return r
}

// Read passes to visit the runs at some signs, which it sorts. A run is valid only during that
// call, and comes with the number of readings that its text has.
func (r *Runs) Read(parent *View, signs []Sign, visit func(run *View, readings int)) {
	if len(signs) == 0 {
		return
	}
	r.start(parent, visit)
	sortSigns(signs)
	for _, sign := range signs {
		Layers[sign.Layer].Run(r, sign)
	}
}

func (r *Runs) start(parent *View, visit func(run *View, readings int)) {
	r.parent, r.visit = parent, visit
	clear(r.done[:])
	clear(r.wrapping.blocks[:])
}

// progress returns how far the runs that are aligned like a sign have been read. groupSize is a power of two.
func (r *Runs) progress(sign Sign, groupSize int) *int32 {
	return &r.done[sign.Layer][int(sign.At)&(groupSize-1)]
}

func sortSigns(signs []Sign) {
	order := func(s Sign) int64 { return int64(s.At)<<16 | int64(s.Layer)<<8 | int64(s.lead) }
	slices.SortFunc(signs, func(a, b Sign) int { return int(order(a) - order(b)) })
}
