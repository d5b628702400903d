package scan_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/internal/testkit/plant"
	"github.com/domscan/domscan/scan"
)

// Formats copy some cells unchecked, so this holds every text column against the records.
func TestWrittenRowsReadBackAsTheRecords(t *testing.T) {
	columns := strings.Fields("original_match full_host normalized_host registrable_domain public_suffix unicode_host " +
		"subdomain domain_label private_domain scheme userinfo path query fragment pattern")
	cellsOf := func(r *scan.Record) []string {
		return []string{
			r.OriginalMatch, r.FullHost, r.NormalizedHost, r.RegistrableDomain, r.PublicSuffix, r.UnicodeHost,
			r.Subdomain, r.DomainLabel, r.PrivateDomain, r.Scheme, r.Userinfo, r.Path, r.Query, r.Fragment, r.Pattern,
		}
	}
	const hard = "https://a.com:99999/x?q#f\nhttps://u:p@b.com/p,q?r\\s#=1+1\nhttp://[v1.a,b]/\nhttp://[v1.=a]/\napp://a$b\nhttps://-a.-b.com/\n"
	path := kit.File(t, "text", append([]byte(hard), kit.Text(rand.New(rand.NewPCG(9, 9)), 40_000, true)...))
	for name, o := range map[string]scan.Options{
		"all modes": {Find: allModes}, "gate": {Allow: []string{"example.org"}}, "lines": {Lines: true, Allow: []string{"example.org"}},
		"redacted": {Redact: true, Find: allModes, Statuses: []scan.Status{scan.Accepted, scan.Separate, scan.Rejected}},
	} {
		o.All = true
		s := newScanner(t, o)
		written := func(format string) *bytes.Buffer {
			var out bytes.Buffer
			_, err := s.Write(t.Context(), &out, scan.Output{Format: format, Columns: columns}, path)
			kit.Must(t, err)
			return &out
		}
		records, objects := sound(t, s.Files(t.Context(), path)), json.NewDecoder(written("jsonl"))
		table, err := csv.NewReader(written("csv")).ReadAll()
		if err != nil || len(table) != 1+len(records) || len(records) < 50 {
			t.Fatalf("%s: %d CSV rows for %d records: %v", name, len(table), len(records), err)
		}
		for i := range records {
			var object map[string]string
			kit.Must(t, objects.Decode(&object))
			for j, cell := range cellsOf(&records[i]) {
				exact := string([]rune(cell))
				guarded := strings.ReplaceAll(exact, "\r\n", "\n") // as the CSV reader does
				if strings.IndexAny(exact, "=+-@") == 0 {
					guarded = "'" + guarded
				}
				if object[columns[j]] != exact || table[i+1][j] != guarded {
					t.Fatalf("%s, %s: %q is %q in JSON and %q in CSV", name, columns[j], cell, object[columns[j]], table[i+1][j])
				}
			}
		}
	}
}

// The usual columns have a way of their own, which one more column turns off.
func TestTheUsualColumnsAreWrittenAsAnyOthers(t *testing.T) {
	for seed := range *seeds / 2 {
		rng := rand.New(rand.NewPCG(seed, 31))
		text := plant.New(rng).Text(20_000).Bytes
		text = append(text, "\nhttp://-a.example.com/ http://a.-b.de/x,y http://gov.uk http://a.github.io http://xn--bcher-kva.de\n"...)
		path := kit.File(t, pick(rng, "text", "=a,b"), text)
		o := scan.Options{Find: allModes, Count: seed%2 == 0, Private: seed%3 == 0, ChunkSize: pick(rng, 0, 500)}
		format := pick(rng, "csv", "tsv")
		var want strings.Builder
		extra := map[string]string{"csv": ",", "tsv": "\t"}[format]
		for line := range strings.Lines(written(t, o, scan.Output{Format: format, Columns: []string{"+relation"}}, path)) {
			want.WriteString(strings.Replace(strings.Replace(line, extra+"relation\n", "\n", 1), extra+"\n", "\n", 1))
		}
		if got := written(t, o, scan.Output{Format: format}, path); got != want.String() {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, &want)
		}
	}
}
