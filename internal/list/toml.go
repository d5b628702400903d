package list

import (
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/domscan/domscan/internal/view"
)

// readTOML reports whether a text is TOML, and reads it if so.
func (r *reader) readTOML(text string) bool {
	if !hasKey(text, "=") || !r.hasRoomFor(growthOfYAML*int64(len(text))) {
		return false
	}
	t := tomlParser{reader: r, lines: lineCounter{text: text}}
	t.Reset(view.Bytes(text))
	root := node{kind: object, line: 1}
	for section := &root; t.NextExpression(); {
		switch expression := t.Expression(); expression.Kind {
		case unstable.KeyValue:
			t.fill(t.nodeAt(section, expression), expression.Value())
		case unstable.ArrayTable:
			tables := t.nodeAt(&root, expression)
			tables.kind = array
			section = tables.add("", node{kind: object, line: t.lines.lines + 1})
		default:
			section = t.nodeAt(&root, expression)
		}
	}
	if t.Error() != nil {
		return false
	}
	r.readNode(&root)
	return true
}

type tomlParser struct {
	unstable.Parser
	reader *reader
	lines  lineCounter
}

// nodeAt returns the one that an expression's dotted key leads to, and makes those that are missing.
func (t *tomlParser) nodeAt(n *node, expression *unstable.Node) *node {
	if name := t.nameIn(expression); name != "" {
		return n.add(name, node{})
	}
	for keys := expression.Key(); keys.Next(); {
		if n.kind == array && len(n.members) > 0 {
			n = &n.members[len(n.members)-1]
		}
		key, line := string(keys.Node().Data), t.lines.lineAt(int(keys.Node().Raw.Offset))
		member := n.member(key)
		if member == nil || keys.IsLast() && expression.Kind == unstable.KeyValue {
			member = n.add(key, node{kind: object, line: line})
		}
		n = member
	}
	return n
}

// nameIn returns the key of one such as example.com = "spam", whose dots TOML would take for tables. Otherwise it returns "".
func (t *tomlParser) nameIn(expression *unstable.Node) string {
	var labels []string
	for keys := expression.Key(); keys.Next(); {
		labels = append(labels, string(keys.Node().Data))
	}
	name, isTable := strings.Join(labels, "."), t.reader.isOwnList(labels[0]) || t.reader.isOtherList(labels[0])
	if expression.Kind != unstable.KeyValue || isTable || strings.Count(name, ".") != len(labels)-1 || !t.reader.isName(name) {
		return ""
	}
	return name
}

func (t *tomlParser) fill(n *node, value *unstable.Node) {
	n.line = t.lines.lineAt(int(value.Raw.Offset))
	switch members := value.Children(); value.Kind {
	case unstable.Array:
		for n.kind = array; members.Next(); {
			t.fill(n.add("", node{}), members.Node())
		}
	case unstable.InlineTable:
		for n.kind = object; members.Next(); {
			t.fill(t.nodeAt(n, members.Node()), members.Node().Value())
		}
	default:
		n.kind, n.text = scalar, string(value.Data)
		raw := string(t.Raw(value.Raw))
		n.isBlock = strings.Contains(raw, "\n")
		if strings.HasPrefix(strings.TrimLeft(raw, `"'`), "\n") { // which is no part of the text
			n.line++
		}
	}
}
