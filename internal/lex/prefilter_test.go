package lex

import (
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
)

func prefilterOf(t *testing.T, names ...string) *Prefilter {
	p := NewPrefilter(len(names))
	for _, name := range names {
		if !p.Add(name) {
			t.Fatalf("%s has no signature", name)
		}
	}
	return p
}

// holdsName is wider than any pattern: a rejected host is searched for the names in it too.
func holdsName(host string, names []string) bool {
	normal, _ := idn.ToASCII(host)
	for part := range strings.FieldsFuncSeq(normal, func(r rune) bool { return !is(r, nameChar) }) {
		part = "." + strings.Trim(part, ".")
		if slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix(part, "."+name) }) {
			return true
		}
	}
	return false
}

func TestAPrefilterLosesNoWantedHit(t *testing.T) {
	lists := [][]string{
		{"evil.com"}, {"example.com", "a.example.co.uk"}, {"xn--bcher-kva.de", "www.example.org"},
		{"a.com", "x1.org", "0.co", "1-2.uk", "self.py", "averyveryveryverylonglabelofaname.zip", "example.net", "_.js"},
	}
	wanted, skipped := 0, 0
	for seed := range *seeds {
		rng, config, text := randomCase(seed)
		names := lists[rng.IntN(len(lists))]
		isWanted := func(f found) bool { return holdsName(f.host, names) }
		prefilter := prefilterOf(t, names...)
		if rng.IntN(8) == 0 {
			isWanted = func(f found) bool { return f.kind == record.URL || f.kind == record.Email }
			prefilter = URLsAndEmails()
		}
		all, wantLines := scanInPieces(config, text, len(text))
		config.Prefilter = prefilter
		config.Portable = rng.IntN(2) == 0
		got, lines := scanInPieces(config, text, 300+rng.IntN(len(text)))
		skipped += len(all) - len(got)
		isUnwanted := func(f found) bool { return !isWanted(f) }
		got, want := slices.DeleteFunc(got, isUnwanted), slices.DeleteFunc(all, isUnwanted)
		if diff := difference(text, got, want); diff != "" || lines != wantLines {
			t.Fatalf("seed %d, %q, %d of %d lines, %s", seed, names, lines, wantLines, diff)
		}
		wanted += len(want)
	}
	if wanted < int(*seeds) || skipped < int(*seeds) {
		t.Errorf("%d hits were wanted, and %d skipped", wanted, skipped)
	}
}

func TestAPrefilterFindsEverySpellingAndSkipsTheRest(t *testing.T) {
	filler := strings.Repeat("GET http://good.example.org/a.html?q=%20 from 192.0.2.1 notevil.org\n", 20)
	for _, spelling := range []string{
		"evil.com", "A.EVIL.COM.", "http://evil.comhttp://x", "%2Fevil.com", `\nevil.com`, "\x1b[2Jevil.com", "--evil.com", "ev%69l.com", "evil&period;com",
		"evil[.]com", "evil [dot] com", "ev=\nil.com", "ev\x1b[0mil.com", "ｅvil.com", "http://evil。com", "ev\u00adil.com", "http://*.evil.com", "bob@evil.com",
		"#011evil.com", `\\nevil.com`, "(4)evil(3)com(0)", `evil\.com`, "evil=2ecom", "e\x00v\x00i\x00l\x00.\x00c\x00o\x00m\x00",
		"https://urldefense.proofpoint.com/v2/url?u=http-3A__ev-69l.com",
	} {
		text := []byte(filler + spelling + "\n" + filler)
		got, _ := scanInPieces(Config{Modes: Schemes | Bare | IPs | Defanged, AllReadings: true, Prefilter: prefilterOf(t, "evil.com")}, text, len(text))
		if !slices.ContainsFunc(got, func(f found) bool { return holdsName(f.host, []string{"evil.com"}) }) || len(got) > 6 {
			t.Errorf("%q gives %v", spelling, got)
		}
	}
}

func TestAPrefilterTellsNamesThatShareASignature(t *testing.T) {
	filler := strings.Repeat("GET http://www.example.org/ and my-online.com\n", 20)
	names := []string{"ads.example.org", "buy-online.com"}
	for _, spelling := range []string{"ADS.example.org", "x.ads.example.org", "%2Fads.example.org", "%61ds.example.org", "http://ads。example.org", "_buy-online.com"} {
		text := []byte(filler + spelling + "\n" + filler)
		got, _ := scanInPieces(Config{Modes: Bare, AllReadings: true, Prefilter: prefilterOf(t, names...)}, text, len(text))
		isWanted := func(f found) bool { return holdsName(strings.TrimPrefix(f.host, "_"), names) }
		if !slices.ContainsFunc(got, isWanted) || len(got) > 6 {
			t.Errorf("%q gives %v", spelling, got)
		}
	}
}

func TestAPrefilterKeepsCountOfLinesThroughDenseSuspects(t *testing.T) {
	dense, sparse := strings.Repeat("вошёл в систему\n", 8000), strings.Repeat("GET http://good.example.org/\n", 8000)
	text := []byte(dense + "http://a.evil.com\n" + sparse + "http://b.evil.com\n" + sparse)
	want, wantLines := scanInPieces(Config{Modes: Schemes}, text, len(text))
	got, lines := scanInPieces(Config{Modes: Schemes, Prefilter: prefilterOf(t, "evil.com")}, text, len(text))
	if len(got) > len(want)/2 {
		t.Errorf("%d of %d hits were scanned", len(got), len(want))
	}
	isUnwanted := func(f found) bool { return !holdsName(f.host, []string{"evil.com"}) }
	if diff := difference(text, slices.DeleteFunc(got, isUnwanted), slices.DeleteFunc(want, isUnwanted)); diff != "" || lines != wantLines {
		t.Errorf("%d of %d lines, %s", lines, wantLines, diff)
	}
}

func TestSomeNamesHaveNoSignature(t *testing.T) {
	for _, name := range []string{"com", "localhost", "a.b", "a.1x"} {
		if NewPrefilter(1).Add(name) {
			t.Errorf("%s was taken", name)
		}
	}
}
