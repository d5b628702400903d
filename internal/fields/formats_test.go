package fields

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

func TestEachBuiltInReadsItsSample(t *testing.T) {
	for i, b := range builtIns {
		q := queryOf(t, "client", "query")
		eachRecord(q, b.sample, len(b.sample), func(r *Reader) {
			if !slices.Contains(r.matched, q.plans[i]) {
				t.Errorf("%s: %q is read by %d other formats", b.name, b.sample, len(r.matched))
			}
		})
		var want [2]string
		if strings.Contains(b.template, "$client") {
			want[0] = "192.0.2.1"
		}
		if strings.Contains(b.template, "$query") {
			want[1] = "a.example.com"
		}
		got := strings.TrimSuffix(describe(queryOf(t, "client", "query", "time", "container"), b.sample, 1)[0], ".")
		if !strings.HasPrefix(strings.Replace(got, ".|", "|", 1), want[0]+"|"+want[1]+"|") {
			t.Errorf("%s: got %q, want %q", b.name, got, want)
		}
	}
}

func jsonOf[T string | []int](value T) string {
	text, _ := json.Marshal(value) // these types cannot fail
	return string(text)
}

var envelopes = []func(line string) string{
	func(line string) string { return "<13>Mar  9 01:00:00 gw app[7]: " + line },
	func(line string) string { return "2026-03-09T01:00:00.5+01:00 gw app: " + line },
	func(line string) string { return `<13>1 2026-03-09T01:00:00Z gw app 7 - [a@1 b="]"] ` + line },
	func(line string) string { return "2026-03-09T01:00:00.000000001Z stderr F " + line },
	func(line string) string { return "web-1  | " + line },
	func(line string) string {
		return `{"log":` + jsonOf(line+"\n") + `,"stream":"stdout","time":"2026-03-09T01:00:00Z"}`
	},
	func(line string) string {
		return `{"__REALTIME_TIMESTAMP":"1773018000000000","MESSAGE":` + jsonOf(line) + `}`
	},
	func(line string) string {
		var values []int
		for _, c := range []byte(line) {
			values = append(values, int(c))
		}
		return `{"MESSAGE":` + jsonOf(values) + `,"_PID":"7"}`
	},
}

func TestARecordIsTheSameInEveryEnvelope(t *testing.T) {
	lines := []string{
		`{"ts":1772618400,"src_ip":"192.0.2.1","dns":{"rrname":"a\u002eexample.com"}}`,
		`time=2026-03-04T10:00:00Z srcip=192.0.2.1 user="kim \"l\""`,
		`CEF:0|V|P|1|2|n|3|rt=1772618400000 src=192.0.2.1 suser=kim lee request=https://a.example.com/?a\=b`,
		`192.0.2.1 - - [04/Mar/2026:10:00:00 +0000] "GET /\xc3\xbc HTTP/1.1" 200 5`,
	}
	for _, b := range builtIns {
		if !strings.Contains(b.template, "$message") && !strings.HasPrefix(b.sample, "Mar ") {
			lines = append(lines, b.sample)
		}
	}
	read := func(text string) (values, time string, isComplete bool) {
		q := queryOf(t, "client", "query", "url", "referrer", "user", "status")
		q.NeedTime()
		eachRecord(q, text+"\n", len(text), func(r *Reader) {
			for slot := range q.scanned.All {
				values += string(r.AppendField(nil, slot)) + "|"
			}
			time, isComplete = string(r.Time().Append(nil)), r.stamp().HasZone
		})
		return values, time, isComplete
	}
	for _, line := range lines {
		want, wantTime, statesZone := read(line)
		for i, wrap := range envelopes {
			for _, text := range []string{wrap(line), envelopes[5](envelopes[i%5](line))} {
				if got, time, _ := read(text); got != want || statesZone && time != wantTime {
					t.Errorf("%s\n has %s at %s\nwant %s at %s", text, got, time, want, wantTime)
				}
			}
		}
	}
}

// The test writes lines by a random template, as a server would.
func TestATemplateReadsWhatItDescribes(t *testing.T) {
	for seed := range uint64(500) {
		rng := rand.New(rand.NewPCG(seed, 4))
		var format, line strings.Builder
		var names, want []string
		for i := range 1 + rng.IntN(6) {
			name, value, written := fmt.Sprint("f", i), pick(rng, "a", "192.0.2.1", "x/y?z", "é"), ""
			before, after := pick(rng, "", "k=", "<"), ""
			switch rng.IntN(4) {
			case 0:
				before, after, value = `"`, `"`, value+pick(rng, " ", `" `, `;"`, `\`)
				written = strings.NewReplacer(`"`, pick(rng, `\"`, `\x22`), `\`, `\\`).Replace(value)
			case 1:
				before, after, value = "[", "]", value+" b"
			}
			divider := pick(rng, " ", ";", "\t", " - ", "|")
			fmt.Fprint(&format, before, pick(rng, "$"+name, "${"+name+"}"), after, divider)
			fmt.Fprint(&line, before, map[bool]string{true: value, false: written}[written == ""], after, divider)
			names, want = append(names, name), append(want, value)
		}
		q := queryOf(t, names...)
		var err error
		q.Template, err = ParseTemplate(format.String())
		kit.Must(t, err)
		if got := describe(q, line.String()+"\r\nother\n", 3); !slices.Equal(got, []string{strings.Join(want, "|"), "broken"}) {
			t.Errorf("%s reads %s as %q", &format, &line, got)
		}
	}
}

func TestDirectives(t *testing.T) {
	const line = `a.example.com/b?c 192.0.2.1, 192.0.2.2 [04/Mar/2026:10:00:00 +0000] "r"`
	for _, written := range []string{
		`log_format main escape=default '$host$uri$is_args$args $remote_addr '` + "\n" + `  '[$time_local] "$http_referer"';`,
		`LogFormat "%V%U%q %h %t \"%{Referer}i\"" mine`,
	} {
		q := queryOf(t, "host", "uri", "referrer")
		var err error
		q.Template, err = ParseTemplate(written)
		kit.Must(t, err)
		if got := describe(q, line, 1); got[0] != "a.example.com|/b|r" {
			t.Errorf("%s gives %q", written, got)
		}
	}
}

func TestABadTemplateIsPointedAt(t *testing.T) {
	for written, want := range map[string]string{
		"$a $ b": "character 4", "$a ${b": "character 4", "$a$b": "character 3", "%h %J": "character 4", "%h %{a": "never closed", "%h %": "character 4", "words": "no field",
	} {
		if _, err := ParseTemplate(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", written, err)
		}
	}
}

func TestYearsRollOverHoweverTheTextIsCut(t *testing.T) {
	const text = "Dec 30 10:00:00 a\nDec 31 23:59:59 a\nJan  1 00:00:00 a\nDec 31 23:59:59 a\nJan  1 00:00:01 a\nwords\nAug  1 00:00:00 a\nJan  5 00:00:00 a\n"
	for stated, suffix := range map[int]string{2025: "", 0: "2026-01-06T00:00:00Z a\n"} {
		for step := 1; step < len(text); step += 7 {
			q, got := &Query{}, ""
			q.Stamps.Year = stated
			q.NeedTime()
			eachRecord(q, text+suffix, step, func(r *Reader) { got += string(r.Time().Append(nil)[2:4]) + " " })
			if !strings.HasPrefix(got, "25 25 26 25 26 70 26 27 ") {
				t.Fatalf("--year %d, %d bytes at a time: %s", stated, step, got)
			}
		}
	}
}
