// Package trie splits host names by the Public Suffix List.
//
// The built-in list is embedded in packed form and read in place, so it costs
// nothing at start. A lookup does not allocate, and a Trie is safe for concurrent use.
package trie

import (
	_ "embed"
	"math/bits"

	"github.com/domscan/domscan/trie/internal/table"
)

//go:generate go run ./internal/gen

//go:embed list.bin
var packedList string

var builtIn = Trie{table: table.Open(packedList)}

// A Trie is a suffix list. Get one from [Default] or [Parse].
type Trie struct{ table table.Table }

// Default returns the built-in list.
func Default() *Trie { return &builtIn }

// Version identifies the list's revision.
func (t *Trie) Version() string { return t.table.Version }

// A Split divides a host by byte offsets.
type Split struct {
	// Suffix is where the public suffix starts.
	Suffix int
	// Domain is where the registrable domain starts, or -1 if the host is itself a suffix.
	Domain int
}

// A Result holds the answers for both sections of the list.
type Result struct {
	// ICANN is the split by the ICANN section alone.
	ICANN Split
	// Private is the split by both sections.
	Private Split
	// Listed reports whether the list knows the host's last label. If it does
	// not, the splits follow the list's default rule: that label is the suffix.
	Listed bool
	// PrivateRule reports whether a rule of the private section decided Private.
	PrivateRule bool
}

// Lookup splits a normalized host: lower case, Punycode, no empty label and no
// trailing dot. It does not validate the host.
func (t *Trie) Lookup(host string) Result { return t.walk(host, table.Parent) }

// Split returns one of the two splits of Lookup. Without the private section, it is faster.
func (t *Trie) Split(host string, private bool) Split {
	if private {
		return t.walk(host, table.Parent).Private
	}
	return t.walk(host, table.ICANNParent).ICANN
}

// walk goes on below the nodes that have a flag.
func (t *Trie) walk(host string, parentFlag table.Flags) (r Result) {
	const (
		icannRules = table.Normal | table.Wildcard | table.Exception
		wildcards  = table.Wildcard | table.Wildcard<<table.PrivateShift
		exceptions = table.Exception | table.Exception<<table.PrivateShift
	)
	var (
		node     uint32
		parent   table.Flags
		excepted table.Flags // an exception outranks every longer rule
	)
	// The walk goes right to left with one label in hand, host[start:end], and
	// knows where the one before it starts: that is the domain if this is the suffix.
	end := len(host)
	start, tail := labelBefore(host, end)
	for {
		next, nextTail := -1, uint64(0)
		if start > 0 {
			next, nextTail = labelBefore(host, start-1)
		}
		var flags table.Flags
		node, flags = t.table.Child(node, host[start:end], tail)
		if end == len(host) {
			r = Result{ICANN: Split{Suffix: start, Domain: next}, Private: Split{Suffix: start, Domain: next}, Listed: node != 0}
		}
		// The rules that match up to this label are its own, and its parent's wildcards.
		rules := flags&^(wildcards|table.Parent|table.ICANNParent) | parent&wildcards
		if rules != 0 {
			if public := rules & icannRules; public != 0 && excepted&table.Exception == 0 {
				r.ICANN = splitAt(public&exceptions != 0, next, start, end)
			}
			if excepted == 0 {
				r.Private = splitAt(rules&exceptions != 0, next, start, end)
				r.PrivateRule = rules&icannRules == 0 || r.Private != r.ICANN
			}
			excepted |= rules & exceptions
		}
		if next < 0 || flags&(parentFlag|wildcards) == 0 {
			return r
		}
		parent = flags
		start, end = next, start-1
		tail = nextTail
	}
}

// splitAt applies a rule that matches up to the label host[start:end].
func splitAt(exception bool, next, start, end int) Split {
	if exception {
		return Split{Suffix: end + 1, Domain: start}
	}
	return Split{Suffix: start, Domain: next}
}

// labelBefore returns the start and the table.Tail of the label that ends at end.
func labelBefore(host string, end int) (start int, tail uint64) {
	for start = end; start >= 8; start -= 8 {
		const eachByte, lowSeven = 0x0101010101010101, 0x7F7F7F7F7F7F7F7F
		// A dot becomes a zero byte in x. Adding 0x7F carries into the top bit of
		// every other byte, so dots has the top bit of just the dots.
		x := table.Load(host[start-8:]) ^ '.'*eachByte
		if dots := ^(x&lowSeven + lowSeven | x | lowSeven); dots != 0 {
			start -= bits.LeadingZeros64(dots) / 8
			return start, table.Load(host[end-8:]) >> (64 - 8*min(end-start, 8))
		}
	}
	for start > 0 && host[start-1] != '.' {
		start--
	}
	return start, table.Tail(host[start:end])
}
