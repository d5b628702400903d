package engine

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// A repeatFinder tells nearly all repeats by a hash and a compare, in tight passes over some hits. Its contract
// is that it may miss a repeat, and calls a hit one only if the judge would give it a key that an earlier chunk has.
type repeatFinder struct {
	table *dedupe.Table // nil if a host as it is written says nothing of its key

	runs    []run
	hosts   []dedupe.Key // each run's, as it was written, with its group
	grouped []byte       // holds those with groups
}

// A run is hits in a row whose hosts are written alike and read alike, which logs are full of.
type run struct {
	start, end     int32
	reason         record.Reason // that it has if it is a key as it stands
	readsAsWritten bool          // see lex.Hit
}

// find divides hits into runs, and looks them up for the chunk at a position. With facts, each hit is a run of its own group.
func (f *repeatFinder) find(hits []lex.Hit, groups []hitFacts, at dedupe.Position) {
	runs, hosts := slices.Grow(f.runs[:0], len(hits))[:len(hits)], slices.Grow(f.hosts[:0], len(hits))[:len(hits)]
	f.grouped = f.grouped[:0]
	count := 0
	for i := 0; i < len(hits); count++ {
		h, r := &hits[i], &runs[count]
		r.start, r.reason, r.readsAsWritten = int32(i), h.UsualReason(), h.ReadsAsWritten()
		text := h.Host
		if groups != nil {
			text = f.withGroup(text, groups[i].group)
		}
		setKey(&hosts[count], r.reason, text)
		for i++; groups == nil && i < len(hits) && hits[i].IsReadLike(h) && bytes.Equal(hits[i].Host, text); {
			i++
		}
		r.end = int32(i)
	}
	f.runs, f.hosts = runs[:count], hosts[:count]
	if f.table != nil {
		f.table.Probe(f.hosts, at)
	}
}

func (f *repeatFinder) withGroup(host, group []byte) []byte {
	start := len(f.grouped)
	f.grouped = appendGrouped(f.grouped, host, group)
	return f.grouped[start:]
}

// isRepeat reports whether the hits of a run were found to be repeats.
func (f *repeatFinder) isRepeat(run int) bool {
	return f.hosts[run].IsRepeat() && f.runs[run].readsAsWritten
}
