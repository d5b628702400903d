package host

import (
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/trie"
)

func resolve(raw string, origin Origin, contextReason record.Reason) (h Host) {
	resolver := Resolver{List: trie.Default()}
	resolver.Resolve(&h, []byte(raw), origin, contextReason)
	return h
}

func TestResolve(t *testing.T) {
	longestLabel := strings.Repeat("a", maxLabel)
	for _, c := range []struct {
		raw    string
		origin Origin
		name   string
		kind   record.HostType
		reason record.Reason
	}{
		{"Example.COM.", NetworkURL, "example.com", record.DomainHost, record.NoReason},
		{"BÜCHER.de", NetworkURL, "xn--bcher-kva.de", record.DomainHost, record.NoReason},
		{"faß.de", NetworkURL, "xn--fa-hia.de", record.DomainHost, record.NoReason},
		{longestLabel + ".com", NetworkURL, longestLabel + ".com", record.DomainHost, record.NoReason},
		{"a.notasuffix", NetworkURL, "a.notasuffix", record.DomainHost, record.UnlistedSuffix},
		{"intranet", NetworkURL, "intranet", record.LocalHost, record.LocalName},
		{"db.internal", NetworkURL, "db.internal", record.LocalHost, record.LocalName},
		{"nas.home.arpa", NetworkURL, "nas.home.arpa", record.LocalHost, record.LocalName},
		{"bucket", OtherURL, "bucket", record.OpaqueHostType, record.OpaqueHost},
		{"localhost", OtherURL, "localhost", record.LocalHost, record.LocalName},
		{"com.google.android.gm", OtherURL, "com.google.android.gm", record.DomainHost, record.AmbiguousName},
		{"0x7f.1", NetworkURL, "127.0.0.1", record.IPv4Host, record.IPAddress},
		{"010.0.0.1", NetworkURL, "8.0.0.1", record.IPv4Host, record.IPAddress},
		{"010.0.0.1", Bare, "10.0.0.1", record.IPv4Host, record.IPAddress},
		{"[192.0.2.1]", Email, "192.0.2.1", record.IPv4Host, record.IPAddress},
		{"[IPv6:2001:DB8:0::1]", Email, "2001:db8::1", record.IPv6Host, record.IPAddress},
		{"[fe80::1%eth0]", NetworkURL, "fe80::1", record.IPv6Host, record.IPAddress},
		{"[::ffff:192.0.2.1]", NetworkURL, "::ffff:c000:201", record.IPv6Host, record.IPAddress},
		{"[v1.Future]", NetworkURL, "v1.future", record.OpaqueHostType, record.OpaqueHost},
	} {
		if h := resolve(c.raw, c.origin, record.NoReason); string(h.Name) != c.name || h.Type != c.kind || h.Reason != c.reason {
			t.Errorf("%+v: got %q, type %d, reason %d", c, h.Name, h.Type, h.Reason)
		}
	}
}

func TestARejectedHostHasOnlyAReason(t *testing.T) {
	for _, c := range []struct {
		raw                 string
		origin              Origin
		contextReason, want record.Reason
	}{
		{raw: "", want: record.EmptyHost},
		{raw: "a..com", want: record.InvalidHost},
		{raw: "${HOST}", want: record.InvalidHost},
		{raw: "a\xff.com", want: record.InvalidEncoding},
		{raw: strings.Repeat("a", maxLabel+1) + ".com", want: record.TooLong},
		{raw: strings.Repeat("a.", 126) + "de", want: record.TooLong},
		{raw: "192.0.2.256", want: record.InvalidIP},
		{raw: "127.1", origin: Bare, want: record.InvalidIP},
		{raw: "[::1", want: record.InvalidIP},
		{raw: "1.2.3", origin: Email, want: record.NotAnAddress},
		{raw: "~1.2", origin: Email, want: record.NotAnAddress},
		{raw: "2x.png", origin: Email, want: record.NotAnAddress},
		{raw: "1.2.3.zip", origin: Email, want: record.NotAnAddress},
		{raw: "a.com", contextReason: record.InvalidPort, want: record.InvalidPort},
		{raw: "a..com", contextReason: record.InvalidPort, want: record.InvalidHost},
		{raw: "", contextReason: record.MultipleAt, want: record.MultipleAt},
	} {
		if h := resolve(c.raw, c.origin, c.contextReason); h.Reason != c.want || h.Name != nil || h.Type != record.NoHost {
			t.Errorf("%+v: got %+v", c, h)
		}
	}
}

func TestKey(t *testing.T) {
	for name, keys := range map[string][len(KeyNames)]string{
		"news.bbc.co.uk": {"news.bbc.co.uk", "bbc.co.uk", "co.uk"},
		"gov.uk":         {"gov.uk", "gov.uk", "gov.uk"},
		"a.db.internal":  {"a.db.internal", "a.db.internal", "a.db.internal"},
	} {
		h := resolve(name, NetworkURL, record.NoReason)
		for level, want := range keys {
			if got := string(h.Key(KeyLevel(level))); got != want {
				t.Errorf("%s by %s is %s, want %s", name, KeyNames[level], got, want)
			}
		}
	}
}

func TestStripWWW(t *testing.T) {
	for _, c := range []struct{ name, want, domain string }{
		{"www.example.com", "example.com", "example.com"},
		{"www2.a.example.com", "a.example.com", "example.com"},
		{"www22.example.com", "www22.example.com", "example.com"},
		{"www.gov.uk", "www.gov.uk", "www.gov.uk"},
	} {
		h := resolve(c.name, NetworkURL, record.NoReason)
		h.StripWWW()
		if string(h.Name) != c.want || string(h.Key(ByDomain)) != c.domain {
			t.Errorf("%+v: got %s under %s", c, h.Name, h.Key(ByDomain))
		}
	}
}
