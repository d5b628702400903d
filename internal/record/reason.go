package record

// Status is the verdict on a candidate.
type Status uint8

// The statuses.
const (
	Accepted Status = iota
	Duplicate
	Separate
	Rejected
)

// StatusNames holds the spelling of each Status.
var StatusNames = [...]string{Accepted: "accepted", Duplicate: "duplicate", Separate: "separate", Rejected: "rejected"}

// AllStatuses holds every Status.
const AllStatuses = ^Set[Status](0)

// Reason says why a row is not accepted. Each has a row in Reasons.
type Reason uint8

// The reasons. Their order matters only to --stats, which lists them in it.
const (
	NoReason Reason = iota
	Repeat
	IPAddress
	LocalName
	UnlistedSuffix
	OpaqueHost
	NoBase
	AmbiguousName
	MultipleAt
	EmptyHost
	InvalidHost
	InvalidIDNA
	InvalidIP
	InvalidPort
	TooLong
	NotAnAddress
	InvalidEncoding

	reasonCount
)

// A ReasonDef defines a Reason. What it leaves out is the cautious choice.
type ReasonDef struct {
	Status         Status
	Code, Sentence string
	// Gates says which gates judge a host that is not rejected.
	Gates GateScope
	// NoHost says that text with this context is not read as a host at all.
	NoHost bool
	// OnlyAHost says that what was rejected stands where a host must, so --redact may show it if it looks like one.
	OnlyAHost bool
}

// A GateScope is a set of gates.
type GateScope uint8

// The scopes.
const (
	AllGates GateScope = iota
	OnlyDeny
	NoGates
)

// Reasons defines each Reason.
var Reasons = [reasonCount]ReasonDef{
	NoReason:        {Status: Accepted},
	Repeat:          {Status: Duplicate, Code: "duplicate", Sentence: "Duplicate normalized host"},
	IPAddress:       {Status: Separate, Code: "ip_address", Sentence: "Parsed host is an IP address"},
	LocalName:       {Status: Separate, Code: "local_name", Sentence: "Local or private-use name"},
	UnlistedSuffix:  {Status: Separate, Code: "unlisted_suffix", Sentence: "Suffix is not in the Public Suffix List"},
	OpaqueHost:      {Status: Separate, Code: "opaque_host", Sentence: "Host is not a network name", Gates: NoGates},
	NoBase:          {Status: Separate, Code: "no_base", Sentence: "No trusted base URL", Gates: NoGates, NoHost: true},
	AmbiguousName:   {Status: Separate, Code: "ambiguous_name", Sentence: "Name may be a file or an identifier", Gates: OnlyDeny},
	MultipleAt:      {Status: Rejected, Code: "multiple_at", Sentence: "Multiple @ separators", NoHost: true, OnlyAHost: true},
	EmptyHost:       {Status: Rejected, Code: "empty_host", Sentence: "Host is empty", OnlyAHost: true},
	InvalidHost:     {Status: Rejected, Code: "invalid_host", Sentence: "Host has a forbidden character or an empty label", OnlyAHost: true},
	InvalidIDNA:     {Status: Rejected, Code: "invalid_idna", Sentence: "Host is not a valid internationalized name", OnlyAHost: true},
	InvalidIP:       {Status: Rejected, Code: "invalid_ip", Sentence: "Host is a malformed IP address", OnlyAHost: true},
	InvalidPort:     {Status: Rejected, Code: "invalid_port", Sentence: "Port is not a number up to 65535"},
	TooLong:         {Status: Rejected, Code: "too_long", Sentence: "Host or label is too long", NoHost: true},
	NotAnAddress:    {Status: Rejected, Code: "not_an_address", Sentence: "Shaped like an email but not an address", NoHost: true, OnlyAHost: true},
	InvalidEncoding: {Status: Rejected, Code: "invalid_encoding", Sentence: "Host has a byte that is not UTF-8; name the input's encoding with --encoding"},
}

// AmbiguousAddressSentence takes the place of AmbiguousName's sentence for an IPv4 address.
const AmbiguousAddressSentence = "Address may be a version or another number"

// Status returns the status that the reason implies.
func (r Reason) Status() Status { return Reasons[r].Status }

// OfRepeat returns the reason of an occurrence whose key came earlier. Only an
// accepted one becomes a duplicate; any other keeps its reason.
func (r Reason) OfRepeat() Reason {
	if r == NoReason {
		return Repeat
	}
	return r
}

// ReasonCounts holds a number for each Reason.
type ReasonCounts [reasonCount]int64

// Add adds other's numbers to c's.
func (c *ReasonCounts) Add(other *ReasonCounts) {
	for reason, n := range other {
		c[reason] += n
	}
}

// ByStatus sums the numbers by the name of their status. Every status has an entry.
func (c *ReasonCounts) ByStatus() map[string]int64 {
	sums := map[string]int64{}
	for reason, n := range c {
		sums[StatusNames[Reasons[reason].Status]] += n
	}
	return sums
}

// ByCode returns the numbers that are not 0 by the code of their reason. An accepted row has no code.
func (c *ReasonCounts) ByCode() map[string]int64 {
	counts := map[string]int64{}
	for reason, n := range c {
		if code := Reasons[reason].Code; n > 0 && code != "" {
			counts[code] = n
		}
	}
	return counts
}
