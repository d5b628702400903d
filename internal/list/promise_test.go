package list

import (
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/trie"
)

func TestDenyLosesNoNameAndAllowGainsNone(t *testing.T) {
	const both = "a.com b.com"
	for _, c := range []struct{ text, denied, notDenied, notAllowed string }{
		{text: `{"domains":["a.com"],"more":{"b.com":{"n":1}}}`, denied: both, notAllowed: "b.com"},
		{text: "a.com = 'spam'\nx.b.com = 'spam'", denied: "a.com x.b.com"},
		{text: "Tags:\na.com\n[Org]\nb.com\nWhitehat reports:\nc.com\n", denied: both + " c.com"},
		{text: "Blackboard:\na.com\nblocked_senders:\nb.com", denied: both, notAllowed: "b.com"},
		{text: "ioc_type,ioc\nc2,a.com\nmd5_hash,0cc175b9", denied: "a.com"},
		{text: "||a.com^\nb.com\n0.0.0.0 c.com\n@@||x.b.com^\n@@||c.com^", denied: both, notDenied: "x.b.com c.com", notAllowed: "x.b.com c.com"},
		{text: `{"domains":["a.com"],"meta":{"domain":"b.com"}}`, denied: "a.com", notAllowed: "b.com"},
		{text: "a.com\n*b.com*", denied: both, notAllowed: "b.com.x.net"},
		{text: `{"a.com":true,"b.com":false}`, denied: both, notAllowed: "b.com"},
		{text: `{"url":"https://a.com/","related":["b.com"]}`, denied: both},
		{text: `[{"domain":"a.com"},{"site":"b.com"}]`, denied: both, notAllowed: "b.com"},
		{text: "title,domain\n\"#1, new\",a.com\n! old,b.com\n# gone,c.com", denied: both, notDenied: "c.com"},
		{
			text:   `{"Event":{"SharingGroup":{"Server":{"url":"https://c.com"}},"Attribute":[{"type":"domain","value":"a.com"},{"type":"uri","value":"/b.com"}]}}`,
			denied: "a.com", notDenied: "b.com c.com",
		},
		{
			text: `[{"type":"indicator","pattern_type":"stix","pattern":"[network-traffic:extensions.'http-request-ext'.request_header.'Host' = 'a.com']"},
				{"type":"indicator","pattern_type":"stix","indicator_types":["benign"],"pattern":"[domain-name:value = 'b.com']"}]`,
			denied: "a.com", notDenied: "b.com",
		},
		{text: "! Title\n||a.com^*\n|b.com|\nc.com^\n||d.com^\n@@||x.d.com", denied: both + " c.com", notDenied: "x.b.com", notAllowed: "c.com x.d.com"},
		{text: "address=/#/\nserver=/a.com/#", denied: "b.com", notDenied: "a.com", notAllowed: "b.com"},
		{text: "local-zone: . refuse\nlocal-zone: a.com transparent", denied: "b.com", notDenied: "a.com", notAllowed: "b.com"},
		{text: "*.shop*.com", denied: "shops.com a.shops.com", notAllowed: "shops.com"},
	} {
		t.Run(c.text, func(t *testing.T) {
			denied, _ := load(pattern.Deny, c.text)
			checkMatches(t, denied, c.denied, c.notDenied)
			allowed, _ := load(pattern.Allow, c.text)
			checkMatches(t, allowed, "", c.notAllowed)
		})
	}
}

func hitOf(s *pattern.Set, name string) pattern.Hit {
	var h host.Host
	resolver := host.Resolver{List: trie.Default()}
	resolver.Resolve(&h, []byte(name), host.Bare, record.NoReason)
	hit, _ := s.Match(&h)
	return hit
}

func TestAnEntryInABlockOfTextHasItsOwnLine(t *testing.T) {
	for _, text := range []string{"hosts: |\n  a.com\n  b.com\n", "hosts = \"\"\"\na.com\nb.com\"\"\"", "x: &x {n: 1}\nhosts:\n- {<<: *x, host: b.com}"} {
		if s, said := load(pattern.Deny, text); hitOf(s, "b.com").Source() != "list:3" {
			t.Errorf("%q gives %q. %s", text, hitOf(s, "b.com").Source(), said)
		}
	}
}

func TestNoSecretOfAListIsShown(t *testing.T) {
	s, said := load(pattern.Deny, "bob, hunter2\nhttps://a.com/hunter2\nb.com has hunter2")
	if shown := said + hitOf(s, "a.com").Brief(); strings.Contains(shown, "hunter2") || !strings.HasSuffix(shown, "a.com") {
		t.Error(shown)
	}
}
