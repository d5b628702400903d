package scan_test

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/domscan/domscan/scan"
)

func randomCandidate(rng *rand.Rand) string {
	parts := []string{
		pick(rng, "https://", "https://", "http://", "", "", "HTTPS://", "hxxp://", "ftp://", "https:///", " https://"),
		pick(rng, "", "", "", "", "user@", "a:b@", "a%40b:c%2F@", "@", "a@b@", "%5C@"),
		pick(rng, "", "", "www.", "WWW2.", "a.b.", "_x.", "-", ".", "xn--bcher-kva.", "xn--0.", "1.2.3.", strings.Repeat("a", 60)),
		pick(rng, "example.com", "Example.CO.UK", "co.uk", "com", "a.github.io", "github.io", "x.ck", "a.py", "db.internal", "4", "a.com."),
		pick(rng, "", "", "", "", ":443", ":8080", ":0", ":080", ":", ":65536", ":1x"),
	}
	for range rng.IntN(5) {
		parts = append(parts, pick(rng, "/", "/", "/a", "?", "#", "q=1&r", "%2F", "%252F", "%1B[0m", "%0a", "&amp;", "=41", "@", ":", "[.]", "(x)", " ", "é", `\n`, "..", "|"))
	}
	candidate := []byte(strings.Join(parts, ""))
	if rng.IntN(4) == 0 {
		candidate[rng.IntN(len(candidate))] = byte(rng.IntN(128))
	}
	return string(candidate)
}

func TestTheShortWayToParseEqualsTheGeneralOne(t *testing.T) {
	for seed := range *seeds {
		rng := rand.New(rand.NewPCG(seed, 17))
		o := scan.Options{Private: rng.IntN(2) == 0, StripWWW: rng.IntN(2) == 0, NoDecode: rng.IntN(4) == 0, Times: rng.IntN(2) == 0}
		o.Find = [][]scan.Mode{nil, allModes}[rng.IntN(2)]
		t.Setenv("DOMSCAN_SIMD", pick(rng, "off", ""))
		s, plain := newScanner(t, o), 0
		for range 3000 {
			candidate := randomCandidate(rng)
			general, short, isPlain := s.ParseBothWays(candidate)
			if isPlain && short != general {
				t.Fatalf("%q under %+v gives\n%s\nand the general way\n%s", candidate, o, short.JSON(), general.JSON())
			}
			if isPlain {
				plain++
			}
		}
		if plain < 50 {
			t.Fatalf("seed %d: only %d candidates were plain", seed, plain)
		}
	}
}

func TestParseAllocatesAtMostTwice(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, empties pools at random")
	}
	s := newScanner(t, scan.Options{})
	for _, candidate := range []string{
		"https://user@WWW.Example.co.uk:8443/a?b=c#d", "example.com", "bob@example.org", "ftp://files.example.net:21/a (1).txt",
		"http://192.0.2.1:8080/", "http://localhost/", "https://example.com/café", "not a URL", "",
	} {
		if n := testing.AllocsPerRun(100, func() { s.Parse(candidate) }); n > 2 {
			t.Errorf("%q takes %v allocations", candidate, n)
		}
	}
}

func TestARecordOutlivesLaterCallsOfParse(t *testing.T) {
	s := newScanner(t, scan.Options{})
	var group sync.WaitGroup
	for _, name := range []string{"a.example.com", "b.example.org", "c.example.net"} {
		group.Go(func() {
			var records []scan.Record
			for range 200 {
				records = append(records, s.Parse("ftp://"+strings.ToUpper(name)), s.Parse("https://"+strings.ToUpper(name)))
				s.Parse("https://OTHER.example.edu/ x")
			}
			for _, r := range records {
				if r.NormalizedHost != name {
					t.Errorf("%s became %s", name, r.NormalizedHost)
				}
			}
		})
	}
	group.Wait()
}
