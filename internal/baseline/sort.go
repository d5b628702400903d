package baseline

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A sortKey holds the start of an occurrence's key, so that few comparisons need to load the key itself.
type sortKey struct {
	first, second uint64
	index         int
}

func sortKeyOf(all []occurrence, index int) sortKey {
	var start [16]byte
	copy(start[:], all[index].key)
	return sortKey{first: binary.BigEndian.Uint64(start[:]), second: binary.BigEndian.Uint64(start[8:]), index: index}
}

// firstOfEach returns the earliest occurrence of each key, sorted by key. It sorts those of each first byte apart, some at a time.
func firstOfEach(all []occurrence, jobs int) []occurrence {
	var counts [256]int
	for i := range all {
		counts[sortKeyOf(all, i).first>>56]++
	}
	var keys [256][]sortKey
	for i := range keys {
		keys[i] = make([]sortKey, 0, counts[i])
	}
	for i := range all {
		key := sortKeyOf(all, i)
		keys[key.first>>56] = append(keys[key.first>>56], key)
	}

	var sorters errgroup.Group
	sorters.SetLimit(max(jobs, 1))
	sorted, start := make([]occurrence, 0, len(all)), 0
	var parts [256][]occurrence
	for i := range keys {
		room := sorted[start:start]
		start += counts[i]
		sorters.Go(func() error {
			parts[i] = appendSorted(room, all, keys[i])
			return nil
		})
	}
	_ = sorters.Wait()           // none fails
	for _, part := range parts { // which closes the gaps that repeats have left
		sorted = append(sorted, part...)
	}
	return sorted
}

// appendSorted is firstOfEach for some occurrences. It copies their texts, so that those too are in order for all who read them next.
func appendSorted(sorted, all []occurrence, keys []sortKey) []occurrence {
	slices.SortFunc(keys, func(a, b sortKey) int {
		switch {
		case a.first != b.first:
			return cmp.Compare(a.first, b.first)
		case a.second != b.second:
			return cmp.Compare(a.second, b.second)
		}
		return cmp.Or(strings.Compare(all[a.index].key, all[b.index].key), a.index-b.index)
	})
	for _, key := range keys {
		sorted = append(sorted, all[key.index])
	}
	var texts textBlocks
	for i, found := range sorted {
		sorted[i] = occurrence{key: texts.copyOf(found.key), place: texts.copyOf(found.place)}
	}
	return slices.CompactFunc(sorted, func(a, b occurrence) bool { return a.key == b.key })
}
