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
	written, ok := s.Match(&h)
	if len(h.Name) == 0 || ok != (written != "") {
		t.Fatalf("%s resolves to %q, and matches %q, %v", name, h.Name, written, ok)
	}
	return written
}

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
		{"192.0.2.77/24", "192.0.2.0 192.0.2.255", "192.0.3.0"},
		{"0.0.0.0/0", "203.0.113.9", "[2001:db8::1] example.com"},
		{"2001:db8::/32", "[2001:DB8:0:0::1]", "[2001:db9::1] 192.0.2.1"},
		{"::ffff:192.0.2.0/120", "192.0.2.9", "192.0.3.9"},
	} {
		t.Run(c.pattern, func(t *testing.T) {
			s := New(trie.Default(), false)
			testkit.Must(t, s.Add(c.pattern))
			checkMatches(t, s, c.matched, c.missed)
		})
	}
}

func TestMatchGivesTheMostSpecificPatternAsFirstWritten(t *testing.T) {
	s := New(trie.Default(), false)
	for written := range strings.FieldsSeq("com =Example.com *.example.com example.com a.example.com A.example.com 10.0.0.0/8 10.1.0.0/16") {
		testkit.Must(t, s.Add(written))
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

func TestAddSaysWhyATextIsNoPattern(t *testing.T) {
	for written, why := range map[string]string{
		"":                "host is empty",
		"bob@example.com": "it is not a host",
		"./list.txt":      "it is not a host",
		"a*.example.com":  "host has a forbidden character or an empty label",
		"example.com:x":   "port is not a number up to 65535",
		"192.0.2.256":     "host is a malformed IP address",
		"10.1":            "it is neither a name nor a whole IP address",
		"2024":            "it is neither a name nor a whole IP address",
		"*.192.0.2.1":     "it is neither a name nor a whole IP address",
		"192.0.2.0/33":    "the prefix is longer than the address",
		"2001:db8::/129":  "the prefix is longer than the address",
	} {
		want := fmt.Sprintf("%q is not a pattern (%s); write example.com, *.example.com, =example.com, an IP address, a CIDR range or @FILE", written, why)
		if err := New(trie.Default(), false).Add(written); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLiteralsNameRejectedHosts(t *testing.T) {
	s := New(trie.Default(), true)
	testkit.Must(t, s.Add("${HOST}"))
	testkit.Must(t, s.AddFile("list", "%s.example.com\n*.example.org\n", func(err error) { t.Error(err) }))
	for written, want := range map[string]bool{"${HOST}": true, "${host}": true, "%s.example.com": true, "*.example.org": true, "${OTHER}": false} {
		if got := s.Names([]byte(written)); got != want {
			t.Errorf("Names(%q) = %v", written, got)
		}
	}
	if s.Add("two words") == nil {
		t.Error("a text that cannot be a URL's host was taken as a literal")
	}
}
