package scan

import "github.com/domscan/domscan/internal/column"

// A Status is the verdict on a candidate.
type Status string

// The statuses.
const (
	Accepted  Status = "accepted"  // a DNS name under a listed suffix
	Duplicate Status = "duplicate" // an accepted row whose key came earlier
	Separate  Status = "separate"  // well formed, but no public name
	Rejected  Status = "rejected"  // malformed
)

// A Type is a kind of candidate.
type Type string

// The types.
const (
	TypeURL         Type = "url"
	TypeEmail       Type = "email"
	TypeDomain      Type = "domain"
	TypeIP          Type = "ip"
	TypeRelativeURL Type = "relative_url"
)

// A Record is a row of the table. Each field is the column of the same name, which
// docs/columns.md describes, and is zero where that is empty. A Record owns its strings.
type Record struct {
	Source            string
	SourceRow         int64
	OriginalMatch     string
	CandidateType     Type
	FullHost          string
	NormalizedHost    string
	RegistrableDomain string
	PublicSuffix      string
	UnicodeHost       string
	Status            Status
	RejectionReason   string
	ReasonCode        string

	Offset, EndOffset int64
	Line              string // only with Options.LineText

	Subdomain, DomainLabel, PrivateDomain, HostType, SuffixSection string

	Scheme, Userinfo, Port, Path, Query, Fragment string

	Via, Relation, Pattern string

	Count      int64 // these three only with Options.Count or Options.Top
	LastSource string
	LastRow    int64

	// These only with Options.Times, or if they are in Options.By. They are written as RFC 3339 has it.
	Time      string `json:",omitempty"`
	Day       string `json:",omitempty"`
	Hour      string `json:",omitempty"`
	FirstSeen string `json:",omitempty"`
	LastSeen  string `json:",omitempty"`

	// fields holds names and values in turn. It is a string so that Records can be compared.
	fields column.Facts
}

// Field returns the value of a field that is in Options.RecordFields or Options.By. It is empty
// if the row's record has none, and several are joined by commas.
func (r Record) Field(name string) string {
	isName, isWanted := true, false
	for text := range r.fields.Texts {
		if isWanted {
			return text
		}
		isWanted = isName && text == fieldOf(name)
		isName = !isName
	}
	return ""
}
