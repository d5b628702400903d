package pattern

import (
	"fmt"
	"strings"
	"testing"

	"github.com/domscan/domscan/trie"
)

var edgeNames = strings.Fields("a.com a.com. .a.com a..com A.com a-b.notasuffix com intranet host localhost.localdomain ip6-a.com " +
	"0.0.0.0 192.0.2.1 010.0.0.1 192.0.2.256 10.1 1 0x7f000001 - . hxxp dot.com at.com")

func TestAPlainHostIsReadAsTheCandidateParserReadsIt(t *testing.T) {
	ps := newParser(trie.Default())
	for _, form := range []string{"%s", "http://%s", "https://%s/a[.]com@b.com"} {
		for _, name := range edgeNames {
			text := fmt.Sprintf(form, name)
			got, ok := findPlainHost(text)
			want := ps.readCandidate(text)
			if ok && (got.Kind != want.Kind || got.Origin != want.Origin || string(got.Host) != string(want.Host) || got.ContextReason != want.ContextReason) {
				t.Errorf("%s: got %+v, want %+v", text, got, want)
			}
		}
	}
}
