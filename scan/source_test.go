package scan_test

import (
	"bytes"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

// recovered returns the text with which a call panics.
func recovered(call func()) (text string) {
	defer func() { text, _ = recover().(string) }()
	call()
	return ""
}

type readerFunc func()

func (r readerFunc) Read([]byte) (int, error) {
	r()
	return 0, io.EOF
}

func TestAPanicInAReaderReachesTheCaller(t *testing.T) {
	s := newScanner(t, scan.Options{})
	for _, start := range [][]byte{nil, testkit.HostLines(0, 50_000), testkit.Gzip(testkit.HostLines(0, 50_000))[:5000]} {
		reader := func() io.Reader { return io.MultiReader(bytes.NewReader(start), readerFunc(func() { panic("boom") })) }
		if got := recovered(func() { sound(t, s.Reader(t.Context(), "r", reader())) }); got != "boom" {
			t.Errorf("a loop after %d bytes panics with %q", len(start), got)
		}
		if got := recovered(func() { _, _ = s.WriteReader(t.Context(), io.Discard, scan.Output{}, "r", reader()) }); got != "boom" {
			t.Errorf("WriteReader after %d bytes panics with %q", len(start), got)
		}
	}
}

func TestAReaderThatEndsItsGoroutineEndsTheCallers(t *testing.T) {
	s, wentOn := newScanner(t, scan.Options{}), make(chan bool, 1)
	go func() {
		defer close(wentOn)
		collect(s.Reader(t.Context(), "r", readerFunc(runtime.Goexit)))
		wentOn <- true
	}()
	if <-wentOn {
		t.Error("the loop ended as if all were read")
	}
}

func TestWriteReaderPrintsWhatWritePrints(t *testing.T) {
	data := testkit.Gzip(testkit.HostLines(0, 500))
	path, s := testkit.File(t, "hosts.gz", data), newScanner(t, scan.Options{})
	for _, format := range []string{"csv", "jsonl", "table", "html", "list"} {
		var got, want strings.Builder
		summary, err := s.WriteReader(t.Context(), &got, scan.Output{Format: format}, path, bytes.NewReader(data))
		testkit.Must(t, err)
		_, err = s.Write(t.Context(), &want, scan.Output{Format: format}, path)
		testkit.Must(t, err)
		if got.String() != want.String() || summary.Rows != 500 {
			t.Errorf("%s: %d rows, as\n%.300s\nwant\n%.300s", format, summary.Rows, &got, &want)
		}
	}
}

func TestALoopGivesItsSummary(t *testing.T) {
	var summary scan.Summary
	s := newScanner(t, scan.Options{}).WithSummary(&summary)
	const text = "https://a.example.com/\nhttps://a.example.com/ http://192.0.2.1/\n"
	collect(s.Files(t.Context(), testkit.File(t, "log", []byte(text)), "missing"))
	if summary.Rows != 2 || summary.Bytes != int64(len(text)) || summary.Statuses[scan.Duplicate] != 1 || len(summary.Errors) != 1 {
		t.Errorf("got %+v", summary)
	}
}

func TestARecordsJSONIsItsRowInJSONLines(t *testing.T) {
	const text = `{"u":"https://bob@WWW.bücher.de:8443/a?b=\"#c","ts":"2026-03-04T10:00:00Z","id":7}` + "\n" + `{"u":"http://a..b/"}` + "\n"
	o := scan.Options{LineText: true, Times: true, Count: true, RecordFields: []string{"id"}}
	const columns = "source source_row original_match candidate_type full_host normalized_host registrable_domain public_suffix unicode_host " +
		"status rejection_reason offset end_offset line subdomain domain_label private_domain host_type suffix_section reason_code scheme " +
		"userinfo port path query fragment via relation pattern pattern_source likeness count last_source last_row time day hour first_seen last_seen .id"
	var got, want strings.Builder
	for _, r := range scanText(t, o, text) {
		got.WriteString(string(r.JSON()) + "\n")
	}
	_, err := newScanner(t, o).WriteReader(t.Context(), &want, scan.Output{Format: "jsonl", Columns: strings.Fields(columns)}, "text", strings.NewReader(text))
	if testkit.Must(t, err); got.String() != want.String() || strings.Count(got.String(), "\n") != 2 {
		t.Errorf("got\n%swant\n%s", &got, &want)
	}
}
