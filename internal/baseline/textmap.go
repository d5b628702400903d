package baseline

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/maphash"

	"github.com/domscan/domscan/internal/budget"
)

// A textMap is a map from text to text within a budget. It takes half the memory of a Go
// map, it knows how much that is, and it has no pointers for the collector to follow.
type textMap struct {
	memory   *budget.Budget
	reserved int64

	// slots are an open-addressed table. A slot is the upper bits of a key's hash, then its
	// record's page, counted from 1, and its offset there; 0 is an empty slot.
	slots []uint64
	count int
	// pages hold the records: a key and a value, each after its length.
	pages [][]byte
}

const (
	offsetBits, pageBits = 15, 21
	addressBits          = offsetBits + pageBits
	pageSize             = 1 << offsetBits
	slotSize             = 8
	memoryPurpose        = "its keys"
)

var seed = maphash.MakeSeed()

func (m *textMap) get(key []byte) (value []byte, found bool) {
	if m.count == 0 {
		return nil, false
	}
	slot, value := m.find(key, maphash.Bytes(seed, key))
	return value, *slot != 0
}

// add returns the value that a key has, which is the given one unless it had one before.
func (m *textMap) add(key, value []byte) ([]byte, error) {
	hash := maphash.Bytes(seed, key)
	if isCrowded := 4*(m.count+1) > 3*len(m.slots); isCrowded {
		if err := m.grow(); err != nil {
			return nil, err
		}
	}
	slot, earlier := m.find(key, hash)
	if *slot != 0 {
		return earlier, nil
	}
	address, err := m.store(key, value)
	if err != nil {
		return nil, err
	}
	*slot = hash>>addressBits<<addressBits | address
	m.count++
	return value, nil
}

// find returns a key's slot and value, or the empty slot where it belongs.
func (m *textMap) find(key []byte, hash uint64) (slot *uint64, value []byte) {
	for i := hash >> addressBits; ; i++ {
		slot = &m.slots[i&uint64(len(m.slots)-1)]
		if *slot == 0 {
			return slot, nil
		}
		if (*slot^hash)>>addressBits != 0 {
			continue
		}
		page := m.pages[*slot>>offsetBits%(1<<pageBits)-1]
		stored, rest := cutText(page[*slot%pageSize:])
		if bytes.Equal(stored, key) {
			value, _ = cutText(rest)
			return slot, value
		}
	}
}

func (m *textMap) grow() error {
	old := m.slots
	size := max(2*len(old), 64)
	if err := m.reserve(slotSize * size); err != nil {
		return err
	}
	m.slots = make([]uint64, size)
	mask := uint64(size - 1)
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		i := slot >> addressBits & mask
		for m.slots[i] != 0 {
			i = (i + 1) & mask
		}
		m.slots[i] = slot
	}
	m.release(int64(slotSize * len(old)))
	return nil
}

// store adds a record, and returns its address. One that is larger than a page has one to itself.
func (m *textMap) store(key, value []byte) (address uint64, err error) {
	size := len(key) + len(value) + 2*binary.MaxVarintLen32
	if len(m.pages) == 0 || len(m.pages[len(m.pages)-1])+size > pageSize {
		if len(m.pages) == 1<<pageBits-1 {
			return 0, errTooManyKeys
		}
		if err := m.reserve(max(size, pageSize)); err != nil {
			return 0, err
		}
		m.pages = append(m.pages, make([]byte, 0, max(size, pageSize)))
	}
	page := &m.pages[len(m.pages)-1]
	address = uint64(len(m.pages))<<offsetBits | uint64(len(*page))
	*page = appendText(appendText(*page, key), value)
	return address, nil
}

var errTooManyKeys = errors.New("it has too many keys")

func appendText(dst, text []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

func cutText(record []byte) (text, rest []byte) {
	length, size := binary.Uvarint(record)
	return record[size:][:length], record[size:][length:]
}

func (m *textMap) reserve(n int) error {
	err := m.memory.Reserve(int64(n), memoryPurpose)
	if err == nil {
		m.reserved += int64(n)
	}
	return err
}

func (m *textMap) release(n int64) {
	m.memory.Release(n)
	m.reserved -= n
}

// free empties the map, and gives its memory back.
func (m *textMap) free() {
	m.release(m.reserved)
	*m = textMap{memory: m.memory}
}
