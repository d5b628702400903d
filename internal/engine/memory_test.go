package engine

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/testkit"
)

// budgetWith has a limit that allows many workers, of which only some bytes are free.
func budgetWith(t *testing.T, free int64) *budget.Budget {
	t.Helper()
	const limit = 16 * leastShare
	memory := budget.New(limit)
	testkit.Must(t, memory.Reserve(limit-free, "the test"))
	return memory
}

// mixedFiles are large and small, plain and compressed. Their hosts recur, and some are rejected.
func mixedFiles(t *testing.T) []string {
	t.Helper()
	rng, folder := rand.New(rand.NewPCG(8, 8)), t.TempDir()
	for i := range 6 {
		var text []byte
		for range []int{20, 500, 6000}[i%3] {
			n := rng.IntN(12_000)
			text = fmt.Appendf(text, "http://h%d.%s/\n", n, []string{"example.com", "a.org", "-*-"}[n%3])
		}
		if i%2 == 0 {
			text = testkit.Zstd(text)
		}
		testkit.Must(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), text, 0o600))
	}
	return []string{folder}
}

func isRefusal(err error) bool {
	_, ok := errors.AsType[*budget.Error](err)
	return ok
}

func TestOnlyTheInputsDecideWhatFits(t *testing.T) {
	paths := mixedFiles(t)
	for name, plan := range map[string]Plan{
		"firsts":   {},
		"accepted": {Shown: record.SetOf(record.Accepted)},
		"all":      {Collect: CollectAll},
		"counts":   {Collect: CollectCounts},
	} {
		run := func(free int64, jobs, chunkSize int) ([]string, error) {
			plan.Memory = budgetWith(t, free)
			sink := &listSink{}
			_, err := Run(t.Context(), completed(plan, jobs, chunkSize, []*column.Def{column.SourceRow, column.Key, column.OriginalMatch}), Paths(paths), sink)
			return sink.rows, err
		}
		whole, err := run(64<<20, 1, 0)
		testkit.Must(t, err)
		least := keptBy(t, plan, paths)
		for _, free := range []int64{least, least - 1, least / 2} {
			want, wantErr := run(free, 1, 0)
			fits := free == least
			if isRefusal(wantErr) == fits || fits && len(want) != len(whole) || !slices.Equal(want, whole[:len(want)]) {
				t.Errorf("%s, %d of %d bytes: %d of %d rows, %v", name, free, least, len(want), len(whole), wantErr)
			}
			for _, c := range []struct{ jobs, chunkSize int }{{16, 8000}, {3, 50_000}} {
				if got, err := run(free, c.jobs, c.chunkSize); !slices.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
					t.Errorf("%s, %d of %d bytes, %+v: %d rows and %v, want %d and %v", name, free, least, c, len(got), err, len(want), wantErr)
				}
			}
		}
	}
}

// keptBy returns what a scan has reserved at its end.
func keptBy(t *testing.T, plan Plan, paths []string) int64 {
	t.Helper()
	plan.Memory = budget.New(1 << 30)
	p := newPipeline(t.Context(), completed(plan, 3, 0, []*column.Def{column.SourceRow, column.Key, column.OriginalMatch}), &listSink{})
	defer p.table.Close()
	stages := p.start(Paths(paths), &merger{pipeline: p, account: newAccount(p)})
	_, err := p.emit()
	testkit.Must(t, errors.Join(err, stages.Wait()))
	if !p.memory.CanSpare(p.memory.Limit()/8 - 1) {
		t.Error("memory is still borrowed")
	}
	return p.memory.Reserved()
}

// A weighingSink notes the most bytes of rows that were in flight at once.
type weighingSink struct {
	mu                    sync.Mutex
	inFlight, most, total int
}

func (s *weighingSink) NewBuffer() Buffer { return &weighingBuffer{sink: s} }

func (*weighingSink) Size() int64 { return 0 }

func (s *weighingSink) add(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight += n
	s.most = max(s.most, s.inFlight)
	s.total += max(n, 0)
}

type weighingBuffer struct {
	sink *weighingSink
	size int
}

func (b *weighingBuffer) Add(row *record.Row) {
	b.size += len(row.Cells[0].Text)
	b.sink.add(len(row.Cells[0].Text))
}

