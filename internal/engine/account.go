package engine

import (
	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/record"
)

// An account reserves the memory for what a scan keeps, as the merge comes to it. So where a scan
// is refused depends on the text before that place, and on nothing that workers have done past it.
type account struct {
	memory  *budget.Budget
	table   *dedupe.Table
	purpose string // of the keys
	keys    dedupe.Usage
}

// What the summary takes for an input and for a failure, beside their names.
const inputSize, failureSize = 96, 256

// countPurpose covers both the keys and their rows, since the chunks decide which of them is refused.
const countPurpose = "the keys and rows to count"

func newAccount(p *pipeline) account {
	a := account{memory: p.memory, table: p.table, purpose: "the distinct keys"}
	if p.plan.Collect == CollectCounts {
		a.purpose = countPurpose
	}
	return a
}

// admit reserves what a batch adds to the scan. If that fails, the batch is left with what came before the refusal.
func (a *account) admit(b *batch) error {
	chunk := &b.chunk
	if chunk.StartsInput() {
		if err := a.memory.Reserve(int64(inputSize+len(chunk.Source)), "the list of inputs"); err != nil {
			a.cut(b, 0)
			return err
		}
	}
	if err := a.admitKeys(b); err != nil {
		return err
	}
	if chunk.Err != nil {
		return a.memory.Reserve(int64(failureSize+len(chunk.Source)), "the list of errors")
	}
	return nil
}

// admitKeys relies on each first occurrence having a finding.
func (a *account) admitKeys(b *batch) error {
	if len(b.findings) == 0 || a.addKeys(a.table.TakeFirsts(b.position)) == nil {
		return nil
	}
	// The scan ends at the very key that does not fit, wherever the chunk began.
	for i := range b.findings {
		entry := b.findings[i].entry
		if !a.table.IsFirstAt(entry, b.position) {
			continue
		}
		if err := a.addKeys(a.table.UsageOf(entry)); err != nil {
			a.cut(b, i)
			return err
		}
	}
	return nil
}

func (a *account) addKeys(more dedupe.Usage) error {
	total := a.keys.Plus(more)
	err := a.memory.Reserve(total.Bytes()-a.keys.Bytes(), a.purpose)
	if err == nil {
		a.keys = total
	}
	return err
}

// cut drops a batch's findings from an index on, and the failure after them.
func (a *account) cut(b *batch, from int) {
	for i := range b.findings[from:] {
		f := &b.findings[from+i]
		if f.reason == record.NoReason && a.table.IsFirstAt(f.entry, b.position) {
			b.occurrences[record.NoReason]-- // or it would be counted as a duplicate
		}
	}
	b.findings = b.findings[:from]
	b.chunk.Err = nil
}
