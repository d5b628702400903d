package fields

import (
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// A pathNode is a start of some wanted paths, such as dns.answers. Its keys are all that can
// come next: for a.b.c both "b" and "b.c" follow "a", since a key may hold dots.
type pathNode struct {
	slots   Slots // of the paths that end here
	keys    []pathKey
	lengths uint64 // a bit for the length of each key, to pass over most others at once
}

type pathKey struct {
	text string
	node *pathNode
}

// unwanted is the node of all that lies on no wanted path.
var unwanted = &pathNode{}

func newPathTree(q *Query) *pathNode {
	nodes := map[string]*pathNode{}
	nodeOf := func(parts []string) *pathNode {
		name := strings.Join(append([]string{""}, parts...), ".")
		if nodes[name] == nil {
			nodes[name] = &pathNode{}
		}
		return nodes[name]
	}
	for slot := range q.byName().All {
		parts := strings.Split(q.names[slot], ".")
		nodeOf(parts).slots |= slot.set()
		for from := range parts {
			for to := from + 1; to <= len(parts); to++ {
				nodeOf(parts[:from]).addKey(strings.Join(parts[from:to], "."), nodeOf(parts[:to]))
			}
		}
	}
	return nodeOf(nil)
}

func (n *pathNode) addKey(text string, node *pathNode) {
	if n.child(view.Bytes(text)) == unwanted {
		n.keys = append(n.keys, pathKey{text, node})
		n.lengths |= 1 << (len(text) % 64)
	}
}

func (n *pathNode) child(key []byte) *pathNode {
	if n.lengths&(1<<(uint(len(key))%64)) == 0 {
		return unwanted
	}
	for i := range n.keys {
		if k := &n.keys[i]; k.text == string(key) {
			return k.node
		}
	}
	return unwanted
}

// The methods here take the index at which something starts, and return the one after it, or notJSON.
// They check all of the grammar but the insides of strings and numbers, which real logs often get wrong.
const (
	notJSON = -1
	// deepestJSON keeps a text of nothing but brackets from using up the stack.
	deepestJSON = 1000
)

// parseJSON reads the record's body as one object.
func (r *Reader) parseJSON() Kind {
	if r.matchTemplate() {
		return Data
	}
	text := r.text[:r.Body.End]
	r.strings.reset(text)
	r.templates.holes = r.templates.holes[:0]
	start := skipSpace(text, r.Body.Start)
	if byteAt(text, start) != '{' {
		return Broken
	}
	end := r.jsonObject(text, start, r.paths, 0)
	if end == notJSON || skipSpace(text, end) != len(text) {
		return Broken
	}
	r.templates.learn(text, &r.Record)
	return Data
}

func (r *Reader) jsonObject(text []byte, i int, node *pathNode, depth int) int {
	i = skipSpace(text, i+1)
	if byteAt(text, i) == '}' {
		return i + 1
	}
	for byteAt(text, i) == '"' {
		end, hasEscapes := r.jsonString(text, i)
		if end == notJSON {
			return notJSON
		}
		key := text[i+1 : end-1]
		if hasEscapes {
			key = r.plain(&Value{Span: Span{i + 1, end - 1}, escapes: jsonEscapes})
		}
		i = skipSpace(text, end)
		if byteAt(text, i) != ':' {
			return notJSON
		}
		i = r.jsonValue(text, skipSpace(text, i+1), node.child(key), depth)
		if i == notJSON {
			return notJSON
		}
		next, hasMore := afterElement(text, i, '}')
		if !hasMore {
			return next
		}
		i = next
	}
	return notJSON
}

// jsonArray gives each element the array's own node, so a path looks through it.
func (r *Reader) jsonArray(text []byte, i int, node *pathNode, depth int) int {
	i = skipSpace(text, i+1)
	if byteAt(text, i) == ']' {
		return i + 1
	}
	for {
		i = r.jsonValue(text, i, node, depth)
		if i == notJSON {
			return notJSON
		}
		next, hasMore := afterElement(text, i, ']')
		if !hasMore {
			return next
		}
		i = next
	}
}

// afterElement passes the comma or the closing bracket after an element of an object or an array.
func afterElement(text []byte, i int, closing byte) (next int, hasMore bool) {
	i = skipSpace(text, i)
	switch byteAt(text, i) {
	case ',':
		return skipSpace(text, i+1), true
	case closing:
		return i + 1, false
	}
	return notJSON, false
}

func (r *Reader) jsonValue(text []byte, start int, node *pathNode, depth int) int {
	r.Has |= node.slots
	switch first := byteAt(text, start); {
	case first == '"':
		end, hasEscapes := r.jsonString(text, start)
		if end != notJSON {
			r.noteHole(hole{Span{start + 1, end - 1}, node.slots, stringHole}, hasEscapes)
		}
		return end
	case depth == deepestJSON:
		return notJSON
	case first == '[':
		return r.jsonArray(text, start, node, depth+1)
	case first == '{':
		return r.jsonObjectValue(text, start, node, depth+1)
	}
	end := jsonLiteral(text, start)
	if end != notJSON {
		r.noteHole(hole{Span{start, end}, node.slots, literalHole}, false)
	}
	return end
}

func (r *Reader) noteHole(h hole, hasEscapes bool) {
	if len(r.templates.holes) < mostHoles {
		r.templates.holes = append(r.templates.holes, h)
	}
	if h.slots != 0 {
		r.addHole(h, hasEscapes)
	}
}

func (r *Reader) addHole(h hole, hasEscapes bool) {
	switch {
	case h.kind == stringHole:
		r.add(Value{Span: h.Span, Slots: h.slots, escapes: escapesIf(hasEscapes, jsonEscapes)})
	case string(r.text[h.Start:h.End]) != "null":
		r.add(Value{Span: h.Span, Slots: h.slots, Shape: Literal})
	}
}

func jsonLiteral(text []byte, start int) int {
	end := start
	for end < len(text) && isInLiteral[text[end]] {
		end++
	}
	if !isLiteral(text[start:end]) {
		return notJSON
	}
	return end
}

// jsonObjectValue is jsonObject for one that may be a wanted value itself. That comes before the values within it.
func (r *Reader) jsonObjectValue(text []byte, start int, node *pathNode, depth int) int {
	if node.slots == 0 {
		return r.jsonObject(text, start, node, depth)
	}
	index := len(r.Values)
	r.Values = append(r.Values, Value{Slots: node.slots, Shape: Object})
	end := r.jsonObject(text, start, node, depth)
	r.Values[index].Span = Span{start, end}
	return end
}

func (r *Reader) jsonString(text []byte, start int) (end int, hasEscapes bool) {
	for i := r.strings.next(start + 1); i < len(text); i = r.strings.next(i + len(`\n`)) {
		if text[i] == '"' {
			return i + 1, hasEscapes
		}
		hasEscapes = true
	}
	return notJSON, false
}

var isInLiteral = func() (is [256]bool) {
	for _, c := range []byte("0123456789+-.eE" + "true" + "false" + "null" + "NaN" + "Infinity") {
		is[c] = true
	}
	return is
}()

// isLiteral also takes the words that Python writes for odd numbers.
func isLiteral(word []byte) bool {
	if len(word) > 0 && (word[0] == '-' || '0' <= word[0] && word[0] <= '9') {
		return true
	}
	switch string(word) {
	case "true", "false", "null", "NaN", "Infinity":
		return true
	}
	return false
}

// byteAt returns text[i], or 0 past the end.
func byteAt(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t') }

func skipSpace(text []byte, i int) int {
	for uint(i) < uint(len(text)) && isSpace(text[i]) {
		i++
	}
	return i
}
