package policy

import (
	"bytes"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/gate"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// A Judge applies the rules that look at a host. It is not safe for concurrent use.
type Judge struct {
	// Host is the one that was last judged. With a Base, Written is that before any www was stripped.
	Host, Written host.Host
	verdict       Verdict // on it

	rules    *Rules
	resolver host.Resolver
	parts    baseline.PartReader
	denier   *gate.Matcher // nil without Rules.Deny
	keepsAll bool
}

// NewJudge returns a Judge. Without split, it finds a host's suffix and domain only if the rules need them.
func NewJudge(r *Rules, split bool) *Judge {
	rulesNeedSplit := r.Key != host.ByHost || r.StripWWW
	j := &Judge{rules: r, resolver: r.Resolver(), parts: baseline.PartReader{Resolver: r.Resolver()}, keepsAll: r.KeepsAllHosts(), verdict: Verdict{Kept: true}}
	j.resolver.NoSplit = !split && !rulesNeedSplit
	j.resolver.Vector = simd.Enabled()
	if r.Deny != nil {
		j.denier = gate.NewMatcher(r.Deny, r.List)
	}
	return j
}

// A Verdict is what becomes of a host.
type Verdict struct {
	Kept    bool
	Gate    record.Gate // the one that it fails
	Pattern pattern.Hit // that denies it, or else that of Rules.Match
	NewKey  string      // that the baseline lacks
}

// Judge resolves a host, as a hit holds it, into j.Host, and applies the filters and gates to it.
// The verdict is valid until the next call.
func (j *Judge) Judge(raw []byte, context Context) *Verdict {
	if j.keepsAll {
		j.resolver.Resolve(&j.Host, raw, context.Origin, context.Reason)
	} else {
		j.verdict = j.applyRules(raw, context)
	}
	return &j.verdict
}

func (j *Judge) applyRules(raw []byte, context Context) Verdict {
	j.resolver.Resolve(&j.Written, raw, context.Origin, context.Reason)
	j.Host = j.Written
	if j.rules.StripWWW {
		j.Host.StripWWW()
	}
	isBaseOrigin := context.HasBaseEndpoint && bytes.Equal(j.Written.Name, j.rules.Base.Host.Name)
	matched, passes := j.applyPatterns(raw, context.Origin)
	if isBaseOrigin || !passes {
		return Verdict{}
	}
	verdict := Verdict{Kept: true}
	if j.rules.Gated() {
		verdict = j.applyGates(raw, context)
	}
	if verdict.Gate != record.DenyGate {
		verdict.Pattern = matched
	}
	return verdict
}

// Rejudge is Judge for a hit that was kept. isNormal says that its host proved to
// be an accepted name in its normal form.
func (j *Judge) Rejudge(h *lex.Hit, isNormal bool) *Verdict {
	if isNormal && j.keepsAll {
		j.resolver.Accept(&j.Host, h.Host)
		return &j.verdict
	}
	return j.Judge(h.Host, ContextOf(h))
}

// applyPatterns applies --match and --exclude to the host in hand.
func (j *Judge) applyPatterns(raw []byte, origin host.Origin) (matched pattern.Hit, passes bool) {
	match, exclude := j.rules.Match, j.rules.Exclude
	if match == nil && exclude == nil {
		return matched, true
	}
	written := j.Written
	if written.Reason.Status() == record.Rejected {
		if exclude != nil && exclude.Names(raw) {
			return matched, false
		}
		// A bad port or a message ID leaves a host that can be matched all the same.
		j.resolver.Resolve(&written, raw, origin, record.NoReason)
	}
	passes = true
	if match != nil {
		matched, passes = match.Match(&written)
	}
	return matched, passes && !matches(exclude, &written)
}

func matches(set *pattern.Set, h *host.Host) bool {
	if set == nil {
		return false
	}
	_, ok := set.Match(h)
	return ok
}

// gatesOf returns the gates that judge a host with this reason. A rejected one has no name to judge.
func gatesOf(reason record.Reason) record.GateScope {
	if reason.Status() == record.Rejected {
		return record.NoGates
	}
	return record.Reasons[reason].Gates
}

// applyGates keeps the host in hand if it fails a gate.
func (j *Judge) applyGates(raw []byte, context Context) Verdict {
	rules, reason := j.rules, j.Written.Reason
	standsAsHost := context.IsURL || context.Reason == record.InvalidHost
	isUnreadHost := standsAsHost && reason.Status() == record.Rejected || reason == record.InvalidEncoding
	// The text around a name is too weak a ground to let it pass.
	isJudged := gatesOf(reason) == record.AllGates || reason == record.AmbiguousName && context.Origin == host.Doubted
	if j.denier != nil {
		if denied, ok := j.denier.Denies(&j.Written, raw); ok {
			return Verdict{Kept: true, Gate: record.DenyGate, Pattern: denied}
		}
	}
	if rules.Allow != nil {
		isUnknown := isJudged && !matches(rules.Allow, &j.Written)
		if isUnknown || isUnreadHost {
			return Verdict{Kept: true, Gate: record.AllowGate}
		}
	}
	switch {
	case rules.Baseline == nil:
	case isJudged:
		return j.applyBaseline(&j.Host)
	case isUnreadHost && reason != record.InvalidEncoding:
		return j.applyBaselineToPart(raw)
	}
	return Verdict{}
}

// applyBaselineToPart judges a rejected URL by the name that can be read in it.
func (j *Judge) applyBaselineToPart(raw []byte) Verdict {
	part, ok := j.parts.Read(raw)
	if !ok {
		return Verdict{}
	}
	if j.rules.StripWWW {
		part.StripWWW()
	}
	return j.applyBaseline(&part)
}

func (j *Judge) applyBaseline(h *host.Host) Verdict {
	if !j.rules.Baseline.Lacks(h) {
		return Verdict{}
	}
	return Verdict{Kept: true, Gate: record.BaselineGate, NewKey: j.rules.Baseline.KeyOf(h)}
}
