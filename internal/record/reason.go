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

	reasonCount
)

// Reasons defines each Reason.
var Reasons = [reasonCount]struct {
	Status         Status
	Code, Sentence string
}{
	NoReason:       {Accepted, "", ""},
	Repeat:         {Duplicate, "duplicate", "Duplicate normalized host"},
	IPAddress:      {Separate, "ip_address", "Parsed host is an IP address"},
	LocalName:      {Separate, "local_name", "Local or private-use name"},
	UnlistedSuffix: {Separate, "unlisted_suffix", "Suffix is not in the Public Suffix List"},
	OpaqueHost:     {Separate, "opaque_host", "Host is not a network name"},
	NoBase:         {Separate, "no_base", "No trusted base URL"},
	AmbiguousName:  {Separate, "ambiguous_name", "Name may be a file or an identifier"},
	MultipleAt:     {Rejected, "multiple_at", "Multiple @ separators"},
	EmptyHost:      {Rejected, "empty_host", "Host is empty"},
	InvalidHost:    {Rejected, "invalid_host", "Host has a forbidden character or an empty label"},
	InvalidIDNA:    {Rejected, "invalid_idna", "Host is not a valid internationalized name"},
	InvalidIP:      {Rejected, "invalid_ip", "Host is a malformed IP address"},
	InvalidPort:    {Rejected, "invalid_port", "Port is not a number up to 65535"},
	TooLong:        {Rejected, "too_long", "Host or label is too long"},
	NotAnAddress:   {Rejected, "not_an_address", "Shaped like an email but not an address"},
}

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
