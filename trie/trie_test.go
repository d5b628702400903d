package trie_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weppos/publicsuffix-go/publicsuffix"
	xnet "golang.org/x/net/publicsuffix"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

func ExampleTrie_Lookup() {
	host := "docs.user.github.io"
	r := trie.Default().Lookup(host)
	fmt.Println(host[r.ICANN.Domain:], host[r.ICANN.Suffix:])
	fmt.Println(host[r.Private.Domain:], host[r.Private.Suffix:])
	// Output:
	// github.io io
	// user.github.io github.io
}

func domain(host string, s trie.Split) string {
	if s.Domain < 0 {
		return ""
	}
	return host[s.Domain:]
}

func TestOfficialCases(t *testing.T) {
	parsed, err := trie.Parse(bytes.NewReader(testkit.Data(t, "conformance/psl/public_suffix_list.dat")))
	testkit.Must(t, err)
	cases := 0
	for line := range strings.Lines(string(testkit.Data(t, "conformance/psl/tests.txt"))) {
		fields := strings.Fields(strings.ReplaceAll(line, "null", "."))
		if len(fields) != 2 || strings.HasPrefix(line, "//") {
			continue
		}
		cases++
		host, _ := idn.ToASCII(fields[0])
		want, _ := idn.ToASCII(strings.TrimPrefix(fields[1], "."))
		for _, list := range []*trie.Trie{trie.Default(), parsed} {
			got := ""
			if !slices.Contains(strings.Split(host, "."), "") { // normalization rejects the others
				got = domain(host, list.Lookup(host).Private)
			}
			if got != want {
				t.Errorf("%s: %s gives %q, want %q", list.Version(), host, got, want)
			}
		}
	}
	if cases < 70 {
		t.Errorf("only %d cases were read", cases)
	}
}

func TestAgreesWithOracleOnEveryRule(t *testing.T) {
	for _, rule := range publicsuffix.DefaultRules() {
		_, parent, _ := strings.Cut(rule.Value, ".")
		for _, host := range []string{rule.Value, "a." + rule.Value, "www.a-long-label." + rule.Value, "x" + rule.Value, parent} {
			if host == "" {
				continue
			}
			r := trie.Default().Lookup(host)
			if trie.Default().Split(host, false) != r.ICANN || trie.Default().Split(host, true) != r.Private {
				t.Errorf("%s: Split differs from Lookup", host)
			}
			if got, want := domain(host, r.ICANN), testkit.OracleDomain(host, false); got != want {
				t.Errorf("ICANN: %s gives %q, want %q", host, got, want)
			}
			if got, want := domain(host, r.Private), testkit.OracleDomain(host, true); got != want {
				t.Errorf("private: %s gives %q, want %q", host, got, want)
			}
		}
	}
}

func TestRecognition(t *testing.T) {
	for host, want := range map[string][2]bool{
		"example.com": {true, false}, "a.github.io": {true, true}, "github.io": {true, true},
		"a.za": {true, false}, "ck": {true, false}, "a.notasuffix": {}, "": {},
		"a." + strings.Repeat("x", 67): {},
	} {
		if r := trie.Default().Lookup(host); [2]bool{r.Listed, r.PrivateRule} != want {
			t.Errorf("%q: %+v, want listed and private %v", host, r, want)
		}
	}
}

func TestLookupDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { trie.Default().Lookup("a.b.city.kobe.jp") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestParse(t *testing.T) {
	list, err := trie.Parse(strings.NewReader("\uFEFF// VERSION: 7\r\nZZ\r\n*.w.zz  note\r\n!ok.w.zz\r\nрф\r\n" +
		"// ===BEGIN PRIVATE DOMAINS===\r\nhosted.zz\r\n// ===END PRIVATE DOMAINS===\r\nco.zz"))
	testkit.Must(t, err)
	if list.Version() != "7" {
		t.Errorf("version %q", list.Version())
	}
	for host, want := range map[string]string{
		"a.b.w.zz": "a.b.w.zz a.b.w.zz", "a.ok.w.zz": "ok.w.zz ok.w.zz", "a.b.hosted.zz": "hosted.zz b.hosted.zz",
		"a.b.co.zz": "b.co.zz b.co.zz", "a.b.xn--p1ai": "b.xn--p1ai b.xn--p1ai",
	} {
		r := list.Lookup(host)
		if got := domain(host, r.ICANN) + " " + domain(host, r.Private); got != want || !r.Listed {
			t.Errorf("%s gives %q, want %q", host, got, want)
		}
	}
	for text, want := range map[string]string{
		"": "no rules", "// only\n": "no rules", "com\n<html>": "line 2", "a..b": "line 1", "!com": "two labels", "a.*.b": "line 1",
	} {
		if _, err := trie.Parse(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func BenchmarkLookup(b *testing.B) {
	hosts := strings.Fields(string(testkit.Data(b, "samples/hosts.txt.gz")))
	run := func(name string, suffixLength func(string) int) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if i == len(hosts) {
					i = 0
				}
				if suffixLength(hosts[i]) == 0 {
					b.Fatal("no suffix for", hosts[i])
				}
			}
		})
	}
	run("list=trie", func(h string) int { return len(h) - trie.Default().Lookup(h).Private.Suffix })
	run("list=xnet", func(h string) int { suffix, _ := xnet.PublicSuffix(h); return len(suffix) })
	run("list=weppos", func(h string) int {
		return publicsuffix.DefaultList.Find(h, publicsuffix.DefaultFindOptions).Length
	})
}
