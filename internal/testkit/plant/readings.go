package plant

import (
	"strings"
)

// A reading is a text with two readings, and the row that the table makes of it.
type reading struct {
	before string // what stands before the row
	lead   string // what the row has in front of the name
	after  string
	reason Reason
}

var readings = []reading{
	{before: "id=3D"},
	{before: "id=", lead: "3d"},
	{before: "id=", lead: "2e"},
	{before: `C:\logs\`, lead: "n", reason: AmbiguousName},
	{before: `C:\logs\`, lead: "t", reason: AmbiguousName},
	{before: `\\`, lead: "n", after: `\share`},
	{after: "=\nnext"},
	{after: "\u200bnext"},
	{after: "/page#0123"},
}

// twoReadings returns a name next to bytes that may be an escape.
func (g *Generator) twoReadings() Text {
	r, name := pickFrom(g, readings), g.shortName()
	found := host{r.lead + name.written, r.lead + name.normalized, r.reason}
	t := surround("\n"+r.before+slot+r.after+"\n", found.as(TypeDomain))
	t.mention(name)
	return t
}

// shortName returns a name that fits in a local part, and whose labels have room to grow.
func (g *Generator) shortName() host {
	for {
		name := g.plainName()
		if len(name.written) <= maxLabel/2 && !strings.Contains(name.written, "xn--") {
			return name
		}
	}
}

// backslashAfterHost returns a URL whose path looks like more of its host.
func (g *Generator) backslashAfterHost() Text {
	c, other := g.innerURL(), g.plainName()
	c.tail = `\.` + other.written
	t := c.text()
	t.mention(other)
	return t
}
