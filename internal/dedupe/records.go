package dedupe

import (
	"errors"

	"github.com/domscan/domscan/internal/view"
)

// A record is a position, perhaps a tally, and a stored key. Records never move.
// They lie in pages in the order of their arrival, so the common keys, which come
// early, share cache lines.
const (
	pageBits  = 12
	pageWords = 1 << pageBits
	placeBits = 34
	// The first pages come from the Go heap, so that a small scan stays small.
	heapPages = 16
)

var errTooManyKeys = errors.New("too many distinct keys for one run")

// A place is a record's page and word. It is never 0.
type place uint64

// A page is the part of one that a Batch has yet to fill.
type page struct {
	words []uint64
	start place
}

// record returns the words from a place to its page's end.
func (t *Table) record(at place) []uint64 { return (*t.pages.Load())[at>>pageBits][at%pageWords:] }

func (t *Table) holds(record []uint64, key *Key) bool {
	return key.isStoredIn(view.String(view.WordBytes(record[t.header:])))
}

// newRecord stores a key in the batch's page, or in a new one.
func (t *Table) newRecord(p *page, key *Key, at Position) (record []uint64, start place, err error) {
	size := t.header + key.storedWords()
	if size > len(p.words) {
		if *p, err = t.addPage(); err != nil {
			return nil, 0, err
		}
	}
	record, start = p.words[:size], p.start
	p.words, p.start = p.words[size:], start+place(size)
	record[0] = uint64(at)
	key.storeIn(view.WordBytes(record[t.header:]))
	return record, start, nil
}

func (t *Table) addPage() (page, error) {
	t.paging.Lock()
	defer t.paging.Unlock()
	n := t.pageCount + 1
	if n == 1<<(placeBits-pageBits) {
		return page{}, errTooManyKeys
	}
	words, err := t.arena.alloc(pageWords, n <= heapPages)
	if err != nil {
		return page{}, err
	}
	pages := *t.pages.Load()
	if n >= len(pages) {
		pages = append(make([][]uint64, 0, 4*n), pages...)[:4*n]
		defer t.pages.Store(&pages)
	}
	pages[n], t.pageCount = words, n
	return page{words, place(n) << pageBits}, nil
}
