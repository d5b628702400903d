package dedupe

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"github.com/domscan/domscan/internal/view"
)

// MaxKey is how many bytes of a text make its key.
const MaxKey = 20 << 10

// A Key is a text and a tag. Keys with different tags are different.
type Key struct {
	text    string
	hash    uint64
	label   uint32  // the text's length in two bytes, then the tag
	earlier address // its record, if Table.Probe found that an earlier chunk has entered it
}

// IsRepeat reports whether Table.Probe found that an earlier chunk has entered the key.
func (k *Key) IsRepeat() bool { return k.earlier != 0 }

// The seeds are random so that no input can be made to collide.
var seeds = [...]uint64{rand.Uint64(), rand.Uint64(), rand.Uint64(), rand.Uint64() | 1}

// Nearly every host has 8 to 32 bytes. Four words that may overlap cover those,
// so they are hashed and compared with no branch on their length.
const wordSize, coveredSize = 8, 4 * wordSize

// secondWord is min(last, wordSize). The compiler would make that a branch, since a load depends on it.
func secondWord(last int) int { return wordSize + (last-wordSize)&((last-wordSize)>>63) }

// Set makes k the key for a text, which it does not copy.
func (k *Key) Set(tag uint8, written []byte) {
	text := view.String(written[:min(len(written), MaxKey)])
	label := uint32(tag)<<16 | uint32(len(text))
	hash := seeds[3] * uint64(label+1)
	if last := len(text) - wordSize; last >= 0 {
		for i := 2 * wordSize; i < last-wordSize; i += wordSize {
			hash = mix(view.Word(text, i)^seeds[0], hash^seeds[1])
		}
		second := secondWord(last)
		hash = mix(view.Word(text, 0)^seeds[0], view.Word(text, second)^seeds[1]) +
			mix(view.Word(text, last-second)^seeds[2], view.Word(text, last)^hash)
	} else {
		var word uint64
		for _, c := range written {
			word = word<<8 | uint64(c)
		}
		hash = mix(word^seeds[0], hash)
	}
	*k = Key{text: text, hash: hash, label: label}
}

// Is reports whether the key was made of this tag and text.
func (k *Key) Is(tag uint8, text []byte) bool {
	return uint8(k.label>>16) == tag && k.text == string(text)
}

// Hash returns the key's hash, which differs from run to run.
func (k *Key) Hash() uint64 { return k.hash }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// A key is stored as its label and its text.
const labelSize = 3

// StoredSize returns the bytes that StoreIn needs.
func (k *Key) StoredSize() int { return labelSize + len(k.text) }

func (k *Key) storedWords() int { return (k.StoredSize() + wordSize - 1) / wordSize }

// storedText returns the text of a stored key.
func storedText(stored []byte) []byte {
	return stored[labelSize:][:binary.LittleEndian.Uint16(stored)]
}

// StoreIn writes the key to the start of stored.
func (k *Key) StoreIn(stored []byte) {
	binary.LittleEndian.PutUint16(stored, uint16(k.label))
	stored[labelSize-1] = byte(k.label >> 16)
	copy(stored[labelSize:], k.text)
}

// IsStoredIn reports whether stored starts with the key. It must start with some key, or with a word of zeros.
func (k *Key) IsStoredIn(stored string) bool { return k.isStoredAt(stored, 0) }

// isStoredAt is IsStoredIn for stored[start:]. The labels hold the lengths, so once those agree, every read is in bounds.
func (k *Key) isStoredAt(stored string, start int) bool {
	if uint32(view.Word(stored, start))<<8 != k.label<<8 {
		return false
	}
	text, last := k.text, len(k.text)-wordSize
	start += labelSize
	if uint(last) > coveredSize-wordSize {
		return stored[start:][:len(text)] == text
	}
	second := secondWord(last)
	return (view.Word(stored, start)^view.Word(text, 0))|
		(view.Word(stored, start+second)^view.Word(text, second))|
		(view.Word(stored, start+last-second)^view.Word(text, last-second))|
		(view.Word(stored, start+last)^view.Word(text, last)) == 0
}
