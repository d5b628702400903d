package reading

import (
	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/host"
)

// A chain is one name with all its joints taken out. It is made once, however many those are.
type chain struct {
	start, end int // in the text
	joined     []byte
	joints     []link // from the one that was last asked for on
	all        []link
}

// A link is where a joint starts, in the text and in the joined name.
type link struct{ inText, inName int }

func (c *chain) forget() { c.joints = nil }

// around returns the name around the joint at text[at], its part before the joint, and the text on either side.
// Joints must be asked for in order.
func (c *chain) around(text []byte, at int) (lead, left, whole, rest []byte) {
	for len(c.joints) > 0 && c.joints[0].inText < at {
		c.joints = c.joints[1:]
	}
	if len(c.joints) == 0 || c.joints[0].inText != at {
		c.make(text, at)
	}
	middle := c.joints[0].inName
	first, past := max(middle-host.MaxName, 0), min(middle+host.MaxName, len(c.joined))
	return text[:c.start], c.joined[first:middle], c.joined[first:past], text[c.end:]
}

func (c *chain) make(text []byte, at int) {
	c.start, c.joined, c.all = nameStart(text, at), c.joined[:0], c.all[:0]
	for i := c.start; i < at; {
		end := min(nameEnd(text, i), at)
		c.joined = append(c.joined, text[i:end]...)
		i = max(jointEnd(text, end), end, i+1)
	}
	for c.end = at; ; {
		next := jointEnd(text, c.end)
		if next == c.end && c.end > at {
			break
		}
		c.all = append(c.all, link{inText: c.end, inName: len(c.joined)})
		c.end = nameEnd(text, next)
		c.joined = append(c.joined, text[next:c.end]...)
		if c.end == at {
			break
		}
	}
	c.joints = c.all
}

// nameStart returns the start of the name that ends at text[end], over any joints.
func nameStart(text []byte, end int) int {
	start := end
	for limit := max(end-host.MaxName, 0); start > limit; start-- {
		if jointStart := jointBefore(text, start); jointStart < start {
			start = jointStart + 1
		} else if !isInName(text[start-1]) {
			break
		}
	}
	return start
}

func nameEnd(text []byte, i int) int {
	for limit := min(len(text), i+host.MaxName); i < limit && isInName(text[i]); {
		i++
	}
	return i
}

// jointBefore returns the start of what may be a joint that ends at text[end], or end.
func jointBefore(text []byte, end int) int {
	switch text[end-1] {
	case '\n':
		if start := decode.SoftBreakStart(text, end-1); start < end-1 {
			return start
		}
	case '>':
		if start, markupEnd := decode.MarkupAround(text, end-1); markupEnd == end {
			return start
		}
	}
	return end
}

// jointEnd returns the end of what may be a joint at text[i], or i.
func jointEnd(text []byte, i int) int {
	if i < len(text) && text[i] == '<' {
		_, end := decode.MarkupAround(text, i)
		return end
	}
	return decode.SoftBreakEnd(text, i)
}
