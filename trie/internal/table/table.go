// Package table defines the packed form of a suffix list, which the generator
// writes and the trie reads in place.
//
// The trie's edges live in one open-addressed hash table, keyed by parent node and
// label, so a step down costs one probe. All integers are little-endian.
//
//	uint32    slot count, a power of two
//	uint32    length of the version
//	slots     16 bytes each; the node's number is its slot's index plus one
//	version
//	labels    the text of labels longer than eight bytes
//
// A slot is the label's last eight bytes (see Tail), then one word:
//
//	bits 0-5    label length; 0 in an empty slot
//	bits 6-29   parent node; 0 is the root
//	bits 30-37  Flags
//	bits 38-63  offset in labels
package table

import "encoding/binary"

// Flags say which rules end at a node.
type Flags uint8

// The first three are for the ICANN section; shift them by PrivateShift for the private one.
const (
	Normal    Flags = 1 << iota // the node is a suffix
	Wildcard                    // every child of the node is a suffix
	Exception                   // the node is not a suffix, but its parent is

	PrivateShift       = 3
	Parent       Flags = 1 << 6 // the node has children
	ICANNParent  Flags = 1 << 7 // some of them are in the ICANN section
)

const (
	headerSize  = 8
	slotSize    = 16
	parentShift = 6
	flagsShift  = 30
	labelShift  = 38
	edgeMask    = 1<<flagsShift - 1 // the label's length and the parent
	tailSize    = 8
	// MaxLabel is the longest label that DNS allows.
	MaxLabel = 63
)

// A Table is a view of a packed list.
type Table struct {
	slots, labels string
	mask          uint32
	Version       string
}

// Open reads the header of packed, which must come from Builder.Pack.
func Open(packed string) Table {
	count := binary.LittleEndian.Uint32([]byte(packed[:4]))
	versionAt := headerSize + int(count)*slotSize
	labelsAt := versionAt + int(binary.LittleEndian.Uint32([]byte(packed[4:8])))
	return Table{
		slots:   packed[headerSize:versionAt],
		labels:  packed[labelsAt:],
		mask:    count - 1,
		Version: packed[versionAt:labelsAt],
	}
}

// Child returns the node under parent for label, whose Tail is given, or 0.
func (t *Table) Child(parent uint32, label string, tail uint64) (uint32, Flags) {
	if len(label) > MaxLabel {
		return 0, 0
	}
	edge := uint64(parent)<<parentShift | uint64(len(label))
	for i := hash(edge, tail) & t.mask; ; i = (i + 1) & t.mask {
		slot := t.slots[int(i)*slotSize:][:slotSize]
		word := Load(slot[tailSize:])
		if word == 0 {
			return 0, 0
		}
		if word&edgeMask != edge || Load(slot) != tail {
			continue
		}
		if len(label) <= tailSize || t.labels[word>>labelShift:][:len(label)] == label {
			return i + 1, Flags(word >> flagsShift)
		}
	}
}

// Tail packs the last eight bytes of label, or all of a shorter one, into a word.
func Tail(label string) (tail uint64) {
	if len(label) >= tailSize {
		return Load(label[len(label)-tailSize:])
	}
	for i := range len(label) {
		tail |= uint64(label[i]) << (8 * i)
	}
	return tail
}

// Load reads the first eight bytes of s.
func Load(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func hash(edge, tail uint64) uint32 {
	return uint32((tail ^ tail>>29 ^ edge<<20) * 0x9E3779B97F4A7C15 >> 38)
}
