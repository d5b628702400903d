package plant

import (
	"fmt"
	"strings"
)

// A form draws a phrase that has a shape of its own.
type form func(*Generator) Text

// specialForm returns one of the forms that logs have.
func (g *Generator) specialForm() Text {
	forms := []form{
		(*Generator).oddLocalPart, (*Generator).oddPassword, (*Generator).severalHosts, (*Generator).dottedPorts,
		(*Generator).proofpointV3, (*Generator).oneSlash, (*Generator).brokenName,
		(*Generator).hostsInPath, (*Generator).rejectedHost, (*Generator).reverseLookup, (*Generator).looseDottedPort, (*Generator).hostInWord,
		(*Generator).unlikelyHost, (*Generator).messageID,
	}
	if !g.NoDecode {
		forms = append(forms,
			(*Generator).inLogEscapes, (*Generator).inLogEscapes, (*Generator).wrappedLine, (*Generator).afterEquals,
			(*Generator).dnsLabels, (*Generator).inUTF16, (*Generator).proofpointV2, (*Generator).beforeEncodedSpace,
			(*Generator).twoReadings, (*Generator).twoReadings, (*Generator).backslashAfterHost,
		)
	}
	return pickFrom(g, forms)(g)
}

// plainName returns a name in ASCII that is a host in any context.
func (g *Generator) plainName() host {
	h := g.nameUnder(g.pick("com", "org", "net"), Accepted)
	h.written = h.normalized
	return h
}

func (h host) as(kind Type) Text {
	c := candidate{kind: kind, host: h}
	return c.text()
}

// fill puts the texts in the slots of a surrounding, in order.
func fill(surrounding string, inner ...Text) Text {
	var t Text
	for i, part := range strings.Split(surrounding, slot) {
		if i > 0 {
			t.Append(inner[i-1])
		}
		t.write(part)
	}
	return t
}

func (g *Generator) oddLocalPart() Text {
	c := candidate{kind: TypeEmail, host: g.name()}
	sender := g.shortName()
	surrounding := g.pick(`<□>`, `from=<□>,`)
	if g.oneIn(2) {
		c.user = g.pick("bounce-7-kim="+sender.written, "a/b?c&d=e", "list+"+sender.written+"=kim") + "@"
	} else {
		c.user = g.pick(
			"SRS0=Hh4k=TT="+sender.written+"=kim", "prvs=0123abcd=kim", "btv1==7ab==kim", "a2ltQQ==",
			`"kim lee"`, `"kim@`+sender.written+`"`,
		) + "@"
		surrounding = g.pick(surrounding, `□`, `(□)`)
	}
	t := surround(surrounding, c.text())
	if strings.Contains(c.user, sender.written) {
		t.mention(sender)
	}
	return t
}

func (g *Generator) oddPassword() Text {
	c := g.webURL()
	if g.oneIn(2) {
		c = g.otherURL()
		c.tail = "" // it is open where this ends in a mode that does not know the scheme
	}
	c.host = g.name()
	c.user = g.pick("app:Hunter#2", "app:a/b", "app:what?", "app:12#x", "app:p@s/s", "app:a,b;c") + "@"
	if c.isWebURL() && g.oneIn(4) {
		c.user = `CORP\bob:pw@`
	}
	return surround(g.pick(`□`, `"□"`, `url=□`), c.text())
}

func (g *Generator) severalHosts() Text {
	first := candidate{kind: TypeURL, slashes: "://", user: g.maybe("bob:pw@"), host: g.name(), port: g.port()}
	first.scheme = g.pick("mongodb", "postgresql", "redis", "kafka", "myapp")
	needsPorts := first.scheme == "myapp"
	all := []candidate{first}
	for range 1 + g.rng.IntN(3) {
		// Without --find schemes a further host is a bare name, and other endings would be in doubt.
		further := pickFrom(g, []host{g.trustedName(), g.trustedName(), g.ipv4(), bracket(g.ipv6())})
		all = append(all, candidate{kind: TypeURL, host: further, port: g.port()})
	}
	all[len(all)-1].tail = g.maybe("/shop", "/0?ssl=true")
	var t Text
	for i, c := range all {
		if needsPorts {
			c.port = ":27017"
		}
		if i > 0 {
			t.write(",")
		}
		t.Append(c.text())
	}
	return t
}

// endpoint returns a name or an address with a dotted port.
func (g *Generator) endpoint(isIPv6 bool) Text {
	port := g.pick(".443", ".53", ".51234")
	switch {
	case isIPv6:
		return surround(slot+port, g.ipv6().as(TypeIP))
	case g.oneIn(2):
		return surround(slot+port, g.ipv4().as(TypeIP))
	default: // Left out: long names, which hide the tcp at the line's start.
		return surround(slot+g.pick(port, ".https", ".domain"), g.shortName().as(TypeDomain))
	}
}

func (g *Generator) dottedPorts() Text {
	line := g.pick("IP □ > □: Flags [S]", "\ntcp4 0 0 □ □ ESTABLISHED\n", "\nudp 0 0 □ □\n")
	isIPv6 := g.oneIn(4)
	return fill(line, g.endpoint(isIPv6), g.endpoint(isIPv6))
}

// innerURL returns a URL that a link protector or an archive may carry.
func (g *Generator) innerURL() candidate {
	return candidate{kind: TypeURL, scheme: g.pick("http", "https"), slashes: "://", host: g.plainName(), tail: g.maybe("/", "/a/b")}
}

func outerURL(name, tail string) Text {
	c := candidate{kind: TypeURL, scheme: "https", slashes: "://", host: host{name, name, Accepted}, tail: tail}
	return c.text()
}

func (g *Generator) proofpointV2() Text {
	c := g.innerURL()
	c.port = g.port()
	rewrite(only("-:", bytewise("-%02X")), &c.slashes, &c.host.written, &c.port)
	rewrite(only("/", func(rune) string { return "_" }), &c.slashes, &c.tail)
	return fill("□□&d=DwMFaQ&e=1", outerURL("urldefense.proofpoint.com", "/v2/url?u="), c.text())
}

func (g *Generator) proofpointV3() Text {
	c := g.innerURL()
	c.slashes = g.pick("://", "://", ":/")
	return fill("□□__;!!Ab3$", outerURL("urldefense.com", "/v3/__"), c.text())
}

func (g *Generator) oneSlash() Text {
	c := g.innerURL()
	c.slashes = ":/"
	return fill("□□", outerURL("web.archive.org", g.pick("/web/2020/", "/web/2020im_/")), c.text())
}

func (g *Generator) beforeEncodedSpace() Text {
	c := g.innerURL()
	c.tail = ""
	return surround(g.pick("□%20today", "□%22", "□%2Cand", "□%29", "□%20"), c.text())
}

// brokenName returns a host with a byte that is not UTF-8, or an unknown escape, inside a label.
func (g *Generator) brokenName() Text {
	c := pickFrom(g, []kind{(*Generator).webURL, (*Generator).email, (*Generator).bareName})(g)
	parent := g.plainName()
	flaw, reason := g.pick("\xe9", "\xfc", "\x8a"), InvalidEncoding
	if g.oneIn(2) && !g.NoDecode { // Left out: without decoding, an unknown escape leaves a piece.
		flaw, reason = g.pick(`\351`, `\u{e9}`, `&foo;`), InvalidHost
	}
	c.host = host{written: fmt.Sprint(g.maybe("shop."), "d", flaw, "cor.", parent.written), reason: reason}
	t := surround(g.pick(`□`, `"□"`, `(□)`), c.text())
	t.mention(parent)
	return t
}
