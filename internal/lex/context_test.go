package lex

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// contextPieces are names and addresses, the signs that speak for and against them, and what may stand between.
var contextPieces = strings.Split(strings.Join([]string{
	"example.pl|example.de|a.b.host|s.mu|this.net|self.io|com.example.app|example.com|a_b.x.de|1.2.example.xyz|192.0.2.1|131.0.0.0|3.7.2.9",
	` IN A | IN AAAA |): query|query[A] |Standard query |A |host=|Host: |":"|CONNECT |DIRECT/|server=/|*.|.|:443|#53| is `,
	"f(|);| = |${|}|return |// |Chrome/|version|VER|rv:|v|x==|,<|(>= |(= |~>|%2F|Chrome%2F|d=\"M1 |1-.5 | 0 ",
	` | | | |  |        |,|"|'|=|_|/|\"|\n|%20|%3D|&quot;|[.]| [.] |` + "\n|\n|\r\n|\t|=\n|\x1b[0m|é",
}, "|"), "|")

func TestContextIsTheSameOnEveryPathAndInEveryChunk(t *testing.T) {
	for seed := range *seeds / 4 {
		rng := rand.New(rand.NewPCG(seed, 13))
		var text []byte
		for len(text) < 20_000 {
			text = append(text, contextPieces[rng.IntN(len(contextPieces))]...)
		}
		config := Config{Modes: []Modes{Bare, IPs, Bare | IPs | Schemes | Defanged}[seed%3], NoDecode: seed%5 == 4, Path: EveryByte}
		want, _ := scanInPieces(config, text, len(text))
		config.Path, config.Portable = Fastest, seed%2 == 1
		got, _ := scanInPieces(config, text, 100+rng.IntN(3000))
		if diff := difference(text, got, want); diff != "" || len(want) < 10 {
			t.Fatalf("seed %d, %+v, %d hits, %s", seed, config, len(want), diff)
		}
	}
}
