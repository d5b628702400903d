package plant

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// The phrases of this file hold hosts that no table shows.

func (g *Generator) hostsInPath() Text {
	c := g.webURL()
	inner := g.plainName()
	if g.oneIn(4) {
		inner = g.ipv4()
	}
	path := g.pick("/amp/s/□/story", "/□", "/a/□:80/b", "/x#□", "/users/kim@□/inbox", "/a/□?q=1")
	c.tail = strings.Replace(path, slot, inner.written, 1)
	t := c.text()
	t.mention(inner)
	return t
}

func (g *Generator) rejectedHost() Text {
	name := g.plainName()
	rejections := []struct {
		written string
		item    Item
	}{
		{g.pick("https://*.□/", "http://${ENV}.□/", "http://a..□/"), Item{Type: TypeURL, Reason: InvalidHost}},
		{"http://aא.□/", Item{Type: TypeURL, Reason: InvalidIDNA}},
		{"http://" + g.draw(lowerLetters, maxLabel+1) + ".□", Item{Type: TypeURL, Reason: TooLong}},
		{g.pick("name@@□", "a@b@□"), Item{Type: TypeEmail, Reason: MultipleAt}},
	}
	rejection := rejections[g.rng.IntN(len(rejections))]
	t := Text{Bytes: []byte(strings.Replace(rejection.written, slot, name.written, 1)), Items: []Item{rejection.item}}
	t.mention(name)
	return t
}

func (g *Generator) reverseLookup() Text {
	asked := g.ipv4()
	labels, zone := strings.Split(asked.normalized, "."), ".in-addr.arpa"
	if g.oneIn(3) {
		asked = g.ipv6()
		labels, zone = strings.Split(fmt.Sprintf("%x", netip.MustParseAddr(asked.normalized).As16()), ""), ".ip6.arpa"
	}
	slices.Reverse(labels)
	name := strings.Join(labels, ".") + zone
	t := surround(g.pick("□", "query: □ IN PTR"), host{name, name, Accepted}.as(TypeDomain))
	t.mention(asked)
	return t
}

// looseDottedPort returns a host before a dotted port, on a line that no known program wrote.
func (g *Generator) looseDottedPort() Text {
	h := pickFrom(g, []host{g.plainName(), g.ipv4()})
	t := Text{Bytes: []byte("to " + h.written + g.pick(".443", ".8080") + " done")}
	t.mention(h)
	return t
}

// unlikelyHost returns what is more likely code, or the end of a sentence.
func (g *Generator) unlikelyHost() Text {
	h := g.plainName()
	h.written = strings.ReplaceAll(h.written, ".", "。")
	if strings.Count(h.normalized, ".") > 1 {
		h.normalized = g.pick("dead::beef", "abcd::ef")
		h.written = h.normalized
	}
	t := Text{Bytes: []byte(h.written)}
	t.mention(h)
	return t
}

func (g *Generator) messageID() Text {
	name := g.plainName()
	id := Text{Bytes: []byte("2024.7f@" + name.written), Items: []Item{{Type: TypeEmail, Reason: NotAnAddress}}}
	t := surround("\nMessage-ID: <□>\nSubject: hello", id)
	t.mention(name)
	return t
}

// hostInWord returns a file name or a label that was made from a host.
func (g *Generator) hostInWord() Text {
	h, word := g.plainName(), g.pick("□.png", "□-access.log.1", "□_access.log")
	if g.oneIn(3) {
		h, word = g.ipv4(), g.pick("client-□", "□_443", "ip_□.log")
	}
	t := Text{Bytes: []byte(strings.Replace(word, slot, h.written, 1))}
	t.mention(h)
	return t
}
