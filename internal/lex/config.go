package lex

import (
	"github.com/domscan/domscan/internal/escape"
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
)

// ModeNames holds the spelling of each mode.
var ModeNames = [...]string{"schemes", "www", "bare", "ip", "defanged", "relative"}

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
	return t
}

// mayFollowDot reports whether a label that starts with r could end something that is looked for.
func (t *targets) mayFollowDot(r rune) bool {
	if is(r, digit) {
		return t.ipv4
	}
	return t.names && (is(r, alpha) || isWideLetter(r))
}

// Config says what to find.
type Config struct {
	Modes    Modes
	NoDecode bool
	// WithinLines keeps every candidate to one line, by leaving quoted-printable as it is.
	WithinLines bool
	Delimiter   byte // if not 0, it ends a match
	HasBase     bool // relative URLs will be resolved
	List        *trie.Trie
	// AllReadings adds, as ambiguous, the names that the text holds only if it is read in a less likely way.
	AllReadings bool
	// Prefilter, if set, lets the lexer leave out hits that cannot matter.
	Prefilter *Prefilter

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

// FindsTokens reports whether any names or addresses without a scheme are looked for.
func (c *Config) FindsTokens() bool { return targetsOf(c.Modes).dotted }

// Decoder returns the escapes that the configuration undoes.
func (c *Config) Decoder() (d escape.Decoder) {
	if !c.NoDecode {
		d = escape.Standard
	}
	if !c.NoDecode && c.FindsTokens() {
		d |= escape.Decoder(record.DNSLabels)
	}
	if c.Modes.has(Defanged) {
		d |= escape.Decoder(record.Defang)
	}
	if c.WithinLines {
		d &^= escape.Decoder(record.QuotedPrintable)
	}
	return d
}
