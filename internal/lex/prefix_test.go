package lex

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/testkit"
)

// spelled returns a text with a few bytes escaped, some of them twice, and perhaps with something invisible between two.
func spelled(rng *rand.Rand, text string) string {
	named := map[byte]string{'/': "&sol;", '}': "&rcub;", ')': "&rpar;", '.': "&period;", '@': "&commat;"}
	var all strings.Builder
	for _, c := range []byte(text) {
		written := string(c)
		switch rng.IntN(24) {
		case 0, 1:
			written = fmt.Sprintf([]string{"%%%02x", "%%%02X", `\x%02x`, `\u%04x`, "&#%d;", "=%02X", "_x%04X_"}[rng.IntN(7)], c)
			written = spelled(rng, written)
		case 2:
			written = []string{`\` + written, named[c]}[rng.IntN(2)]
		case 3:
			written += []string{"=\n", "<wbr>", `<i class="a">`, "<!-- a -->", "\x1b[0m", "#033[0m", "^[[0m"}[rng.IntN(7)]
		}
		all.WriteString(written)
	}
	return all.String()
}

func TestPrefixesLeadToEveryNameThatHasOne(t *testing.T) {
	prefixes := []string{"www.", "www.", "WwW2.", "//", "//", "x://", "/www.", "//${{ a }}.", "//$(a b).", "//{{ a }}[.]", "www(dot)", "//a@${b}.", "a@", "https://"}
	for seed := range *seeds {
		rng, config, _ := randomCase(seed)
		config.Modes = WWW | config.Modes&(Schemes|IPs)
		var text []byte
		for range 400 {
			text = append(text, []string{" ", " ", "\n", "(", testkit.Pieces[rng.IntN(len(testkit.Pieces))]}[rng.IntN(5)]...)
			text = append(text, spelled(rng, prefixes[rng.IntN(len(prefixes))])...)
			text = append(text, []string{"example.com", "example.com ", "a.b", "b\u00fccher.de", "a=2Ecom", "1.org"}[rng.IntN(6)]...)
		}
		comparePaths(t, seed, rng, config, text)
	}
}
