package engine

import (
	"cmp"
	"slices"
)

// A countSorter ranks rows by their counts, the highest first, and keeps ties in order.
// It is a counting sort, since there are few distinct counts.
type countSorter struct {
	groups  []countGroup
	groupOf map[int64]uint32 // by count
	rows    []uint32         // the group of each
	// Most rows have one of the lowest counts, which spare the map.
	lowGroups [256]uint32 // the group's index, plus 1
}

// A countGroup is the rows that have one count.
type countGroup struct {
	count    int64
	size     int
	nextRank int
}

// add takes the next row's count.
func (s *countSorter) add(count int64) {
	group := s.groupFor(count)
	s.groups[group].size++
	s.rows = append(s.rows, group)
}

func (s *countSorter) groupFor(count int64) uint32 {
	isLow := count < int64(len(s.lowGroups))
	if isLow && s.lowGroups[count] > 0 {
		return s.lowGroups[count] - 1
	}
	group, exists := s.groupOf[count]
	if !exists {
		group = uint32(len(s.groups))
		s.groups = append(s.groups, countGroup{count: count})
		s.groupOf[count] = group
	}
	if isLow {
		s.lowGroups[count] = group + 1
	}
	return group
}

// newCountSorter returns one with room for a number of rows.
func newCountSorter(rows int) *countSorter {
	return &countSorter{groupOf: map[int64]uint32{}, rows: make([]uint32, 0, rows)}
}

// ranks returns a function that gives the rank of each row in turn, from 0.
func (s *countSorter) ranks() func() int {
	byCount := make([]*countGroup, len(s.groups))
	for i := range s.groups {
		byCount[i] = &s.groups[i]
	}
	slices.SortFunc(byCount, func(a, b *countGroup) int { return cmp.Compare(b.count, a.count) })
	rank := 0
	for _, group := range byCount {
		group.nextRank = rank
		rank += group.size
	}
	row := 0
	return func() int {
		group := &s.groups[s.rows[row]]
		row++
		group.nextRank++
		return group.nextRank - 1
	}
}
