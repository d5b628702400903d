package scan_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/testkit/closure"
	"github.com/domscan/domscan/internal/testkit/plant"
	"github.com/domscan/domscan/scan"
)

// These tests hold --deny to its definition. They know none of its rules.

var surroundings = []string{
	"%s", "see %s for more", "https://%s/a?b=c", "wss://api.%s:8443", "kim@%s", "%s@example.com", "https://%s:pw@example.com/",
	"first\n%s\nlast", "a\t%s\tb", "\x1b[32m%s\x1b[0m", `{"host": "%s"}`, "x=1&to=%s&y=2", "/srv/%s/index.html", "(%s)", "<td>%s</td>",
}

// A hiding is a name, and a text that was made of it.
type hiding struct {
	name, text string
	steps      []string
	start      int // of the text, in the whole
}

func randomName(rng *rand.Rand) string {
	label := make([]byte, 8+rng.IntN(pick(rng, 6, 6, 50)))
	for i := range label {
		label[i] = byte('a' + rng.IntN(26))
	}
	return string(label) + pick(rng, ".com", ".org", ".de", ".co.uk", ".sh", ".bit")
}

// encoded puts the written form of a name in some text, and that through real encoders.
func encoded(rng *rand.Rand, name, written string, layers int) hiding {
	h := hiding{name: name, text: fmt.Sprintf(pick(rng, surroundings...), written)}
	for _, index := range rng.Perm(len(closure.Encoders))[:layers] {
		encoder := closure.Encoders[index]
		if text := encoder.Encode(h.text); len(text) < 4000 {
			h.text, h.steps = text, append(h.steps, encoder.Name)
		}
	}
	return h
}

// joined sets the hidings among other lines.
func joined(rng *rand.Rand, hidings []hiding) (text []byte, names []string) {
	for i := range hidings {
		text = append(text, strings.Repeat("12:00:00 GET /index 200\n", 1+rng.IntN(9))+"note "...)
		hidings[i].start = len(text)
		text = append(text, hidings[i].text+" .\n"...)
		names = append(names, hidings[i].name)
	}
	return text, names
}

// deniedByPattern scans a text on every path, and with other patterns too. It requires the same rows of all.
func deniedByPattern(t *testing.T, rng *rand.Rand, text []byte, patterns []string) map[string][]scan.Record {
	t.Helper()
	o := scan.Options{Deny: patterns, All: true, Jobs: 1}
	want := sound(t, newScanner(t, o).Reader(t.Context(), "text", bytes.NewReader(text)))
	for _, path := range forcedPaths {
		o.Jobs, o.ChunkSize = 1+rng.IntN(4), pick(rng, 64+rng.IntN(200), 1000, 4096, 20_000)
		o.Deny = append(slices.Clone(patterns), pick(rng, "198.51.100.7", "2001:db8:99::/48", "intranet", "ю.рф", "museum"))
		scanner := newScanner(t, o)
		scanner.ForcePath(path.lexer, path.portable)
		if got := sound(t, scanner.Reader(t.Context(), "text", bytes.NewReader(text))); !slices.Equal(got, want) {
			t.Fatalf("%s path, chunks of %d: %s", path.name, o.ChunkSize, firstDifference(text, column(got, rowOf), column(want, rowOf)))
		}
	}
	byPattern := map[string][]scan.Record{}
	for _, r := range want {
		byPattern[r.Pattern] = append(byPattern[r.Pattern], r)
	}
	return byPattern
}

func TestANameUnderRealEncodersGivesOneRowAtItsPlace(t *testing.T) {
	for seed := range *seeds / 4 {
		rng := rand.New(rand.NewPCG(seed, 21))
		hidings := make([]hiding, 200)
		for i := range hidings {
			name := randomName(rng)
			hidings[i] = encoded(rng, name, name, rng.IntN(5))
		}
		text, names := joined(rng, hidings)
		rows := deniedByPattern(t, rng, text, names)
		for _, h := range hidings {
			if len(rows[h.name]) != 1 {
				t.Errorf("seed %d: %s under %q gives %d rows: %q", seed, h.name, h.steps, len(rows[h.name]), h.text)
				continue
			}
			r := rows[h.name][0]
			isAtPlace := h.start <= int(r.Offset) && r.Offset < r.EndOffset && int(r.EndOffset) <= h.start+len(h.text)
			if !isAtPlace || int(r.SourceRow) != 1+bytes.Count(text[:r.Offset], []byte("\n")) {
				t.Errorf("seed %d: %q at %d gives %+v", seed, h.text, h.start, r)
			}
		}
	}
}

