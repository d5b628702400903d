package fields

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

func queryOf(t testing.TB, scanned ...string) *Query {
	q := &Query{}
	for _, field := range scanned {
		kit.Must(t, q.Scan(field))
	}
	return q
}

// eachRecord reads a text as a scan does: it arrives so many bytes at a time, and is cut into chunks of about that size.
func eachRecord(q *Query, text string, step int, visit func(*Reader)) {
	q.Prepare()
	splitter, reader := q.NewSplitter(), NewReader(q)
	for from, arrived := 0, 0; from < len(text); {
		arrived = min(arrived+step, len(text))
		for data := slices.Clip([]byte(text[:arrived])); from < arrived; {
			to, layout := splitter.Split(data, from, min(from+step, arrived), 0, arrived == len(text))
			if to == from {
				break
			}
			reader.Reset(data, Span{from, to}, 0, layout)
			for reader.Next() {
				visit(reader)
			}
			from = to
		}
	}
}

// describe gives the scanned fields of each record with "|" between them, or the kind of one that is no data.
func describe(q *Query, text string, step int) (records []string) {
	eachRecord(q, text, step, func(r *Reader) {
		var values []string
		for slot := range q.scanned.All {
			values = append(values, string(r.AppendField(nil, slot)))
		}
		if r.Kind != Filler {
			records = append(records, [...]string{Data: strings.Join(values, "|"), Broken: "broken", Title: "title", Header: "header"}[r.Kind])
		}
	})
	return records
}

