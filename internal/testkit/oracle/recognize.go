package oracle

import (
	"net/netip"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// letters leaves out CJK text, which stands next to names without a space.
	letters   = `\p{Latin}\p{Cyrillic}\p{Greek}\p{Hebrew}0-9０-９` + badByte + unknownEscape
	label     = `[` + letters + `_][` + letters + `_-]*`
	dot       = `[.．。]`
	name      = label + `(?:` + dot + label + `)*`
	dotted    = label + `(?:` + dot + label + `)+`
	maybePort = `(?::\d+)?`
	ipv6      = `[[:xdigit:]]*:[[:xdigit:]]*:[[:xdigit:]:]*(?:(?:\.\d+){3})?`

	// userinfo may hold list separators only after a colon.
	userinfo = `[^/?#\\:,;&'|]*(?::[^/?#\\]*)?@`
	urlPort  = `(?:\w|\$\{\w+\})+`
	// urlHost also takes what makes a host invalid, so that it is rejected whole.
	urlHost     = `\[[^\]]*\]|(?:[` + letters + `_*$~%.．-]|\{\w+\}|。` + label + `)*`
	hostAndPort = `(` + urlHost + `)(?::(` + urlPort + `))?`
)

var (
	leadingName   = prefix(name)
	schemeForm    = prefix(`([a-zA-Z][a-zA-Z0-9+]*)://`)
	webScheme     = prefix(`(?i)https?$`)
	defangScheme  = prefix(`(?i)hxxps?$`)
	authorityForm = prefix(`(?:` + userinfo + `)?` + hostAndPort)
	nameForm      = prefix(`(//)?(` + dotted + `)`)
	portForm      = prefix(maybePort)
	wwwPrefix     = prefix(`(?i)www\.`)
	ipv4Form      = prefix(`\d{1,3}(?:\.\d{1,3}){3}$`)
	ipv6Form      = prefix(`(` + ipv6 + `)(?:%\w+)?|\[(` + ipv6 + `)\]` + maybePort)
	dotPath       = prefix(`\.\.?/`)
	linkOpening   = regexp.MustCompile(`(?:(?:href|src)=["']|\]\()$`)
)

// recognize returns the candidate of the highest rank that starts at text[at].
// end is the end of the word.
func (f *finder) recognize(at, end int) (candidate, bool) {
	return f.firstOf(at, end, f.url, f.furtherHost, f.email, f.name, f.ipv4, f.ipv6, f.relative)
}

func (f *finder) firstOf(at, end int, recognizers ...func(*candidate, string) bool) (candidate, bool) {
	for _, recognizer := range recognizers {
		c := candidate{start: at}
		c.before, _ = utf8.DecodeLastRuneInString(f.plain.text[:at])
		if recognizer(&c, f.plain.text[at:end]) && !c.isDeclined {
			return c, true
		}
	}
	return candidate{}, false
}

// Each recognizer below reports whether word starts with its kind of candidate,
// and if so fills in c.

func (f *finder) url(c *candidate, word string) bool {
	opening := openingOf(word, c.before)
	if opening == nil {
		return false
	}
	c.kind = TypeURL
	c.scheme = strings.ToLower(opening[1])
	if defangScheme.MatchString(c.scheme) && f.options.Finds(Defanged) {
		c.scheme = strings.Replace(c.scheme, "xx", "tt", 1)
		c.via = viaDefang
	}
	if !webScheme.MatchString(c.scheme) && !f.options.Finds(Schemes) {
		return false
	}

	authorityStart := c.start + len(opening[0])
	c.layers = f.plain.layersOf(authorityStart-len("://"), authorityStart)
	limit := f.parameterEnd(authorityStart, c.start+len(word), c.layers)
	limit = f.proofpointEnd(c.start, limit)
	limit = f.encodedHostEnd(authorityStart, limit)
	rest := f.hideDeeperDelimiters(authorityStart, limit, c.layers)
	authority := authorityOf(rest)
	c.host = authority[1]
	c.port = authority[2]
	c.tailStart = authorityStart + len(authority[0])
	tail := tailOf(rest[len(authority[0]):], c.before)
	if c.port == "" && tail == "" {
		c.host = strings.TrimRight(c.host, ".-_*~")
		c.tailStart -= len(authority[1]) - len(c.host)
	}
	c.end = c.tailStart + len(tail)

	hostEnd := c.tailStart
	if c.port != "" {
		hostEnd -= len(":" + c.port)
	}
	c.via |= f.plain.viaOf(c.start, hostEnd)
	return true
}

// parameterEnd returns the first & of text[start:end] that was encoded less often
// than the URL, and so belongs to a query around it. Without one it returns end.
func (f *finder) parameterEnd(start, end int, layers uint8) int {
	for at := start; at < end; at++ {
		if f.plain.text[at] == '&' && f.plain.origins[at].layers < layers {
			return at
		}
	}
	return end
}

