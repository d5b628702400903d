package scan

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
}
