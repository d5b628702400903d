package decode

import (
	"bytes"
	"math/bits"
	"strings"

	"github.com/domscan/domscan/internal/simd"
)

// An Index tells which of some layers may open at a byte. It is safe for concurrent use.
type Index struct {
	// Triples has a pattern for each opening. A caller may add its own to a copy.
	Triples simd.Triples
	// Pairs are their first two bytes, for a simd.Filter.
	Pairs []simd.Pair
	// Firsts and Seconds hold the bytes that the openings name for those two places.
	Firsts, Seconds string

	entries       []indexEntry // by pattern
	needSemicolon uint64       // a bit for each pattern that does
}

type indexEntry struct{ layer, lead uint8 }

// NewIndex returns the Index of the openings that are wanted.
func NewIndex(isWanted func(*Layer, *Opening) bool) *Index {
	x := &Index{}
	for i := range Layers {
		for _, opening := range Layers[i].Openings {
			if isWanted(&Layers[i], &opening) {
				if opening.NeedsSemicolon {
					x.needSemicolon |= 1 << x.Triples.Len()
				}
				x.Triples.Add(opening.First, opening.Second, opening.Third)
				x.Pairs = append(x.Pairs, simd.Pair{First: opening.First, Second: opening.Second, Third: opening.Third})
				x.Firsts, x.Seconds = withNew(x.Firsts, opening.First), withNew(x.Seconds, opening.Second)
				x.entries = append(x.entries, indexEntry{layer: uint8(i), lead: uint8(opening.Lead)})
			}
		}
	}
	return x
}

func withNew(set, more string) string {
	for i := range len(more) {
		if strings.IndexByte(set, more[i]) < 0 {
			set += more[i : i+1]
		}
	}
	return set
}

// Layer returns the index in Layers of the one that has a pattern of Triples.
func (x *Index) Layer(pattern int) int { return int(x.entries[pattern].layer) }

// Sign returns the sign of a Run that a pattern of Triples at a position is.
func (x *Index) Sign(pattern, at int) Sign {
	entry := x.entries[pattern]
	return Sign{At: int32(at) - int32(entry.lead), Layer: entry.layer, lead: entry.lead}
}

// Filter returns one that selects at least the index's openings.
func (x *Index) Filter(vector bool) *simd.Filter { return simd.NewFilter(x.Pairs, vector) }

// An OpeningFinder lists where an Index has openings. It is not safe for concurrent use.
type OpeningFinder struct {
	index  *Index
	filter *simd.Filter
	marks  []simd.Mark
	found  []Found
}

// Found is a byte at which some patterns of an Index start.
type Found struct {
	At       int
	Patterns uint64
}

// NewOpeningFinder takes an index with its Filter.
func NewOpeningFinder(index *Index, filter *simd.Filter) *OpeningFinder {
	return &OpeningFinder{index: index, filter: filter}
}

// Find returns the openings in text[from:to]. They are valid until the next call.
func (f *OpeningFinder) Find(text []byte, from, to int) []Found {
	if room := (to-from)/simd.Stride + 1; len(f.marks) < room {
		f.marks = make([]simd.Mark, 2*room)
	}
	f.found = f.found[:0]
	semicolon := -1 // the next one, if that is ahead
	marks, _ := f.filter.Scan(text[from:], to-from, f.marks)
	for i := range marks {
		for selected := marks[i].Selected; selected != 0; selected &= selected - 1 {
			at := from + int(marks[i].Offset) + bits.TrailingZeros64(selected)
			patterns := f.index.Triples.At(text, at)
			if patterns&f.index.needSemicolon != 0 {
				if semicolon < at {
					semicolon = nextSemicolon(text, at, to+semicolonReach)
				}
				if semicolon-at >= semicolonReach {
					patterns &^= f.index.needSemicolon
				}
			}
			if patterns != 0 && at+1 < len(text) {
				f.found = append(f.found, Found{At: at, Patterns: patterns})
			}
		}
	}
	return f.found
}

// nextSemicolon returns the first one from text[i] on, or limit if there is none before that.
func nextSemicolon(text []byte, i, limit int) int {
	if n := bytes.IndexByte(text[i:min(limit, len(text))], ';'); n >= 0 {
		return i + n
	}
	return limit
}
