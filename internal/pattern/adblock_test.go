package pattern

import (
	"testing"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

func TestAdblockLists(t *testing.T) {
	const filters = "\n||x.com/ads.js\n||x.com^*/ad\n||x.*.com^\n||x.com:8080^\n||x.\n|https://x.com/\n.com/*=abc\n/ads/\nx.com/ads/\n-ad.zip\n" +
		"_ad.zip\n.ads.zip.\n&ad=x.com\nx.com^\n*$script,domain=x.com|y.com\n://x.com/\nad.gif\nhttps://x.com/*.js"
	const elements = "\nx.com##.ad\n##.ad\n###ad\nx.com,~y.com#@#.ad\nx.com#?#a:has(> b)\nx.*##+js(set, y.com)\nx.com#$#abort y.com"
	checkFiles(t, []fileCase{
		{name: "header", text: "[Adblock Plus 2.0]\n!comment\n||a.com^\nx.com\n||x.com" + filters + elements, denied: "a.com", warns: "URL (20,|elements (7,"},
		{
			name: "title", text: "! Title: x\n# note\n||a.com^\nb.com\n192.0.2.1\n0.0.0.0 c.com\n.x.com\nads\nhttps://x.com/a" + filters + elements,
			denied: "a.com b.com c.com 192.0.2.1", allowed: "a.com b.com =c.com 192.0.2.1", warns: "URL (21,|elements (7,",
		},
		{
			name: "among other lines", text: "||a.com^ # note\n||b.com\n||g.com/\nhttps://c.com/a\n1,d.com\n*.e.com\n.f.com\n10.0.0.0/8" + filters + elements,
			denied: "a.com b.com g.com c.com d.com *.e.com f.com 10.0.0.0/8", warns: "URL (18,|elements (7,",
		},
		{name: "hosts", text: "||*.a.com^\n||B.com^|\n||bücher.de^\n||192.0.2.1^\n||[2001:db8::1]^", denied: "*.a.com b.com xn--bcher-kva.de 192.0.2.1 2001:db8::1"},
		{name: "wide options", text: "||a.com^$all\n||b.com^$third-party\n||c.com^$popup,script\n||d.com^$doc,3p", denied: "a.com b.com c.com d.com", allowed: "a.com"},
		{name: "types and spared sites", text: "||a.com^\n||b.com^$script,3p\n||c.com^$~image\n||d.com^$domain=~x.com|~y.com", denied: "a.com b.com c.com d.com", allowed: "a.com"},
		{name: "own machine", text: "||a.com^\n||127.0.0.1^$3p,domain=~localhost\n||localhost^$3p", denied: "a.com", warns: "narrows (2,"},
		{
			name: "narrow options", denied: "a.com", warns: "narrows (9,",
			text: "||a.com^\n||x.com^$domain=y.com|z.com\n||x.com^$image,3p\n||x.com^$~script\n||x.com^$script,domain=~y.com|z.com\n||x.com^$~third-party\n||x.com^$removeparam=a\n||x.com^$csp=a y.com\n||x.com^$dnstype=AAAA\n||x.com^$new",
		},
		{name: "badfilter", text: "||a.com^\n||x.com^$3p\n||x.com^$3p,badfilter\n||y.com^$badfilter\n||y.com^", denied: "a.com", warns: "$badfilter (2,"},
		{name: "exceptions", text: "||a.com^\n@@||b.a.com^\n@@||a.com/ad.js\n@@||a.com^$image", denied: "a.com !b.a.com", warns: "not match (1,|less than a host (2,"},
		{name: "only exceptions", text: "@@||a.com^", denied: "!a.com", warns: "holds no pattern; passed over exceptions"},
	})
}

func TestExceptionsHoldOnlyWithinTheirFile(t *testing.T) {
	for _, c := range []struct{ text, matched, missed string }{
		{"||a.com^\n@@||b.a.com^\n||c.b.a.com^\n||d.b.a.com^$important\n@@||own.a.com^", "a.com d.b.a.com", "b.a.com c.b.a.com"},
		{"*.a.com CNAME .\nb.a.com CNAME rpz-passthru.\n*.a.com CNAME .\nown.a.com CNAME rpz-passthru.", "x.a.com c.b.a.com", "a.com b.a.com"},
		{"address=/a.com/c.b.a.com/\nserver=/b.a.com/own.a.com/#", "a.com c.b.a.com", "b.a.com x.b.a.com"},
		{"8.0.0.0.10.rpz-ip CNAME .\n32.1.0.0.10.rpz-ip CNAME rpz-passthru.", "10.0.0.2", "10.0.0.1"},
	} {
		s := New(trie.Default(), Deny)
		testkit.Must(t, s.AddFile("before", "||own.a.com^", noWarning(t)))
		testkit.Must(t, s.AddFile("list", c.text, func(error) {}))
		checkMatches(t, s, c.matched+" own.a.com", c.missed)
		testkit.Must(t, s.Add("b.a.com", noWarning(t)))
		checkMatches(t, s, "b.a.com", "")
	}
}
