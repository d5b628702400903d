package list

import (
	"strings"
)

// A node is a value of JSON, YAML or TOML, or a table's row or cell.
type node struct {
	key, text string
	members   []node
	line      int
	kind      nodeKind
	role      role // of its key
	isBlock   bool // each line of its text is one of the file
}

type nodeKind uint8

const (
	scalar nodeKind = iota
	array
	object
)

const (
	deepest = 64
	// A tree takes at most about this many times the size of its text.
	growthOfJSON, growthOfYAML = 8, 40
)

func (n *node) add(key string, member node) *node {
	member.key, member.role = key, roleOf(key)
	n.members = append(n.members, member)
	return &n.members[len(n.members)-1]
}

// textOf returns that of an object's member, or "".
func (n *node) textOf(key string) string {
	if member := n.member(key); member != nil {
		return member.text
	}
	return ""
}

func (n *node) member(key string) *node {
	for i := range n.members {
		if strings.EqualFold(n.members[i].key, key) {
			return &n.members[i]
		}
	}
	return nil
}

// A lineCounter gives the lines of offsets that do not go back.
type lineCounter struct {
	text          string
	offset, lines int
}

func (c *lineCounter) lineAt(offset int) int {
	if offset > c.offset {
		c.lines += strings.Count(c.text[c.offset:offset], "\n")
		c.offset = offset
	}
	return c.lines + 1
}

// hasKey reports whether a line has a mark, such as a colon, directly after a key.
func hasKey(text, mark string) bool {
	return hasLine(text, mark, func(line string) bool {
		key, _ := cutKey(line)
		return key != "" && strings.Index(line, mark) == strings.IndexAny(line, ":=")
	})
}
