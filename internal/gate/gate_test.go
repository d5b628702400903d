package gate

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/pattern"
	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/internal/testkit/closure"
	"github.com/domscan/domscan/trie"
)

func gateOf(t testing.TB, config lex.Config, patterns ...string) *Gate {
	config.List = trie.Default()
	set := pattern.New(config.List, pattern.Deny)
	for _, written := range patterns {
		kit.Must(t, set.Add(written, func(error) {}))
	}
	return New(set, config)
}

// somePatterns are of every kind, and match much of what package testkit writes.
var somePatterns = strings.Fields("example.com *.co.uk =bücher.de a.x1.org www.my-evil.com пример.рф xn--p1ai t.co com uk java localhost " +
	"*xam*.com *.ex*.co.uk *bü* a.*.x1.org *.*.рф like:example.org intranet 192.0.2.1 10.0.0.0/8 0.0.0.0/1 255.255.0.0/16 ::1 2001:db8::/32")

// someHosts are near those patterns.
var someHosts = strings.Fields("EXAMPLE.com a.co.uk BÜCHER.de xn--bcher-kva.de a.x1.org www.my-evil.com ПРИМЕР.рф пример.xn--p1ai t.co @com ://uk " +
	"LocalHost =intranet 192.000.002.001 ://0xC0000201 1.2.0.192.in-addr.arpa ::ffff:192.0.2.1 ::ffff:c000:201 [2001:DB8::7] ::1")

func someText(rng *rand.Rand) []byte {
	var text []byte
	for len(text) < 300 {
		text = append(text, [][]byte{kit.Text(rng, 10, true), kit.Tokens(rng, 10)}[rng.IntN(2)]...)
		text = append(text, someHosts[rng.IntN(len(someHosts))]...)
	}
	return text
}

// chosen returns a few patterns, by the bits of a number.
func chosen(bits uint32) (patterns []string) {
	for count := 1 + bits%3; count > 0; count-- {
		bits /= uint32(len(somePatterns))
		patterns = append(patterns, somePatterns[int(bits)%len(somePatterns)])
	}
	return patterns
}

func sorted(matches []match) []match {
	return slices.SortedFunc(slices.Values(matches), func(a, b match) int { return cmp.Or(a.start-b.start, a.end-b.end) })
}

func FuzzThePrefilterNeverPassesTooLittle(f *testing.F) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		f.Add(someText(rng), rng.Uint32())
	}
	f.Fuzz(func(t *testing.T, text []byte, bits uint32) {
		g := gateOf(t, lex.Config{Portable: bits>>31 == 0, NoDecode: bits>>30&1 == 0}, chosen(bits)...)
		v, m := newSurveyor(g), NewMatcher(g.patterns, trie.Default())
		var s survey
		v.survey(&s, text)
		if got, want := sorted(m.matchesAt(text, s.anchors)), sorted(m.everyMatch(text)); !slices.Equal(got, want) {
			t.Fatalf("%q in %q:\n got %v\nwant %v", chosen(bits), text, got, want)
		}
	})
}

// hitsOf describes a text's hits, and whether it is too deep.
func hitsOf(g *Gate, text []byte, chunkSize int) (hits []string, isTooDeep bool) {
	s, lines := g.NewSearcher(nil), 0
	for from := 0; from < len(text); from += chunkSize {
		lines += s.Scan(lex.Window{Text: text, From: from, To: min(from+chunkSize, len(text))}, func(found []lex.Hit) {
			for _, h := range found {
				hits = append(hits, fmt.Sprintf("%d: %s %q at %d to %d, via %s", lines+int(h.Line), h.Host, text[h.Start:h.End], h.Start, h.End, h.Via))
			}
		})
		isTooDeep = isTooDeep || s.TooDeep >= 0
	}
	return hits, isTooDeep
}

func FuzzHitsDoNotDependOnChunksOrPath(f *testing.F) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		text := closure.Encoders[rng.IntN(len(closure.Encoders))].Encode(string(someText(rng)))
		f.Add(slices.Concat(someText(rng), []byte(closure.Respell(rng, text)), someText(rng)), rng.Uint32())
	}
	f.Fuzz(func(t *testing.T, text []byte, bits uint32) {
		want, wantTooDeep := hitsOf(gateOf(t, lex.Config{Path: lex.EveryByte, Portable: true}, chosen(bits)...), text, len(text))
		got, isTooDeep := hitsOf(gateOf(t, lex.Config{}, chosen(bits)...), text, 64+int(bits>>24))
		if !slices.Equal(got, want) || isTooDeep != wantTooDeep {
			only := func(a, b []string) []string {
				return slices.DeleteFunc(slices.Clone(a), func(hit string) bool { return slices.Contains(b, hit) })
			}
			t.Fatalf("%q, too deep %t and %t:\n got %q\nwant %q", chosen(bits), isTooDeep, wantTooDeep, only(got, want), only(want, got))
		}
	})
}

func TestLabelBoundaries(t *testing.T) {
	g := gateOf(t, lex.Config{}, "example.org", "192.0.2.7")
	for want, texts := range map[int]string{
		1: "example.org -example.org a.example.org. example.org.log example.org.zip example.org-old visit_example.org *.example.org 请看example.org了解 " +
			"a...example.org example.org@a.com client-192.0.2.7 192.0.2.7.443 7.2.0.192.in-addr.arpa",
		0: "not-example.org example.organic example.org.uk https://example.org.zip éexample.org example.org2 v192.0.2.7 1.192.0.2.7.1",
	} {
		for text := range strings.FieldsSeq(texts) {
			if hits, _ := hitsOf(g, []byte(text), len(text)); len(hits) != want {
				t.Errorf("%s gives %q", text, hits)
			}
		}
	}
}

func BenchmarkHardTexts(b *testing.B) {
	for name, piece := range map[string]string{
		"escapes": `%41\x42&#67;=44`, "nested": "%25252525252525252525252525252541", "base64": "ZXhhbXBsZS5jb20g", "names": "a.example.org,", "tags": "a<b>", "breaks": "a=\n",
	} {
		b.Run(name, func(b *testing.B) {
			text := bytes.Repeat([]byte(piece), 1<<18/len(piece))
			s := gateOf(b, lex.Config{}, "example.org").NewSearcher(nil)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				s.Scan(lex.Window{Text: text, To: len(text)}, func([]lex.Hit) {})
			}
		})
	}
}
