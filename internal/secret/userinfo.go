package secret

import "bytes"

// findUserinfo reads each word that has an "@".
func (f *Finder) findUserinfo() {
	for start := 0; ; {
		at := f.firstOf('@', start, len(f.text))
		if at == len(f.text) {
			return
		}
		word := Span{f.wordStart(start, at), f.wordEnd(at)}
		f.readOpenPassword(start, word.Start, at)
		f.readWord(word)
		start = word.End
	}
}

// readWord reads the URLs in a word, and the text between them.
func (f *Finder) readWord(word Span) {
	lastAt := f.lastAt(word.Start, word.End)
	for i := word.Start; i < lastAt; {
		colon := f.nextSeparator(i, lastAt)
		f.readLogin(Span{i, colon}, lastAt, i == word.Start)
		if colon == lastAt {
			return
		}
		i = f.readURL(f.authorityAfter(colon), lastAt)
	}
}

var (
	endsAuthority = setOf(`/?#\`)
	followsURL    = setOf(`,;|&"'<>)]}`)
	pathStepBytes = setOf(`/ `).inverse()
	tokenBytes    = setOf(letterBytes + digitBytes + "+/=-_@")
)

// LongestUserinfo bounds the search for its end, to keep the cost linear.
const LongestUserinfo = 1 << 10

// readURL reads one whose authority starts at f.text[start], and returns where to go on.
func (f *Finder) readURL(start, lastAt int) (next int) {
	if end := f.portEnd(f.hostAt(start)); followsURL[f.at(end)] && f.IsKnownHost(f.text[start:f.hostAt(start)]) { // as in a table's row
		return end
	}
	end := start
	for end <= lastAt && (!endsAuthority[f.text[end]] || f.depthAt(end) > f.depthAt(start-1)) {
		end++
	}
	a := authority{Span: Span{start, end}, at: f.lastAt(start, end)}
	a.host.Start = max(a.at+1, start)
	a.host.End = f.hostAt(a.host.Start)
	a.portEnd = f.portEnd(a.host.End)
	a.isKnown = f.IsKnownHost(f.text[a.host.Start:a.host.End])

	at := max(a.at, f.laterAt(&a, min(lastAt+1, start+LongestUserinfo)))
	if at != none {
		f.found.userinfos = append(f.found.userinfos, Span{start, at})
	}
	if isJustAHost := at == none && a.isKnown && f.endsPlainly(&a); !isJustAHost {
		f.maskFrom(start)
	}
	return max(min(end, f.nextSeparator(a.host.End, lastAt)), at+1)
}

// An authority is a URL's, as the URL Standard reads it.
type authority struct {
	Span
	at      int // that ends its userinfo, or none
	host    Span
	portEnd int
	isKnown bool // its host
}

func (f *Finder) endsPlainly(a *authority) bool {
	next := f.at(a.portEnd)
	return next == '/' || next == '?' || next == '#' && a.portEnd == a.host.End || followsURL[next]
}

// laterAt returns an "@" past the authority that more likely ends the userinfo, or none. People do not encode their passwords.
func (f *Finder) laterAt(a *authority, limit int) int {
	hasPort, hasPassword := a.portEnd > a.host.End, f.firstOf(':', a.Start, a.host.Start) < a.host.Start
	start := min(a.End, limit)
	if f.endsPlainly(a) && (a.isKnown || hasPort) { // then an address in a parameter or in the next URL says nothing
		limit = f.nextSeparator(a.host.End, limit)
		limit = f.firstOf('=', f.firstOf('?', start, limit), limit)
	}
	firstStepEnd := min(f.skipAtMost(start+1, pathStepBytes, LongestUserinfo), limit)
	mayBeUser := hasPort && bytes.Count(f.text[a.host.Start:a.host.End], []byte(".")) == 1 && digits[f.at(a.portEnd-1)] // john.do:12/ab@…
	switch {
	case a.isKnown && f.endsPlainly(a) && !hasPassword && !mayBeUser:
		return none
	case a.isKnown && f.endsPlainly(a):
		limit = firstStepEnd
	case f.firstOf(':', a.Start, a.End) == a.End && f.at(a.End) != '\\': // then only a token may have a slash
		limit = min(limit, f.skipAtMost(a.End, tokenBytes, LongestUserinfo))
	}
	for at := f.lastAt(start, max(start, limit)); at != none; at = f.lastAt(start, at) {
		startsScope := (a.isKnown || hasPort) && f.at(at-1) == '/' && !f.IsKnownHost(f.text[at+1:f.hostAt(at+1)]) || a.isKnown && at == a.End+1
		mayStartAnyHost := hasPassword && !a.isKnown && at < firstStepEnd
		if !startsScope && (mayStartAnyHost || f.IsKnownHost(f.text[at+1:f.hostAt(at+1)])) {
			return at
		}
	}
	return none
}

var followsTime = setOf(":.,;|+-Z\"]")

// readLogin looks in a part of a word for a login without a scheme: bob:pw@host, or Oracle's scott/pw@host.
func (f *Finder) readLogin(part Span, lastAt int, startsWord bool) {
	for i := part.Start; i < part.End; i++ {
		isTime := digits[f.at(i-2)] && digits[f.at(i-1)] && digits[f.at(i+1)] && digits[f.at(i+2)] && followsTime[f.at(i+3)]
		endsUser := f.text[i] == ':' && !isTime || f.text[i] == '/' && startsWord
		if endsUser && !isOneOf(f.text[f.skipBack(i, letters, longestName):i], "mailto") {
			f.maskFrom(i + 1)
			f.addPassword(i+1, lastAt)
			return
		}
	}
}

// addPassword takes the text between a login's user and its "@", unless that is several fields.
func (f *Finder) addPassword(start, at int) {
	const longest = 128
	if at-start > longest {
		return
	}
	if mayBeFields := bytes.ContainsAny(f.text[start:at], `,;|"`); !mayBeFields || f.isWholeWord(start) {
		f.found.values = append(f.found.values, Span{start, at})
	}
}

// isWholeWord reports whether only a user's name stands before the sign at f.text[start-1].
func (f *Finder) isWholeWord(start int) bool {
	user := f.skipBack(start-1, letters, longestName)
	return user < start-1 && (f.at(user-1) == ' ' || f.at(user-1) == ':')
}

// readOpenPassword looks before a word for a URL whose password has a space, and ends at that word's "@".
func (f *Finder) readOpenPassword(floor, wordStart, at int) {
	const longest = 128
	last := none
	for colon := f.nextSeparator(max(floor, at-longest), at); colon < at; colon = f.nextSeparator(colon+1, at) {
		last = colon
	}
	if last == none || last >= wordStart {
		return
	}
	start := f.authorityAfter(last)
	userEnd := f.hostAt(start)
	opensPassword := f.at(userEnd) == ':' && f.portEnd(userEnd) == userEnd && f.at(userEnd+1) != ' '
	if opensPassword && start < at {
		f.maskFrom(start)
		f.found.userinfos = append(f.found.userinfos, Span{start, at})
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
	return slashes[f.at(i+1)] && (slashes[f.at(i+2)] || isOneOf(f.text[f.skipBack(i, letters, len("https")):i], "http", "https", "ftp"))
}

func (f *Finder) authorityAfter(colon int) int { return f.skipAtMost(colon+1, slashes, len("//")) }
