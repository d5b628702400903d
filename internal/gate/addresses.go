package gate

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
)

func isNumber(label []byte) bool { return len(bytes.TrimLeft(label, ascii.Digits)) == 0 }

func (m *Matcher) deniesAddress(written []byte, origin host.Origin) (denied pattern.Hit, ok bool) {
	if !m.hasAddresses {
		return pattern.Hit{}, false
	}
	var h host.Host
	if m.resolver.Resolve(&h, written, origin, record.NoReason); h.Reason != record.IPAddress {
		return pattern.Hit{}, false
	}
	return m.patterns.Match(&h)
}

func (m *Matcher) matchAddress(written []byte, start, end int, origin host.Origin) bool {
	denied, ok := m.deniesAddress(written, origin)
	if ok {
		m.found = append(m.found, match{start: start, end: end, kind: record.IP, origin: origin, pattern: denied})
	}
	return ok
}

// addressesIn adds the IPv4 addresses within a run: four numbers that no letter touches, and that are no
// part of a longer series, though a port or a year may follow. A URL's host may be a number of any form.
func (m *Matcher) addressesIn(text []byte, start, end int) {
	if !m.hasAddresses {
		return
	}
	if ascii.IsDigit(text[start]) && followsSlashesOrAt(text, start) && m.matchAddress(text[start:end], start, end, host.NetworkURL) {
		return
	}
	for i := start; i < end; i++ {
		if !ascii.IsDigit(text[i]) {
			continue
		}
		series := bytes.TrimRight(text[i:end-len(bytes.TrimLeft(text[i:end], ascii.Digits+"."))], ".")
		address := series
		if hasFifthNumber := bytes.Count(series, []byte(".")) == len("...."); hasFifthNumber {
			address = series[:bytes.LastIndexByte(series, '.')]
		}
		addressEnd := i + len(address)
		touchesLetter := i > start && ascii.IsAlnum(text[i-1]) || addressEnd < end && ascii.IsAlnum(text[addressEnd])
		if !touchesLetter && host.IsDottedQuad(address) {
			m.matchAddress(address, i, addressEnd, host.Bare)
		}
		i += len(series)
	}
}

var isInIPv6 = func() (is [256]bool) {
	for _, c := range []byte(ascii.HexDigits + ":.") {
		is[c] = true
	}
	return is
}()

// matchIPv6 adds the address around the colon at or after text[at], if that is denied. It returns where the groups around it end.
func (m *Matcher) matchIPv6(text []byte, at int) (groupsEnd int) {
	const longest = len("ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255")
	start, end := at, at
	for start > 0 && isInIPv6[text[start-1]] {
		start--
	}
	for end < len(text) && isInIPv6[text[end]] {
		end++
	}
	groups := text[start:end]
	mayBeAddress := bytes.Contains(groups, []byte("::")) || bytes.Count(groups, []byte(":")) >= len("::::::")
	if !mayBeAddress || len(groups) > 2*longest {
		return end
	}
	for _, first := range ipv6Starts(text, start, end) {
		for _, last := range ipv6Ends(text, first, end) {
			address := text[first:last]
			if len(bytes.Trim(address, ":")) > 0 && m.matchAddress(slices.Concat([]byte("["), address, []byte("]")), first, last, host.Bare) {
				return end
			}
		}
	}
	return end
}

// ipv6Starts returns where an address may start in the groups text[start:end]: there, or after a word, as in addr:2001:db8::1.
func ipv6Starts(text []byte, start, end int) (starts []int) {
	colon := start + bytes.IndexByte(text[start:end], ':')
	if dot := bytes.LastIndexByte(text[start:colon], '.'); dot >= 0 {
		start += dot + 1
	}
	if start == 0 || !ascii.IsAlnum(text[start-1]) {
		starts = append(starts, start)
	}
	isWord := len(starts) == 0 || start == colon || colon-start > len("ffff")
	if isWord && colon+1 < end {
		starts = append(starts, colon+1)
	}
	return starts
}

// ipv6Ends returns where it may end, the latest first: with the groups, or before punctuation, a port or a service's name.
func ipv6Ends(text []byte, start, end int) (ends []int) {
	if end == len(text) || !ascii.IsAlnum(text[end]) {
		end = start + len(bytes.TrimRight(text[start:end], "."))
		ends = append(ends, end)
	}
	groups := text[start:end]
	if dot := bytes.LastIndexByte(groups, '.'); dot >= 0 {
		ends = append(ends, start+dot)
	}
	colon := bytes.LastIndexByte(groups, ':')
	isFingerprint := len(groups)-colon == len(":00") && bytes.IndexByte(groups, ':') == len("00")
	if isPort := len(ends) == 0 || isNumber(groups[colon+1:]); colon >= 0 && isPort && !isFingerprint {
		ends = append(ends, start+colon)
	}
	return ends
}
