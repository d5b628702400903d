package pattern

import (
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

func TestGlobsAgreeWithPathMatch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 8))
	word := func(pieces string) (text string) {
		for range 1 + rng.IntN(3) {
			text += strings.Fields(pieces)[rng.IntN(len(strings.Fields(pieces)))]
		}
		return text
	}
	matched := 0
	for range 300 {
		s, globs := New(trie.Default(), Deny), []string{}
		for range 1 + rng.IntN(6) {
			globs = append(globs, word("a b shop a*b x.a")+"*"+word("a b shop b.c")+[]string{".com", "*", ".a.net"}[rng.IntN(3)])
			testkit.Must(t, s.Add(globs[len(globs)-1], noWarning(t)))
		}
		for range 100 {
			name := word("a b shop x.a") + word("a b shop b.c") + []string{".com", ".a.net"}[rng.IntN(2)]
			first := slices.IndexFunc(globs, func(glob string) bool {
				isMatch, _ := path.Match(glob, name) // the glob is valid
				return isMatch
			})
			matched += min(first+1, 1)
			if got := match(t, s, name); got != append([]string{""}, globs...)[first+1] {
				t.Fatalf("%s matches %q of %s", name, got, globs)
			}
		}
	}
	if matched < 500 {
		t.Errorf("only %d names matched", matched)
	}
}

func TestAGlobInUnicodeMatchesPunycode(t *testing.T) {
	s := New(trie.Default(), Deny)
	testkit.Must(t, s.Add("*BÜCHER*.de", noWarning(t)))
	checkMatches(t, s, "xn--bcher-kva.de alte-bücher.a.de", "bucher.de")
}
