// Package policy decides which candidates are kept, which fail a gate, and by
// what key they are deduplicated.
//
// The work is split by what it depends on. Admit looks at the text around a
// candidate, so it runs for each one. Judge looks only at the host and its Context,
// so its result holds for every candidate that has the same two.
package policy

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/trie"
)

// Rules are a scan's choices. They do not change once it has started.
type Rules struct {
	List     *trie.Trie
	Private  bool
	StripWWW bool
	Key      host.KeyLevel
	Decoder  escape.Decoder
	Lines    bool // candidates are whole lines
	Base     *Base

	Kinds     uint8 // a bit for each record.Kind that is kept; 0 keeps all
	After     [][]byte
	Field     int
	Delimiter byte
	NoNested  bool
	External  bool

	Match, Exclude, Deny, Allow *pattern.Set
	Baseline                    *baseline.Baseline
}

// Gated reports whether only the rows that fail a gate are kept.
func (r *Rules) Gated() bool { return r.Deny != nil || r.Allow != nil || r.Baseline != nil }

// Contextual reports whether Admit has anything to do.
func (r *Rules) Contextual() bool {
	return r.Base != nil || r.Kinds != 0 || r.After != nil || r.Field > 0 || r.NoNested
}

// KeepsAll reports whether no rule looks at hosts.
func (r *Rules) KeepsAll() bool {
	return !r.Gated() && !r.StripWWW && r.Base == nil && r.Match == nil && r.Exclude == nil
}

// KeysAreHosts reports whether an accepted host is its own key, and is kept
// wherever it is admitted if it is kept once.
func (r *Rules) KeysAreHosts() bool { return r.Key == host.ByHost && !r.StripWWW && !r.External }

// DecoderFor returns the escapes that apply within a hit.
func (r *Rules) DecoderFor(h *lex.Hit) escape.Decoder {
	if r.Lines {
		return parse.WholeDecoder(r.Decoder, h.Via)
	}
	return r.Decoder
}

// A Judge applies Rules. It is not safe for concurrent use.
type Judge struct {
	*Rules
	resolver host.Resolver
	parts    parse.Parts
	field    fieldFinder
	keepsAll bool
	// Host is the one that was last judged. With a Base, Written is that before any www was stripped.
	Host, Written host.Host
}

// NewJudge returns a Judge. Without split, it finds a host's suffix and domain only if the rules need them.
func NewJudge(r *Rules, split bool) *Judge {
	split = split || r.Key != host.ByHost || r.StripWWW
	return &Judge{
		Rules: r, resolver: host.Resolver{List: r.List, Private: r.Private, NoSplit: !split, Vector: simd.Enabled()},
		keepsAll: r.KeepsAll(),
	}
}

// Context is all that a verdict depends on besides the host.
type Context uint8

const (
	contextURL      Context = 1 << 6
	contextEndpoint Context = 1 << 7 // it has the base's scheme and port
)

// This fails to compile once a Reason needs more than a Context's low four bits.
const _ = uint(1<<4 - len(record.Reasons))

// ContextOf returns a hit's Context where the rules are not Contextual.
func ContextOf(h *lex.Hit) Context {
	const urlKinds = 1<<record.URL | 1<<record.RelativeURL
	return Context(h.Doubt) | Context(h.Origin)<<4 | Context(uint8(urlKinds)>>h.Kind&1)*contextURL
}

// NewText must be called before the hits of another text are admitted.
func (j *Judge) NewText() { j.field = fieldFinder{} }

// Admit reports whether the filters on a hit's surroundings keep it. It gives a
// relative URL the base's host.
func (j *Judge) Admit(text []byte, h *lex.Hit) (Context, bool) {
	context := ContextOf(h)
	if j.Base != nil && h.Kind == record.RelativeURL && h.Authority == h.Start {
		h.Host = j.Base.FullHost
	}
	switch {
	case j.Kinds != 0 && j.Kinds>>h.Kind&1 == 0,
		j.NoNested && h.Via&record.Nested != 0,
		j.After != nil && !followsAny(text[:h.Start], j.After),
		j.Field > 0 && !j.field.holds(text, int(h.Anchor), j.Field, j.Delimiter),
		j.External && context&contextURL == 0:
		return 0, false
	case j.External:
		if j.parts.ReadEndpoint(text, h, j.DecoderFor(h)); j.Base.sharesEndpoint(h, &j.parts) {
			context |= contextEndpoint
		}
	}
	return context, true
}

