package pattern

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/domscan/domscan/trie"
)

var edgeNames = strings.Fields("a.com a.com. .a.com a..com A.com a-b.notasuffix com intranet host localhost.localdomain ip6-a.com " +
	"0.0.0.0 192.0.2.1 010.0.0.1 192.0.2.256 10.1 1 0x7f000001 - . hxxp dot.com at.com")

func TestShortcutsAgreeWithTheGeneralReader(t *testing.T) {
	taken := 0
	for _, form := range []string{"%s", "http://%s", "https://%s/a.com?b=c", "http://u@%s:80/", "0.0.0.0 %s", "127.0.0.1 %s", "0.0.0.0 b.com %s"} {
		for _, name := range edgeNames {
			for _, use := range []Use{Deny, Allow} {
				line := fmt.Sprintf(form, name)
				quick := newFileReader(New(trie.Default(), use), "list", line)
				general := newFileReader(New(trie.Default(), use), "list", line)
				if !quick.addPlainName(line) && !quick.addPlainURL(line) && !quick.addBlockedName(line) {
					continue
				}
				taken++
				general.readEntry(line + " ") // which no shortcut takes
				if !reflect.DeepEqual(quick.group, general.group) {
					t.Errorf("%q, use %d: got %v, want %v", line, use, quick.group, general.group)
				}
			}
		}
	}
	if taken < 100 {
		t.Errorf("only %d lines took a shortcut", taken)
	}
}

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

func TestAWordOrNumberIsNoUnmistakablePattern(t *testing.T) {
	ps := newParser(trie.Default())
	for _, cell := range append(edgeNames, "2024-01-02", "3221225985", "a-dot-com", "0XC0000201") {
		if p, err := ps.parse(cell); isWordOrNumber(cell) && err == nil && p.isUnmistakable() {
			t.Errorf("%s is a pattern", cell)
		}
	}
}
