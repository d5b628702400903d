package secret

import "bytes"

// A login is a user and a password without a scheme: bob:pw@host, or Oracle's scott/pw@host.

var (
	dividesFields = setOf(",;|")
	endsAddress   = setOf(",;|)]>\"'?&:/ \n")
	timeBytes     = setOf(digitBytes + ".+-Z")
)

// findLogins hides the passwords of the logins in a part of a token that holds no "://".
func (f *Finder) findLogins(start, end int) {
	for start < end {
		start = f.readLogin(start, end)
	}
}

// readLogin reads up to the first known host that ends a field, and returns where to go on.
func (f *Finder) readLogin(start, end int) (next int) {
	colon, slash, at := none, none, none
	next = end
	for i := start; i < next; i++ {
		switch c := f.text[i]; {
		case c == ':' && colon == none && f.mayStartPassword(i):
			colon = i
		case c == '/' && slash == none && f.followsUser(i):
			slash = i
		case c == '@' && f.mayStartServer(i+1):
			at = i
			if hostEnd := f.hostAt(i + 1); f.endsLogin(i+1, hostEnd, end) {
				next = min(f.portEnd(hostEnd), end)
				i = next
			}
		case dividesFields[c] && f.isKnownHost(f.text[f.skipBack(i, hostBytes, longestName):i]):
			next = i + 1
		}
	}
	hasColon, hasSlash := colon != none && colon < at, slash != none && slash < at
	switch {
	case hasSlash && (!hasColon || slash < colon) && f.mayStartDatabase(at+1):
		f.hide(slash+1, at)
	case hasColon:
		f.hide(colon+1, at)
	}
	return next
}

// endsLogin reports whether a name is a known host, and not the middle of a password such as P@ss.io#1.
func (f *Finder) endsLogin(hostStart, hostEnd, end int) bool {
	isDelimited := hostEnd >= end || endsAddress[f.at(hostEnd)]
	return isDelimited && f.isKnownHost(f.text[hostStart:hostEnd])
}

// mayStartPassword reports whether a colon is not that of a JSON key, a scheme, a port or a time.
func (f *Finder) mayStartPassword(colon int) bool {
	before := f.text[f.skipBack(colon, hostBytes, longestName):colon]
	followsKey := quotes[f.at(colon-1)]
	if followsKey || f.opensAddress(colon+1) || isOneOf(before, "mailto", "jdbc", "oracle", "thin", "oci") {
		return false
	}
	numberEnd := f.skipAtMost(colon+1, timeBytes, longestName)
	next := f.at(numberEnd)
	isNumber := digits[f.at(colon+1)] && (dividesFields[next] || next == ':' || next == '/')
	followsHostOrNumber := digits[f.at(colon-1)] || bytes.Contains(before, []byte("."))
	return !isNumber || !followsHostOrNumber
}

// opensAddress reports whether an email address in angle brackets starts at f.text[i], as after SMTP's "TO:".
func (f *Finder) opensAddress(i int) bool {
	if f.at(i) != '<' {
		return false
	}
	at := f.firstOf('@', i, min(i+longestName, len(f.text)))
	return f.at(at) == '@' && f.firstOf(':', i, at) == at && f.at(f.hostAt(at+1)) == '>'
}

var (
	userBytes    = setOf(letterBytes + digitBytes + "_$#")
	precedesUser = setOf(" =:\"'(,;>\n")
)

// followsUser reports whether a slash follows a word that is no part of a path, a host or a package's scope.
func (f *Finder) followsUser(slash int) bool {
	start := f.skipBack(slash, userBytes, longestName)
	return letters[f.at(start)] && precedesUser[f.at(start-1)]
}

var opensServer = setOf("[/(${<% ")

// mayStartServer judges what follows an "@": a name, an address, Oracle's "//" or "(", a placeholder, or nothing.
func (f *Finder) mayStartServer(i int) bool {
	isDigest := f.hasPrefix(i, "sha256:") // image:tag@sha256:…
	return hostBytes[f.at(i)] && !isDigest || opensServer[f.at(i)]
}

// mayStartDatabase tells scott/pw@orcl from the path mail/bob@work.txt and from actions/cache@v4.
func (f *Finder) mayStartDatabase(i int) bool {
	name := f.text[i:f.hostAt(i)]
	isAlias := !bytes.Contains(name, []byte(".")) && !f.startsVersion(i)
	return isAlias || f.startsServer(i)
}
