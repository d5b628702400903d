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
var KindNames = [...]string{URL: "url", Email: "email", Domain: "domain", IP: "ip", RelativeURL: "relative_url"}

// IsURL reports whether the kind is an absolute or a relative URL.
func (k Kind) IsURL() bool { return Set[Kind](1<<URL | 1<<RelativeURL).Has(k) }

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
var HostTypeNames = [...]string{DomainHost: "domain", IPv4Host: "ipv4", IPv6Host: "ipv6", LocalHost: "local", OpaqueHostType: "opaque"}

// Via is the set of ways in which a candidate was hidden.
type Via uint32

// The ways, in the order in which they are printed.
const (
	JSON Via = 1 << iota
	Percent
	HTML
	QuotedPrintable
	ANSI
	Defang
	Nested
	Syslog
	Backslash
	DNSLabels
	Proofpoint
	MultiHost
	UTF16
	Markup
	Spreadsheet
	Form
	IDNA
	Base64
	Hex
	ByteArray
)

// Encoded holds the ways that hide all of a text, so that no reader can make it out as it is written.
const Encoded = UTF16 | Base64 | Hex | ByteArray

var viaNames = [...]string{
	"json", "percent", "html", "qp", "ansi", "defang", "nested", "syslog", "backslash", "dns", "proofpoint", "multihost", "utf16",
	"markup", "xlsx", "form", "idna", "base64", "hex", "bytes",
}

// String joins the names of the ways with "+".
func (v Via) String() string {
	if v == 0 {
		return ""
	}
	var names []string
	for i, name := range viaNames {
		if v&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}
