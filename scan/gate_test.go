package scan_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

func TestAGateNeverPassesWrongly(t *testing.T) {
	deny := scan.Options{Deny: []string{"example.org", "=bücher.de", "*.sub.net", "192.0.2.0/24", "2001:db8::/32", "evil.zip", "=www.w.com"}, StripWWW: true, Statuses: []scan.Status{scan.Rejected}}
	for text, fails := range map[string]bool{
		"https://notexample.org https://example.org.uk sub.net a.bücher.de 192.0.3.1 w.com": false,
		"https://example.com@example.org": true, "HTTPS://A.EXAMPLE.ORG": true, "https://example.org./": true, "example.org.": true,
		"http://xn--bcher-kva.de": true, "BÜCHER.de": true, "http://0xC0000201/": true, "http://[::ffff:192.0.2.1]/": true, "2001:db8::7": true,
		`https:\/\/example\u002eorg`: true, "u=https%3A%2F%2Fexample.org": true, "https://exam=\nple.org": true, "https://ｅxample.org": true,
		"hxxps://example[.]org": true, "example(dot)org": true, "ftp://a.sub.net": true, "get evil.zip": true, "/var/example.org": true,
		"https://a.com/?u=example.org": true, "https://example.org:${PORT}/": true, "https://*.example.org/": true,
		"https://example.org$request_uri": true, "IP 192.0.2.1.443 > x": true, "IP x > example.org.443: Flags": true,
		"https://w.com https://www.w.com": true, "https://example.org@example.com": true,
	} {
		if got := scanText(t, deny, text); (len(got) > 0) != fails {
			t.Errorf("--deny on %q: %v", text, hostsOf(got))
		}
	}
	expect(t, scan.Options{Allow: []string{"example.org", "10.0.0.0/8"}, Deny: []string{"bad.example.org"}, Exclude: []string{"${HOST}"}, Find: []scan.Mode{scan.FindBare}}, describe, [][2]string{
		{"https://a.example.org http://10.1.1.1 http://${HOST}/ pkg@1.2.3 setup.py", ""},
		{"https://notexample.org https://example.org@a.com http://wiki/ http://${X}/ bad.example.org", "notexample.org a.com wiki(local_name) (invalid_host) bad.example.org"},
	})
	if _, errs := collect(newScanner(t, deny).Files(t.Context(), t.TempDir())); len(errs) != 1 || !errors.Is(errs[0], scan.ErrNothingScanned) {
		t.Errorf("a gate over nothing: %v", errs)
	}
}

func TestSecretsAreMasked(t *testing.T) {
	const text = `https://u:hunter2@a.com/p https://b.com/?u=https%3A%2F%2Fu%3Ahunter2%40c.com&password=hunter2 https:\/\/u:hunter2@d.com ` +
		"postgres://u:hunter2@e.com/db https://u:hunter2/hunter2@f.com https://ghp_hunter2@i.com https://hunter2hunter2hunter2@g.com https://u:hun@ter2@h.com"
	for _, o := range []scan.Options{{Allow: []string{"example.org"}}, {Redact: true, Statuses: []scan.Status{scan.Accepted, scan.Separate, scan.Rejected}}} {
		o.LineText, o.All = true, true
		records := scanText(t, o, text)
		if all := fmt.Sprint(records); len(records) < 7 || strings.Contains(all, "hun") || strings.Contains(all, "ter2") {
			t.Errorf("redact %v: %s", o.Redact, all)
		}
	}
	expect(t, scan.Options{Redact: true, Find: allModes, Statuses: []scan.Status{scan.Accepted, scan.Separate, scan.Rejected}},
		func(r *scan.Record) string { return r.Source + ":" + r.OriginalMatch + r.Path + r.Query }, [][2]string{
			{"https://A.com:1/p?q kim@b.com https://c.com%2Fsecret ./private kim@@d.com", "1:https://A.com****** 1:***@b.com 1:https://*** 1:****** 1:***@"},
		})
}

// savedForms returns a text as editors and spreadsheets save it.
func savedForms(t *testing.T, text string) map[string]string {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	kit.Must(t, err)
	return map[string]string{
		"plain": text, "BOM": "\uFEFF" + text, "UTF-16": utf16, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"),
		"upper case": strings.ToUpper(text), "semicolons": strings.ReplaceAll(text, ",", ";"), "tabs": strings.ReplaceAll(text, ",", "\t"),
		"blank rows": strings.ReplaceAll(text, "\n", "\n,,\n\n"), "title": "Hosts seen by example.net,,\n\n" + text,
	}
}

