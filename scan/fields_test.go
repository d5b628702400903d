package scan_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

// An event is what each layout here writes as one record.
type event struct {
	time       time.Time
	user, host string
}

func randomEvents(count int) []event {
	rng := rand.New(rand.NewPCG(1, 1))
	events := make([]event, count)
	for i := range events {
		at := time.Date(2026, 3, 1, 0, 0, rng.IntN(3*24*3600), 0, time.UTC)
		events[i] = event{at, fmt.Sprint("u", rng.IntN(3)), fmt.Sprintf("h%d.example.com", rng.IntN(40))}
	}
	return events
}

// A layout's record takes a time, a user and a host. Each has another host in a field that is not scanned.
var layouts = map[string]struct{ head, record, tail string }{
	"JSON Lines": {"", `{"ts":"%s","user":"%s","note":"https://n.example.net/","url":"https:\/\/%s\/"}` + "\n", ""},
	"JSON array": {"[", `{"ts":"%s","user":"%s","note":"} https://n.example.net/","url":["https://%s"]},`, "{}]"},
	"CSV":        {"Title\r\nTime;User;Note;URL\r\n", "%s;%s;\"x\r\n1;2;3;https://n.example.net/\";https://%s\r\n", ""},
	"Zeek":       {"", "#fields\tts\tuser\tnote\turl\n%s\t%s\thttps://n.example.net/\thttps://%s\n", ""},
	"pairs":      {"", "<1>%s fw user=%s note=\"url=https://n.example.net/\" url=https://%s\n", ""},
}

func eachLayout(events []event, test func(name, text string)) {
	for name, layout := range layouts {
		var text strings.Builder
		for _, e := range events {
			fmt.Fprintf(&text, layout.record, e.time.Format(time.RFC3339), e.user, e.host)
		}
		test(name, layout.head+text.String()+layout.tail)
	}
}

func TestEachLayoutGivesTheCountsAndTimesOfItsEvents(t *testing.T) {
	events, since := randomEvents(1500), time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	times := map[string][]string{}
	for _, e := range events {
		if e.user != "u0" && !e.time.Before(since) {
			key := e.host + " " + e.user + " " + e.time.Format(time.DateOnly)
			times[key] = append(times[key], e.time.Format(time.RFC3339))
		}
	}
	want := map[string]string{}
	for key, all := range times {
		want[key] = fmt.Sprint(len(all), slices.Min(all), slices.Max(all))
	}
	eachLayout(events, func(name, text string) {
		paths := []string{kit.File(t, "plain", []byte(text)), kit.File(t, "packed", kit.Gzip([]byte(text)))}
		for i, o := range []scan.Options{
			{Fields: []string{"url"}}, {Fields: []string{"url"}, ChunkSize: 64, Jobs: 4},
			{Match: []string{"example.com"}, ChunkSize: 1000, Jobs: 3}, {Deny: []string{"example.com"}, ChunkSize: 5000},
		} {
			o.Where, o.By, o.Since, o.Count, o.Times = []string{"user!=u0"}, []string{".user", "day"}, since, true, true
			for _, path := range paths {
				got := map[string]string{}
				for _, r := range sound(t, newScanner(t, o).Files(t.Context(), path)) {
					got[r.NormalizedHost+" "+r.Field("user")+" "+r.Day] = fmt.Sprint(r.Count, r.FirstSeen, r.LastSeen)
				}
				if !maps.Equal(got, want) {
					t.Errorf("%s, options %d, %s: %d keys, want %d; or their totals differ", name, i, path, len(got), len(want))
				}
			}
		}
	})
}

func TestEachRecordBelongsToOneOfAdjoiningRanges(t *testing.T) {
	eachLayout(randomEvents(600), func(name, text string) {
		path := kit.File(t, "log", []byte(text))
		o := scan.Options{Fields: []string{"url"}, All: true, Times: true, RecordFields: []string{"user"}, ChunkSize: 4096}
		describe := func(r *scan.Record) string {
			return fmt.Sprint(r.SourceRow, r.Offset, r.OriginalMatch, r.Time, r.Field("user"))
		}
		want := column(sound(t, newScanner(t, o).Files(t.Context(), path)), describe)
		var got []string
		for start := int64(0); start < int64(len(text)); start += 7001 {
			o.RangeStart, o.RangeEnd = start, start+7001
			records, _ := collect(newScanner(t, o).Files(t.Context(), path)) // the last range may hold only {}
			got = append(got, column(records, describe)...)
		}
		if len(want) != 600 || !slices.Equal(got, want) {
			t.Errorf("%s: %d rows in ranges, %d in all; or they differ", name, len(got), len(want))
		}
	})
}

