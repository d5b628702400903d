package table

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"strings"
)

// maxNodes keeps node numbers and label offsets within their bits.
const maxNodes = 1 << 20

// A Builder collects rules. Its zero value is ready.
type Builder struct {
	nodes  []node // a parent comes before its children
	number map[edge]int
}

type edge struct {
	parent int // index in nodes plus one; 0 is the root
	label  string
}

type node struct {
	edge  edge
	flags Flags
}

// Add records a rule of the given kind for a normalized name, written without
// its "*." or "!".
func (b *Builder) Add(name string, kind Flags, private bool) error {
	if b.number == nil {
		b.number = map[edge]int{}
	}
	at := 0
	for _, label := range slices.Backward(strings.Split(name, ".")) {
		if label == "" || len(label) > MaxLabel {
			return errors.New("a label must have 1 to 63 bytes")
		}
		if at > 0 {
			b.nodes[at-1].flags |= Parent
		}
		if at > 0 && !private {
			b.nodes[at-1].flags |= ICANNParent
		}
		e := edge{parent: at, label: label}
		at = b.number[e]
		if at == 0 {
			if len(b.nodes) == maxNodes {
				return errors.New("too many rules")
			}
			b.nodes = append(b.nodes, node{edge: e})
			at = len(b.nodes)
			b.number[e] = at
		}
	}
	if private {
		kind <<= PrivateShift
	}
	b.nodes[at-1].flags |= kind
	return nil
}

// Empty reports whether no rule was added.
func (b *Builder) Empty() bool { return len(b.nodes) == 0 }

// Pack returns the packed table.
func (b *Builder) Pack(version string) []byte {
	count := uint32(2) << bits.Len(uint(len(b.nodes))) // under half full, so that a miss ends soon
	packed := make([]byte, headerSize+int(count)*slotSize)
	binary.LittleEndian.PutUint32(packed, count)
	binary.LittleEndian.PutUint32(packed[4:], uint32(len(version)))

	var labels []byte
	placed := make([]uint32, len(b.nodes)+1) // each node's number in the packed table
	for n, node := range b.nodes {
		label := node.edge.label
		tail := Tail(label)
		word := uint64(placed[node.edge.parent])<<parentShift | uint64(len(label))
		i := hash(word, tail) & (count - 1)
		for packed[headerSize+i*slotSize+tailSize] != 0 {
			i = (i + 1) & (count - 1)
		}
		word |= uint64(node.flags) << flagsShift
		if len(label) > tailSize {
			word |= uint64(len(labels)) << labelShift
			labels = append(labels, label...)
		}
		binary.LittleEndian.PutUint64(packed[headerSize+i*slotSize:], tail)
		binary.LittleEndian.PutUint64(packed[headerSize+i*slotSize+tailSize:], word)
		placed[n+1] = i + 1
	}
	return slices.Concat(packed, []byte(version), labels)
}
