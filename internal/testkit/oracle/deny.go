package oracle

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/weppos/publicsuffix-go/publicsuffix"
)

// This file holds what only --deny sees, as listed in docs/filters.md.

// A fork is a span of a text that has two readings.
type fork struct{ start, end int }

// otherReadings reads each fork the other way, one at a time, and returns the
// hosts that this adds to those of the table.
func otherReadings(source *decoded, forks []fork, table []sighting, o *Options) []sighting {
	all := slices.Clone(table)
	for _, d := range forks {
		start, end := linesAround(source.text, d.start)
		lines := &decoded{text: source.text[start:end], origins: source.origins[start:end]}
		plain := decode(lines, d.start-start, o)
		for _, s := range sightingsOf(findHosts(plain, o), plain, o) {
			touchesFork := s.offset <= source.origins[d.end-1].end && source.origins[d.start].start <= s.end
			if touchesFork && !slices.ContainsFunc(all, s.repeats) {
				all = append(all, s)
			}
		}
	}
	return all[len(table):]
}

// findHosts returns the names and IPv4 addresses of a text, whatever they are part of.
func findHosts(plain *decoded, o *Options) []candidate {
	f := finder{plain: plain, options: o}
	for at := 0; at < len(plain.text); {
		c, ok := f.firstOf(at, f.wordEnd(at), f.name, f.ipv4, f.ipv6)
		if !ok || plain.text[at] == '/' {
			at = f.nextStart(at)
			continue
		}
		c.onlyDenied = true
		c.end = c.hostEnd
		isSought := c.kind == TypeDomain && o.Finds(Bare) || ipv4Form.MatchString(c.host) && o.Finds(IP)
		if isSought {
			f.found = append(f.found, c)
		}
		at = c.end
	}
	return f.found
}

// deniedName returns text[start:end] as a name that only --deny sees.
func (f *finder) deniedName(start, end int) candidate {
	return candidate{
		kind: TypeDomain, host: f.plain.text[start:end], via: f.plain.viaOf(start, end),
		start: start, end: end, onlyDenied: true, surelyHost: true,
	}
}

var (
	originalSender    = regexp.MustCompile(`(` + dotted + `)=`)
	originalRecipient = regexp.MustCompile(`[=/%](` + dotted + `)@`)
)

// addOriginalSenders adds the names beside an = in an email's local part.
func (f *finder) addOriginalSenders(c *candidate) {
	if c.kind != TypeEmail || !f.options.Finds(Bare) {
		return
	}
	lead := f.plain.text[max(c.start-1, 0):c.start]
	spans := slices.Concat(originalSender.FindAllStringSubmatchIndex(lead+c.written, -1), originalRecipient.FindAllStringSubmatchIndex(lead+c.written, -1))
	start := c.start - len(lead)
	for _, span := range spans {
		if name := f.deniedName(start+span[2], start+span[3]); hasKnownSuffix(name.host) {
			f.outranked = append(f.outranked, name)
		}
	}
}

var (
	fileExtension   = regexp.MustCompile(`\.(?:png|log|md|sh|zip|gz|html?|php|js|css|txt|json|\d+)(?:$|[-_.])`)
	endsInExtension = suffix(`\.(?i:md|sh|zip)`)
	commonEnding    = suffix(`\.(?:com|net|org|edu|gov|mil|arpa|biz)`)
	embeddedAddress = regexp.MustCompile(`(?:^|[-_]|[^\d]\.)(\d+(?:\.\d+){3})(?:$|[-_]|(?:\.\d+)?\.[^\d])`)
)

// addEmbeddedHosts adds the hosts within the word at text[at].
func (f *finder) addEmbeddedHosts(at, end int) {
	word := leadingName.FindString(f.plain.text[at:end])
	isHost := hasKnownSuffix(word) && !endsInExtension.MatchString(word)
	name := word
	if !isHost {
		name = leadingHost(word)
	}
	start := strings.LastIndexByte(name, '_') + 1
	if !isRegistrable(name[start:]) {
		start = 0
	}
	if isPart := name != "" && name[start:] != word; isPart && f.options.Finds(Bare) {
		f.outranked = append(f.outranked, f.deniedName(at+start, at+len(name)))
	}
	if span := embeddedAddress.FindStringSubmatchIndex(word); span != nil && !isHost && word[span[2]:span[3]] != word && f.options.Finds(IP) {
		address := f.deniedName(at+span[2], at+span[3])
		address.kind, address.host = TypeIP, withoutPadding(address.host)
		if _, err := netip.ParseAddr(address.host); err == nil {
			f.outranked = append(f.outranked, address)
		}
	}
}

