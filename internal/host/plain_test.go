package host

import (
	"bytes"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/classify"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/trie"
)

// edgeNames puts labels of each word list, and some of none, first and last.
func edgeNames(middles ...string) iter.Seq[[]byte] {
	labels := strings.Fields("com org arpa biz info uk pt de local notasuffix xn--p1ai photography 1 0x7f a www my_file 1.2.3-rc 2x -a")
	listed := strings.Fields("java javax io self this console window py sh md zip map properties name host run id")
	return func(yield func([]byte) bool) {
		for _, first := range slices.Concat(labels, listed) {
			for _, middle := range middles {
				for _, last := range slices.Concat(labels, listed) {
					if !yield([]byte(first + middle + last)) {
						return
					}
				}
			}
		}
	}
}

func TestASureHostIsOneByTheGeneralRules(t *testing.T) {
	var endings Endings
	sure := 0
	for name := range edgeNames(".", ".example.", ".env.", ".a_b.", ".min.", ".1.") {
		if endings.Of(trie.Default(), name, len(LastLabel(name))).IsSurelyHost(name, bytes.IndexByte(name, '.')) {
			if sure++; classify.Name(name, classify.Context{}) == classify.ByForm || !KnownEnding(trie.Default(), LastLabel(name)) {
				t.Errorf("%s is no sure host", name)
			}
		}
	}
	if sure < 500 {
		t.Errorf("only %d names took the shortcut", sure)
	}
}

func TestAPlainDomainResolvesAsByTheGeneralRules(t *testing.T) {
	resolver, plain := Resolver{List: trie.Default(), Vector: simd.Enabled()}, 0
	for name := range edgeNames("", ".", "..", ".home.", ".A.", "."+strings.Repeat("x", 55)+".") {
		// The shortcut needs room to read past the name's end.
		roomy, origin := slices.Grow(slices.Clone(name), simd.Window), Origin(len(name)%4)
		var got, want Host
		resolver.Resolve(&want, slices.Clip(name), origin, record.NoReason)
		want.Name = bytes.Clone(want.Name)
		if resolver.Resolve(&got, roomy, origin, record.NoReason); !reflect.DeepEqual(got, want) {
			t.Errorf("%s, origin %d: %+v, want %+v", name, origin, got, want)
		}
		if resolver.isPlainDomain(roomy) {
			plain++
		}
	}
	if plain < 500 {
		t.Errorf("only %d names took the shortcut", plain)
	}
}
