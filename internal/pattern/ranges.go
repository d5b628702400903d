package pattern

import (
	"encoding/binary"
	"errors"
	"iter"
	"math/bits"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
)

var (
	errPrefixTooLong = errors.New("the prefix is longer than the address")
	errPrefixLength  = errors.New("what follows the slash is neither a prefix length nor a netmask")
	errNetmask       = errors.New("what follows the address is no netmask")
	errRange         = errors.New("a range runs from a lower to a higher address of the same family")
)

// isRangeError reports whether err is about a text that was meant as a range.
func isRangeError(err error) bool {
	return err != nil && slices.Contains([]error{errPrefixTooLong, errPrefixLength, errNetmask, errRange}, err)
}

// An addressRange is the addresses from first to last. The zero value is none.
type addressRange struct{ first, last netip.Addr }

func (r addressRange) isSingle() bool { return r.first.IsValid() && r.first == r.last }

// prefixes yields the fewest prefixes that cover the range and nothing else.
func (r addressRange) prefixes() iter.Seq[netip.Prefix] {
	return func(yield func(netip.Prefix) bool) {
		for first := r.first; ; {
			prefix := netip.PrefixFrom(first, first.BitLen())
			last := first
			for last != r.last && prefix.Bits() > 0 {
				wider := netip.PrefixFrom(first, prefix.Bits()-1)
				if wider.Masked().Addr() != first || r.last.Less(lastOf(wider)) {
					break
				}
				prefix, last = wider, lastOf(wider)
			}
			if !yield(prefix) || last == r.last {
				return
			}
			first = last.Next()
		}
	}
}

// lastOf returns the highest address of a prefix.
func lastOf(prefix netip.Prefix) netip.Addr {
	address := prefix.Addr().As16()
	hostBits := prefix.Addr().BitLen() - prefix.Bits()
	for i := len(address) - 1; hostBits > 0; i-- {
		address[i] |= 1<<min(hostBits, 8) - 1
		hostBits -= 8
	}
	if prefix.Addr().Is4() {
		return netip.AddrFrom16(address).Unmap()
	}
	return netip.AddrFrom16(address)
}

// networkOf returns the addresses that share their first bits with addr.
func networkOf(addr netip.Addr, length int) (addressRange, error) {
	const mappedPrefixBits = 96 // of ::ffff:0:0
	if length > addr.BitLen() {
		return addressRange{}, errPrefixTooLong
	}
	if addr.Is4In6() && length >= mappedPrefixBits {
		addr = addr.Unmap()
		length -= mappedPrefixBits
	}
	prefix := netip.PrefixFrom(addr, length).Masked()
	return addressRange{prefix.Addr(), lastOf(prefix)}, nil
}

// prefixLengthOf reads the text after an address's slash. A URL's path leaves the whole address.
func prefixLengthOf(addr netip.Addr, text string) (int, error) {
	if consistsOf(text, ascii.Digits) {
		length, _ := strconv.Atoi(text) // an overflow gives the largest int
		return length, nil
	}
	if length, ok := maskLength(text); ok && addr.Is4() {
		// The mask 0.0.0.0 is everything as a netmask, and one address as a wildcard mask.
		if length > 0 || addr.IsUnspecified() {
			return length, nil
		}
	}
	if isNetworkAddress(addr) || looksLikeLength(text, addr.BitLen()) {
		return 0, errPrefixLength
	}
	return addr.BitLen(), nil
}

// maskLength reads a netmask such as 255.255.0.0, or a wildcard mask such as 0.0.255.255.
func maskLength(text string) (length int, ok bool) {
	addr, err := parseAddress(text)
	if err != nil || !addr.Is4() {
		return 0, false
	}
	mask := binary.BigEndian.Uint32(addr.AsSlice())
	for _, netmask := range [...]uint32{mask, ^mask} {
		if length := bits.OnesCount32(netmask); bits.LeadingZeros32(^netmask) == length {
			return length, true
		}
	}
	return 0, false
}

// isNetworkAddress reports whether an address ends in a zero byte, as a server's hardly does.
func isNetworkAddress(addr netip.Addr) bool { return addr.As16()[15] == 0 }

// looksLikeLength reports whether text is a slip for a length or a mask, such as x8, "24," or 255.0.255.
func looksLikeLength(text string, longest int) bool {
	if !strings.ContainsAny(text, ascii.Digits) {
		return false
	}
	if afterNumber := strings.TrimLeft(text, ascii.Digits+"."); strings.IndexAny(afterNumber, " \t,;#") == 0 {
		return true
	}
	others := strings.Trim(text, ascii.Digits+"./")
	length, err := strconv.Atoi(strings.Replace(text, others, "", 1))
	return others == "" || len(others) == 1 && err == nil && length <= longest
}

// rangeMarks stand between the ends of a range.
var rangeMarks = [...]string{"-", "–", "—", " to ", ".."}

