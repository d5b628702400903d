package fuzz

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/policy"
	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

// A denial is where a denied host stands, and by which pattern.
type denial struct {
	start, line int32
	pattern     string
}

// denials runs a gate without the engine, which makes a run short enough for the fuzzer.
func denials(lexer *lex.Lexer, rules *policy.Rules, text []byte, from, to int) (all []denial) {
	judge := policy.NewJudge(rules, false)
	lexer.Scan(lex.Window{Text: text, From: from, To: to}, func(hits []lex.Hit) {
		for i := range hits {
			if verdict := judge.Judge(hits[i].Host, policy.ContextOf(&hits[i])); verdict.Kept {
				all = append(all, denial{hits[i].Start, hits[i].Line, verdict.Pattern})
			}
		}
	})
	return all
}

// The plain gate tries every byte as an anchor, and judges every host.
func FuzzPushedDownGateAgainstPlain(f *testing.F) {
	rng := rand.New(rand.NewPCG(6, 6))
	for i := range 40 {
		text := kit.Text(rng, 100, true)
		if i%2 == 0 {
			text = kit.Tokens(rng, 100)
		}
		f.Add(append(text, "%2Fevil.com ev=\nil[.]com"...), []string{"evil.com", "*.co.uk", "=bücher.de", "a.x1.org", "www.my-evil.com"}[i%5], uint16(rng.Uint32()))
	}
	f.Fuzz(func(t *testing.T, data []byte, denied string, bits uint16) {
		rules := &policy.Rules{List: trie.Default(), Deny: pattern.New(trie.Default(), pattern.Deny)}
		_ = rules.Deny.Add(denied, func(error) {}) // the others are enough if it is none
		others := []string{"example.com", "a.org", "xx.net", "1-2.uk", "self.py", "bob.de"}
		for _, name := range others[:1+int(bits>>12)%len(others)] {
			kit.Must(t, rules.Deny.Add(name, func(error) {}))
		}
		config := lex.Config{Modes: lex.Schemes | lex.Bare | lex.IPs | lex.Defanged, List: rules.List, AllReadings: true, NoDecode: bits&7 == 7}
		if bits&8 != 0 {
			config.Modes = lex.Modes(bits >> 4 & 63)
		}
		// The first and the last word are always scanned, and so is what is near them.
		padding := slices.Repeat([]byte("plain words\n"), 50)
		text := slices.Concat(padding, data, []byte("\n"), padding)
		from := int(bits>>10&1) * (len(padding) + len(data)/2)

		pushed, plain := config, config
		pushed.Prefilter = rules.Prefilter()
		plain.Path = lex.EveryByte
		got, want := denials(lex.New(pushed), rules, text, from, len(text)), denials(lex.New(plain), rules, text, from, len(text))
		if !slices.Equal(got, want) {
			t.Fatalf("pushed down: %v\nplain: %v", got, want)
		}
	})
}
