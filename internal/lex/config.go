package lex

import (
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/trie"
)

// Modes is the set of optional discovery modes.
type Modes uint8

// The modes, in the order of ModeNames.
const (
	Schemes Modes = 1 << iota
	WWW
	Bare
	IPs
	Defanged
	Relative
	Encoded // which is for package encoded, and adds nothing here
)

// ModeNames holds the spelling of each mode.
var ModeNames = [...]string{"schemes", "www", "bare", "ip", "defanged", "relative", "encoded"}

func (m Modes) has(mode Modes) bool { return m&mode != 0 }

// targets is what a set of modes finds beside web URLs and emails.
type targets struct {
	schemes  bool // URLs of any scheme
	www      bool // names that start with "www." or "//"
	bare     bool // any name under a known suffix
	ips      bool // IPv4 and IPv6 addresses
	defanged bool
	relative bool

	names  bool // some names without a scheme, if only defanged ones
	ipv4   bool // some IPv4 addresses without one, likewise
	dotted bool // either of those, so a dot is an anchor

	schemeless bool // any of those, or relative URLs

	// How stage 1 finds the dots that are anchors: by their tokens, or where that is enough, by the "www" or "//" before them.
	byTokens, byPrefixes bool

	everyEscape bool // any may lead to a candidate, and not only one that spells an anchor
}

func targetsOf(m Modes) targets {
	t := targets{
		schemes:  m.has(Schemes),
		www:      m.has(WWW) || m.has(Bare),
		bare:     m.has(Bare),
		ips:      m.has(IPs),
		defanged: m.has(Defanged),
		relative: m.has(Relative),
	}
	t.names = t.www || t.defanged
	t.ipv4 = t.ips || t.defanged
	t.dotted = t.names || t.ipv4
	t.schemeless = t.dotted || t.relative
	t.byPrefixes = t.www && !t.bare && !t.ipv4 && !t.relative
	t.byTokens = t.dotted && !t.byPrefixes
	t.everyEscape = t.byTokens || t.relative
	return t
}

// mayFollowDot reports whether a label that starts with r could end something that is looked for.
func (t *targets) mayFollowDot(r rune) bool {
	if is(r, digit) {
		return t.ipv4
	}
	return t.names && (is(r, alpha) || idn.IsLetter(r))
}

// Config says what to find.
type Config struct {
	Modes     Modes
	NoDecode  bool
	Delimiter byte // if not 0, it ends a match
	HasBase   bool // relative URLs will be resolved
	List      *trie.Trie

	Portable bool // do without the vector kernels
	Path     Path
}

// A Path is a way to the same hits. Tests compare them.
type Path uint8

// The paths.
const (
	Fastest     Path = iota
	OnlyGeneral      // both stages, without the fast recognizers
	EveryByte        // the general recognizers on every byte, without stage 1
)

// Escapes returns those that the configuration undoes.
func (c *Config) Escapes() (e reading.Escapes) {
	if !c.NoDecode {
		e = reading.Standard
	}
	if !c.NoDecode && targetsOf(c.Modes).dotted {
		e |= reading.Escapes(record.DNSLabels)
	}
	if c.Modes.has(Defanged) {
		e |= reading.Escapes(record.Defang)
	}
	return e
}

// Reading returns how a word with escapes is read.
func (c *Config) Reading() reading.Config {
	return reading.Config{Escapes: c.Escapes(), Delimiter: c.Delimiter, List: c.List, Portable: c.Portable}
}
