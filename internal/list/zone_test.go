package list

import "testing"

func TestResponsePolicyZones(t *testing.T) {
	checkFiles(t, []fileCase{
		{
			name: "header", denied: "=a.com *.a.com =b.com =c.com =d.com",
			text: "$TTL 2h\n@ IN SOA ns.x.com. root.x.com. ( ; (\n 2024010101 ; serial\n 1h 15m\n 30d 2h )\n  IN NS ns.x.com.\n;x.com\n" +
				"a.com CNAME . ; x.com\n*.a.com 60 IN CNAME *.\nb.com\tIN\t60\tA\t192.0.2.1\n  c.com cname rpz-drop.\nd.com CNAME garden.x.com.",
		},
		{name: "origin", text: "$ORIGIN rpz.x.com.\n@ SOA a. b. 1 1 1 1 1\na.com CNAME .\nb.com.RPZ.x.com. CNAME .\nc.com. CNAME .", denied: "=a.com =b.com =c.com"},
		{
			name: "as BIND dumps it", denied: "=a.com *.a.com =b.a.com",
			text: "$ORIGIN .\nrpz.local IN SOA a. b. (\n1 1 1 1 1 )\n\tNS a.\n$ORIGIN com.rpz.local.\na CNAME .\n$ORIGIN a.com.rpz.local.\n* CNAME .\nb CNAME .",
		},
		{name: "zone transfer", text: "rpz.x. 60 IN SOA a. b. 1 1 1 1 1\nrpz.x. 60 IN NS a.\na.com.rpz.x. 60 IN CNAME .", denied: "=a.com"},
		{name: "relative origin", text: "@ SOA a. b. 1 1 1 1 1\n$ORIGIN a.com\n@ CNAME .\nb CNAME .", denied: "=a.com =b.a.com"},
		{name: "quoted string", text: "$TTL 1\na.com TXT \"(; x.com\"\nb.com CNAME .", denied: "=a.com =b.com"},
		{name: "passthru", text: "*.a.com CNAME .\nb.a.com CNAME rpz-passthru.\nc.a.com CNAME c.a.com.", denied: "*.a.com !=b.a.com !=c.a.com", warns: "exceptions"},
		{
			name: "addresses", denied: "192.0.2.0/24 ::2 2001:db8::/32 2001:db8::1",
			text: "24.0.2.0.192.rpz-ip CNAME .\n32.zz.db8.2001.rpz-ip CNAME .\n128.1.zz.db8.2001.rpz-ip CNAME .\n128.2.zz.rpz-ip CNAME .",
		},
		{
			name: "other triggers", denied: "=a.com", warns: "or an address (6,|directives (1,",
			text: "a.com CNAME .\n32.1.0.0.10.rpz-client-ip CNAME .\n32.1.0.0.10.rpz-nsip CNAME .\nx.com.rpz-nsdname CNAME .\nx.com CNAME rpz-tcp-only.\n* CNAME .\nns A 10.0.0.1\n$INCLUDE x.zone",
		},
		{
			name: "excerpt", denied: "=a.com *.b.co.uk =c.com 192.0.2.0/24", warns: `list:1: the zone has no name, so "a.com.rpz.local" is read as "a.com"`,
			text: "a.com.rpz.local. CNAME .\n*.b.co.uk.rpz.x.com. 60 IN CNAME .\nc.com.dbl.rpz.x.org. A 0.0.0.0\n24.0.2.0.192.rpz-ip.rpz. CNAME .",
		},
		{name: "excerpt without an action", text: "a.com.rpz.local. 60 IN A 0.0.0.0", denied: "=a.com", warns: "no name"},
		{name: "excerpt of a private zone", text: "a.com.badlist. CNAME .", denied: "=a.com.badlist =a.com", allowed: "=a.com.badlist", warns: "no name"},
		{name: "excerpt of a public zone", text: "a.com.bad.x.net. CNAME .", denied: "=a.com.bad.x.net", warns: "is read whole"},
		{name: "final dots", text: "a.com. CNAME .\nwww.b.co.uk. CNAME .", denied: "=a.com =www.b.co.uk"},
		{name: "open parenthesis", text: "@ SOA a. b. (\na.com CNAME .", warns: "list:1: the parenthesis is never closed"},
		{name: "no zone", denied: `a.com b.com`, allowed: `nothing`, warns: `not understood`, text: "a.com. 300 IN CNAME b.com."},
	})
}
