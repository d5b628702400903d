package plant

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

// A host is one spelling of a host, and what a scan must make of it.
type host struct {
	written, normalized string
	reason              Reason
}

const (
	lowerLetters = "abcdefghijklmnopqrstuvwxyz"
	digits       = "0123456789"

	toFullWidth = 'ａ' - 'a'
)

var (
	suffixes      = strings.Fields("com com com net org edu de fr io jp co.uk com.au github.io info xyz technology рф")
	localSuffixes = strings.Fields("local internal lan test corp home.arpa")
	commonLabels  = strings.Fields("example evil mail api cdn-1 a x9 3m http https bad face bücher münchen straße пример ελλάδα")
)

func (g *Generator) label() string {
	switch {
	case g.oneIn(3):
		return g.pick(commonLabels...)
	case g.oneIn(15):
		return g.draw(lowerLetters, 40+g.rng.IntN(24))
	default: // the digit keeps it from being a word with a meaning, such as www or com
		return g.draw(lowerLetters, 1+g.rng.IntN(6)) + g.draw(digits, 1) + g.maybe("a", "-b", "--c")
	}
}

func (g *Generator) nameUnder(suffix string, reason Reason) host {
	name := suffix
	for range 1 + g.rng.IntN(3) {
		name = g.label() + "." + name
	}
	ascii, _ := idna.ToASCII(name) // every label is valid
	return host{name, ascii, reason}
}

// name returns a public or local name in some spelling.
func (g *Generator) name() host {
	switch {
	case g.oneIn(12):
		g.names = append(g.names, g.nameUnder(g.pick(localSuffixes...), LocalName))
	case len(g.names) > 0 && g.oneIn(2):
		return g.respell(pickFrom(g, g.names))
	default:
		g.names = append(g.names, g.nameUnder(g.pick(suffixes...), Accepted))
	}
	return g.respell(g.names[len(g.names)-1])
}

func (g *Generator) respell(h host) host {
	if g.oneIn(3) {
		h.written = h.normalized
	}
	lastDot := strings.LastIndex(h.written, ".")
	front, ending := h.written[:lastDot], h.written[lastDot:]
	switch g.rng.IntN(12) {
	case 0:
		h.written = strings.ToUpper(h.written)
	case 1: // a capitalized ending would make a bare name ambiguous
		h.written = g.changeSome(front, unicode.ToUpper) + ending
	case 2:
		h.written = g.changeSome(h.written, widenLetter)
	}
	return h
}

func (g *Generator) changeSome(s string, change func(rune) rune) string {
	return strings.Map(func(r rune) rune {
		if g.oneIn(3) {
			return change(r)
		}
		return r
	}, s)
}

func widenLetter(r rune) rune {
	if strings.ContainsRune(lowerLetters, r) {
		return r + toFullWidth
	}
	return r
}

func (g *Generator) address4() netip.Addr {
	var b [4]byte
	binary.BigEndian.PutUint32(b[:], g.rng.Uint32()|1<<24)
	if g.oneIn(2) { // neighbours, for ranges to tell apart
		copy(b[:], []byte{192, 0, 2})
	}
	return netip.AddrFrom4(b)
}

func (g *Generator) ipv4() host {
	address := g.address4().String()
	return host{address, address, IPAddress}
}

// ipv4InURL uses the forms that only a URL may have.
func (g *Generator) ipv4InURL() host {
	address := g.address4()
	b := address.As4()
	number := binary.BigEndian.Uint32(b[:])
	written := g.pick(
		address.String(),
		fmt.Sprint(number),
		fmt.Sprintf("%#x", number),
		fmt.Sprintf("%#o", number),
		fmt.Sprintf("%#x.%#X.%d.%#o", b[0], b[1], b[2], b[3]),
		fmt.Sprintf("%#o.%#o.%#o.%#o", b[0], b[1], b[2], b[3]),
		fmt.Sprintf("%d.%d", b[0], number&0xffffff),
	)
	return host{written, address.String(), IPAddress}
}

func (g *Generator) paddedIPv4() host {
	address := g.address4()
	b := address.As4()
	return host{fmt.Sprintf("%03d.%03d.%03d.%03d", b[0], b[1], b[2], b[3]), address.String(), IPAddress}
}

func (g *Generator) ipv6() host {
	if g.oneIn(6) {
		b := g.address4().As4()
		b[1] = 0 // without a decimal digit it would be taken for code
		mapped := netip.AddrFrom4(b)
		inHex := fmt.Sprintf("::ffff:%x:%x", binary.BigEndian.Uint16(b[:2]), binary.BigEndian.Uint16(b[2:]))
		return host{g.pick(inHex, "::ffff:"+mapped.String()), inHex, IPAddress}
	}
	b := netip.MustParseAddr(g.pick("2001:db8::", "2001:db8::", "fe80::", "2a00:1450::", "fd00::")).As16()
	for at := 4; at < len(b); at += 2 {
		if g.oneIn(2) {
			binary.BigEndian.PutUint16(b[at:], uint16(g.rng.Uint32()>>(16+g.rng.IntN(16))))
		}
	}
	address := netip.AddrFrom16(b)
	if g.oneIn(10) {
		address = netip.IPv6Loopback()
	}
	short := address.String()
	return host{g.pick(short, short, strings.ToUpper(short), address.StringExpanded()), short, IPAddress}
}

func bracket(h host) host {
	h.written = "[" + h.written + "]"
	return h
}

// urlHost returns any well-formed host of a URL.
func (g *Generator) urlHost() host {
	switch g.rng.IntN(16) {
	case 0, 1:
		return g.ipv4InURL()
	case 2:
		return bracket(g.ipv6())
	case 3:
		return g.nameUnder("notasuffix", UnlistedSuffix)
	case 4:
		word := g.pick("localhost", "intranet", "db-1")
		return host{word, word, LocalName}
	default:
		return g.name()
	}
}
