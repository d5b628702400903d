package scan_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

// update returns a new baseline of a text, and what the update printed.
func update(t *testing.T, o scan.Options, text []byte) (baseline, printed string) {
	t.Helper()
	o.Baselines = []string{filepath.Join(t.TempDir(), "hosts.txt")}
	o.UpdateBaseline = true
	var file, changes strings.Builder
	summary, err := newScanner(t, o).WriteReader(t.Context(), &changes, scan.Output{Baseline: &file}, "in", bytes.NewReader(text))
	kit.Must(t, err)
	fmt.Fprintln(&changes, summary.Rows, summary.Statuses)
	return file.String(), changes.String()
}

func TestAnUpdateStoresEachOpenHostHoweverTheTextIsCut(t *testing.T) {
	for seed := range *seeds {
		rng := rand.New(rand.NewPCG(seed, 21))
		o := scan.Options{Find: []scan.Mode{scan.FindBare}, Key: pick(rng, scan.KeyHost, scan.KeyDomain), Exclude: []string{"h0.com"}, Deny: []string{"h1.com"}}
		var text []byte
		isOpen, isSeen := map[string]bool{}, map[string]bool{}
		for range 300 {
			domain := fmt.Sprintf("h%d.com", rng.IntN(100))
			form := pick(rng, "see https://%s/\n", "token=%s\n", "https://kim:P@%s#1@h0.com/\n")
			text = fmt.Appendf(text, form, domain)
			if domain != "h0.com" && domain != "h1.com" {
				isSeen[domain] = true
				isOpen[domain] = isOpen[domain] || strings.HasPrefix(form, "see")
			}
		}
		baseline, printed := update(t, o, text)
		hidden := 0
		for domain := range isSeen {
			if strings.Contains(baseline, "\n"+domain+"\n") != isOpen[domain] || strings.Contains(printed, " "+domain) != isOpen[domain] {
				t.Fatalf("seed %d: is %s open? %v, but the update gives\n%s%s", seed, domain, isOpen[domain], baseline, printed)
			}
			if !isOpen[domain] {
				hidden++
			}
		}
		if got := strings.Count(printed, "+ hidden:"); got != hidden {
			t.Fatalf("seed %d: %d keys are hidden, want %d", seed, got, hidden)
		}
		o.ChunkSize, o.Jobs = 64, 4
		if cutBaseline, cutPrinted := update(t, o, text); cutBaseline != baseline || cutPrinted != printed {
			t.Fatalf("seed %d: small chunks give\n%s\nand one chunk\n%s", seed, cutPrinted, printed)
		}
	}
}

func TestAGatePassesTheTextOfItsUpdate(t *testing.T) {
	for seed := range *seeds {
		rng := rand.New(rand.NewPCG(seed, 22))
		o := scan.Options{
			Key: pick(rng, scan.KeyHost, scan.KeyDomain, scan.KeySuffix), StripWWW: rng.IntN(2) == 0, Private: rng.IntN(2) == 0,
		}
		if seed%2 == 0 {
			o.Find = []scan.Mode{scan.FindSchemes, scan.FindBare, scan.FindIP, scan.FindDefanged}
		}
		text := append([]byte("no byte order mark\n"), kit.Text(rng, 3000, true)...)
		baseline, _ := update(t, o, text)
		gate := newScanner(t, scan.Options{Baselines: []string{kit.File(t, "hosts.txt", []byte(baseline))}})
		for _, failure := range sound(t, gate.Bytes(text)) {
			t.Fatalf("seed %d: %q fails", seed, failure.OriginalMatch)
		}
	}
}