var beforeColonPort = prefix(`([[:xdigit:]:]+):[1-9]\d{1,3}(?:$|[^\w.@]|\.$|\.\W)`)

// addIPv6BeforePort adds the reading of a bare address in which its last group is a port.
func (f *finder) addIPv6BeforePort(c *candidate) {
	parts := beforeColonPort.FindStringSubmatch(f.plain.text[c.start:])
	if parts == nil || c.kind != TypeIP || c.via&^viaNested != 0 || strings.HasSuffix(parts[0], ":") {
		return
	}
	if parsed, err := netip.ParseAddr(parts[1]); err == nil && !parsed.IsUnspecified() {
		address := f.deniedName(c.start, c.start+len(parts[1]))
		address.kind, address.host = TypeIP, "["+parts[1]+"]"
		f.outranked = append(f.outranked, address)
	}
}

// leadingHost returns the longest name with which a file's name or a label starts.
func leadingHost(word string) string {
	for length := len(word) - 1; length > 0; length-- {
		name, rest := word[:length], word[length:]
		isFileName := strings.ContainsAny(rest[:1], ".-_") && fileExtension.MatchString(rest) && strings.Contains(name, ".") && hasKnownSuffix(name)
		if isFileName || strings.ContainsAny(rest[:1], "-_") && commonEnding.MatchString(name) {
			return name
		}
	}
	return ""
}

func isRegistrable(name string) bool {
	domain, err := publicsuffix.Domain(strings.ToLower(name))
	return err == nil && strings.EqualFold(domain, name) && leadingName.MatchString(name)
}

// repeats reports whether two sightings are of one host in one place.
func (s *sighting) repeats(other sighting) bool {
	return s.host == other.host && s.offset < other.end && other.offset < s.end
}

var endsInSoftBreak = suffix(softBreak)

// linesAround returns the line of text[at], with those that soft breaks may join to it.
func linesAround(text string, at int) (start, end int) {
	lineStart := func(at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }
	start = lineStart(at)
	for start > 0 && endsInSoftBreak.MatchString(text[lineStart(start-1):start]) {
		start = lineStart(start - 1)
	}
	end = start
	for line := range strings.Lines(text[start:]) {
		end += len(line)
		if !endsInSoftBreak.MatchString(line) {
			break
		}
	}
	return start, end
}

// deniedHosts returns the hosts that --deny sees in a candidate's own.
func deniedHosts(c *candidate, v *verdict) []string {
	if v.filtered != "" {
		return append(v.denied, reverseLookup(v.filtered)...)
	}
	var hosts []string
	if host, _ := parseHost(c.host); host == "" {
		hosts = append(hosts, belowSoundEnding(c.host))
	}
	for _, written := range soundRun.FindAllString(c.host, -1) {
		host, reason := parseHost(strings.Trim(written, "."))
		if reason != IPAddress && strings.Contains(host, ".") {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

var soundRun = regexp.MustCompile(`[\pL\d_.-]+`)

// belowSoundEnding returns a stand-in for a rejected host: some name below the labels
// with which it ends.
func belowSoundEnding(written string) string {
	for written != "" {
		_, written, _ = strings.Cut(written, ".")
		host, _ := parseHost("_." + written)
		if host != "" {
			return host
		}
	}
	return ""
}

// reverseLookup returns the address that a name under in-addr.arpa or ip6.arpa asks for.
func reverseLookup(host string) []string {
	labels := strings.Split(host, ".")
	slices.Reverse(labels)
	var written string
	switch {
	case strings.HasSuffix(host, ".in-addr.arpa"):
		written = strings.Join(labels[2:], ".")
	case strings.HasSuffix(host, ".ip6.arpa"):
		var groups []string
		for nibbles := range slices.Chunk(labels[2:], 4) {
			groups = append(groups, strings.Join(nibbles, ""))
		}
		written = strings.Join(groups, ":")
	}
	address, err := netip.ParseAddr(written)
	if err != nil {
		return nil
	}
	return []string{address.String()}
}
