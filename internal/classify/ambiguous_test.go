package classify

import (
	"strings"
	"testing"

	"github.com/domscan/domscan/trie"
)

func TestTheListsOfEndingsHoldOnlySuffixes(t *testing.T) {
	for _, kind := range []string{"established", "file", "rare host", "added", "identifier", "common host"} {
		for _, ending := range listNamed(kind + " endings") {
			if !trie.Default().Lookup(ending).Listed {
				t.Errorf("%s is no suffix, so it need not be listed", ending)
			}
		}
	}
}

func TestAmbiguity(t *testing.T) {
	for want, names := range map[odds]string{
		unlikely: "example.com my_file.org self.example.net sun.com com.example.com mail.Example.co.in",
		possible: "example.de EXAMPLE.INFO console.example.io a_b.example.pt net.example.io gov.uk",
		likely: "README.md user.name config.h.in target.tests.zip console.info self.user.id my_file.pt Outer.Info " +
			"1.0.0-rc.final org.apache.app java.io net.example.util.io",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := ambiguityOf([]byte(name)); got != want {
				t.Errorf("%s has odds %d, want %d", name, got, want)
			}
		}
	}
}

func TestSpelling(t *testing.T) {
	for want, names := range map[spelling]string{
		likeHost:   "example.de Example.io EXAMPLE.DE my-shop.example.de ns2.example.media bücher.media abc.XN--11B4C3D",
		likeEither: "example.media mail.smtp.host my-shop.example.top t.co Locale.US SourceForge.JP",
		likeWords:  "req.headers.host api.call userInfo.de my_list.x.de a.b.zip",
		likeMember: "this.de self.net Colour.RED socket.Net",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := spellingOf([]byte(name)); got != want {
				t.Errorf("%s has spelling %d, want %d", name, got, want)
			}
		}
	}
}
