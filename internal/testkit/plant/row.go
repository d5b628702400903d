package plant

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

// The reasons. A repeat is Accepted too.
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
