// Package pattern matches hosts against names, address ranges, globs and look-alikes.
package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/netip"
	"slices"
	"sort"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// A Use is the flag that a Set serves.
type Use uint8

// The uses.
const (
	Match Use = iota
	Exclude
	Deny
	Allow
)

// Clears reports whether a host that matches goes unreported. Then a pattern too many
// makes a gate pass wrongly; under the other uses, a pattern too few does.
func (u Use) Clears() bool { return u == Exclude || u == Allow }

// ErrLikeAllowed is for a like: pattern under Allow.
var ErrLikeAllowed = errors.New("like: finds imitations, so it cannot allow a host")

// A Set holds patterns. A match costs one lookup for each label of the host, however
// many patterns there are. Once filled, it is safe for concurrent use.
type Set struct {
	Use    Use
	Parser Parser

	index           index
	likes           likeIndex
	hasSingleLabels bool
	exceptions      []*Exceptions
	scopes          [][]*Exceptions
	literals        map[string]bool // in lower case; nil unless rejected hosts may be named

	details   []detail
	files     []file
	lastLine  uint32
	textBytes int // of the texts that the patterns are parts of, and of their values
}

// A detail is what few entries need.
type detail struct {
	written string
	host    string // of a pattern that is written as a URL
	values  []string
}

type file struct {
	path        string
	linesBefore uint32
}

// New returns an empty Set. Under Exclude, a text that is no valid pattern names
// the rejected host that is written that way.
func New(list *trie.Trie, use Use) *Set {
	s := &Set{Use: use, Parser: newParser(list)}
	if use == Exclude {
		s.literals = map[string]bool{}
	}
	return s
}

// Add adds one pattern. warn is told if it is unlikely to match what was meant.
func (s *Set) Add(written string, warn func(error)) error {
	s.textBytes += len(written)
	isLiteral := s.AddLiteral(written)
	p, err := s.Parser.Parse(written)
	switch {
	case err == nil && p.IsLike() && s.Use == Allow:
		return ErrLikeAllowed
	case err == nil:
		s.Put(&p, Origin{})
		s.Update()
	case isLiteral && !isRangeError(err):
		return nil
	default:
		return fmt.Errorf("%q is not a pattern (%w); write example.com, *.example.com, =example.com, an IP address, a CIDR range or @FILE", written, err)
	}
	if p.IsWord() && !s.Parser.IsSuffix(p.Name) {
		warn(fmt.Errorf("%q is no suffix, and a pattern does not match part of a name; write a whole name such as %[2]s.com, *%[2]s* for a part, or =%[2]s for a host of that one word", written, p.Name))
	}
	return nil
}

// An Origin is what a file says of a pattern.
type Origin struct {
	Line   int
	Values []string // of the list's fields that were asked for
	Scope  Scope
}

// StartFile says where the next patterns are from. Its text is kept.
func (s *Set) StartFile(path, text string) {
	s.files = append(s.files, file{path, s.lastLine})
	s.textBytes += len(text)
}

// Reserve makes room for many more names at once, if the size then fits. That is quicker than growing step by step.
func (s *Set) Reserve(names int, fits func(size int64) bool) {
	for names > 0 && !fits(s.Size()+int64(names*entryBytes+slotsFor(names)*slotBytes)) {
		names = names * 7 / 8
	}
	s.index.names.entries = slices.Grow(s.index.names.entries, names)
}

// Growth returns how many bytes the next Put may need while it copies the names to a larger place.
func (s *Set) Growth() int64 {
	if entries := s.index.names.entries; len(entries) == cap(entries) {
		return int64(len(entries)) * entryBytes * 5 / 4
	}
	return 0
}

// Put adds a pattern, which matches after the next Update.
func (s *Set) Put(p *Pattern, origin Origin) {
	e := entry{name: p.Name, scope: origin.Scope}
	if origin.Line > 0 {
		e.line = s.files[len(s.files)-1].linesBefore + uint32(origin.Line)
		s.lastLine = max(s.lastLine, e.line)
	}
	if p.Written != p.Name || origin.Values != nil {
		s.details = append(s.details, detail{p.Written, p.hostOfURL(), origin.Values})
		e.detail = uint32(len(s.details))
	}
	for _, value := range origin.Values {
		const stringBytes = 16
		s.textBytes += stringBytes + len(value)
	}
	s.hasSingleLabels = s.hasSingleLabels || p.IsOneLabel()
	if p.kind == likeKind {
		s.likes.add(e)
	} else {
		s.index.add(p, e)
	}
}

