package baseline

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// A sortKey holds the start of an occurrence's key, so that few comparisons need to load the key itself.
type sortKey struct {
	first, second uint64
	index         int
}

// firstOfEach returns the earliest occurrence of each key, sorted by key.
func firstOfEach(all []occurrence) []occurrence {
	keys := make([]sortKey, len(all))
	for i := range all {
		var start [16]byte
		copy(start[:], all[i].key)
		keys[i] = sortKey{first: binary.BigEndian.Uint64(start[:]), second: binary.BigEndian.Uint64(start[8:]), index: i}
	}
	slices.SortFunc(keys, func(a, b sortKey) int {
		switch {
		case a.first != b.first:
			return cmp.Compare(a.first, b.first)
		case a.second != b.second:
			return cmp.Compare(a.second, b.second)
		}
		return cmp.Or(strings.Compare(all[a.index].key, all[b.index].key), a.index-b.index)
	})
	sorted := make([]occurrence, 0, len(all))
	for i, k := range keys {
		isRepeat := i > 0 && k.first == keys[i-1].first && k.second == keys[i-1].second && all[k.index].key == all[keys[i-1].index].key
		if !isRepeat {
			sorted = append(sorted, all[k.index])
		}
	}
	return sorted
}
