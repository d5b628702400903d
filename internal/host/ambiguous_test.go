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
	for _, list := range []string{FileEndings, IdentifierEndings, RareHostEndings, CommonHostEndings, Receivers, ReversedStarts, HostStarts} {
		if !strings.Contains(string(page), "| "+list+" |") {
			t.Errorf("docs/policies.md lacks the list %q", list)
		}
	}
	for ending := range strings.FieldsSeq(FileEndings + " " + IdentifierEndings + " " + RareHostEndings + " " + CommonHostEndings) {
		if !trie.Default().Lookup(ending).Listed {
			t.Errorf("%s is no suffix, so it need not be listed", ending)
		}
	}
}

func TestAmbiguity(t *testing.T) {
	for want, names := range map[Odds]string{
		Unlikely: "example.com my_file.org self.example.net sun.com com.example.com mail.Example.co.in",
		Possible: "example.de EXAMPLE.INFO console.example.io a_b.example.pt net.example.io gov.uk",
		Likely: "README.md user.name config.h.in target.tests.zip console.info self.user.id my_file.pt Outer.Info " +
			"1.0.0-rc.final org.apache.app java.io net.example.util.io",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := Ambiguity([]byte(name)); got != want {
				t.Errorf("%s has odds %d, want %d", name, got, want)
			}
		}
	}
}

func TestSpelling(t *testing.T) {
	for want, names := range map[Spelling]string{
		LikeHost:   "example.de Example.io EXAMPLE.DE my-shop.example.de ns2.example.media bücher.media abc.XN--11B4C3D",
		LikeEither: "example.media mail.smtp.host my-shop.example.top t.co Locale.US SourceForge.JP",
		LikeWords:  "req.headers.host api.call userInfo.de my_list.x.de a.b.zip",
		LikeMember: "this.de self.net Colour.RED socket.Net",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := SpellingOf([]byte(name)); got != want {
				t.Errorf("%s has spelling %d, want %d", name, got, want)
			}
		}
	}
}