func (b *weighingBuffer) Emit(Progress) error {
	b.sink.add(-b.size)
	b.size = 0
	return nil
}

func (b *weighingBuffer) Size() int { return b.size }

func TestRowsInFlightStayWithinTheLimit(t *testing.T) {
	const limit = 64 << 20
	plan := completed(Plan{Collect: CollectAll, Memory: budget.New(limit)}, 256, 0, []*column.Def{column.Line})
	sink := &weighingSink{}
	_, err := Run(t.Context(), plan, Stream("line", bytes.NewReader(bytes.Repeat([]byte("a@b.co "), 60_000))), sink)
	testkit.Must(t, err)
	if sink.total < limit || sink.most > limit/4 {
		t.Errorf("%d of %d bytes were in flight at once", sink.most, sink.total)
	}
}

func TestFindingsOfOneLineShareItsText(t *testing.T) {
	var text []byte
	for i := range 3000 {
		text = fmt.Appendf(text, "a@h%d.co ", i)
	}
	p := newPipeline(t.Context(), completed(Plan{}, 1, 0, []*column.Def{column.Line}), &listSink{})
	defer p.table.Close()
	b := p.newBatch()
	b.position = 1
	b.chunk.Text, b.chunk.To = text, len(text)
	newWorker(p).scan(b)
	if held := len(b.store) + len(b.shared); len(b.findings) != 3000 || held > 3*len(text) {
		t.Errorf("%d findings hold %d bytes of a text of %d", len(b.findings), held, len(text))
	}
	for i := range b.findings {
		f := &b.full[i]
		if !bytes.HasPrefix(text[f.Shift:], f.Match.Text) || string(f.Match.Hit.Host) != fmt.Sprintf("h%d.co", i) {
			t.Fatalf("finding %d has the host %q and the text %.40q", i, f.Match.Hit.Host, f.Match.Text)
		}
	}
}

func TestRowsComeInOrderWhenTheyAreRenderedInParts(t *testing.T) {
	text := strings.Repeat(string(testkit.HostLines(0, 3000)), 2)
	for _, collect := range []Collection{CollectFirsts, CollectAll, CollectCounts} {
		run := func(sink Sink) Summary {
			summary, err := Run(t.Context(), completed(Plan{Collect: collect}, 3, 0, []*column.Def{column.SourceRow, column.Key}), Stream("log", strings.NewReader(text)), sink)
			testkit.Must(t, err)
			return summary
		}
		whole, inParts := &listSink{}, &bulkySink{}
		want, got := run(whole), run(inParts)
		if !slices.Equal(inParts.rows, whole.rows) || got.Rows != want.Rows || got.Occurrences != want.Occurrences {
			t.Errorf("collection %d: %d rows and %+v, want %d and %+v", collect, len(inParts.rows), got, len(whole.rows), want)
		}
	}
}

// A bulkySink says that each row takes a megabyte.
type bulkySink struct{ listSink }

func (s *bulkySink) NewBuffer() Buffer { return &bulkyBuffer{listBuffer{sink: &s.listSink}} }

type bulkyBuffer struct{ listBuffer }

func (b *bulkyBuffer) Size() int { return len(b.rows) << 20 }

func TestSizes(t *testing.T) {
	for _, c := range []struct {
		limit           int64
		jobs, chunkSize int
		collect         Collection
		want            sizes
	}{
		{32 << 30, 16, 0, CollectFirsts, sizes{16, 0, largestBatch}},
		{32 << 30, 16, 0, CollectAll, sizes{16, wordyChunk, largestBatch}},
		{64 << 20, 256, 0, CollectFirsts, sizes{2, 64 << 10, 1 << 20}},
		{64 << 20, 256, 8 << 20, CollectAll, sizes{2, 32 << 10, 1 << 20}},
		{64 << 20, 1, 100, CollectFirsts, sizes{1, 100, 2 << 20}},
		{1, 4, 0, CollectFirsts, sizes{1, smallestChunk, smallestBatch}},
	} {
		if got := sizesFor(completed(Plan{Collect: c.collect}, c.jobs, c.chunkSize, nil), c.limit); got != c.want {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
