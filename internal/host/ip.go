package host

import (
	"fmt"
	"net/netip"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/record"
)

// isNumber reports whether a last label makes its host an IPv4 address or an error.
func isNumber(label string) bool {
	if label == "" || label[0] > '9' {
		return false
	}
	if digits, ok := strings.CutPrefix(label, "0x"); ok {
		return strings.Trim(digits, "0123456789abcdef") == ""
	}
	return strings.Trim(label, "0123456789") == ""
}

func (r *Resolver) resolveIPv4(h *Host, name string, origin Origin) {
	parse, fault := parseIPv4, record.InvalidIP
	switch origin {
	case Email:
		parse, fault = DottedQuad, record.NotAnAddress
	case Bare:
		parse = DottedQuad
	}
	if addr, ok := parse(name); ok {
		r.setAddress(h, addr)
	} else {
		h.Reason = fault
	}
}

// DottedQuad parses four decimal parts. Outside a URL a leading zero is padding, not octal.
func DottedQuad(name string) (netip.Addr, bool) {
	var quad [4]byte
	part, value, digits := 0, 0, 0
	for i := range len(name) {
		switch c := name[i]; {
		case c == '.' && digits > 0 && part < 3:
			part, value, digits = part+1, 0, 0
		case '0' <= c && c <= '9' && digits < 3 && value*10+int(c-'0') <= 255:
			value, digits = value*10+int(c-'0'), digits+1
			quad[part] = byte(value)
		default:
			return netip.Addr{}, false
		}
	}
	return netip.AddrFrom4(quad), part == 3 && digits > 0
}

// parseIPv4 follows the URL Standard: one to four parts, each decimal, octal or
// hexadecimal, of which the last fills all the remaining bytes.
func parseIPv4(name string) (netip.Addr, bool) {
	var value uint64
	for bitsLeft := 32; bitsLeft > 0; bitsLeft -= 8 {
		part, rest, more := strings.Cut(name, ".")
		base, width := 10, 8
		if digits, ok := strings.CutPrefix(part, "0x"); ok {
			part, base = "0"+digits, 16
		} else if part[0] == '0' {
			base = 8
		}
		if !more {
			width = bitsLeft
		}
		number, err := strconv.ParseUint(part, base, width)
		if err != nil {
			break
		}
		if value = value<<width | number; !more {
			return netip.AddrFrom4([4]byte{byte(value >> 24), byte(value >> 16), byte(value >> 8), byte(value)}), true
		}
		name = rest
	}
	return netip.Addr{}, false
}

// Literal parses what stands between brackets. An email's may be IPv4 or have
// an "IPv6:" tag. A zone is dropped.
func Literal(inside string, origin Origin) (netip.Addr, bool) {
	if origin == Email {
		if addr, ok := DottedQuad(inside); ok {
			return addr, true
		}
		if len(inside) > 5 && strings.EqualFold(inside[:5], "ipv6:") {
			inside = inside[5:]
		}
	}
	inside, _, _ = strings.Cut(inside, "%")
	addr, err := netip.ParseAddr(inside)
	return addr, err == nil && addr.Is6()
}

func (r *Resolver) resolveLiteral(h *Host, raw string, origin Origin) {
	inside, closed := strings.CutSuffix(raw[1:], "]")
	addr, ok := Literal(inside, origin)
	switch {
	case closed && ok:
		r.setAddress(h, addr)
	case closed && isIPvFuture(inside):
		r.buffer = append(r.buffer[:0], strings.ToLower(inside)...)
		h.Name, h.Type, h.Reason = r.buffer, record.OpaqueHostType, record.OpaqueHost
	default:
		h.Reason = record.InvalidIP
	}
}

// isIPvFuture matches RFC 3986's "v" 1*HEXDIG "." 1*( unreserved / sub-delims / ":" ).
func isIPvFuture(inside string) bool {
	version, address, _ := strings.Cut(strings.ToLower(inside), ".")
	return len(version) > 1 && version[0] == 'v' && isNumber("0x"+version[1:]) && address != "" &&
		len(inside) <= MaxName && strings.Trim(address, NameBytes+"~!$&'()*+,;=:") == ""
}

func (r *Resolver) setAddress(h *Host, addr netip.Addr) {
	if b := addr.As16(); addr.Is4In6() { // the URL Standard never prints a dotted tail
		r.buffer = fmt.Appendf(r.buffer[:0], "::ffff:%x:%x", int(b[12])<<8|int(b[13]), int(b[14])<<8|int(b[15]))
	} else {
		r.buffer = addr.AppendTo(r.buffer[:0])
	}
	h.Name, h.Type, h.Reason = r.buffer, record.IPv6Host, record.IPAddress
	if addr.Is4() {
		h.Type = record.IPv4Host
	}
}