// hideDeeperDelimiters returns text[start:end] with a % in place of each delimiter
// that was percent-encoded more often than the URL itself, and so does not count.
func (f *finder) hideDeeperDelimiters(start, end int, layers uint8) string {
	const delimiters = `/?#\@:&,;|'()[] `
	text := []byte(f.plain.text[start:end])
	for i, b := range text {
		if f.plain.origins[start+i].layers > layers && strings.IndexByte(delimiters, b) >= 0 {
			text[i] = '%'
		}
	}
	return string(text)
}

func (f *finder) email(c *candidate, word string) bool {
	parts := f.emailParts(c, word)
	if parts == nil {
		return false
	}
	c.kind = TypeEmail
	c.manyAts = len(parts[1]) > 1
	c.host = parts[2]
	c.isMessageID = strings.HasSuffix(f.plain.text[:c.start], "Message-ID: <")
	c.tailStart = c.start + len(parts[0])
	c.end = c.tailStart
	c.via = f.plain.viaOf(c.start, c.end)
	isOneWord := leadingName.MatchString(c.host) && !strings.ContainsAny(c.host, ".．。")
	return !isOneWord || strings.EqualFold(c.host, "localhost")
}

func (f *finder) name(c *candidate, word string) bool {
	parts := nameForm.FindStringSubmatch(word)
	if parts == nil {
		return false
	}
	slashes := parts[1]
	c.kind = TypeDomain
	c.host = f.withoutDottedPort(c, c.start+len(slashes), parts[2])
	c.via = f.plain.viaOf(c.start, c.start+len(slashes+c.host))
	f.endAfterHost(c, c.start+len(slashes+c.host), c.start+len(word))

	if strings.Contains(c.host, "。") && !strings.ContainsAny(c.host, ".．") { // more likely the end of a sentence
		c.isDeclined = true
	}
	isMarked := slashes != "" || wwwPrefix.MatchString(c.host)
	isServer := strings.HasSuffix(f.plain.text[:c.start], `\\`) // as in \\nas.example.com\share
	c.surelyHost = isMarked || isServer || c.isDefanged() || c.via&viaDNS != 0
	isSoughtAsMarked := isMarked && f.options.Finds(WWW)
	isSought := f.options.Finds(Bare) || isSoughtAsMarked || f.isSoughtAsDefanged(c)
	isUserinfo := strings.HasPrefix(word[len(slashes+c.host):], "@")
	return isSought && !isUserinfo && hasKnownSuffix(c.host)
}

func (c *candidate) isDefanged() bool { return c.via&viaDefang != 0 }

func (f *finder) isSoughtAsDefanged(c *candidate) bool {
	return c.isDefanged() && f.options.Finds(Defanged)
}

// endAfterHost gives a candidate without a scheme its port and tail.
func (f *finder) endAfterHost(c *candidate, hostEnd, wordEnd int) {
	rest := f.hideDeeperDelimiters(hostEnd, wordEnd, 0)
	port := portForm.FindString(rest)
	c.hostEnd = hostEnd
	c.tailStart = hostEnd + len(port)
	c.end = c.tailStart + len(tailOf(rest[len(port):], c.before))
}

func (f *finder) ipv4(c *candidate, word string) bool {
	parts := nameForm.FindStringSubmatch(word)
	if parts == nil {
		return false
	}
	written := f.withoutDottedPort(c, c.start, parts[0])
	if !ipv4Form.MatchString(written) {
		return false
	}
	address, err := netip.ParseAddr(withoutPadding(written))
	c.kind = TypeIP
	c.host = address.String()
	c.via = f.plain.viaOf(c.start, c.start+len(written))
	f.endAfterHost(c, c.start+len(written), c.start+len(word))
	c.end = c.tailStart
	isSought := f.options.Finds(IP) || f.isSoughtAsDefanged(c)
	return isSought && err == nil
}

var padding = regexp.MustCompile(`\b0+(\d)`)

func withoutPadding(address string) string { return padding.ReplaceAllString(address, "$1") }

func (f *finder) ipv6(c *candidate, word string) bool {
	parts := ipv6Form.FindStringSubmatch(word)
	if parts == nil || c.before == ':' {
		return false
	}
	address := parts[1] + parts[2] // one of them is empty
	c.kind = TypeIP
	c.host = "[" + address + "]"
	c.tailStart = c.start + len(parts[0])
	c.end = c.tailStart
	c.hostEnd = c.end
	c.isDeclined = !strings.ContainsAny(address, "0123456789") // it may be code
	c.via = f.plain.viaOf(c.start, c.end)
	parsed, err := netip.ParseAddr(address)
	return f.options.Finds(IP) && err == nil && !parsed.IsUnspecified()
}

func (f *finder) relative(c *candidate, word string) bool {
	if !f.options.Finds(Relative) {
		return false
	}
	lead := f.plain.text[max(0, c.start-len(`href="`)):c.start]
	isDotPath := dotPath.MatchString(word) && !unicode.IsLetter(c.before)
	if !isDotPath && !linkOpening.MatchString(lead) {
		return false
	}
	c.kind = TypeRelative
	c.tailStart = c.start + len(tailOf("/"+word, c.before)) - len("/")
	c.end = c.tailStart
	return c.end > c.start
}