func TestPatternFiles(t *testing.T) {
	const hosts = "a.com b.com c.com d.com e.com f.com g.com 192.0.2.1 example.net 0.0.0.0 http://0.0.0.1 http://localhost x.host"
	denied := func(file string) (got string, warnings int) {
		o := scan.Options{Deny: []string{"@" + kit.File(t, "list", []byte(file))}, Warn: func(error) { warnings++ }}
		return strings.Join(hostsOf(scanText(t, o, hosts)), " "), warnings
	}
	for name, file := range savedForms(t, "note,host\nc.com,a.com\n,\"b.com\"\n") {
		if got, _ := denied(file); got != "a.com b.com" {
			t.Errorf("%s: %s", name, got)
		}
	}
	got, warnings := denied("host\n# note\n127.0.0.1 localhost\n0.0.0.0 a.com b.com # ads\nhxxps://c[.]com/x\n||d.com^\n#N/A,g.com\ne.com,f.com\na.com ; example.net\n192.0.2.0/24\nno pattern here\n")
	if got != "a.com b.com c.com d.com e.com f.com g.com 192.0.2.1" || warnings != 2 {
		t.Errorf("%s, with %d warnings", got, warnings)
	}
}

func written(t *testing.T, o scan.Options, out scan.Output, path string) string {
	var table bytes.Buffer
	_, err := newScanner(t, o).Write(t.Context(), &table, out, path)
	kit.Must(t, err)
	return table.String()
}

func TestUnchangedInputPassesItsBaseline(t *testing.T) {
	const text = "https://a.example.com/x,y https://www.example.com -a.example.org https://-b.example.org https://gov.uk http://10.0.0.1 http://[2001:db8::1]/ http://[v1.a:b]/ http://wiki setup.py a@@b.com https://city.kobe.jp https://bücher.de\n"
	old, grown := kit.File(t, "old", []byte(text)), kit.File(t, "new", []byte(text+"https://new.example.net https://setup.py"))
	for _, key := range []scan.Key{scan.KeyHost, scan.KeyDomain, scan.KeySuffix} {
		for _, format := range []string{"csv", "tsv", "jsonl", "list"} {
			for _, o := range []scan.Options{{}, {All: true, StripWWW: true}, {Count: true, Private: true}} {
				o.Key, o.Find = key, []scan.Mode{scan.FindBare}
				forms := map[string]string{"plain": written(t, o, scan.Output{Format: format}, old)}
				if format == "csv" && !o.All {
					forms = savedForms(t, strings.ReplaceAll(forms["plain"], "x,y", "xy"))
				}
				want := "[] [new.example.net setup.py]"
				if format == "list" { // which has only the accepted names
					want = "[10.0.0.1 2001:db8::1 wiki] [10.0.0.1 2001:db8::1 wiki new.example.net setup.py]"
				}
				for name, stored := range forms {
					o.Baselines = []string{kit.File(t, "baseline", []byte(stored))}
					s := newScanner(t, o)
					if got := fmt.Sprint(hostsOf(sound(t, s.Files(t.Context(), old))), hostsOf(sound(t, s.Files(t.Context(), grown)))); got != want {
						t.Errorf("key %s, %s, %s: %s", key, format, name, got)
					}
				}
			}
		}
	}
}

