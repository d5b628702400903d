package policy

import (
	"bytes"
	"slices"
)

// A marker must start within markerReach of a candidate's start. With the longest marker, that
// is within the context of any chunk, so a long line gives the same result however it is cut.
const (
	markerReach = 16 << 10
	// MaxMarker is the size of the longest marker.
	MaxMarker = 1 << 10
)

// A markerIndex says which places in a text share their line with a marker.
type markerIndex struct {
	markers [][]byte
	text    []byte
	// It searches text[from:to], and only once it is asked: most chunks have no candidate for a gate.
	from, to   int
	isSearched bool
	starts     []int32
}

func (m *markerIndex) reset(text []byte, from, to int) {
	m.text = text
	m.from, m.to = from, to
	m.isSearched = false
}

func (m *markerIndex) search() {
	m.isSearched = true
	m.starts = m.starts[:0]
	for _, marker := range m.markers {
		for at := m.from; ; at++ {
			distance := bytes.Index(m.text[at:m.to], marker)
			if distance < 0 {
				break
			}
			at += distance
			m.starts = append(m.starts, int32(at))
		}
	}
	slices.Sort(m.starts)
}

func (m *markerIndex) isMarked(at int32) bool {
	if !m.isSearched {
		m.search()
	}
	next, _ := slices.BinarySearch(m.starts, at)
	isMarkedAfter := next < len(m.starts) && m.areNear(at, m.starts[next])
	return isMarkedAfter || next > 0 && m.areNear(m.starts[next-1], at)
}

// areNear takes a lone CR for a line's end too, or one marker would cover a whole file that has such ends.
func (m *markerIndex) areNear(first, second int32) bool {
	between := m.text[first:second]
	return len(between) <= markerReach && bytes.IndexByte(between, '\n') < 0 && bytes.IndexByte(between, '\r') < 0
}
