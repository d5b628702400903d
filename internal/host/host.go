// Package host takes a host as it was written to its normal form and class.
package host

import (
	"net/netip"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// DNS limits, in bytes.
const (
	MaxName  = 253
	maxLabel = 63
)

// Origin is the kind of text that a host came from, where that changes its reading.
type Origin uint8

// The origins.
const (
	NetworkURL Origin = iota // read as the URL Standard says
	OtherURL                 // under a scheme whose authority need not be a machine
	Email                    // numbers are an address only as four decimal parts
	Bare                     // so too here
	Doubted                  // Bare, where only the text around it speaks against a host
)

// A Host is a classified host.
type Host struct {
	// Name is the normal form, empty if the host is rejected. It is valid until
	// the next Resolve, and may be the bytes that were passed in.
	Name   []byte
	Type   record.HostType
	Reason record.Reason
	// The offsets in Name of a domain or local name. Domain and PrivateDomain are
	// -1 where the name is itself a suffix.
	Suffix, Domain, PrivateDomain int
	Listed, PrivateRule           bool
}

// Addr returns the address of an IP host.
func (h *Host) Addr() (netip.Addr, bool) {
	if h.Type != record.IPv4Host && h.Type != record.IPv6Host {
		return netip.Addr{}, false
	}
	addr, err := netip.ParseAddr(view.String(h.Name))
	return addr, err == nil
}

// Section names the part of the suffix list that gave a name's suffix. It is empty for any other host.
func (h *Host) Section() string {
	switch {
	case h.Type != record.DomainHost && h.Type != record.LocalHost:
		return ""
	case h.PrivateRule:
		return "private"
	case h.Listed:
		return "icann"
	}
	return "unlisted"
}
