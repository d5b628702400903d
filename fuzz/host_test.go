package fuzz

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/domscan/domscan/internal/idn"
	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
	"github.com/domscan/domscan/trie"
)

func isDNSName(name string) bool {
	return len(name) <= 253 && !slices.ContainsFunc(strings.Split(name, "."), func(label string) bool {
		return label == "" || len(label) > 63 || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != ""
	})
}

// The oracle takes a label for a number if it has a sign, or overflows before its first letter.
var falseNumber = regexp.MustCompile(`(?i)(^|\.)((0x?)?[+-][0-9a-f]+(\.|$)|(0x?)?[+-]?[0-9a-f]{15})`)

func FuzzHostAgainstWHATWG(f *testing.F) {
	for _, seed := range []string{"u:p@Example.com:80/", "0x7f.1", "0300.0.02.03.", "4294967296", "[::ffff:1.2.3.4]:1", "[1:0:0:2::]", "%41.com", `\a\b@c`, "a@b@c:", `\t`, "\t\\a", "+0", "%\t66", "a.09"} {
		f.Add(seed)
	}
	s, err := scan.New(scan.Options{})
	kit.Must(f, err)
	f.Fuzz(func(t *testing.T, rest string) {
		r := s.Parse("http://" + rest + "/")
		// The oracle's IDNA is older, and it knows neither zones, IPvFuture nor defanging.
		if lower := strings.ToLower(r.FullHost); !idn.IsASCII(rest+r.FullHost) || strings.Contains(lower, "xn--") || strings.Contains(r.Via, "defang") ||
			r.HostType == "opaque" || r.HostType == "ipv6" && strings.Contains(lower, "%") {
			t.Skip()
		}
		if falseNumber.MatchString(r.FullHost) {
			t.Skip()
		}
		want := ""
		if u, err := whatwg.Parse("http://" + rest + "/"); err == nil && u.IsIPv6() {
			want = strings.Trim(u.Hostname(), "[]")
			if strings.Count(r.FullHost, "[") != 1 || strings.Count(r.FullHost, "]") != 1 { // it strips any number of them
				want = ""
			}
		} else if err == nil && isDNSName(strings.TrimSuffix(u.Hostname(), ".")) {
			want = strings.TrimSuffix(u.Hostname(), ".")
		}
		if r.NormalizedHost != want && r.ReasonCode != "too_long" { // also an address that is padded past a label's length
			t.Fatalf("%q gives %q (%s), want %q", rest, r.NormalizedHost, r.ReasonCode, want)
		}
	})
}

func FuzzTrieAgainstOracle(f *testing.F) {
	for _, seed := range []string{"a.b.city.kobe.jp", "www.ck", "a.b.compute.amazonaws.com", "x.github.io", "a.co.za", "a.notasuffix", "xn--55qx5d.cn"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		r := trie.Default().Lookup(name) // which must survive anything
		if !isDNSName(name) {
			t.Skip()
		}
		for private, split := range map[bool]trie.Split{false: r.ICANN, true: r.Private} {
			got := ""
			if split.Domain >= 0 {
				got = name[split.Domain:]
			}
			if want := kit.OracleDomain(name, private); got != want {
				t.Fatalf("%s, private %v: got %q, want %q", name, private, got, want)
			}
		}
	})
}

func FuzzListParser(f *testing.F) {
	f.Add("com\n*.ck\n!www.ck\n// ===BEGIN PRIVATE DOMAINS===\nblog.com note\nрф\n")
	f.Add("\uFEFF// VERSION: 1\r\nA.b\r\na-long-label.b")
	f.Fuzz(func(t *testing.T, text string) {
		list, err := trie.Parse(strings.NewReader(text))
		if err != nil || strings.Contains(text, "!") {
			t.Skip()
		}
		// Without exceptions, a name below a rule has at least that rule as its suffix.
		for line := range strings.Lines(text) {
			if rule := strings.TrimSpace(line); isDNSName(rule) && idn.IsASCII(text[:min(len(text), 2)]) {
				if r := list.Lookup("x." + rule); !r.Listed || r.Private.Suffix > len("x.") {
					t.Fatalf("rule %q: %+v", rule, r)
				}
			}
		}
	})
}
