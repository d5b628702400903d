package secret

// findCredentials hides what stands before the "@" of each URL and connection string.
func (f *Finder) findCredentials() {
	nextAt := none
	for start := 0; start < len(f.text); {
		if nextAt < start {
			nextAt = f.firstOf('@', start, len(f.text))
		}
		sign := f.nextSeparator(start, nextAt)
		if sign == len(f.text) {
			return
		}
		if hasNoAt := nextAt == len(f.text); hasNoAt && f.isPlainURL(sign) { // as nearly all are
			start = sign + 1
			continue
		}
		start = f.wordStart(start, sign)
		for start <= sign {
			t := token{Span: Span{start, f.tokenEnd(start)}}
			t.lastAt = f.lastAt(t.Start, t.End)
			f.readToken(&t)
			start = t.End + 1
		}
	}
}

// isPlainURL reports whether the "://" at colon is followed by just a host, and then a path or a space.
func (f *Finder) isPlainURL(colon int) bool {
	end := f.hostAt(f.authorityAfter(colon))
	return (f.at(end) == '/' || f.at(end) == ' ') && f.depthAt(end) <= f.depthAt(colon)
}

// readToken reads the URLs in a token, and the text between them. A URL may make the token longer.
func (f *Finder) readToken(t *token) {
	for i := t.Start; i < t.End; {
		colon := f.nextSeparator(i, t.End)
		if i <= t.lastAt {
			f.findLogins(i, colon)
		}
		if colon == t.End {
			return
		}
		i = f.readURL(t, colon)
	}
}

