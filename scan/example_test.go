package scan_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/domscan/domscan/scan"
)

func ExampleScanner_Reader() {
	s, err := scan.New(scan.Options{})
	if err != nil {
		log.Fatal(err)
	}
	text := "see https://news.bbc.co.uk/ and mail Analyst@Example.com\nhttps://EXAMPLE.COM/ again"
	for r, err := range s.Reader(context.Background(), "note", strings.NewReader(text)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.SourceRow, r.NormalizedHost, r.RegistrableDomain)
	}
	// Output:
	// 1 news.bbc.co.uk bbc.co.uk
	// 1 example.com example.com
}

func ExampleScanner_Text() {
	s, err := scan.New(scan.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var summary scan.Summary
	for r, err := range s.WithSummary(&summary).Text("mail bob@example.org, or see https://example.org/help") {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.CandidateType, r.NormalizedHost)
	}
	fmt.Println(summary.Statuses[scan.Duplicate], "duplicate")
	// Output:
	// email example.org
	// 1 duplicate
}

func ExampleScanner_WriteReader() {
	s, err := scan.New(scan.Options{})
	if err != nil {
		log.Fatal(err)
	}
	body := strings.NewReader("GET https://cdn.example.net/app.js")
	out := scan.Output{Columns: []string{"source", "normalized_host"}}
	if _, err := s.WriteReader(context.Background(), os.Stdout, out, "upload", body); err != nil {
		log.Fatal(err)
	}
	// Output:
	// source,normalized_host
	// upload,cdn.example.net
}

func ExampleScanner_Files() {
	s, err := scan.New(scan.Options{Deny: []string{"example.org"}})
	if err != nil {
		log.Fatal(err)
	}
	for r, err := range s.Files(context.Background(), "missing.log", "../testdata/sample.log") {
		if failed, ok := errors.AsType[*scan.InputError](err); ok {
			fmt.Println("not scanned:", failed.Source)
			continue
		} else if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.NormalizedHost, "is denied by", r.Pattern)
	}
	// Output:
	// not scanned: missing.log
	// cdn.example.org is denied by example.org
}

func ExampleScanner_Write() {
	s, err := scan.New(scan.Options{Key: scan.KeyDomain, Top: 1})
	if err != nil {
		log.Fatal(err)
	}
	out := scan.Output{Format: "jsonl", Columns: []string{"registrable_domain", "count"}}
	if _, err := s.Write(context.Background(), os.Stdout, out, "../testdata/sample.log"); err != nil {
		log.Fatal(err)
	}
	// Output: {"registrable_domain":"example.com","count":2}
}

func ExampleRecord_Field() {
	s, err := scan.New(scan.Options{Fields: []string{"query"}, By: []string{".client"}, Count: true, Times: true})
	if err != nil {
		log.Fatal(err)
	}
	const events = `{"ts":"2026-03-05T08:00:00+01:00","client":"10.0.0.1","query":"example.org"}
{"ts":"2026-03-04T10:00:00Z","client":"10.0.0.1","query":"EXAMPLE.org"}`
	for r, err := range s.Reader(context.Background(), "dns.json", strings.NewReader(events)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.Field("client"), r.NormalizedHost, r.Count, r.FirstSeen)
	}
	// Output: 10.0.0.1 example.org 2 2026-03-04T10:00:00Z
}

func ExampleScanner_Parse() {
	s, err := scan.New(scan.Options{})
	if err != nil {
		log.Fatal(err)
	}
	r := s.Parse("https://user@news.bbc.co.uk:8443/story")
	fmt.Println(r.Subdomain, r.DomainLabel, r.PublicSuffix, r.Port)
	fmt.Println(s.Parse("name@@example.com").RejectionReason)
	// Output:
	// news bbc co.uk 8443
	// Multiple @ separators
}

func ExampleScanner_Check() {
	s, err := scan.New(scan.Options{Deny: []string{"example.org"}})
	if err != nil {
		log.Fatal(err)
	}
	err = s.Check(context.Background(), "../testdata/sample.log")
	if failed, ok := errors.AsType[*scan.GateError](err); ok {
		fmt.Println(failed.Rows[0].NormalizedHost)
	}
	fmt.Println(s.CheckReader(context.Background(), "clean", strings.NewReader("https://example.com/")))
	fmt.Println(s.CheckReader(context.Background(), "damaged.gz", strings.NewReader("\x1f\x8b\x08\x00")) == nil)
	// Output:
	// cdn.example.org
	// <nil>
	// false
}

// each calls show for the rows of a text.
func each(o scan.Options, text string, show func(scan.Record)) {
	s, err := scan.New(o)
	if err != nil {
		log.Fatal(err)
	}
	for r, err := range s.Text(text) {
		if err != nil {
			log.Fatal(err)
		}
		show(r)
	}
}

func ExampleRecord_Times() {
	o := scan.Options{
		LogFormat: "$time;$who;$site", Fields: []string{"site"}, RecordFields: []string{"who"},
		Zone: time.FixedZone("", 3600), Times: true,
	}
	each(o, "2026-03-04 10:00:00;kim;example.org\n", func(r scan.Record) {
		fmt.Println(r.Field("who"), r.NormalizedHost, r.Times().Time.Weekday(), r.Times().Time.Hour())
	})
	// Output: kim example.org Wednesday 9
}

func ExampleRecord_ListField() {
	o := scan.Options{Deny: []string{"@../testdata/recipes/feed.csv"}, ListFields: []string{"threat"}}
	each(o, "query: c2.example.net", func(r scan.Record) { fmt.Println(r.PatternSource, r.ListField("threat")) })
	// Output: ../testdata/recipes/feed.csv:2 botnet
}

func Example_lookAlikes() {
	o := scan.Options{Match: []string{"like:example.com"}}
	each(o, "https://examp1e.com https://sample.com", func(r scan.Record) { fmt.Println(r.NormalizedHost, r.Likeness) })
	// Output: examp1e.com confusable
}

func Example_encoded() {
	o := scan.Options{Find: []scan.Mode{scan.FindEncoded}}
	each(o, "cmd=Y3VybCBodHRwczovL2V4YW1wbGUubmV0L3g=", func(r scan.Record) { fmt.Println(r.OriginalMatch, r.Via) })
	// Output: https://example.net/x base64
}

func Example_diff() {
	const diff = "--- a/app.js\n+++ b/app.js\n@@ -7 +7 @@\n-https://old.example.org\n+https://new.example.net\n"
	each(scan.Options{Diff: true}, diff, func(r scan.Record) { fmt.Println(r.Source, r.SourceRow, r.NormalizedHost) })
	// Output: app.js 7 new.example.net
}

func Example_masking() {
	for _, noMask := range []bool{false, true} {
		o := scan.Options{Deny: []string{"example.org"}, NoMask: noMask}
		each(o, "https://example.org/?token=abc", func(r scan.Record) { fmt.Println(r.OriginalMatch) })
	}
	// Output:
	// https://example.org
	// https://example.org/?token=abc
}
