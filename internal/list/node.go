package list

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v3"

	"github.com/domscan/domscan/internal/view"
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

func startsAsJSON(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" || text[0] != '[' && text[0] != '{' || strings.HasPrefix(text, "{{") {
		return false
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	isSection := !strings.ContainsAny(firstLine, ",{") && strings.Contains(firstLine, "]") && strings.ContainsAny(firstLine, letters)
	return strings.IndexAny(strings.TrimSpace(text[1:]), `"[]{}`) == 0 && (!isSection || json.Valid(view.Bytes(text)))
}

// readJSON reads one value, or a stream of them such as JSON Lines.
func (r *reader) readJSON(text string) error {
	isLooseArray := strings.HasSuffix(strings.TrimSpace(text), "]") && !strings.Contains(text, "{") // as with comments or a last comma
	if isLooseArray && !json.Valid(view.Bytes(text)) {
		return newLineReader(r, text).read(text)
	}
	p := jsonParser{Decoder: json.NewDecoder(strings.NewReader(text)), reader: r, lines: lineCounter{text: text}}
	p.UseNumber()
	for strings.TrimSpace(text[p.InputOffset():]) != "" && r.refusal == nil {
		p.start = p.InputOffset()
		root, err := p.value(0)
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return fmt.Errorf("%s:%d: the JSON is not valid: %w", r.report.path, p.lines.lineAt(min(int(p.InputOffset())+len(",\n"), len(text)-1)), err)
		}
		r.isInRecord = p.start > 0 || strings.TrimSpace(text[p.InputOffset():]) != ""
		r.readNode(&root)
	}
	return nil
}

type jsonParser struct {
	*json.Decoder
	reader *reader
	lines  lineCounter
	start  int64 // of what is held as nodes
}

var errTooDeep = errors.New("it is nested too deeply")

// value returns the next one. It hands the members of the outermost array to the reader at once, so that they are not held.
func (p *jsonParser) value(depth int) (node, error) {
	token, err := p.Token()
	n := node{line: p.lines.lineAt(int(p.InputOffset()))}
	switch {
	case err != nil, token == nil:
		return n, err
	case depth > deepest:
		return n, errTooDeep
	case token == json.Delim('['):
		n.kind = array
	case token == json.Delim('{'):
		n.kind = object
	default:
		n.text = fmt.Sprint(token)
		return n, nil
	}
	for p.More() && p.reader.hasRoomFor(growthOfJSON*(p.InputOffset()-p.start)) {
		var key, member node
		if n.kind == object {
			key, err = p.value(depth + 1)
		}
		if err == nil {
			member, err = p.value(depth + 1)
		}
		switch {
		case err != nil:
			return n, err
		case depth == 0 && n.kind == array:
			p.reader.readElement(&member)
			p.start = p.InputOffset()
		default:
			n.add(key.text, member)
		}
	}
	_, err = p.Token()
	return n, err
}

// hasKey reports whether a line has a mark, such as a colon, directly after a key.
func hasKey(text, mark string) bool {
	return hasLine(text, mark, func(line string) bool {
		key, _ := cutKey(line)
		return key != "" && strings.Index(line, mark) == strings.IndexAny(line, ":=")
	})
}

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