func TestUnusableOptionsNameTheirCause(t *testing.T) {
	input := kit.File(t, "in", []byte("https://a.example.com https://b.example.com"))
	file := func(text string) string { return kit.File(t, "file", []byte(text)) }
	made := func(o scan.Options, out scan.Output) string { return file(written(t, o, out, input)) }
	for cause, o := range map[string]scan.Options{
		"holds no pattern":           {Deny: []string{"@" + file("# nothing\n")}},
		"no such file":               {Allow: []string{"@" + input + ".missing"}},
		`"a b" is not a pattern`:     {Match: []string{"a b"}},
		"whole IP address":           {Deny: []string{"10.0.0"}},
		"longer than the address":    {Deny: []string{"10.0.0.0/33"}},
		"accepts both":               {Key: scan.KeyDomain, Baselines: []string{made(scan.Options{}, scan.Output{})}},
		"more than a domain":         {Key: scan.KeyDomain, Baselines: []string{made(scan.Options{}, scan.Output{Format: "list"})}},
		"only a suffix":              {Baselines: []string{made(scan.Options{Key: scan.KeySuffix}, scan.Output{Format: "list"})}},
		"made with --key domain":     {Baselines: []string{made(scan.Options{Key: scan.KeyDomain, All: true}, scan.Output{})}},
		"no normalized_host column":  {Baselines: []string{made(scan.Options{}, scan.Output{Columns: []string{"source", "status"}})}},
		"is not a host":              {Baselines: []string{file("<!doctype html>")}},
		"choose one":                 {All: true, Top: 1},
		"--external needs --base":    {External: true},
		"needs a scheme":             {Base: "example.com"},
		"host, domain, suffix":       {Key: "name"},
		"64 bytes or more":           {ChunkSize: 63},
		"not a known encoding":       {Encoding: "klingon"},
		"is not a glob":              {Globs: []string{"[a"}},
		"cannot be used with --find": {Lines: true, Find: allModes},
	} {
		if _, err := scan.New(o); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestFields(t *testing.T) {
	expect(t, scan.Options{Fields: []string{"3"}}, describe, [][2]string{
		{`a   [b c] "x \" http://a.com y" http://b.com`, "a.com"}, {"a\tb http://c.com", "c.com"}, {"http://d.com b", ""},
	})
	expect(t, scan.Options{Fields: []string{"2"}, Delimiter: ';'}, func(r *scan.Record) string { return r.OriginalMatch }, [][2]string{
		{`"a;""b"";c";http://a.com/x;y;http://b.com`, "http://a.com/x"}, {";http://c.com", "http://c.com"},
	})
}

func TestAMarkerCoversItsLineHoweverTheTextIsCut(t *testing.T) {
	const marker = "domscan:ignore"
	gap := func(n int) string { return strings.Repeat(" ", n) }
	text := "https://before.example.org/ # " + marker + "\n" +
		"https://next-line.example.org/\r" +
		marker + " https://after.example.org/\r\n" +
		"https://near.example.org/" + gap(16_000) + marker + gap(17_000) + "https://far.example.org/\n" +
		"https://before.example.org/\n" // a marked occurrence does not hide a later one
	want := []string{"next-line.example.org", "far.example.org", "before.example.org"}
	for _, chunkSize := range []int{0, 64, 1000} {
		for _, o := range []scan.Options{{Deny: []string{"example.org"}}, {Allow: []string{"example.com"}}} {
			o.IgnoreMarkers, o.ChunkSize = []string{"unused", marker}, chunkSize
			if got := hostsOf(scanText(t, o, text)); !slices.Equal(got, want) {
				t.Errorf("%+v: got %q", o, got)
			}
		}
	}
}

// Whatever a text holds, the baseline that is made of it lets it pass, and is made again byte for byte.
func TestAnUpdatedBaselinePassesItsInput(t *testing.T) {
	for seed := range *seeds {
		rng := rand.New(rand.NewPCG(seed, 19))
		input := kit.File(t, "input", append([]byte("a plain first line\n"), kit.Tokens(rng, 20_000)...))
		o := randomOptions(rng)
		o.All, o.Count, o.StripWWW, o.UpdateBaseline = false, false, rng.IntN(2) == 0, true
		o.Baselines = []string{filepath.Join(t.TempDir(), "hosts.txt")}
		update := func(o scan.Options) (string, scan.Summary) {
			var text strings.Builder
			summary, err := newScanner(t, o).Write(t.Context(), io.Discard, scan.Output{Baseline: &text}, input)
			kit.Must(t, err)
			return text.String(), summary
		}
		first, summary := update(o)
		kit.Must(t, os.WriteFile(o.Baselines[0], []byte(first), 0o600))
		gate := scan.Options{Baselines: o.Baselines, Delimiter: o.Delimiter}
		failures := sound(t, newScanner(t, gate).Files(t.Context(), input))
		if summary.Baseline.Keys == 0 || int64(len(failures)) > summary.Rows { // which counts the hosts within secrets
			t.Fatalf("seed %d: %+v, and then these fail: %q", seed, summary.Baseline, hostsOf(failures))
		}
		gate.UpdateBaseline, gate.ChunkSize = true, 100
		if second, summary := update(gate); second != first || summary.Baseline.Added+summary.Baseline.Removed != 0 {
			t.Fatalf("seed %d: a second update gives %+v", seed, summary.Baseline)
		}
	}
}