// Update makes the patterns and exceptions so far match.
func (s *Set) Update() {
	s.index.names.update()
	for _, e := range s.exceptions {
		e.index.names.update()
	}
}

// AddLiteral adds what may be the host of a rejected URL, and reports whether it did.
func (s *Set) AddLiteral(written string) bool {
	if s.literals == nil || strings.ContainsAny(written, " \t/") {
		return false
	}
	s.literals[strings.ToLower(written)] = true
	return true
}

// A Hit is the pattern that a host matches. The zero value is none, and has no text.
type Hit struct {
	Likeness Likeness
	set      *Set
	entry    *entry
}

// Match returns the most specific pattern that h matches: a name or a range, then a glob, then a look-alike's original.
func (s *Set) Match(h *host.Host) (Hit, bool) {
	addr, isAddress := h.Addr()
	name, addr := view.String(h.Name), addr.Unmap()
	holds := func(e *entry, own specificity) bool { return !s.spares(e.scope, name, addr, own) }
	if e := s.index.find(name, addr, holds); e != nil {
		return Hit{set: s, entry: e}, true
	}
	if o, likeness := s.likes.find(name, s.Parser.resolver.List); o != nil && !isAddress {
		return Hit{Likeness: likeness, set: s, entry: &o.entry}, true
	}
	return Hit{}, false
}

func (h Hit) detail() detail {
	switch {
	case h.entry == nil:
		return detail{}
	case h.entry.detail == 0:
		return detail{written: h.entry.name}
	}
	return h.set.details[h.entry.detail-1]
}

// Written returns the pattern as it was written.
func (h Hit) Written() string { return h.detail().written }

// Brief is Written without the parts of a URL that may hold a secret.
func (h Hit) Brief() string { return cmp.Or(h.detail().host, h.Written()) }

// Value returns one of its Origin's, or "".
func (h Hit) Value(index int) string {
	if values := h.detail().values; index < len(values) {
		return values[index]
	}
	return ""
}

// Source returns its file and line as FILE:LINE, or "" if it is from none.
func (h Hit) Source() string {
	if h.entry == nil || h.entry.line == 0 {
		return ""
	}
	files := h.set.files
	f := files[sort.Search(len(files), func(i int) bool { return files[i].linesBefore >= h.entry.line })-1]
	return fmt.Sprint(f.path, ":", h.entry.line-f.linesBefore)
}

// HasFiles reports whether any pattern is from one.
func (s *Set) HasFiles() bool { return s != nil && len(s.files) > 0 }

// HasLikes reports whether any pattern matches look-alikes.
func (s *Set) HasLikes() bool { return s != nil && len(s.likes.originals) > 0 }

// HasAddresses reports whether any pattern is an address or a range.
func (s *Set) HasAddresses() bool { return len(s.index.ranges) > 0 }

// HasSingleLabels reports whether any pattern is a name of one label.
func (s *Set) HasSingleLabels() bool { return s.hasSingleLabels }

// Ranges yields the addresses of each pattern that has some.
func (s *Set) Ranges() iter.Seq[netip.Prefix] { return maps.Keys(s.index.ranges) }

// Len returns the number of names that Parents yields.
func (s *Set) Len() int { return len(s.index.names.entries) + len(s.index.globs.entries) + 1 }

// Parents yields names, in their normal form, so that each name which matches is one of them or below one.
// The empty name is above all that have a dot.
func (s *Set) Parents(yield func(string) bool) {
	for _, e := range s.index.names.entries {
		if !yield(e.name) {
			return
		}
	}
	for _, e := range s.index.globs.entries {
		if !yield(parentOfGlob(e.name)) {
			return
		}
	}
	if s.HasLikes() {
		yield("")
	}
}

// Names reports whether the set names a rejected host, as that was written.
func (s *Set) Names(written []byte) bool { return s.literals[strings.ToLower(view.String(written))] }

// Size returns about how many bytes the set holds, with the text of its files. A nil set holds none.
func (s *Set) Size() int64 {
	const detailBytes, originalBytes = 56, 400
	if s == nil {
		return 0
	}
	size := s.textBytes + len(s.literals)*mapEntryBytes + cap(s.details)*detailBytes + s.index.size() + len(s.likes.originals)*originalBytes
	for _, e := range s.exceptions {
		size += e.index.size()
	}
	return int64(size)
}
