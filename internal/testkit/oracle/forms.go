package oracle

import (
	"slices"
	"strings"
)

// This file holds the "Special forms" of docs/discovery.md.

const (
	plainLocalPart  = `\w[\w.+#-]*`
	oddLocalPart    = `\w[\w.+=?/&-]*`
	taggedLocalPart = `(?:SRS0|SRS1|prvs|msprvs1|btv1)=+` + oddLocalPart + `|[\w+/]+==`
	quotedLocalPart = `"[^"\n]+"`
	// mailHost is the @, with any further ones, and the host.
	mailHost = `(@(?:[\w.]*@)*)(\[[^\]]*\]|` + name + `)?`
)

var (
	emailForm       = prefix(`(?:` + plainLocalPart + `|` + taggedLocalPart + `|` + quotedLocalPart + `)` + mailHost)
	angledEmailForm = prefix(oddLocalPart + mailHost)
	quotedOpening   = prefix(quotedLocalPart + `@`)
)

// emailParts returns the email with which word starts, its @ and its host.
func (f *finder) emailParts(c *candidate, word string) []string {
	isAngled := c.before == '<' && strings.HasPrefix(f.plain.text[c.start+len(word):], ">")
	if isAngled && angledEmailForm.MatchString(word) {
		return angledEmailForm.FindStringSubmatch(word)
	}
	return emailForm.FindStringSubmatch(word)
}

var (
	oddAuthorityForm = prefix(`[^/?#:,;&'|]*:[^=]*@` + hostAndPort)
	// showsPath is a port before a slash, or a second slash.
	showsPath = prefix(`[^/?#]*:\d+/|.*/.*/`)
)

// authorityOf returns the authority with which rest begins, its host and
// its port. A password may hold punctuation if the standard reading gives no sound host.
func authorityOf(rest string) []string {
	standard := authorityForm.FindStringSubmatch(rest)
	host, port := standard[1], standard[2]
	_, reason := parseHost(host)
	isSound := (reason == IPAddress || isWholeName(host)) && isValidPort(port)
	odd := oddAuthorityForm.FindStringSubmatch(rest)
	if isSound || odd == nil || odd[0] == standard[0] || showsPath.MatchString(rest[:len(odd[0])]) {
		return standard
	}
	return odd
}

// encodedHostEnd returns where a percent-encoded separator ends the host of the
// authority at text[start], as in http://example.com%20today. Without one it returns end.
func (f *finder) encodedHostEnd(start, end int) int {
	const separators = ` "'<>()[],;|`
	for at := start; at < end && !strings.Contains(tailStarts, f.plain.text[at:at+1]); at++ {
		isSeparator := f.isPercentEncoded(at) && strings.IndexByte(separators, f.plain.text[at]) >= 0
		if isSeparator && isWholeName(nameAtEnd.FindString(f.plain.text[start:at])) && !strings.HasPrefix(f.plain.text[at+1:], ".") {
			return at
		}
	}
	return end
}

var (
	clusterSchemes  = strings.Fields("mongodb postgresql postgres mysql jdbc redis kafka amqp")
	outerSchemes    = suffix(`(?:[a-z0-9]+:)+`)
	furtherHostForm = prefix(`(\[` + ipv6 + `\]|` + name + `)(?::(\d+))?([/?,]|$)`)
)

// furtherHost recognizes the b:2 of mongodb://a:1,b:2/shop.
func (f *finder) furtherHost(c *candidate, word string) bool {
	if c.before != ',' || len(f.found) == 0 {
		return false
	}
	last := f.found[len(f.found)-1]
	followsHost := last.kind == TypeURL && last.tailStart == c.start-len(",")
	parts := furtherHostForm.FindStringSubmatch(word)
	if !followsHost || parts == nil || webScheme.MatchString(last.scheme) {
		return false
	}
	c.kind, c.scheme, c.host, c.port = TypeURL, last.scheme, parts[1], parts[2]
	c.via = viaMultihost | f.plain.viaOf(c.start, c.start+len(c.host))
	f.endAfterHost(c, c.start+len(c.host), c.start+len(word))
	c.isInCluster = last.isInCluster || hasClusterScheme(outerSchemes.FindString(f.plain.text[:last.start])+last.scheme)
	return c.isInCluster || last.port != "" && c.port != ""
}

func hasClusterScheme(schemes string) bool {
	return slices.ContainsFunc(strings.Split(schemes, ":"), func(scheme string) bool { return slices.Contains(clusterSchemes, scheme) })
}

var (
	dottedPort    = suffix(`\.(?:\d{1,5}|https?|domain|ssh|ntp)`)
	tcpdumpSequel = prefix(` > |: `)
	netstatLine   = prefix(`tcp|udp`)
)

// withoutDottedPort takes the name or IPv4 address at text[start], and cuts off a port
// that a dot joins to it. Unless the line is tcpdump's or netstat's, the candidate is declined.
func (f *finder) withoutDottedPort(c *candidate, start int, written string) string {
	host := strings.TrimSuffix(written, dottedPort.FindString(written))
	if host == written || !isWholeName(host) && !ipv4Form.MatchString(host) {
		return written
	}
	line := afterLast(f.plain.text[:start], "\n")
	c.isDeclined = !tcpdumpSequel.MatchString(f.plain.text[start+len(written):]) && !netstatLine.MatchString(line)
	return host
}

var (
	oneSlashForm = prefix(`((?i:https?)):/`)
	// gluedScheme is a word that ends in a scheme after an underscore.
	gluedScheme = prefix(`(\w*_)(?i:https?):/`)
)

// openingOf returns the scheme with its slashes, and without them.
func openingOf(word string, before rune) []string {
	opening := oneSlashForm.FindStringSubmatch(word)
	if opening != nil && strings.ContainsRune("/_", before) && startsWithWholeName(word[len(opening[0]):]) {
		return opening
	}
	return schemeForm.FindStringSubmatch(word)
}

// proofpointEnd returns where the inner link at text[start] of a version 3 link ends.
// For any other URL it returns end.
func (f *finder) proofpointEnd(start, end int) int {
	if !strings.HasSuffix(f.plain.text[:start], "urldefense.com/v3/__") {
		return end
	}
	inner, _, _ := strings.Cut(f.plain.text[start:end], "__;")
	return start + len(inner)
}
