package input

import "sync"

// A usage is how far some stored bytes have expanded.
type usage struct{ stored, expanded int64 }

func (u usage) plus(other usage) usage {
	return usage{stored: u.stored + other.stored, expanded: u.expanded + other.expanded}
}

// A ledger adds up the usage of an archive's entries in their order, whichever ends first.
// So whether an entry is a bomb depends on those before it, and on none that ran ahead.
type ledger struct {
	mu      sync.Mutex
	next    int           // the first entry that has not ended
	total   usage         // of those before it
	waiting map[int]usage // of those after it
}

func newLedger() *ledger { return &ledger{waiting: map[int]usage{}} }

// settle notes that an entry has ended.
func (l *ledger) settle(number int, used usage) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting[number] = used
	for {
		first, hasEnded := l.waiting[l.next]
		if !hasEnded {
			return
		}
		delete(l.waiting, l.next)
		l.total = l.total.plus(first)
		l.next++
	}
}

// awaitEarlier returns a function that gives the usage of the entries before the one
// that sink takes. Its first call waits until they have ended.
func (l *ledger) awaitEarlier(sink Sink) func() usage {
	return sync.OnceValue(func() usage {
		sink.AwaitTurn()
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.total
	})
}
