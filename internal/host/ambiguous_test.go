package host

import (
	"os"
	"strings"
	"testing"

	"github.com/domscan/domscan/trie"
)

func TestTheListsAreDocumentedAndHoldOnlySuffixes(t *testing.T) {
	page, err := os.ReadFile("../../docs/policies.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, list := range []string{FileEndings, IdentifierEndings, RareHostEndings, Receivers, ReversedStarts} {
		if !strings.Contains(string(page), "| "+list+" |") {
			t.Errorf("docs/policies.md lacks the list %q", list)
		}
	}
	for ending := range strings.FieldsSeq(FileEndings + " " + IdentifierEndings + " " + RareHostEndings) {
		if !trie.Default().Lookup(ending).Listed {
			t.Errorf("%s is no suffix, so it need not be listed", ending)
		}
	}
}