var slashes = setOf(`/\`)

// nextSeparator returns the colon of the first "://" in f.text[i:end], or end.
func (f *Finder) nextSeparator(i, end int) int {
	colon := f.firstOf(':', i, end)
	for colon < end && !f.isSeparator(colon) {
		colon = f.firstOf(':', colon+1, end)
	}
	return colon
}

// isSeparator reports whether the colon at f.text[i] ends a scheme. A web URL works with one slash too.
func (f *Finder) isSeparator(i int) bool {
	switch {
	case f.hasPrefix(i, ":[//]"):
		return true
	case !slashes[f.at(i+1)]:
		return false
	}
	return slashes[f.at(i+2)] || isOneOf(f.text[f.skipBack(i, letters, len("https")):i], "http", "https", "ftp")
}

// authorityAfter returns where the authority starts, given the colon of a "://" that may be defanged.
func (f *Finder) authorityAfter(colon int) int {
	if f.hasPrefix(colon, ":[//]") {
		return colon + len(":[//]")
	}
	start := f.skipAtMost(colon+1, slashes, len("//"))
	opener, closer := f.at(colon-1), f.at(start)
	if opener == '[' && closer == ']' || opener == '(' && closer == ')' {
		return start + 1
	}
	return start
}

// A url is what is known of one while it is read.
type url struct {
	start int   // of its authority
	end   int   // of its token, or the next "://" in that
	depth uint8 // of its "://". A delimiter that is encoded more often is data.
}

// readURL hides the userinfo of the URL whose "://" is at colon, and returns where to go on.
func (f *Finder) readURL(t *token, colon int) (next int) {
	u := url{start: f.authorityAfter(colon), depth: max(f.depthAt(colon), f.depthAt(colon+1))}
	u.end = f.nextSeparator(u.start, t.End)
	authorityEnd := f.authorityEnd(&u)
	at := f.lastAt(u.start, authorityEnd)
	hostStart := max(at+1, u.start)
	if portColon := f.badPort(hostStart, authorityEnd); portColon != none {
		return f.readOpenPassword(t, &u, portColon)
	}
	// What seemed to start another URL may be a password's, as in bob://pw@host.
	if f.hostAt(hostStart) == u.end && u.end < t.lastAt {
		return f.hideUserinfo(u.start, t.lastAt)
	}
	before := f.leadOf(&u, hostStart)
	at = max(at, f.laterAt(authorityEnd, u.end, before))
	// With no colon there is no password to end, and a link that carries an email address must still show its host.
	if keepsHost := before == onlyHost && f.at(authorityEnd) != '#'; keepsHost && at > authorityEnd {
		f.hide(authorityEnd+1, at)
		return f.portEnd(f.hostAt(at + 1))
	}
	if at == none {
		f.hideIfEndless(u.start, authorityEnd)
		return authorityEnd
	}
	return f.hideUserinfo(u.start, at)
}

func (f *Finder) hideUserinfo(start, at int) (next int) {
	f.hide(start, at)
	// What follows a slash may as well be a path or a query, whose parameters count.
	sureEnd := start
	for sureEnd < at && !endsAuthority[f.text[sureEnd]] {
		sureEnd++
	}
	f.userinfos = append(f.userinfos, Span{start, sureEnd})
	return f.portEnd(f.hostAt(at + 1))
}

// hideIfEndless hides an authority that is far too long for a host. Its "@" may lie beyond the text.
func (f *Finder) hideIfEndless(start, end int) {
	const longestHost = 1 << 10
	if f.skip(start, hostBytes)-start > longestHost {
		f.hide(start, end)
	}
}

var endsAuthority = setOf(`/?#\`)

func (f *Finder) authorityEnd(u *url) int {
	i := u.start
	for i < u.end && (!endsAuthority[f.text[i]] || f.depthAt(i) > u.depth) {
		i++
	}
	return i
}

// badPort returns the colon in an authority's host if no port follows it, but perhaps a password.
func (f *Finder) badPort(hostStart, end int) (colon int) {
	colon = f.hostAt(hostStart)
	if !f.isKnownHost(f.text[hostStart:colon]) { // so it may be a user name, with any punctuation
		colon = f.firstOf(':', colon, end)
	}
	if colon >= end || f.at(colon) != ':' {
		return none
	}
	after := f.portEnd(colon)
	if isPort := after > colon && followsPort[f.at(after)]; isPort {
		return none
	}
	return colon
}

// longestPassword bounds the search for the "@" after a password with spaces in it.
const longestPassword = 64

// readOpenPassword reads a URL in which a password has begun at colon, and no "@" has ended it in time.
func (f *Finder) readOpenPassword(t *token, u *url, colon int) (next int) {
	if t.lastAt < colon && !f.startsKnownHost(u.start) {
		f.extendToAt(t, colon)
	}
	if t.lastAt > colon {
		at := f.laterAt(colon, t.lastAt+1, perhapsUserinfo)
		if at == none || !f.startsServer(at+1) {
			at = t.lastAt
		}
		return f.hideUserinfo(u.start, at)
	}
	if t.lastAt >= u.start {
		f.hideUserinfo(u.start, t.lastAt)
	}
	if isPlaceholder := f.hasPrefix(colon, ":$") || f.hasPrefix(colon, ":{"); isPlaceholder {
		return colon + 1
	}
	isOnlyAColon := followsPort[f.at(colon+1)] && !alphanumerics[f.at(colon+2)] || f.at(colon+1) == '/'
	if isOnlyAColon && f.startsKnownHost(max(u.start, t.lastAt+1)) { // "GET https://a.com: refused"
		return colon + 1
	}
	f.hide(colon+1, t.End)
	return t.End
}

// extendToAt joins the next tokens to t, if an "@" comes soon and before another URL.
func (f *Finder) extendToAt(t *token, colon int) {
	limit := f.nextSeparator(t.End, min(colon+longestPassword, len(f.text)))
	if at := f.firstOf('@', t.End, limit); at < limit {
		t.End = f.tokenEnd(at)
		t.lastAt = f.lastAt(colon, t.End)
	}
}

// A lead is what a URL's authority says of an "@" further on.
type lead uint8

const (
	perhapsUserinfo lead = iota // an unknown name, or a name and a port, which may be a user and a password's start
	userinfoAndHost             // the host is known, but may be a piece of the password
	onlyHost                    // a known host and no more
)

func (f *Finder) leadOf(u *url, hostStart int) lead {
	switch {
	case !f.startsKnownHost(hostStart) || f.at(f.hostAt(hostStart)) == ':':
		return perhapsUserinfo
	case hostStart > u.start:
		return userinfoAndHost
	}
	return onlyHost
}

// laterAt returns the last "@" in what would be a URL's path, unless it is one that paths
// often have: that of a scope (/@name), of a version, or of a branch after a known host.
func (f *Finder) laterAt(start, end int, before lead) int {
	for at := f.lastAt(start, end); at >= start; at = f.lastAt(start, at) {
		startsScope := f.at(at-1) == '/'
		switch {
		case startsScope && before == onlyHost:
		case f.startsServer(at + 1):
			return at
		case before == perhapsUserinfo && !startsScope && !f.startsVersion(at+1):
			return at
		}
	}
	return none
}
