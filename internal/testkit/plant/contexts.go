package plant

import (
	"strings"
)

// A context is some lines that give some names one reason, whichever is put in which.
type context struct {
	names  string
	reason Reason
	lines  []string
}

const (
	fileNames   = "example.pl example.in example.app example.zip"
	busyNames   = "example.de shop.example.io my-shop.example.fr mail.example.media"
	quietNames  = "example.media s.mu a.example.xyz mail.example.link"
	wordyNames  = "req.headers.host reply.body.id userInfo.site"
	memberNames = "Colour.RED this.box"
	addresses   = "131.0.0.0 2.5.0.1 192.0.2.7"
)

var contexts = []context{
	{fileNames + " " + busyNames + " " + wordyNames + " " + memberNames + " com.example.app", Accepted, []string{
		"query: □ IN A +E(0)", "(□): query", "□.\t300\tIN\tTXT", "info: □. AAAA IN", "query[AAAA] □ from", "@ MX 10 □.", "1+ A? □.",
		"reply □ is <CNAME>", "\t□\t1\tC_INTERNET", "TLS_AES_128_GCM_SHA256\tx25519\t□\tF", "GET\t□\t/", "tunnel □:443 -",
		`{"sni":"□"}`, `{"server_name": "□"}`, "Pool(host='□', port=1)",
		"Standard query 0x1a2b A □", "7+ Type65? □.", "A (QM)? □.", "□. [5m] TXT", "    □: type A, class IN", "dig A □", "got AAAA □",
	}},
	{fileNames + " " + busyNames + " " + quietNames, Accepted, []string{
		"Host: □", "rhost=□ user=x", "helo=<□>", "CONNECT □ -", "Connected to □ port 1", "DNS:*.□", "Domain=.□; Secure",
		"    server_name □;", "<host>□</host>", "server=/□/", "HIER_DIRECT/□ text",
	}},
	{busyNames + " " + quietNames + " reply.body.id", Accepted, []string{
		"□", "7,□,ok", "see □ now", "(see □).", `{"k":"□"}`, "  - □", "\tby □ with", "allow *.□",
		"\tby □ (Some Agent);", "from=□; dkim=neutral (no sig);", "    <b>News of □</b>", `    title="News of □">`,
	}},
	{busyNames + " example.com", Accepted, []string{`fetch("□");`, "    see □", "// see □", "mirror = □", `warn("cannot reach □, sorry");`}},
	{"example.com example.co.in", Accepted, []string{"x = f(□);", "src *.□", "dstdomain .□", "a,.□"}},
	{"example.com example.de", AmbiguousName, []string{`b + ".□"`, "api-*.□", "${env}.□", "/srv/□"}},
	{busyNames + " " + quietNames + " " + wordyNames + " " + memberNames + " self.net", AmbiguousName, []string{
		"const n = □;", "send(□, 1)", "if (□) {", "    return □", "from □ import x", "${□}", "for x in □:", "□ is None", "x := □",
	}},
	{quietNames + " " + wordyNames, AmbiguousName, []string{
		"// holds □.", "    see □", "  host: □,", "[□]", "□: true", "{{ □ }}", "`□`", `get("□");`, `"□": 1`, "<□>1</x>", `{"host": □}`, "a=□;b", `  { "□", 1 },`, `    "□",`, `{Name: "□"}`, "a,b=□", "{ host: □, n: 1 }", "  zone = □",
	}},
	{fileNames + " " + memberNames, AmbiguousName, []string{"□", "ran □ now", "3\t4\t□", "at □:52 x", "A □ is needed", `{"k":"□"}`}},
	{addresses, AmbiguousName, []string{
		"Chrome/□ Safari", "Safari/537.36 OPR/□", "(rv:□)", "somelib==□", "somelib>=1,<□", `version = "□"`, "<Version>□</x>",
		`d="M4 9l1 □ 0z"`, "9c.2.4 1 □ 0 1z", "1 □ 0-.3z",
		"Chrome%2F□", "Safari/537.36+OPR/□", "libc6 (>= □)", "libc6 (= □)", "somelib >= □", "'~> □'",
	}},
	{addresses, IPAddress, []string{
		"HIER_DIRECT/□ text", "localhost/□", "Client1/□#53", "/ip4/□/tcp", "ip.addr==□", "ping -v □", "12 □ 0.5s",
		"ip.src >= □", "gateway == □", "<td>□</td>", "to%3D□",
	}},
}

// inContext returns a bare name or an address on a line that decides whether it is in doubt.
func (g *Generator) inContext() Text {
	context := contexts[g.rng.IntN(len(contexts))]
	written := g.pick(strings.Fields(context.names)...)
	c := candidate{kind: TypeDomain, host: host{written, strings.ToLower(written), context.reason}}
	if context.names == addresses {
		c.kind = TypeIP
	}
	line := g.pick(context.lines...)
	if g.NoDecode {
		line = strings.NewReplacer("%3D", "=", "%2F", "/").Replace(line)
	}
	return onItsOwnLine(line, c)
}

// onItsOwnLine keeps the phrases around a candidate from saying anything of it.
func onItsOwnLine(surrounding string, c candidate) Text {
	return surround("\n"+surrounding+"\n", c.text())
}

// trustedName returns a name that is a host in any surrounding.
func (g *Generator) trustedName() host {
	for {
		h := g.name()
		for _, suffix := range []string{".com", ".net", ".org", ".edu", ".co.uk", ".com.au"} {
			if strings.HasSuffix(strings.ToLower(h.written), suffix) {
				return h
			}
		}
	}
}
