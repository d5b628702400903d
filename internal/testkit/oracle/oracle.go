// Package oracle is a slow, plain scanner for tests. It is written from
// the manual in docs/ and shares no code with the product, so a mistake in one
// shows as a difference from the other.
//
// It need only be right on the texts that package plant writes. To test a new
// rule, teach it to both packages.
//
// A scan has four steps, each in a file of its own: undo the escapes (decode.go, with
// the forms in escapes.go and their contexts in odds.go), find the candidates (find.go,
// with the grammar in recognize.go), give each a host and a reason (classify.go), and
// apply the filters and --allow (gate.go). Package closure does the same for --deny.
package oracle

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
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
	Accepted        Reason = ""
	IPAddress       Reason = "ip_address"
	LocalName       Reason = "local_name"
	UnlistedSuffix  Reason = "unlisted_suffix"
	OpaqueHost      Reason = "opaque_host"
	NoBase          Reason = "no_base"
	AmbiguousName   Reason = "ambiguous_name"
	MultipleAt      Reason = "multiple_at"
	EmptyHost       Reason = "empty_host"
	InvalidHost     Reason = "invalid_host"
	InvalidIDNA     Reason = "invalid_idna"
	InvalidIP       Reason = "invalid_ip"
	InvalidPort     Reason = "invalid_port"
	InvalidEncoding Reason = "invalid_encoding"
	TooLong         Reason = "too_long"
	NotAnAddress    Reason = "not_an_address"
)

// Options are the flags of the same names. Patterns must be well formed, and
// cannot be files.
type Options struct {
	Find           []Mode
	NoDecode       bool
	Types          []Type
	Match, Exclude []string
	Allow          []string
}

// Finds reports whether the mode is on, by name or because another mode implies it.
func (o *Options) Finds(mode Mode) bool {
	return slices.Contains(o.Find, mode) || mode == WWW && slices.Contains(o.Find, Bare)
}

// A Row is one occurrence.
type Row struct {
	Line        int
	Offset, End int
	Type        Type
	Host        string // normalized; empty in a rejected row
	Reason      Reason
	Via         string
}

// Scan returns every occurrence in text that the filters keep. Under a gate it
// returns only those that fail. The rows are sorted by Compare.
func Scan(text []byte, o Options) []Row {
	plain := decode(narrow(string(text), &o), &o)
	sightings := sightingsOf(findAll(plain, &o), plain)
	rules := newRules(&o)
	var rows []Row
	for _, s := range sightings {
		if rules.prints(s.kind, s.verdict) {
			rows = append(rows, Row{
				Line: 1 + bytes.Count(text[:s.offset], []byte("\n")), Offset: s.offset, End: s.end,
				Type: s.kind, Host: s.host, Reason: s.reason, Via: s.via.String(),
			})
		}
	}
	slices.SortFunc(rows, Compare)
	return rows
}

// Compare orders rows by their spans.
func Compare(a, b Row) int {
	return cmp.Or(a.Offset-b.Offset, a.End-b.End, strings.Compare(a.Host, b.Host))
}

// A sighting is a classified candidate, with its place in the input.
type sighting struct {
	verdict
	kind        Type
	via         via
	offset, end int
}

func sightingsOf(candidates []candidate, plain *decoded) []sighting {
	var all []sighting
	for _, c := range candidates {
		v := classify(&c)
		if !c.manyAts {
			v.written = c.host
		}
		if c.isMessageID {
			v.filtered, _ = parseHost(c.host)
		}
		all = append(all, sighting{
			verdict: v, kind: c.kind, via: c.via,
			offset: plain.origins[c.start].start, end: plain.origins[c.end-1].end,
		})
	}
	return all
}
