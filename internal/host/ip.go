package host

import (
	"fmt"
	"math"
	"net/netip"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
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
	parse := parseIPv4
	if origin == Email || origin == Bare || origin == Doubted {
		parse = DottedQuad
	}
	addr, ok := parse(name)
	switch {
	case ok:
		r.setAddress(h, addr)
	case origin == Email: // pkg@1.2.3
		h.Reason = record.NotAnAddress
	default:
		h.Reason = record.InvalidIP
	}
}

// DottedQuad parses four decimal parts. Outside a URL a leading zero is padding, not octal.
func DottedQuad(name string) (netip.Addr, bool) {
	var quad [4]byte
	var part, value, digits int
	for i := range len(name) {
		switch c := name[i]; {
		case c == '.' && digits > 0 && part < 3:
			part++
			value = 0
			digits = 0
		case ascii.IsDigit(c) && digits < 3:
			value = value*10 + int(c-'0')
			if value > math.MaxUint8 {
				return netip.Addr{}, false
			}
			digits++
			quad[part] = byte(value)
		default:
			return netip.Addr{}, false
		}
	}
	return netip.AddrFrom4(quad), part == 3 && digits > 0
}

// IsDottedQuad reports whether DottedQuad takes a name.
func IsDottedQuad(name []byte) bool {
	_, ok := DottedQuad(view.String(name))
	return ok
}

// parseIPv4 follows the URL Standard: one to four parts, each decimal, octal or
// hexadecimal, of which the last fills all the remaining bytes.
func parseIPv4(name string) (netip.Addr, bool) {
	var value uint64
	for bitsLeft := 32; bitsLeft > 0; bitsLeft -= 8 {
		part, rest, more := strings.Cut(name, ".")
		width := 8
		if !more {
			width = bitsLeft
		}
		number, err := parseIPv4Part(part, width)
		if err != nil {
			break
		}
		value = value<<width | number
		if !more {
			return netip.AddrFrom4([4]byte{byte(value >> 24), byte(value >> 16), byte(value >> 8), byte(value)}), true
		}
		name = rest
	}
	return netip.Addr{}, false
}

func parseIPv4Part(part string, width int) (uint64, error) {
	if digits, ok := strings.CutPrefix(part, "0x"); ok {
		return strconv.ParseUint("0"+digits, 16, width) // "0x" alone is zero
	}
	if part[0] == '0' {
		return strconv.ParseUint(part, 8, width)
	}
	return strconv.ParseUint(part, 10, width)
}

// Literal parses what stands between brackets. An email's may be IPv4 or have
// an "IPv6:" tag. A zone is dropped.
func Literal(inside string, origin Origin) (netip.Addr, bool) {
	if origin == Email {
		if addr, ok := DottedQuad(inside); ok {
			return addr, true
		}
		const tag = "ipv6:"
		if len(inside) > len(tag) && strings.EqualFold(inside[:len(tag)], tag) {
			inside = inside[len(tag):]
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
		h.Name = r.buffer
		h.Type = record.OpaqueHostType
		h.Reason = record.OpaqueHost
	default:
		h.Reason = record.InvalidIP
	}
}

// isIPvFuture matches RFC 3986's "v" 1*HEXDIG "." 1*( unreserved / sub-delims / ":" ).
func isIPvFuture(inside string) bool {
	version, address, _ := strings.Cut(strings.ToLower(inside), ".")
	hasVersion := len(version) > 1 && version[0] == 'v' && isNumber("0x"+version[1:])
	hasAddress := address != "" && strings.Trim(address, NameBytes+"~!$&'()*+,;=:") == ""
	return hasVersion && hasAddress && len(inside) <= MaxName
}

func (r *Resolver) setAddress(h *Host, addr netip.Addr) {
	if addr.Is4In6() { // the URL Standard never prints a dotted tail
		b := addr.As16()
		r.buffer = fmt.Appendf(r.buffer[:0], "::ffff:%x:%x", int(b[12])<<8|int(b[13]), int(b[14])<<8|int(b[15]))
	} else {
		r.buffer = addr.AppendTo(r.buffer[:0])
	}
	h.Name = r.buffer
	h.Reason = record.IPAddress
	h.Type = record.IPv6Host
	if addr.Is4() {
		h.Type = record.IPv4Host
	}
}
