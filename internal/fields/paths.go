package fields

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// A pathNode is a start of some wanted paths, such as dns.answers. Its keys are all that can
// come next: for a.b.c both "b" and "b.c" follow "a", since a key may hold dots.
type pathNode struct {
	slots   Slots // of the paths that end here
	own     Slots // of those that start at an element; see element.own
	keys    []pathKey
	lengths uint64 // a bit for the length of each key, to pass over most others at once

	other   *pathNode // of any key that is not among those
	element *pathNode // of each element, where this is an array
}

type pathKey struct {
	text    string
	anyCase bool
	node    *pathNode
}

// A wantedPath is what is left of one at some node.
type wantedPath struct {
	rest    string // each of its keys has a dot before it
	slot    Slot
	anyCase bool
	isOwn   bool
}

// A pathTree builds the nodes. Those with the same paths are one.
type pathTree struct {
	ofElements []wantedPath
	nodes      []*pathNode
	paths      [][]wantedPath // of each
}

func newPathTree(q *Query) *pathNode {
	var t pathTree
	var paths []wantedPath
	for slot := range (q.byName() &^ q.grouped).All {
		paths = append(paths, wantedPath{rest: "." + q.names[slot], slot: slot})
	}
	for _, g := range q.groups {
		for _, name := range g.names {
			paths = append(paths, wantedPath{rest: "." + name, slot: g.slot, anyCase: !q.message.Has(g.slot)})
			if g.isOfElement && !q.KeepsRecordsWhole && !strings.Contains(name, ".") {
				t.ofElements = append(t.ofElements, wantedPath{rest: "." + name, slot: g.slot, anyCase: true, isOwn: true})
			}
		}
	}
	return t.nodeOf(paths)
}

func (t *pathTree) nodeOf(paths []wantedPath) *pathNode {
	if i := slices.IndexFunc(t.paths, func(known []wantedPath) bool { return slices.Equal(known, paths) }); i >= 0 {
		return t.nodes[i]
	}
	n := &pathNode{}
	t.nodes, t.paths = append(t.nodes, n), append(t.paths, paths)
	for _, p := range paths {
		switch {
		case p.rest == "" && p.isOwn:
			n.own |= p.slot.set()
		case p.rest == "":
			n.slots |= p.slot.set()
		}
		for end := 1; end <= len(p.rest); end++ {
			if end == len(p.rest) || p.rest[end] == '.' {
				t.addKey(n, pathKey{text: p.rest[len("."):end], anyCase: p.anyCase}, paths)
			}
		}
	}
	// An exact key has the paths of its twin in any case too, so it comes first.
	slices.SortStableFunc(n.keys, func(a, b pathKey) int { return boolAsInt(a.anyCase) - boolAsInt(b.anyCase) })
	n.other = t.nodeOf(nil)
	n.element = t.nodeOf(slices.Concat(slices.DeleteFunc(slices.Clone(paths), func(p wantedPath) bool { return p.isOwn }), t.ofElements))
	return n
}

func boolAsInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (t *pathTree) addKey(n *pathNode, key pathKey, paths []wantedPath) {
	if slices.ContainsFunc(n.keys, func(k pathKey) bool { return k.text == key.text && k.anyCase == key.anyCase }) {
		return
	}
	var after []wantedPath
	for _, p := range paths {
		size := len(".") + len(key.text)
		if len(p.rest) < size || len(p.rest) > size && p.rest[size] != '.' {
			continue
		}
		start := p.rest[len("."):size]
		if p.anyCase && strings.EqualFold(start, key.text) || !key.anyCase && start == key.text {
			p.rest = p.rest[size:]
			after = append(after, p)
		}
	}
	key.node = t.nodeOf(after)
	n.keys = append(n.keys, key)
	n.lengths |= 1 << (len(key.text) % 64)
}

func (n *pathNode) child(key []byte) *pathNode {
	if n.lengths&(1<<(uint(len(key))%64)) == 0 {
		return n.other
	}
	for i := range n.keys {
		k := &n.keys[i]
		if len(k.text) == len(key) && (k.text == string(key) || k.anyCase && strings.EqualFold(k.text, view.String(key))) {
			return k.node
		}
	}
	return n.other
}
