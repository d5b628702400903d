package pattern

import (
	"net/netip"
	"slices"
)

// Exceptions are the hosts that some rules of a file spare. They must not weaken any other pattern.
type Exceptions struct {
	index     index
	alwaysWin bool
}

// NewExceptions returns an empty set of them. alwaysWin is Adblock's way. In DNS, only a more specific exception wins.
func (s *Set) NewExceptions(alwaysWin bool) *Exceptions {
	s.exceptions = append(s.exceptions, &Exceptions{alwaysWin: alwaysWin})
	return s.exceptions[len(s.exceptions)-1]
}

// Add adds one.
func (e *Exceptions) Add(p *Pattern) { e.index.add(p, entry{}) }

// A Scope says which Exceptions apply to a pattern. None does in the zero Scope.
type Scope uint32

// NewScope returns the one in which these apply.
func (s *Set) NewScope(exceptions ...*Exceptions) Scope {
	s.scopes = append(s.scopes, exceptions)
	return Scope(len(s.scopes))
}

// spares reports whether an exception of a scope overrides a pattern that a host matches.
func (s *Set) spares(scope Scope, name string, addr netip.Addr, ofPattern specificity) bool {
	return scope != 0 && slices.ContainsFunc(s.scopes[scope-1], func(e *Exceptions) bool {
		return e.index.find(name, addr, func(_ *entry, own specificity) bool { return e.alwaysWin || own > ofPattern }) != nil
	})
}
