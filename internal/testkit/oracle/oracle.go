// Package oracle is a slow, plain scanner and gate for tests. It is written from
// the manual in docs/ and shares no code with the product, so a mistake in one
// shows as a difference from the other.
//
// It need only be right on the texts that package plant writes. To test a new
// rule, teach it to both packages.
//
// A scan has four steps, each in a file of its own: undo the escapes (decode.go),
// find the candidates (find.go, with the grammar in recognize.go), give each a
// host and a reason (classify.go), and apply the filters and gates (gate.go).
package oracle

import (
	"bytes"
	"slices"
)

// A Mode is a value of --find.
type Mode string

// The modes.
const (
	Schemes  Mode = "schemes"
	WWW      Mode = "www"
	Bare     Mode = "bare"
	IP       Mode = "ip"
	Defanged Mode = "defanged"
	Relative Mode = "relative"
)

// A Type is a value of the candidate_type column.
type Type string

// The types.
const (
	TypeURL      Type = "url"
	TypeEmail    Type = "email"
	TypeDomain   Type = "domain"
	TypeIP       Type = "ip"
	TypeRelative Type = "relative_url"
)

// A Reason is a value of the reason_code column.
type Reason string

// The reasons. The oracle does not deduplicate, so a repeat is Accepted too.
const (
	Accepted       Reason = ""
	IPAddress      Reason = "ip_address"
	LocalName      Reason = "local_name"
	UnlistedSuffix Reason = "unlisted_suffix"
	OpaqueHost     Reason = "opaque_host"
	NoBase         Reason = "no_base"
	AmbiguousName  Reason = "ambiguous_name"
	MultipleAt     Reason = "multiple_at"
	EmptyHost      Reason = "empty_host"
	InvalidHost    Reason = "invalid_host"
	InvalidIDNA    Reason = "invalid_idna"
	InvalidIP      Reason = "invalid_ip"
	InvalidPort    Reason = "invalid_port"
	TooLong        Reason = "too_long"
	NotAnAddress   Reason = "not_an_address"
)

// Options are the flags of the same names. Patterns must be well formed, and
// cannot be files.
type Options struct {
	Find           []Mode
	NoDecode       bool
	Types          []Type
	Match, Exclude []string
	Deny, Allow    []string
}

// Finds reports whether the mode is on, by name or because another option implies it.
func (o *Options) Finds(mode Mode) bool {
	modes := o.Find
	if len(modes) == 0 && len(o.Deny) > 0 {
		modes = []Mode{Schemes, Bare, IP, Defanged}
	}
	if mode == WWW && slices.Contains(modes, Bare) {
		return true
	}
	return slices.Contains(modes, mode)
}

// A Row is one occurrence.
type Row struct {
	Line        int
	Offset, End int
	Type        Type
	Host        string // normalized; empty in a rejected row
	Reason      Reason
	Via         string
	Pattern     string // the Deny pattern that matched, as it was given
}

// Scan returns every occurrence in text that the filters keep, in order. Under a
// gate it returns only those that fail.
func Scan(text []byte, o Options) []Row {
	plain := decode(string(text), &o)
	rules := newRules(&o)
	var rows []Row
	line, counted := 1, 0
	for _, c := range findAll(plain, &o) {
		v := classify(&c)
		pattern, printed := rules.judge(c.kind, v)
		if !printed {
			continue
		}
		offset := plain.origins[c.start].start
		line += bytes.Count(text[counted:offset], []byte("\n"))
		counted = offset
		rows = append(rows, Row{
			Line: line, Offset: offset, End: plain.origins[c.end-1].end,
			Type: c.kind, Host: v.host, Reason: v.reason, Via: c.via.String(), Pattern: pattern,
		})
	}
	return rows
}