const accessLine = `192.0.2.1 - kim lee [04/Mar/2026:23:30:00 -0500] "GET /\"a HTTP/1.1" 200 5`

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct{ fields, text, want string }{
		"JSON paths":        {"a.b.c", `{"a":{"b":{"c":1}}}` + "\n" + `{"a.b":[{"c":"x"},[{"c":true}]],"c":2}` + "\n" + `{"a":{"b.c":null}}`, "1 x,true "},
		"JSON escapes":      {"ü", `{"\u00fc":"\"\ud83d\ude00\/"}`, `"😀/`},
		"JSON object":       {"a a.b", `{"a":{"b":1}}`, `{"b":1}|1`},
		"JSON cut":          {"a", `":1}` + "\n" + `{"a":"x` + "\n" + `{"a":2}{` + "\n\n" + `{"a":3}`, "broken broken broken 3"},
		"JSON first cut":    {"a", `{"a":"x` + "\n" + `{"a":3}` + "\n", "broken 3"},
		"JSON array":        {"a", "\uFEFF [ {\"a\":\"]}\\\"\"},\n{\"a\":\n2} ]\n", `]}" 2`},
		"JSON joined":       {"a", `{"a":1}{"a":2} {"a":`, "1 2 broken"},
		"JSON indented":     {"a", "{\n  \"a\": 1\n}\n{\n  \"a\": 2\n}\n", "1 2"},
		"JSON wrapped":      {"a", `{"Records":[{"a":1}]}` + "\n" + `{ "records" : [{"a":2}]}`, "1 2"},
		"JSON own records":  {"a", `{"records":["x"],"a":1}`, "1"},
		"JSON wrapper path": {"Records.a", `{"Records":[{"a":1},{"a":2}]}`, "1,2"},

		"CSV":               {"B 1", "Export\n\na;b\n1;\"x\n\"\"y\"\n 2 ; z \n", "title header x\n\"y|1 z|2"},
		"CSV with CR":       {"b", "a,b\r1,\"x\ny\"\r2,z", "header x\ny z"},
		"CSV exact case":    {"url", "URL,url\n1,2\n", "header 2"},
		"CSV long header":   {"c", "a,\"b\nb\",c\n1,2,3\n", "header 3"},
		"CSV joined":        {"b", "\uFEFFa,b\r\n1,2\r\n\uFEFFa,b\r\n3,4", "header 2 header 4"},
		"CSV comment":       {"b", "# feed\n# a,b\n1,2\n# 1 entry\n", "title header 2 title"},
		"CSV misfits":       {"b", "a,b,c\n1\n1,2\n1,2,3,\n1,2,3,4\n", "header broken 2 2 broken"},
		"CSV stray quote":   {"b", "a,b\n\"1,2\n3,\"4\"\n5\",6\n7,\"8", "header broken 4 6 broken"},
		"CSV of one column": {"url", "url\na,b\n\"c\"\n", "header a,b c"},
		"TSV":               {"b", "a,x\tb\n1,2\t-\n3\t4\n", "header  4"},

		"Zeek":                      {"b", "#separator \\x09\n#fields\ta\tb\n1\tx,\\x41\n1\t(empty)\n1\n#fields\tb\n#types\tset[string]\ny,-,z\n#close\n", "x,A  broken y,z"},
		"W3C":                       {"b", "#Version: 1\n#Fields: a b\n\"1 2\" 3\n1 2\t4\n1\n#Fields: c\n5\n", "3 4 broken "},
		"pairs":                     {"k", "start\n<1>k=1, a=\"k=2\" http://x/?k=3 \"k=4\"\na=1\nk='5 6'\nk=\"7", "broken 1  5 6 broken"},
		"joined pairs":              {"k", "a=1,k=2;b=3\na=/x,k=2\n" + `k=1 \" \" k=2`, `2  1,2`},
		"Exchange":                  {"b", "#Software: x\n#Fields: a,b\n1,2\n", "title header 2"},
		"TSV without quoting":       {"c", "a\tb\tc\n1\t\"x\t2\n3\t4\"\t5\n6\t7\t8", "header broken 8"},
		"CSV reordered":             {"b", "a,b\n1,2\nB;a\n3;4\n5;b", "header 2 header 3 5"},
		"CSV with CR and a last LF": {"b", "a,b\r1,2\r\n", "header 2"},
		"syslog access log":         {"client", "Mar  4 10:00:00 web nginx[1]: " + accessLine + "\nsome other words " + accessLine, "192.0.2.1 broken"},
		"access log":                {"client user request agent", accessLine + "\nv:80 " + accessLine + ` "-" "A B" 7` + "\n" + accessLine + ` "-" "A`, `192.0.2.1|kim lee|GET /"a HTTP/1.1| 192.0.2.1|kim lee|GET /"a HTTP/1.1|A B broken`},
		"CEF":                       {"name k", `<1>x CEF:0|V|P|1|2|a\|b=c|3|k=x y\=z\\ b=1 2`, `a|b=c|x y=z\`},
		"LEEF":                      {"k", "LEEF:1.0|V|P|1|2|a=1\tk=x y=z\nLEEF:2.0|V|P|1|2|^|k=x\ty^a=1\nLEEF:2.0|V|P|1|2|0x7c|a=1|k=z", "x y=z x\ty z"},
		"Zeek's own marks":          {"b", "#separator \\x09\n#empty_field\tNONE\n#fields\ta\tb\n1\tNONE\n", ""},
		"title with the name":       {"b", "Filter:,b\nb,a\n1,2\n", "header header 1"},
		"common names":              {"client user", `{"client":{"ip":"a"},"src":"b","UserName":"c"}` + "\n" + `{"src":"b","client":"d"}`, `{"ip":"a"}|c d|`},
		"elements":                  {"h.n h.v id", `{"id":1,"h":[{"n":"a","v":"b"},{"n":"c"}]}`, "a,c|b|1 a|b|1 c||1 a,c|b|1"},
		"words":                     {"2", "\uFEFF a \"x b\" c\nd\n[e f]\tg", "x b  g"},
	} {
		for _, step := range []int{1, 7, len(c.text)} {
			if got := strings.Join(describe(queryOf(t, strings.Fields(c.fields)...), c.text, step), " "); got != c.want {
				t.Errorf("%s, %d bytes at a time:\n got %q\nwant %q", name, step, got, c.want)
			}
		}
	}
}

func TestConditions(t *testing.T) {
	const text = "n=1 ip=10.0.0.1 u=a\nn=2 ip=[::ffff:10.0.0.2]:53 u=b\nn=3 ip=2001:db8::1 u=a u=c\nn=4 ip=x u=-\n"
	for conditions, want := range map[string]string{
		"u=a": "13", "u=a u=b": "123", "u!=a u!=b": "4", "u=a u!=c": "1", "u=": "4", "u!=-": "123", "u=A": "",
		"ip=10.0.0.0/8": "12", "ip=10.0.0.0/8 u=a": "1", "ip!=10.0.0.2": "134", "ip=2001:DB8:0::1": "3",
	} {
		q, got := queryOf(t, "n"), ""
		for condition := range strings.FieldsSeq(conditions) {
			kit.Must(t, q.Where(condition))
		}
		eachRecord(q, text, len(text), func(r *Reader) {
			if r.Judge() == Kept {
				got += string(r.AppendField(nil, 0))
			}
		})
		if got != want {
			t.Errorf("%s keeps %q, want %q", conditions, got, want)
		}
	}
}

func TestTheUsualFieldHasTheTime(t *testing.T) {
	for _, text := range []string{
		`{"expires":"2030-01-01T00:00:00Z","ts":1772618400}`,
		`{"at":"2026-03-04T10:00:00Z","time":"12 ms"}`,
		"time=2026-03-04 10:00:00 a=1",
		"2026-03-04T10:00:00Z ts=1600000000",
		"expires,Date,Time\n2030-01-01 00:00,2026-03-04,10:00:00",
		"expires=2030-01-01T00:00:00Z date=2026-03-04 time=10:00:00",
		"#Fields: date x time\n2026-03-04 1 10:00:00",
	} {
		q, got := &Query{}, ""
		q.NeedTime()
		eachRecord(q, text, 1, func(r *Reader) { got = string(r.Time().Append(nil)) })
		if got != "2026-03-04T10:00:00Z" {
			t.Errorf("%q has the time %s", text, got)
		}
	}
}

// FuzzRecords checks that any text gives the same records however it is cut, and that Seek finds those too.
func FuzzRecords(f *testing.F) {
	for _, seed := range []string{
		`{"a":{"b":[1,"x\n"]},"ts":1}` + "\n{", `{"Records":[{"a":1},{"b":"}"}]}`, "t\na,b\n\"1\n2\",3\n\"4", "a;b\r1;2\r",
		"#fields\ta\n#types\tset[x]\n1,2\n", "#Fields: a date\n1 2\n", "a=\"1\" b=2\n", accessLine,
	} {
		f.Add(seed, uint8(3), uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, step, variant uint8) {
		q := queryOf(t, [][]string{{"a", "a.b"}, {"2"}, {"client", "3"}, nil}[variant%4]...)
		q.Delimiter = []byte{0, 0, ',', ' '}[variant/4%4]
		q.NeedTime()
		read := func(step int) (records []string) {
			eachRecord(q, text, step, func(r *Reader) {
				span := r.Span
				if r.Rewind(); !r.Seek(span.End-1) || r.Span != span {
					t.Fatalf("Seek finds %v in place of %v", r.Span, span)
				}
				if r.Kind != Filler {
					records = append(records, fmt.Sprint(r.Body, r.Kind, r.Values, r.Has, r.Time(), r.Names(true)))
				}
			})
			return records
		}
		if whole, cut := read(len(text)), read(int(step)+1); !slices.Equal(whole, cut) {
			t.Errorf("whole %q\n  cut %q", whole, cut)
		}
	})
}
