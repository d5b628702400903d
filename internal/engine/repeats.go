package engine

import (
	"slices"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/lex"
)

// A repeatFinder tells nearly all repeats by a hash and a compare, in tight passes over some hits. Its contract
// is that it may miss a repeat, and calls a hit one only if the judge would give it a key that an earlier chunk has.
type repeatFinder struct {
	table *dedupe.Table // nil if a host as it is written says nothing of its key

	hosts           []dedupe.Key // each hit's, as it was written, with its group
	grouped         []byte       // holds those with groups
	repeats, others []int32      // the hits, by what they were found to be
}

// find looks up some hits of the chunk at a position. Each has a group, or none has.
func (f *repeatFinder) find(hits []lex.Hit, groups []hitFacts, at dedupe.Position) {
	hosts := slices.Grow(f.hosts[:0], len(hits))[:len(hits)]
	f.hosts, f.grouped = hosts, f.grouped[:0]
	for i := range hits {
		text := hits[i].Host
		if groups != nil {
			text = f.withGroup(text, groups[i].group)
		}
		setKey(&hosts[i], hits[i].UsualReason(), text)
	}
	if f.table != nil {
		f.table.Probe(hosts, at)
	}
	f.divide(hits)
}

// divide has no branch on whether a hit is a repeat, since that cannot be predicted.
func (f *repeatFinder) divide(hits []lex.Hit) {
	hosts := f.hosts[:len(hits)]
	repeats, others := slices.Grow(f.repeats[:0], len(hits))[:len(hits)], slices.Grow(f.others[:0], len(hits))[:len(hits)]
	count := 0
	for i := range hits {
		repeats[count], others[i-count] = int32(i), int32(i)
		step := 0
		if hosts[i].IsRepeat() {
			step = 1
		}
		if hits[i].ReadsAsWritten() {
			count += step
		}
	}
	f.repeats, f.others = repeats[:count], others[:len(hits)-count]
}

func (f *repeatFinder) withGroup(host, group []byte) []byte {
	start := len(f.grouped)
	f.grouped = appendGrouped(f.grouped, host, group)
	return f.grouped[start:]
}
