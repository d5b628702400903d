package oracle

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weppos/publicsuffix-go/publicsuffix"
	"golang.org/x/net/idna"
)

const (
	maxLabel = 63
	maxName  = 253
)

var (
	// urlIDNA is "domain to ASCII" of the URL Standard.
	urlIDNA = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))

	dnsName      = prefix(`[\w-]+(?:\.[\w-]+)*$`)
	endsInNumber = regexp.MustCompile(`(?:^|\.)(?:\d+|0x[[:xdigit:]]*)$`)

	asLetters = strings.NewReplacer(badByte, "x", unknownEscape, "x")

	localSuffixes = strings.Fields("localhost local localdomain internal lan home home.arpa corp test example invalid")
)

// parseHost returns the normalized host, or "" if the reason rejects it.
func parseHost(written string) (string, Reason) {
	if written == "" {
		return "", EmptyHost
	}
	if strings.HasPrefix(written, "[") {
		return parseBracketed(strings.Trim(written, "[]"))
	}
	if strings.Contains(written, badByte) {
		return "", InvalidEncoding
	}
	if strings.Contains(written, unknownEscape) {
		return "", InvalidHost
	}
	host, err := urlIDNA.ToASCII(written)
	host = strings.TrimSuffix(host, ".")
	switch {
	case err != nil:
		return "", InvalidIDNA
	case !dnsName.MatchString(host):
		return "", InvalidHost
	case endsInNumber.MatchString(host):
		return parseIPv4(host)
	case isTooLong(host):
		return "", TooLong
	case isLocal(host):
		return host, LocalName
	case !hasListedSuffix(host):
		return host, UnlistedSuffix
	}
	return host, Accepted
}

func isTooLong(host string) bool {
	isLong := func(label string) bool { return len(label) > maxLabel }
	return len(host) > maxName || slices.ContainsFunc(strings.Split(host, "."), isLong)
}

func isLocal(host string) bool {
	isUnder := func(suffix string) bool { return strings.HasSuffix("."+host, "."+suffix) }
	return !strings.Contains(host, ".") || slices.ContainsFunc(localSuffixes, isUnder)
}

func hasListedSuffix(host string) bool {
	return publicsuffix.DefaultList.Find(host, &publicsuffix.FindOptions{IgnorePrivate: true}) != nil
}

// hasKnownSuffix reports whether a name is under a listed or private-use suffix.
func hasKnownSuffix(written string) bool {
	_, reason := parseHost(asLetters.Replace(written))
	if reason == TooLong { // its ending decides
		_, reason = parseHost("a." + afterLast(written, "."))
	}
	return reason == Accepted || reason == LocalName
}

func parseBracketed(written string) (string, Reason) {
	address, err := netip.ParseAddr(written)
	if err != nil {
		return "", InvalidIP
	}
	if address.Is4In6() { // the URL Standard never prints the dotted form
		b := address.As4()
		return fmt.Sprintf("::ffff:%x:%x", binary.BigEndian.Uint16(b[:2]), binary.BigEndian.Uint16(b[2:])), IPAddress
	}
	return address.WithZone("").String(), IPAddress
}

// parseIPv4 reads up to four decimal, octal or hex numbers. The last fills all the bytes that remain.
func parseIPv4(host string) (string, Reason) {
	parts := strings.Split(host, ".")
	if len(parts) > 4 {
		return "", InvalidIP
	}
	var address uint64
	for i, part := range parts {
		bits := 8
		if i == len(parts)-1 {
			bits = 32 - 8*i
		}
		number, err := strconv.ParseUint(part, 0, bits)
		if err != nil {
			return "", InvalidIP
		}
		address = address<<bits | number
	}
	var b [4]byte
	binary.BigEndian.PutUint32(b[:], uint32(address))
	return netip.AddrFrom4(b).String(), IPAddress
}