func followsAny(before []byte, texts [][]byte) bool {
	for _, text := range texts {
		if bytes.HasSuffix(before, text) {
			return true
		}
	}
	return false
}

// A Verdict is what becomes of a host.
type Verdict struct {
	Kept    bool
	Gate    record.Gate // the one that it fails
	Pattern string      // that denies it
}

// Judge resolves a hit's host into j.Host, and applies the filters and gates to it.
func (j *Judge) Judge(h *lex.Hit, context Context) (v Verdict) {
	if j.keepsAll {
		j.resolver.Resolve(&j.Host, h.Host, h.Origin, h.Doubt)
		return Verdict{Kept: true}
	}
	written := &j.Written
	j.resolver.Resolve(written, h.Host, h.Origin, h.Doubt)
	if j.Host = *written; j.StripWWW {
		j.Host.StripWWW()
	}
	if context&contextEndpoint != 0 && bytes.Equal(written.Name, j.Base.Host.Name) {
		return v
	}
	if (j.Match != nil || j.Exclude != nil) && !j.passesFilters(h, *written) {
		return v
	}
	if j.Gated() {
		v.Gate, v.Pattern = j.failedGate(h.Host, written, context)
		v.Kept = v.Gate != record.NoGate
	} else {
		v.Kept = true
	}
	return v
}

// Rejudge is Judge for a hit that was kept. isNormal says that its host proved to
// be an accepted name in its normal form.
func (j *Judge) Rejudge(h *lex.Hit, isNormal bool) Verdict {
	if isNormal && j.keepsAll {
		j.resolver.Accept(&j.Host, h.Host)
		return Verdict{Kept: true}
	}
	return j.Judge(h, ContextOf(h))
}

func (j *Judge) passesFilters(h *lex.Hit, written host.Host) bool {
	if written.Reason.Status() == record.Rejected {
		if j.Exclude != nil && j.Exclude.Names(h.Host) {
			return false
		}
		// A bad port or a message ID leaves a host that can be matched all the same.
		j.resolver.Resolve(&written, h.Host, h.Origin, record.NoReason)
	}
	return (j.Match == nil || matches(j.Match, &written)) && !matches(j.Exclude, &written)
}

func matches(set *pattern.Set, h *host.Host) bool {
	if set == nil {
		return false
	}
	_, ok := set.Match(h)
	return ok
}

func (j *Judge) failedGate(raw []byte, h *host.Host, context Context) (gate record.Gate, denied string) {
	judged := h.Reason == record.NoReason || h.Reason == record.IPAddress || h.Reason == record.LocalName || h.Reason == record.UnlistedSuffix
	if j.Deny != nil && (judged || h.Reason == record.AmbiguousName) {
		if written, ok := j.Deny.Match(h); ok {
			return record.DenyGate, written
		}
	}
	isBadURL := h.Reason.Status() == record.Rejected && context&contextURL != 0
	if j.Deny != nil && isBadURL {
		if written, ok := j.deniesPart(raw); ok {
			return record.DenyGate, written
		}
	}
	switch {
	case j.Allow != nil && (judged && !matches(j.Allow, h) || isBadURL):
		return record.AllowGate, ""
	case j.Baseline != nil && judged && j.Baseline.Lacks(&j.Host):
		return record.BaselineGate, ""
	}
	return record.NoGate, ""
}

// deniesPart looks for a denied name in a rejected host, such as *.example.org or
// that of example.org:${PORT}, because an all-clear must be true.
func (j *Judge) deniesPart(raw []byte) (denied string, ok bool) {
	var part host.Host
	for name := range bytes.FieldsFuncSeq(raw, func(r rune) bool { return strings.ContainsRune("*${}~%/\\ ", r) }) {
		j.resolver.Resolve(&part, bytes.Trim(name, "."), host.Bare, record.NoReason)
		if denied, ok = j.Deny.Match(&part); ok {
			break
		}
	}
	return denied, ok
}

// KeyOf returns the key of the hit that was last judged; j.Host.Reason is part of it too.
func (j *Judge) KeyOf(h *lex.Hit) []byte {
	const mostOfRejected = 255
	switch {
	case j.Host.Reason.Status() == record.Rejected:
		return h.Host[:min(len(h.Host), mostOfRejected)]
	case j.Host.Reason == record.NoBase:
		return h.Host
	}
	return j.Host.Key(j.Key)
}