// parseRange reads the ranges that are not an address and a slash: "192.0.2.1 - 192.0.2.9",
// 192.0.2.1-9, 192.0.2.* and "192.0.2.0 255.255.255.0". ok says that text has such a
// shape, so that it is nothing else even if it has an error.
func parseRange(text string) (addresses addressRange, ok bool, err error) {
	if !mayStartAsAddress(text) {
		return addresses, false, nil
	}
	text = strings.ReplaceAll(text, "[.]", ".")
	for _, mark := range rangeMarks {
		first, last, hasMark := strings.Cut(text, mark)
		if !hasMark || !LooksLikeAddress(strings.TrimSpace(first)) {
			continue
		}
		// With spaces around the mark, a number is likelier a count than the last byte.
		if consistsOf(last, ascii.Digits) && mark == "-" && !strings.HasSuffix(first, " ") {
			last = first[:strings.LastIndexAny(first, ".:")+1] + last
		}
		last = strings.TrimSpace(last)
		isSlip := consistsOf(first+last, ascii.Digits+".") || consistsOf(last, ascii.Digits+".") && strings.Count(last, ".") > 1
		if LooksLikeAddress(last) || isSlip {
			addresses, err = rangeBetween(strings.TrimSpace(first), last)
			return addresses, true, err
		}
	}
	if strings.HasSuffix(text, ".*") {
		return parseWildcards(text)
	}
	return parseSpacedNetwork(text)
}

// mayStartAsAddress rules out most names at a glance.
func mayStartAsAddress(text string) bool {
	const longestPart = len("ffff:")
	head := text[:min(len(text), longestPart)]
	startsWithDigit := head != "" && '0' <= head[0] && head[0] <= '9'
	return startsWithDigit && strings.Contains(head, ".") || strings.Contains(head, ":") && !strings.Contains(text, "://")
}

// IsRange reports whether a text has the shape of a range without a slash, even a faulty one.
func IsRange(text string) bool {
	_, isRange, _ := parseRange(text)
	return isRange
}

// LooksLikeAddress reports whether text is an IPv6 address, or four numbers with dots between them.
func LooksLikeAddress(text string) bool {
	if consistsOf(text, ascii.Digits+".") {
		return strings.Count(text, ".") == 3
	}
	if strings.Count(text, ":") < 2 {
		return false
	}
	_, err := parseAddress(text)
	return err == nil
}

// parseAddress also reads an IPv4 address that is padded with zeros. Lists mean those as decimal.
func parseAddress(text string) (netip.Addr, error) {
	isPadded := strings.HasPrefix(text, "0") || strings.Contains(text, ".0")
	if !isPadded || !consistsOf(text, ascii.Digits+".") {
		return netip.ParseAddr(text)
	}
	numbers := strings.Split(text, ".")
	for i, number := range numbers {
		for len(number) > 1 && number[0] == '0' {
			number = number[1:]
		}
		numbers[i] = number
	}
	return netip.ParseAddr(strings.Join(numbers, "."))
}

func rangeBetween(firstText, lastText string) (addressRange, error) {
	first, firstErr := parseAddress(firstText)
	last, lastErr := parseAddress(lastText)
	first, last = first.Unmap().WithZone(""), last.Unmap().WithZone("")
	if firstErr != nil || lastErr != nil || first.BitLen() != last.BitLen() || last.Less(first) {
		return addressRange{}, errRange
	}
	return addressRange{first, last}, nil
}

// parseWildcards reads 192.0.2.* or 192.0.*.*.
func parseWildcards(text string) (addresses addressRange, ok bool, err error) {
	start := strings.TrimRight(text, ".*")
	wildcards := strings.Count(text[len(start):], ".*")
	addr, _ := parseAddress(start + strings.Repeat(".0", wildcards))
	if !addr.Is4() {
		return addresses, false, nil
	}
	addresses, err = networkOf(addr, addr.BitLen()-8*wildcards)
	return addresses, true, err
}

// parseSpacedNetwork reads an address that spaces divide from its mask, or from its slash and length.
func parseSpacedNetwork(text string) (addresses addressRange, ok bool, err error) {
	first, rest := cutWord(text)
	if rest == "" {
		return addresses, false, nil
	}
	addr, _ := parseAddress(first)
	mask := rest
	for _, word := range [...]string{"/", "netmask", "mask"} {
		mask = strings.TrimSpace(strings.TrimPrefix(mask, word))
	}
	// Of two addresses side by side, the second is a mask only if it could hardly be a host.
	startsAsMask := strings.HasPrefix(mask, "255.") || strings.HasPrefix(strings.TrimLeft(mask, "0"), ".") && !consistsOf(mask, "0.")
	isMask := mask != rest || startsAsMask && LooksLikeAddress(mask)
	if !addr.IsValid() || !isMask || !consistsOf(mask, ascii.Digits+".") {
		return addresses, false, nil
	}
	length, err := prefixLengthOf(addr, mask)
	if err != nil {
		return addresses, true, errNetmask
	}
	addresses, err = networkOf(addr, length)
	return addresses, true, err
}
