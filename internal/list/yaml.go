package list

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// readYAML reports whether a text is YAML with keys, and reads it if so.
func (r *reader) readYAML(text string) bool {
	startsAsFlow := strings.HasPrefix(text, "{") || strings.HasPrefix(text, "- {") || strings.HasPrefix(text, "---")
	if !startsAsFlow && !hasKey(text, ":") || !r.hasRoomFor(growthOfYAML*int64(len(text))) {
		return false
	}
	var roots []node
	room := len(text) // for nodes, which aliases could multiply without end
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		err := documents.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil || len(document.Content) == 0 {
			return false
		}
		root := nodeOfYAML(document.Content[0], 0, &room)
		if room < 0 || root.kind == scalar && root.text != "" {
			return false
		}
		roots = append(roots, root)
	}
	for i := range roots {
		r.readNode(&roots[i])
	}
	return true
}

func nodeOfYAML(y *yaml.Node, depth int, room *int) node {
	*room--
	if depth > deepest {
		*room = -1
	}
	n := node{line: y.Line}
	switch {
	case *room < 0, y.Tag == "!!null":
	case y.Kind == yaml.AliasNode:
		return nodeOfYAML(y.Alias, depth+1, room)
	case y.Kind == yaml.SequenceNode:
		n.kind = array
		for _, member := range y.Content {
			n.add("", nodeOfYAML(member, depth+1, room))
		}
	case y.Kind == yaml.MappingNode:
		n.kind = object
		for i := 0; i+1 < len(y.Content); i += 2 {
			n.add(y.Content[i].Value, nodeOfYAML(y.Content[i+1], depth+1, room))
		}
		n.merge()
	case y.Style&yaml.LiteralStyle != 0:
		n.text, n.line, n.isBlock = y.Value, y.Line+1, true
	default:
		n.text = y.Value
	}
	return n
}

// merge replaces YAML's "<<" with those of its members that the object lacks.
func (n *node) merge() {
	at := slices.IndexFunc(n.members, func(m node) bool { return m.key == "<<" && m.kind == object })
	if at < 0 {
		return
	}
	base := n.members[at]
	n.members = slices.Delete(n.members, at, at+1)
	for _, m := range base.members {
		if n.member(m.key) == nil {
			n.members = append(n.members, m)
		}
	}
}
