package pattern

import (
	"fmt"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

// match returns the pattern that a URL's host matches, or "".
func match(t *testing.T, s *Set, name string) string {
	t.Helper()
	var h host.Host
	resolver := host.Resolver{List: trie.Default()}
	resolver.Resolve(&h, []byte(name), host.NetworkURL, record.NoReason)
	hit, ok := s.Match(&h)
	written := hit.Written()
	if len(h.Name) == 0 || ok != (written != "") {
		t.Fatalf("%s resolves to %q, and matches %q, %v", name, h.Name, written, ok)
	}
	return written
}

func noWarning(tb testing.TB) func(error) { return func(err error) { tb.Errorf("warning: %v", err) } }

func checkMatches(t *testing.T, s *Set, matched, missed string) {
	t.Helper()
	for name := range strings.FieldsSeq(matched) {
		if match(t, s, name) == "" {
			t.Errorf("%s does not match", name)
		}
	}
	for name := range strings.FieldsSeq(missed) {
		if written := match(t, s, name); written != "" {
			t.Errorf("%s matches %s", name, written)
		}
	}
}

func TestWhatAPatternMatches(t *testing.T) {
	for _, c := range []struct{ pattern, matched, missed string }{
		{"example.com", "example.com a.b.example.com EXAMPLE.com.", "com badexample.com example.com.au"},
		{".example.com", "example.com a.example.com", "com"},
		{"*.example.com", "a.example.com a.b.example.com", "example.com"},
		{"*[.]example[.]com", "a.example.com", "example.com"},
		{"=example.com", "example.com", "a.example.com"},
		{"BÜCHER.de.", "xn--bcher-kva.de a.bücher.de", "bucher.de"},
		{"hxxps://example[.]com:8443/a", "example.com", "example.org"},
		{"ru", "a.ru", "a.guru"},
		{"192.0.2.1", "192.0.2.1 0xc0000201 [::ffff:192.0.2.1]", "192.0.2.10"},
		{"3221225985", "192.0.2.1", "192.0.2.2"},
		{"0xC0000201", "192.0.2.1", "192.0.2.2"},
		{"192.0.2.1/login", "192.0.2.1", "192.0.2.2"},
		{"192.0.2.1/x86", "192.0.2.1", "192.0.2.2"},
		{"192.0.2.77/24", "192.0.2.0 192.0.2.255", "192.0.3.0"},
		{"0.0.0.0/0", "203.0.113.9", "[2001:db8::1] example.com"},
		{"2001:db8::/32", "[2001:DB8:0:0::1]", "[2001:db9::1] 192.0.2.1"},
		{"192.0.2.0/255.255.255.128", "192.0.2.0 192.0.2.127", "192.0.2.128"},
		{"192.0.2.0 255.255.255.128", "192.0.2.0 192.0.2.127", "192.0.2.128 255.255.255.128"},
		{"192.0.2.0 netmask 255.255.255.0", "192.0.2.255", "192.0.3.0"},
		{"192.0.2.0 0.0.0.255", "192.0.2.255", "192.0.3.0"},
		{"192.0.2.0 / 24", "192.0.2.255", "192.0.3.0"},
		{"192.0.*.*", "192.0.0.0 192.0.255.255", "192.1.0.0"},
		{"192.0.2.3-192.0.3.9", "192.0.2.3 192.0.2.255 192.0.3.9", "192.0.2.2 192.0.3.10"},
		{"192.0.2[.]3 – 192.0.2[.]9", "192.0.2.3 192.0.2.9", "192.0.2.2 192.0.2.10"},
		{"192.0.2.10-20", "192.0.2.10 192.0.2.20", "192.0.2.9 192.0.2.21"},
		{"0.0.0.0 to 255.255.255.255", "0.0.0.0 255.255.255.255", "[::1]"},
		{"2001:db8::5 - 2001:db8::1:0", "[2001:db8::5] [2001:db8::ffff] [2001:db8::1:0]", "[2001:db8::4] [2001:db8::1:1]"},
		{"192.0.2.1-static.example.com", "192.0.2.1-static.example.com", "192.0.2.1"},
		{"http://dev/", "dev", "a.dev"},
		{"::ffff:192.0.2.0/120", "192.0.2.9", "192.0.3.9"},
	} {
		t.Run(c.pattern, func(t *testing.T) {
			s := New(trie.Default(), Deny)
			testkit.Must(t, s.Add(c.pattern, noWarning(t)))
			checkMatches(t, s, c.matched, c.missed)
		})
	}
}

func TestMatchGivesTheMostSpecificPatternAsFirstWritten(t *testing.T) {
	s := New(trie.Default(), Deny)
	for written := range strings.FieldsSeq("com =Example.com *.example.com example.com a.example.com A.example.com 10.0.0.0/8 10.1.0.0/16") {
		testkit.Must(t, s.Add(written, noWarning(t)))
	}
	for name, want := range map[string]string{
		"other.com": "com", "example.com": "=Example.com", "b.example.com": "*.example.com",
		"a.example.com": "a.example.com", "b.a.example.com": "a.example.com",
		"10.1.2.3": "10.1.0.0/16", "10.2.2.3": "10.0.0.0/8",
	} {
		if got := match(t, s, name); got != want {
			t.Errorf("%s matches %q, want %q", name, got, want)
		}
	}
}

func TestTheNarrowerReachWinsInAnyOrder(t *testing.T) {
	for _, order := range []string{"a.com =a.com *.a.com", "*.a.com =a.com a.com"} {
		s := New(trie.Default(), Deny)
		for written := range strings.FieldsSeq(order) {
			testkit.Must(t, s.Add(written, noWarning(t)))
		}
		if self, below := match(t, s, "a.com"), match(t, s, "x.a.com"); self != "=a.com" || below != "*.a.com" {
			t.Errorf("%s: got %s and %s", order, self, below)
		}
	}
}

func TestAWordThatIsNoSuffixGetsAWarning(t *testing.T) {
	for written, want := range map[string]int{
		"spotify": 1, "Spotify.": 1, "ru": 0, "рф": 0, "localhost": 0, "=wiki": 0, ".wiki9": 0, "http://wiki9/": 0,
	} {
		warnings := 0
		testkit.Must(t, New(trie.Default(), Deny).Add(written, func(error) { warnings++ }))
		if warnings != want {
			t.Errorf("%s: %d warnings, want %d", written, warnings, want)
		}
	}
}

func TestAddSaysWhyATextIsNoPattern(t *testing.T) {
	for written, why := range map[string]string{
		"":                          "host is empty",
		"bob@example.com":           "it is not a host",
		"./list.txt":                "it is not a host",
		"a**.example.com":           errGlob.Error(),
		"like:com":                  errLike.Error(),
		"example.com:x":             "port is not a number up to 65535",
		"192.0.2.256":               "host is a malformed IP address",
		"10.1":                      "it is neither a name nor a whole IP address",
		"2024":                      "it is neither a name nor a whole IP address",
		"*.192.0.2.1":               "it is neither a name nor a whole IP address",
		"192.0.2.0/33":              "the prefix is longer than the address",
		"10.0.0.0/x8":               errPrefixLength.Error(),
		"10.0.0.0/":                 errPrefixLength.Error(),
		"10.0.0.0/eight":            errPrefixLength.Error(),
		"10.0.0.128/25x":            errPrefixLength.Error(),
		"10.0.0.128/-25":            errPrefixLength.Error(),
		"10.0.0.128/25,10.0.1.0/24": errPrefixLength.Error(),
		"10.0.0.1/255.0.255.0":      errPrefixLength.Error(),
		"10.0.0.1/0.0.0.0":          errPrefixLength.Error(),
		"2001:db8::/x":              errPrefixLength.Error(),
		"10.0.0.1 255.0.255.0":      errNetmask.Error(),
		"10.0.0.9-10.0.0.1":         errRange.Error(),
		"10.0.0.9-300":              errRange.Error(),
		"10.0.0.9-1.5":              errRange.Error(),
		"10.0.0.1-2001:db8::1":      errRange.Error(),
		"2024/01/15 10:00":          errPartialAddress.Error(),
		".com/ads/":                 "it is not a host",
		"2001:db8::/129":            "the prefix is longer than the address",
	} {
		want := fmt.Sprintf("%q is not a pattern (%s); write example.com, *.example.com, =example.com, an IP address, a CIDR range or @FILE", written, why)
		if err := New(trie.Default(), Deny).Add(written, noWarning(t)); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLiteralsNameRejectedHosts(t *testing.T) {
	s := New(trie.Default(), Exclude)
	testkit.Must(t, s.Add("${HOST}", noWarning(t)))
	testkit.Must(t, s.Add("%s.example.com", noWarning(t)))
	testkit.Must(t, s.Add("*.example.org", noWarning(t)))
	for written, want := range map[string]bool{"${HOST}": true, "${host}": true, "%s.example.com": true, "*.example.org": true, "${OTHER}": false} {
		if got := s.Names([]byte(written)); got != want {
			t.Errorf("Names(%q) = %v", written, got)
		}
	}
	if s.Add("two words", noWarning(t)) == nil {
		t.Error("a text that cannot be a URL's host was taken as a literal")
	}
}