func TestDenyFindsWhatSomeViewHolds(t *testing.T) {
	const depth = 4
	held := 0
	for seed := range *seeds / 4 {
		rng := rand.New(rand.NewPCG(seed, 22))
		hidings := make([]hiding, 100)
		for i := range hidings {
			name := randomName(rng)
			hidings[i] = encoded(rng, name, name, rng.IntN(2))
			for range 1 + rng.IntN(3) {
				if text := closure.Respell(rng, hidings[i].text); len(text) < 2000 {
					hidings[i].text = text
				}
			}
		}
		text, names := joined(rng, hidings)
		rows := deniedByPattern(t, rng, text, names)
		for _, h := range hidings {
			if len(rows[h.name]) > 0 {
				held++
			} else if closure.Holds(closure.Views(h.text, depth), h.name) {
				t.Errorf("seed %d: %s was missed in %q", seed, h.name, h.text)
			}
		}
	}
	if held < int(*seeds/4)*80 {
		t.Errorf("only %d names were found", held)
	}
}

func TestDenyFindsNothingThatNoViewHolds(t *testing.T) {
	for seed := range *seeds / 4 {
		rng := rand.New(rand.NewPCG(seed, 23))
		hidings := make([]hiding, 200)
		for i := range hidings {
			name := randomName(rng)
			hidings[i] = encoded(rng, name, fmt.Sprintf(pick(rng, "not%s", "%sx", "9%s"), name), rng.IntN(4))
		}
		text, names := joined(rng, hidings)
		rows := deniedByPattern(t, rng, text, names)
		for _, h := range hidings {
			if len(rows[h.name]) > 0 && !closure.MayHold(closure.Views(h.text, len(h.steps)+1), h.name) {
				t.Errorf("seed %d: %s is not in %q, under %q", seed, h.name, h.text, h.steps)
			}
		}
	}
}

func TestDenyFindsEveryHostOfTheTable(t *testing.T) {
	for seed := range *seeds / 2 {
		rng := rand.New(rand.NewPCG(seed, 24))
		text := plant.New(rng).Text(24_000)
		table := scanText(t, scan.Options{All: true, Find: allModes}, string(text.Bytes))
		table = slices.DeleteFunc(table, func(r scan.Record) bool { return r.NormalizedHost == "" || r.ReasonCode == "opaque_host" })
		denied := scanText(t, scan.Options{All: true, Deny: append(hostsOf(table), text.Mentioned()...)}, string(text.Bytes))
		for _, r := range table {
			if !slices.ContainsFunc(denied, func(d scan.Record) bool { return d.Offset < r.EndOffset && r.Offset < d.EndOffset }) {
				t.Errorf("seed %d: %q was missed in %q", seed, r.OriginalMatch, text.Bytes[max(r.Offset-30, 0):min(int(r.EndOffset)+30, len(text.Bytes))])
			}
		}
		for _, name := range text.Mentioned() {
			if len(scanText(t, scan.Options{Deny: []string{name}}, string(text.Bytes))) == 0 {
				t.Errorf("seed %d: %s was missed", seed, name)
			}
		}
	}
}

func TestTextThatIsStillEncodedIsNoAllClear(t *testing.T) {
	text := "a example.org"
	for depth := 1; depth < 20; depth++ {
		text = url.PathEscape(text)
		rows, errs := collect(newScanner(t, scan.Options{Deny: []string{"example.org"}}).Reader(t.Context(), "text", strings.NewReader("first\n"+text)))
		if depth <= 12 && (len(rows) != 1 || len(errs) > 0) {
			t.Errorf("at depth %d: %d rows, %v", depth, len(rows), errs)
		}
		if failure, ok := errors.AsType[*scan.InputError](errors.Join(errs...)); depth > 12 && (!ok || failure.Row != 2) {
			t.Errorf("at depth %d: %d rows, %v", depth, len(rows), errs)
		}
	}
}

func TestEncodedModeFindsWhatThePlainTextGives(t *testing.T) {
	runEncoders := slices.DeleteFunc(slices.Clone(closure.Encoders), func(e closure.Encoder) bool {
		return !slices.Contains([]string{"base64", "pem", "powershell", "hex", "journal"}, e.Name)
	})
	for seed := range *seeds / 4 {
		rng := rand.New(rand.NewPCG(seed, 25))
		hidings := make([]hiding, 200)
		for i := range hidings {
			name := strings.TrimSuffix(randomName(rng), ".bit") + ".net"
			hidings[i] = hiding{name: name, text: fmt.Sprintf(pick(rng, "get https://%s/a now", "write to kim@%s", "u=https%%3A%%2F%%2F%s"), name)}
			for range 1 + rng.IntN(2) {
				hidings[i].text = runEncoders[rng.IntN(len(runEncoders))].Encode(hidings[i].text)
			}
		}
		text, names := joined(rng, hidings)
		o := scan.Options{All: true, Find: []scan.Mode{scan.FindEncoded}, ChunkSize: pick(rng, 0, 100, 4096)}
		rows := scanText(t, o, string(text))
		got := hostsOf(rows)
		for _, h := range hidings {
			if !slices.Contains(got, h.name) {
				t.Errorf("seed %d: %s was missed in %q", seed, h.name, h.text)
			}
		}
		if others := slices.DeleteFunc(rows, func(r scan.Record) bool { return slices.Contains(names, r.NormalizedHost) }); len(got) != len(names) {
			t.Errorf("seed %d: %d rows for %d hosts, among them %+v", seed, len(got), len(names), others)
		}
	}
}
