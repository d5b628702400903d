package engine

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A listSink keeps each row as its cells between colons.
type listSink struct {
	rows    []string
	failure error // what Emit returns
}

func (s *listSink) NewBuffer() Buffer { return &listBuffer{sink: s} }

func (*listSink) Size() int64 { return 0 }

type listBuffer struct {
	sink *listSink
	rows []string
}

func (b *listBuffer) Add(row *record.Row) {
	var cells []string
	for _, cell := range row.Cells {
		if cell.IsNumber {
			cell.Text = strconv.FormatInt(cell.Number, 10)
		}
		cells = append(cells, strings.Clone(cell.Text))
	}
	b.rows = append(b.rows, strings.Join(cells, ":"))
}

func (b *listBuffer) Emit(Progress) error {
	b.sink.rows = append(b.sink.rows, b.rows...)
	b.rows = nil
	return b.sink.failure
}

func (*listBuffer) Size() int { return 0 }

// completed adds what every plan needs.
func completed(plan Plan, jobs, chunkSize int, columns []*column.Def) *Plan {
	plan.Input = input.Config{Jobs: jobs, MaxRatio: 1, Chunks: chunk.Config{Size: chunkSize, Behind: lex.Behind, Ahead: lex.Ahead, IsBreak: reading.IsBreak, Records: plan.Input.Chunks.Records}}
	plan.Memory = cmp.Or(plan.Memory, budget.New(0))
	plan.Lexer = lex.Config{List: trie.Default()}
	plan.Rules = policy.Rules{List: trie.Default()}
	plan.Schema = column.NewSchema(columns, column.MaskNothing)
	if plan.Shown == 0 {
		plan.Shown = record.AllStatuses
	}
	return &plan
}

// Each line starts with a user and a time. The padding puts it in a chunk of its own, where chunks are small.
var log = strings.NewReplacer("\n", strings.Repeat(" ", 64)+"\n", "@", " 1772618400.00000000").
	Replace("a@5 http://x.com\nb@7 http://y.com\nb@9 http://Y.com\na@2 http://y.com\nb@3 http://*/\nb@1 http://y.com\na@8 http://*/\n")

// byUser completes a plan whose key has the user.
func byUser(t *testing.T, plan Plan) Plan {
	query := &fields.Query{}
	user, err := query.Add("1")
	testkit.Must(t, err)
	query.NeedTime()
	plan.Input.Chunks.Records = query
	plan.Records = RecordPlan{NeedsTime: true, By: Grouping{Fields: []fields.Slot{user}}}
	return plan
}

var timesColumn = &column.Def{Needs: column.NeedsTimes, Fill: func(o *column.Occurrence) record.Cell {
	return record.Cell{Text: fmt.Sprint(o.Total.Times.Earliest%10, "-", o.Total.Times.Latest%10)}
}}

func TestEachCollection(t *testing.T) {
	plain := []*column.Def{column.SourceRow, column.Key, column.ReasonCode}
	counted := []*column.Def{column.SourceRow, column.Key, column.Count, column.Named("last_row")}
	for name, c := range map[string]struct {
		plan    Plan
		columns []*column.Def
		want    string
		firsts  int64
	}{
		"firsts": {Plan{}, plain, "1:x.com: 2:y.com: 5:*:invalid_host", 2},
		"all": {
			Plan{Collect: CollectAll}, plain,
			"1:x.com: 2:y.com: 3:y.com:duplicate 4:y.com:duplicate 5:*:invalid_host 6:y.com:duplicate 7:*:invalid_host", 2,
		},
		"only rejected":  {Plan{Collect: CollectAll, Shown: record.SetOf(record.Rejected)}, plain, "5:*:invalid_host 7:*:invalid_host", 2},
		"counts":         {Plan{Collect: CollectCounts}, counted, "2:y.com:4:6 5:*:2:7 1:x.com:1:1", 2},
		"top":            {Plan{Collect: CollectCounts, Top: 2, Shown: record.SetOf(record.Accepted)}, counted, "2:y.com:4:6 1:x.com:1:1", 2},
		"firsts by user": {byUser(t, Plan{}), plain, "1:x.com: 2:y.com: 4:y.com: 5:*:invalid_host 7:*:invalid_host", 3},
		"times by user": {
			byUser(t, Plan{Collect: CollectCounts, Top: 3}), append(slices.Clone(counted), timesColumn),
			"2:y.com:3:6:1-9 1:x.com:1:1:5-5 4:y.com:1:4:2-2", 3,
		},
	} {
		for _, run := range []struct{ jobs, chunkSize int }{{1, 0}, {1, 64}, {4, 64}} {
			sink := &listSink{}
			summary, err := Run(t.Context(), completed(c.plan, run.jobs, run.chunkSize, c.columns), Stream("log", strings.NewReader(log)), sink)
			testkit.Must(t, err)
			if got := strings.Join(sink.rows, " "); got != c.want {
				t.Errorf("%s, %+v:\n got %s\nwant %s", name, run, got, c.want)
			}
			want := record.ReasonCounts{record.NoReason: c.firsts, record.Repeat: 5 - c.firsts, record.InvalidHost: 2}
			if summary.Occurrences != want || summary.Rows != int64(len(sink.rows)) {
				t.Errorf("%s, %+v: the summary is %+v", name, run, summary)
			}
		}
	}
}

func TestTheSinksErrorEndsTheScan(t *testing.T) {
	sink := &listSink{failure: errors.New("the disk is full")}
	_, err := Run(t.Context(), completed(Plan{}, 2, 64, []*column.Def{column.Key}), Stream("log", strings.NewReader(log)), sink)
	if !errors.Is(err, sink.failure) || !slices.Equal(sink.rows, []string{"x.com"}) {
		t.Errorf("rows %q, error %v", sink.rows, err)
	}
}

func TestAVerdictFillsOneCacheLine(t *testing.T) {
	if size := reflect.TypeFor[cachedVerdict]().Size(); size != 64 {
		t.Errorf("it takes %d bytes; resize its host", size)
	}
}

func TestTwoHostsWithOneIndexAreBothCached(t *testing.T) {
	cache := newVerdictCache(2)
	var hosts [2]dedupe.Key
	for n := 0; n == 0 || cache.indexOf(&hosts[0], policy.Context{}) != cache.indexOf(&hosts[1], policy.Context{}); n++ {
		setKey(&hosts[0], record.NoReason, []byte("a.com"))
		setKey(&hosts[1], record.NoReason, fmt.Append(nil, n, ".com"))
	}
	judged := 0
	for _, i := range []int{0, 0, 1, 0, 1, 0, 1, 1, 0} {
		if v := cache.lookUp(&hosts[i], policy.Context{}); v.keyedAt == 0 {
			v.keyedAt = 1
			judged++
		}
	}
	if judged != len(hosts) {
		t.Errorf("%d hosts were judged %d times", len(hosts), judged)
	}
}

func TestRanksAreByCountAndThenByOrder(t *testing.T) {
	counts := []int64{1, 300, 2, 1, 1 << 40, 300, 255, 256, 2}
	sorter := newCountSorter(len(counts))
	for _, count := range counts {
		sorter.add(count)
	}
	next := sorter.ranks()
	for i, want := range []int{7, 1, 5, 8, 0, 2, 4, 3, 6} {
		if got := next(); got != want {
			t.Errorf("row %d has rank %d, want %d", i, got, want)
		}
	}
}
