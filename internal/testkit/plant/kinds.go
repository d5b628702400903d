package plant

import (
	"strings"
)

// A candidate is a URL, email, name or address, in the parts that escapes treat differently.
type candidate struct {
	kind Type
	host host

	scheme  string
	slashes string // "://", "//" or ""
	user    string // with its @
	port    string // with its colon
	tail    string // path, query and fragment
}

// A kind draws one kind of candidate.
type kind func(*Generator) candidate

// kinds may stand in any surrounding. One that is listed twice is drawn twice as often.
var kinds = []kind{
	(*Generator).webURL, (*Generator).webURL, (*Generator).webURL, (*Generator).otherURL,
	(*Generator).email, (*Generator).email, (*Generator).wwwName, (*Generator).slashedName,
	(*Generator).bareName, (*Generator).bareName, (*Generator).bareIPv4, (*Generator).bareIPv6,
}

func (g *Generator) port() string { return g.maybe(":80", ":443", ":8080", ":65535") }

func (g *Generator) tail() string {
	path := g.maybe("/", "/a/b", "/index.html", "/wiki/Go_(game)", "/a%20b", "/v1.2/~x", "/über")
	if g.oneIn(20) {
		path = "/" + g.draw(lowerLetters+digits+"/-_", 60+g.rng.IntN(200)) + "z"
	}
	if path == "" {
		return ""
	}
	return path + g.maybe("?q=1", "?k=v&n=2", "?t=12:30:45") + g.maybe("#top")
}

// These hold a name that is not the URL's host.
const (
	nameAsUser   = "login.example.com@"
	pathWithName = "/to/example.com/192.0.2/x"
)

func (g *Generator) webURL() candidate {
	c := candidate{kind: TypeURL, slashes: "://", host: g.urlHost(), port: g.port(), tail: g.tail()}
	c.scheme = g.pick("http", "https", "https", "https", "HTTP", "HTTPS", "Https", "hTtP")
	if g.oneIn(8) {
		c.user = g.pick("bob@", "bob:pw@", "a.b:c-d@", nameAsUser)
	}
	if g.oneIn(12) {
		c.tail = pathWithName
	}
	hasMore := c.port+c.tail != ""
	if hasMore && c.host.reason == Accepted && g.oneIn(8) {
		c.host.written += "."
	}
	return c
}

func (g *Generator) otherURL() candidate {
	c := candidate{kind: TypeURL, slashes: "://", host: g.name(), port: g.port(), tail: g.tail()}
	c.scheme = g.pick("ftp", "ssh", "wss", "redis", "git+ssh", "s3", "FTP", "postgresql")
	c.user = g.maybe("git@", "bob:pw@")
	if g.oneIn(6) {
		c.host = g.ipv4()
	}
	return c
}

func (g *Generator) email() candidate {
	c := candidate{kind: TypeEmail, host: g.name()}
	c.user = g.pick("bob", "x", "first.last", "bob+tag", "no-reply", "u_1", "Info") + "@"
	switch g.rng.IntN(20) {
	case 0:
		c.host = bracket(g.ipv4())
	case 1:
		c.host = host{"localhost", "localhost", LocalName}
	}
	return c
}

func (g *Generator) bareName() candidate {
	c := candidate{kind: TypeDomain, host: g.trustedName()}
	if g.oneIn(3) {
		c.port = g.port()
		c.tail = g.tail()
	}
	return c
}

func (g *Generator) wwwName() candidate {
	c := g.bareName()
	c.host = g.name()
	c.host.written = g.pick("www.", "www.", "WWW.") + c.host.written
	c.host.normalized = "www." + c.host.normalized
	return c
}

func (g *Generator) slashedName() candidate {
	c := g.bareName()
	c.host = g.name()
	c.slashes = "//"
	return c
}

func (g *Generator) bareIPv4() candidate {
	c := candidate{kind: TypeIP, host: g.ipv4(), port: g.port()}
	if g.oneIn(8) {
		c.host = g.paddedIPv4()
	}
	return c
}

func (g *Generator) bareIPv6() candidate {
	c := candidate{kind: TypeIP, host: g.ipv6()}
	if g.oneIn(4) {
		c.host = bracket(c.host)
		c.port = g.pick(":80", ":443")
	}
	return c
}

// ambiguousName returns a file name or an identifier that ends in a listed suffix.
func (g *Generator) ambiguousName() candidate {
	written := g.pick("setup.py", "README.md", "main.rs", "user.name", "target.tests.zip",
		"console.info", "self.user.id", "my_file.pt", "Outer.Info", "org.apache.app")
	return candidate{kind: TypeDomain, host: host{written, strings.ToLower(written), AmbiguousName}}
}

// oddity returns a candidate that is rejected or has an opaque host.
func (g *Generator) oddity() Text {
	oddities := []struct {
		written string
		item    Item
	}{
		{"resource://devtools/x", Item{Type: TypeURL, Host: "devtools", Reason: OpaqueHost}},
		{"http://" + g.name().written + g.pick(":70000/", ":80a"), Item{Type: TypeURL, Reason: InvalidPort}},
		{"http://${HOST}/", Item{Type: TypeURL, Reason: InvalidHost}},
		{g.pick("http://1.2.3.256/", "http://[1::2::3]/"), Item{Type: TypeURL, Reason: InvalidIP}},
		{"name@", Item{Type: TypeEmail, Reason: EmptyHost}},
		{g.pick("pkg@1.2.3", "logo@2x.png"), Item{Type: TypeEmail, Reason: NotAnAddress}},
	}
	odd := oddities[g.rng.IntN(len(oddities))]
	return Text{Bytes: []byte(odd.written), Items: []Item{odd.item}}
}

const maxLabel = 63

func (c *candidate) isIPv6() bool { return strings.Contains(c.host.normalized, ":") }

func (c *candidate) isBareIPv6() bool { return c.kind == TypeIP && c.isIPv6() }

func (c *candidate) isWWWName() bool { return strings.HasPrefix(c.host.normalized, "www.") }

func (c *candidate) isWebURL() bool { return strings.HasPrefix(strings.ToLower(c.scheme), "http") }

// closeAuthority gives a URL a path where the end of its host would be in doubt: after
// a trailing dot, if a colon and a later @ would make the host part of a userinfo, or if
// the scheme may have several hosts.
// It drops a password that would let a later @ outrank a host without a known suffix.
func (c *candidate) closeAuthority() {
	if c.isWebURL() && c.host.reason != Accepted {
		c.user = ""
	}
	hasColon := strings.Contains(c.user+c.host.written+c.port, ":")
	isOpen := hasColon || strings.HasSuffix(c.host.written, ".")
	if c.kind == TypeURL && (isOpen || !c.isWebURL()) && c.tail == "" {
		c.tail = "/"
	}
}

// text writes the candidate as its parts now stand.
func (c *candidate) text() Text {
	return Text{
		Bytes: []byte(c.scheme + c.slashes + c.user + c.host.written + c.port + c.tail),
		Items: []Item{{Type: c.kind, Host: c.host.normalized, Reason: c.host.reason}},
	}
}
