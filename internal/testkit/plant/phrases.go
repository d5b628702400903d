package plant

import (
	"strings"
)

// slot marks the place of the candidate in a surrounding.
const slot = "□"

var (
	surroundings = []string{
		`□`, `□`, `□`, `□`, `"□"`, `'□'`, `<□>`, `(□)`, `(see □).`, `[□]`, `{□}`, "`□`", `□.`, `□,`, `□;`, `□!`, `□?`,
		`host=□`, `to=<□>,`, `url="□"`, `{"k":"□","n":1}`, `["□"]`, `7,"□",ok`, `<td>□</td>`, `x|□`, `1,□`,
		"\x00□\x00", "请看「□」了解", "请看，□，了解",
	}
	escapedSurroundings = []string{
		`\"□\"`, `line\n□\nmore`, `\t□\r\n`, `&quot;□&quot;`, `&lt;□&gt;`, `\u003c□\u003e`,
		"\x1b[1;34m□\x1b[0m", "\x1b[2J□\x1b[1Ax",
	}
	relativeSurroundings = []string{`<a href="□">`, `<img src='□'>`, `[text](□)`}
)

// Phrase returns one or a few candidates in a surrounding. It must stand between
// white space or the ends of a text.
func (g *Generator) Phrase() Text {
	switch g.rng.IntN(24) {
	case 0:
		return g.oddity()
	case 1:
		c := g.ambiguousName()
		return onItsOwnLine(g.pick(`□`, `"□"`, `(□)`), c)
	case 12, 13:
		return g.inContext()
	case 2:
		return g.relativeURL()
	case 3, 4:
		return g.list()
	case 5, 6, 7:
		return g.redirect()
	case 8:
		return surround(g.pick(relativeSurroundings...), g.hide(g.webURL(), linkEscapes))
	case 9:
		return surround(g.pick(`mailto:□`, `from=□`), g.hide(g.email(), allEscapes))
	case 11:
		return g.inCJKText()
	case 14, 15, 16, 17, 18:
		return g.specialForm()
	case 10:
		if g.NoDecode {
			return g.undecoded()
		}
		return g.surroundAny(escapedSurroundings)
	default:
		return g.surroundAny(surroundings)
	}
}

func (g *Generator) anyCandidate() candidate { return pickFrom(g, kinds)(g) }

func (g *Generator) surroundAny(surroundings []string) Text {
	c, surrounding := g.anyCandidate(), g.pick(surroundings...)
	// A bracket would become part of the address.
	if c.isBareIPv6() && strings.Contains(surrounding, "["+slot) {
		surrounding = slot
	}
	return surround(surrounding, g.hide(c, allEscapes))
}

// inCJKText returns a candidate with no space on either side of it.
func (g *Generator) inCJKText() Text {
	c := g.anyCandidate()
	c.port = ""
	c.tail = ""
	if c.kind != TypeIP {
		c.host = g.nameUnder(g.pick("com", "org", "co.uk"), Accepted)
		c.host.written = c.host.normalized // other scripts would join the text before them
	}
	return surround("请看□了解", g.hide(c, cjkEscapes))
}

func surround(surrounding string, inner Text) Text {
	before, after, _ := strings.Cut(surrounding, slot)
	t := Text{Bytes: []byte(before)}
	t.Append(inner)
	t.write(after)
	return t
}

func (g *Generator) relativeURL() Text {
	target := g.pick("./a/b", "../img/x.png", "../../up?q=1")
	surrounding := g.pick(`□`, `"□"`)
	if g.oneIn(2) {
		target = g.pick(target, "/about", "img/x.png", "page.html#top")
		surrounding = g.pick(relativeSurroundings...)
	}
	return surround(surrounding, Text{Bytes: []byte(target), Items: []Item{{Type: TypeRelative, Reason: NoBase}}})
}

// list returns candidates with only a separator between them.
func (g *Generator) list() Text {
	separator := g.pick(",", ";", "|")
	var t Text
	followsPath := false
	for i := range 2 + g.rng.IntN(3) {
		c, escapes := g.anyCandidate(), nestedEscapes
		if followsPath {
			c = g.itemAfterPath()
			escapes = linkEscapes
		}
		c.tail = g.maybe("/", "/a/b", "/x?q=1", "/x#top")
		if c.kind == TypeEmail || c.kind == TypeIP {
			c.tail = ""
		}
		c.closeAuthority()
		followsPath = followsPath || c.tail != ""
		if i > 0 {
			t.write(separator)
		}
		t.Append(g.hide(c, escapes))
	}
	return t
}

var kindsAfterPath = []kind{
	(*Generator).webURL, (*Generator).email, (*Generator).wwwName, (*Generator).bareName, (*Generator).bareIPv4,
}

// itemAfterPath returns a list item that can follow a URL's path.
// Left out, since they are missed there: IPv6 addresses, bob@[192.0.2.1], //names,
// and names that start with a character that is not ASCII.
func (g *Generator) itemAfterPath() candidate {
	c := pickFrom(g, kindsAfterPath)(g)
	switch c.kind {
	case TypeEmail:
		c.host = g.name()
	case TypeDomain:
		c.host.written = c.host.normalized
	}
	return c
}

// redirect returns a URL that carries other candidates.
func (g *Generator) redirect() Text {
	outer := g.webURL()
	if g.oneIn(5) {
		outer.tail = "/web/2020/"
		t := outer.text()
		t.Append(g.hide(g.webURL(), linkEscapes))
		return t
	}
	outer.tail = "/r?n=1"
	t := outer.text()
	for range 1 + g.rng.IntN(3) {
		inner := g.anyCandidate()
		inner.tail = g.maybe("/", "/p/q")
		if inner.kind != TypeURL {
			inner.tail = ""
		}
		inner.closeAuthority()
		t.write(g.pick("&to=", "&u="))
		t.Append(g.hide(inner, nestedEscapes))
	}
	t.write(g.maybe("&n=4"))
	return t
}
