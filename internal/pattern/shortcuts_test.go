package pattern

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/trie"
)

var edgeNames = strings.Fields("a.com a.com. .a.com a..com A.com a-b.notasuffix com intranet host localhost.localdomain ip6-a.com " +
	"0.0.0.0 192.0.2.1 010.0.0.1 192.0.2.256 10.1 1 0x7f000001 - . hxxp dot.com at.com")

func TestShortcutsAgreeWithTheGeneralReader(t *testing.T) {
	taken := 0
	for _, form := range []string{"%s", "||%s^", "||%s", "0.0.0.0 %s", "127.0.0.1 %s", "0.0.0.0 b.com %s"} {
		for _, name := range edgeNames {
			for _, column := range []int{noColumn, 0} {
				line := fmt.Sprintf(form, name)
				quick := fileReader{set: New(trie.Default(), Deny), column: column}
				general := fileReader{set: New(trie.Default(), Deny), column: column}
				if !quick.addPlainName(line) && !quick.addBlockedName(line) {
					continue
				}
				taken++
				general.readAnyLine(line)
				if !reflect.DeepEqual(quick.set.groups, general.set.groups) {
					t.Errorf("%q, column %d: got %v, want %v", line, column, quick.set.common(), general.set.common())
				}
			}
		}
	}
	if taken < 30 {
		t.Errorf("only %d lines took a shortcut", taken)
	}
}

func TestAPlainNameIsReadAsTheCandidateParserReadsIt(t *testing.T) {
	ps := newParser(trie.Default())
	general := parse.Parser{Decoder: ps.candidates.Decoder}
	for _, name := range edgeNames {
		got, want := ps.readCandidate(name), general.Whole([]byte(name), 0, len(name))
		if got.Kind != want.Kind || got.Origin != want.Origin || string(got.Host) != string(want.Host) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