func TestAppendCopiesEveryByte(t *testing.T) {
	eachLayout(randomEvents(600), func(name, text string) {
		var out bytes.Buffer
		s := newScanner(t, scan.Options{Fields: []string{"url"}, ChunkSize: 1000})
		summary, err := s.Write(t.Context(), &out, scan.Output{Append: []string{"public_suffix"}}, kit.File(t, "log", []byte(text)))
		kit.Must(t, err)
		if name != "CSV" && name != "JSON Lines" {
			if len(summary.Errors) != 1 || out.Len() > 0 {
				t.Errorf("%s: errors %v, %d bytes", name, summary.Errors, out.Len())
			}
			return
		}
		stripped := strings.NewReplacer(";public_suffix", "", ";com\r", "\r", `,"public_suffix":"com"`, "").Replace(out.String())
		if stripped != text || summary.Rows != 600 || summary.Statuses[scan.Accepted] != 600 {
			t.Errorf("%s: %d rows, %v; or the text has changed", name, summary.Rows, summary.Statuses)
		}
	})
}

func TestOddRecordsAreReportedOnceAtAnyChunkSize(t *testing.T) {
	text := strings.Repeat(`{"ts":1772618400,"h":"a.example.com"}`+"\n"+`{"h":"b.example.com"}`+"\n"+`{"h":"c.example`+"\n", 50)
	for _, size := range []int{0, 64} {
		var warnings []string
		o := scan.Options{Fields: []string{"h"}, Since: time.Unix(1, 0), ChunkSize: size, Warn: func(err error) { warnings = append(warnings, err.Error()) }}
		hosts := hostsOf(scanText(t, o, text))
		want := []string{
			"text: line 3, byte 60: 50 records from here on could not be read as JSON, and were left out",
			"text: line 2, byte 38: 50 records from here on had no time with a year that could be read (see --time and --year), and were left out",
		}
		if !slices.Equal(hosts, []string{"a.example.com"}) || !slices.Equal(warnings, want) {
			t.Errorf("hosts %q, warnings %q", hosts, warnings)
		}
	}
}

func TestAFieldIsMissingOnlyIfNoRecordHasIt(t *testing.T) {
	text := strings.Repeat(`{"a":{"b":1}}`+"\n", 10000) + `{"late":null}`
	o := scan.Options{Deny: []string{"example.org"}, Where: []string{"late=1", "typo=1"}, ChunkSize: 512, Jobs: 4}
	_, errs := collect(newScanner(t, o).Reader(t.Context(), "text", strings.NewReader(text)))
	missing, ok := errors.AsType[*scan.MissingFieldError](errors.Join(errs...))
	if !ok || !slices.Equal(missing.Missing, []string{"typo"}) || !slices.Equal(missing.Seen, []string{"a.b"}) {
		t.Errorf("the errors are %v", errs)
	}
}

func TestARecordThatIsTooLongIsAnError(t *testing.T) {
	long := `{"h":"` + strings.Repeat("x", 20<<20) + `"}`
	for text, want := range map[string][]string{
		`{"h":"a.com"}` + "\n" + long + "\n" + `{"h":"b.com"}`: {"a.com", "b.com"},
		`[{"h":"a.com"},` + long + `,{"h":"b.com"}]`:           {"a.com"},
	} {
		records, errs := collect(newScanner(t, scan.Options{Fields: []string{"h"}}).Files(t.Context(), kit.File(t, "log", []byte(text))))
		if !slices.Equal(hostsOf(records), want) || len(errs) != 1 || !strings.Contains(errs[0].Error(), "longer than 16 MiB") {
			t.Errorf("hosts %q, errors %v", hostsOf(records), errs)
		}
	}
}

func TestTopIsTheStartOfTheCount(t *testing.T) {
	var text strings.Builder
	for _, e := range randomEvents(5000) {
		fmt.Fprintf(&text, "https://%d.%s\n", e.time.Second(), e.host)
	}
	all := hostsOf(scanText(t, scan.Options{Count: true}, text.String()))
	for _, top := range []int{1, 7, 1000, 2000} {
		if got := hostsOf(scanText(t, scan.Options{Top: top, ChunkSize: 999, Jobs: 3}, text.String())); !slices.Equal(got, all[:top]) {
			t.Errorf("the top %d differ", top)
		}
	}
}
