package pattern

import (
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

func likenessOf(s *Set, name string) Likeness {
	var h host.Host
	resolver := host.Resolver{List: trie.Default()}
	resolver.Resolve(&h, []byte(name), host.NetworkURL, record.NoReason)
	hit, _ := s.Match(&h)
	return hit.Likeness
}

func likeSet(t *testing.T, names string) *Set {
	s := New(trie.Default(), Match)
	for name := range strings.FieldsSeq(names) {
		testkit.Must(t, s.Add("like:"+name, noWarning(t)))
	}
	return s
}

func TestEachKindOfLikeness(t *testing.T) {
	s := likeSet(t, "www.example.com example.org apple.com ups.com bücherwurm.de")
	for want, names := range map[Likeness]string{
		OtherSuffix: "example.co www.example.co.uk example.github.io ups.ru",
		AsSubdomain: "example.com.verify.net example.verify.net ups.com.track.net apple.com-login.net",
		Confusable:  "examp1e.com exarnple.com еxample.com èxample.net app1e.net up5.com bucherwurm.de",
		Typo:        "exmaple.com examplle.com xample.net exam.ple.com ex-ample.com exmaple-login.net aple.com exmaple.com.verify.net",
		Joined:      "example-login.net myexampleonline.net wwwexample.com examp1e-id.a.net apple-id.net apple24.net applecom.com",
		"":          "example.com a.example.com example.org examp1e.example.com sample.com temple.com pineapple.com apply.net pop-ups.com upc.com example.notasuffix 192.0.2.1",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := likenessOf(s, name); got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
}

func TestEverySlipOfALongNameIsFound(t *testing.T) {
	for _, label := range []string{"example", "wikimedia", "mmwwmmww"} {
		s := likeSet(t, label+".com")
		for i := range len(label) {
			slips := []string{label[:i] + label[i+1:], label[:i] + "q" + label[i:], label[:i] + "q" + label[i+1:]}
			if i > 0 && label[i] != label[i-1] {
				slips = append(slips, label[:i-1]+label[i:i+1]+label[i-1:i]+label[i+1:])
			}
			for _, slip := range slips {
				if likenessOf(s, "www."+slip+".net") == "" {
					t.Errorf("%s is not like %s", slip, label)
				}
			}
		}
	}
}
