package list

import (
	"testing"

	"github.com/domscan/domscan/internal/pattern"
)

func TestAdblockLists(t *testing.T) {
	const filters = "\n||x.com/ads.js\n||x.com^*/ad\n||x.*.com^\n||x.com:8080^\n||x.\n|https://x.com/\n.com/*=abc\n/ads/\nx.com/ads/\n-ad.zip\n" +
		"_ad.zip\n.ads.zip.\n&ad=x.com\nad.js^\n*$script,domain=x.com|y.com\n://x.com/\nad.gif\nhttps://x.com/*.js"
	const elements = "\nx.com##.ad\n##.ad\n###ad\nx.com,~y.com#@#.ad\nx.com#?#a:has(> b)\nx.*##+js(set, y.com)\nx.com#$#abort y.com"
	checkFiles(t, []fileCase{
		{name: "header", denied: `a.com x.com =x.com x.*.com`, allowed: `a.com x.*.com`, warns: `URL (18,|elements (7,`, text: "[Adblock Plus 2.0]\n!comment\n||a.com^\nx.com\n||x.com" + filters + elements},
		{
			name: "title", denied: `a.com b.com c.com 192.0.2.1 x.*.com`, allowed: `a.com b.com =c.com 192.0.2.1 x.*.com`, warns: `URL (20,|elements (7,`, text: "! Title: x\n# note\n||a.com^\nb.com\n192.0.2.1\n0.0.0.0 c.com\n.x.com\nads\nhttps://x.com/a" + filters + elements,
		},
		{
			name: "among other lines", denied: `a.com b.com g.com c.com d.com e.com f.com 10.0.0.0/8 x.*.com`, allowed: `a.com b.com g.com c.com d.com *.e.com f.com 10.0.0.0/8 x.*.com`, warns: `URL (17,|elements (7,`, text: "||a.com^ # note\n||b.com\n||g.com/\nhttps://c.com/a\n1,d.com\n*.e.com\n.f.com\n10.0.0.0/8" + filters + elements,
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
		{"||a.com^$important\n@@||b.a.com^$important\n@@||c.a.com^", "a.com c.a.com", "b.a.com"},
		{"||a.com^$denyallow=b.a.com|c.a.com\n||x.c.a.com^", "a.com x.c.a.com", "b.a.com y.c.a.com"},
		{"||a.com^$dnsrewrite=REFUSED\n@@||c.a.com^\n@@||b.a.com^$dnsrewrite", "a.com c.a.com", "b.a.com"},
		{"*$denyallow=com|net\n||x.org^", "a.ru", "a.com a.net"},
		{"||ad-*.a.com^\n|x.org^", "ad-1.a.com x.ad-1.a.com x.org", "bad-1.a.com a.x.org"},
		{"*.a.com CNAME .\nb.a.com CNAME rpz-passthru.\n*.a.com CNAME .\nown.a.com CNAME rpz-passthru.", "x.a.com c.b.a.com", "a.com b.a.com"},
		{"address=/a.com/c.b.a.com/\nserver=/b.a.com/own.a.com/#", "a.com c.b.a.com", "b.a.com x.b.a.com"},
		{"8.0.0.0.10.rpz-ip CNAME .\n32.1.0.0.10.rpz-ip CNAME rpz-passthru.", "10.0.0.2", "10.0.0.1"},
	} {
		s, _ := load(pattern.Deny, "||own.a.com^", c.text)
		checkMatches(t, s, c.matched+" own.a.com", c.missed)
		s, _ = load(pattern.Deny, c.text, "b.a.com")
		checkMatches(t, s, "b.a.com", "")
	}
}
