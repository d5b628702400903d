// Package record defines a row of the table and the codes in it. Every stage may
// import it; it imports none of them.
package record

import "strings"

// Kind is a candidate's type.
type Kind uint8

// The candidate types.
const (
	URL Kind = iota
	Email
	Domain
	IP
	RelativeURL
)

// KindNames holds the spelling of each Kind.
var KindNames = [...]string{"url", "email", "domain", "ip", "relative_url"}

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
var StatusNames = [...]string{"accepted", "duplicate", "separate", "rejected"}

// Reason says why a row is not accepted. It decides the Status.
type Reason uint8

// The reasons, in the order of their statuses.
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
)

// Reasons holds the code and the sentence of each Reason.
var Reasons = [...]struct{ Code, Sentence string }{
	NoReason:       {},
	Repeat:         {"duplicate", "Duplicate normalized host"},
	IPAddress:      {"ip_address", "Parsed host is an IP address"},
	LocalName:      {"local_name", "Local or private-use name"},
	UnlistedSuffix: {"unlisted_suffix", "Suffix is not in the Public Suffix List"},
	OpaqueHost:     {"opaque_host", "Host is not a network name"},
	NoBase:         {"no_base", "No trusted base URL"},
	AmbiguousName:  {"ambiguous_name", "Name may be a file or an identifier"},
	MultipleAt:     {"multiple_at", "Multiple @ separators"},
	EmptyHost:      {"empty_host", "Host is empty"},
	InvalidHost:    {"invalid_host", "Host has a forbidden character or an empty label"},
	InvalidIDNA:    {"invalid_idna", "Host is not a valid internationalized name"},
	InvalidIP:      {"invalid_ip", "Host is a malformed IP address"},
	InvalidPort:    {"invalid_port", "Port is not a number up to 65535"},
	TooLong:        {"too_long", "Host or label is too long"},
	NotAnAddress:   {"not_an_address", "Shaped like an email but not an address"},
}

// Status returns the status that the reason implies.
func (r Reason) Status() Status {
	switch {
	case r >= MultipleAt:
		return Rejected
	case r >= IPAddress:
		return Separate
	case r == Repeat:
		return Duplicate
	}
	return Accepted
}

// HostType says what a host parsed as.
type HostType uint8

// The host types. A rejected host has none.
const (
	NoHost HostType = iota
	DomainHost
	IPv4Host
	IPv6Host
	LocalHost
	OpaqueHostType
)

// HostTypeNames holds the spelling of each HostType.
var HostTypeNames = [...]string{"", "domain", "ipv4", "ipv6", "local", "opaque"}

// Via is the set of ways in which a candidate was hidden.
type Via uint8

// The ways, in the order in which they are printed.
const (
	JSON Via = 1 << iota
	Percent
	HTML
	QuotedPrintable
	ANSI
	Defang
	Nested
)

// String joins the names of the ways with "+".
func (v Via) String() string {
	if v == 0 {
		return ""
	}
	var names []string
	for i, name := range [...]string{"json", "percent", "html", "qp", "ansi", "defang", "nested"} {
		if v>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}
