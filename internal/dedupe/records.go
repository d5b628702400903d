package dedupe

import (
	"errors"

	"github.com/domscan/domscan/internal/view"
)

// A record is a position, perhaps a tally, and a stored key. Records never move.
// They lie in pages in the order of their arrival, so the common keys, which come
// early, share cache lines.
const (
	pageBits    = 12
	pageWords   = 1 << pageBits
	addressBits = 34
	// The first pages come from the Go heap, so that a small scan stays small.
	heapPages = 16
)

// The words of a record's header. A table has those that its Tallies need.
const (
	positionWord = iota // the lowest at which the key was entered
	countWord
	lastPositionWord
	lastLineWord
	earliestWord
	latestWord
)

var errTooManyKeys = errors.New("too many distinct keys for one run")

// An address is a record's page and word. It is never 0.
type address uint64

// A page is the part of one that a KeyList has yet to fill.
type page struct {
	words []uint64
	start address
	// skipped is start, less the words of all the records that the list has stored.
	skipped int64
}

// usedWords returns the size of the records in this page and those before it. It is
// worked out and not counted, to spare each key the addition.
func (p *page) usedWords() int64 { return int64(p.start) - p.skipped }

// record returns the words from an address to its page's end.
func (t *Table) record(at address) []uint64 { return t.pageOf(at)[at%pageWords:] }

func (t *Table) pageOf(at address) *[pageWords]uint64 {
	page := (*t.pages.Load())[at>>pageBits]
	if page == nil { // the compiler's own check would read the page's first word, which is a cache miss
		panic("dedupe: an address in no page")
	}
	return page
}

// keyOffset returns the byte of its page at which a record's key starts.
func (t *Table) keyOffset(record address) int { return (int(record%pageWords) + t.header) * wordSize }

func (t *Table) holds(record address, key *Key) bool {
	return key.isStoredAt(view.String(view.WordBytes(t.pageOf(record)[:])), t.keyOffset(record))
}

// newRecord stores a key in the list's page, or in a new one.
func (t *Table) newRecord(p *page, key *Key, at Position) (address, error) {
	size := t.header + key.storedWords()
	if size > len(p.words) {
		fresh, err := t.addPage()
		if err != nil {
			return 0, err
		}
		fresh.skipped = int64(fresh.start) - p.usedWords()
		*p = fresh
	}
	record, start := p.words[:size], p.start
	p.words = p.words[size:]
	p.start += address(size)
	record[positionWord] = uint64(at)
	key.StoreIn(view.WordBytes(record[t.header:]))
	return start, nil
}

func (t *Table) addPage() (page, error) {
	t.paging.Lock()
	defer t.paging.Unlock()
	n := t.pageCount + 1
	if n == 1<<(addressBits-pageBits) {
		return page{}, errTooManyKeys
	}
	words, err := t.arena.alloc(pageWords, n <= heapPages)
	if err != nil {
		return page{}, err
	}
	pages := *t.pages.Load()
	if n >= len(pages) {
		pages = append(make([]*[pageWords]uint64, 0, 4*n), pages...)[:4*n]
		defer t.pages.Store(&pages)
	}
	pages[n] = (*[pageWords]uint64)(words)
	t.pageCount = n
	return page{words: words, start: address(n) << pageBits}, nil
}
