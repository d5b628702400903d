package scan_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

func numbered(format string, n int) []byte {
	var text []byte
	for i := range n {
		text = fmt.Appendf(text, format, i/256, i%256)
	}
	return text
}

func TestAListThatDoesNotFitIsRefused(t *testing.T) {
	const n = 30_000
	for name, text := range map[string][]byte{
		"names":     numbered("h%d-%d.com\n", n),
		"hosts":     numbered("0.0.0.0 h%d-%d.com\n", n),
		"Adblock":   numbered("||h%d-%d.com^\n", n),
		"JSON":      fmt.Appendf(nil, `[%s"a.com"]`, numbered(`"h%d-%d.com",`, n)),
		"one line":  numbered("h%d-%d.com,", n),
		"addresses": numbered("10.%d.%d.0/24\n", n),
	} {
		path := kit.File(t, "list", text)
		newScanner(t, scan.Options{Deny: []string{"@" + path}, MaxMemory: 8 << 20})
		for limit, want := range map[int64]string{1 << 20: "its patterns", 100 << 10: "its text"} {
			_, err := scan.New(scan.Options{Deny: []string{"@" + path}, MaxMemory: limit})
			if !strings.HasPrefix(fmt.Sprint(err), "--deny: "+path+": not enough memory for "+want) {
				t.Errorf("%s within %d bytes: %v", name, limit, err)
			}
		}
	}
}

func TestListsBaselinesAndKeysShareOneLimit(t *testing.T) {
	list := kit.File(t, "list", numbered("known%d-%d.example.com\n", 20_000))
	log := kit.File(t, "log", numbered("http://h%d-%d.example.org/\n", 45_000))
	for name, c := range map[string]struct {
		options scan.Options
		fits    bool
	}{
		"keys alone":        {scan.Options{}, true},
		"beside patterns":   {scan.Options{Exclude: []string{"@" + list}}, false},
		"beside a baseline": {scan.Options{Baselines: []string{list}}, false},
	} {
		c.options.MaxMemory = 2500 << 10
		s := newScanner(t, c.options)
		for range 2 { // a scan leaves nothing reserved for the next
			_, err := s.Write(t.Context(), io.Discard, scan.Output{Format: "list"}, log)
			if isRefused := strings.Contains(fmt.Sprint(err), "not enough memory for the distinct keys"); isRefused == c.fits {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestAReportCountsAgainstTheLimit(t *testing.T) {
	log := kit.File(t, "log", numbered("http://h%d-%d.com/\n", 30_000))
	s := newScanner(t, scan.Options{MaxMemory: 4 << 20})
	_, err := s.Write(t.Context(), io.Discard, scan.Output{Format: "table"}, log)
	kit.Must(t, err)
	_, err = s.Write(t.Context(), io.Discard, scan.Output{Format: "html"}, log)
	if !strings.Contains(fmt.Sprint(err), "not enough memory for the report") {
		t.Errorf("got %v", err)
	}
}

func TestAnUpdatedBaselineCountsAgainstTheLimit(t *testing.T) {
	log := kit.File(t, "log", numbered("http://h%d-%d.com/\n", 30_000))
	s := newScanner(t, scan.Options{MaxMemory: 4 << 20, UpdateBaseline: true, Baselines: []string{kit.File(t, "hosts.txt", nil)}})
	var updated strings.Builder
	_, err := s.Write(t.Context(), io.Discard, scan.Output{Baseline: &updated}, log)
	if !strings.Contains(fmt.Sprint(err), "the updated baseline") || updated.Len() > 0 {
		t.Errorf("got %v, and %d bytes of baseline", err, updated.Len())
	}
}

func TestALargeWindowIsHeldAgainstTheKeysBeforeIt(t *testing.T) {
	const zstdWith1MiB = "\x28\xb5\x2f\xfd\x00\x50\x39\x00\x00a@b.com" // which takes 2 MiB
	frame := kit.File(t, "frame", []byte(zstdWith1MiB))
	log := kit.File(t, "log", numbered("http://h%d-%d.example.org/\n", 45_000))
	s := newScanner(t, scan.Options{MaxMemory: 3 << 20})
	sound(t, s.Files(t.Context(), frame, log))
	records, errs := collect(s.Files(t.Context(), log, frame))
	if len(records) != 45_000 || len(errs) != 1 || !strings.Contains(errs[0].Error(), "not enough memory for a decoder's window") {
		t.Errorf("%d rows, errors %v", len(records), errs)
	}
}
