package secret

import (
	"bytes"
	"slices"
)

// A parameter is a name with a value, in any of these forms:
//
//	name=value   name: value   "name":"value"   name => value   --name value   <name>value</name>
type parameter struct {
	name      Span
	kind      kind
	separator byte  // '=', ':', ' ' or '>'
	depth     uint8 // of the separator. A delimiter that is encoded more often is data.
	start     int   // of the value
}

// findParameters hides the value of each parameter whose name suggests a secret.
func (f *Finder) findParameters() {
	userinfos := f.userinfos
	hiddenEnd := 0
	for mark := range f.marks {
		if mark < hiddenEnd {
			continue
		}
		p := parameter{name: f.nameAt(mark)}
		if !f.mayBeSecret(p.name) || !f.readSeparator(&p) {
			continue
		}
		for len(userinfos) > 0 && userinfos[0].End < p.name.End {
			userinfos = userinfos[1:]
		}
		// The host after https://x-access-token:abc@ is no part of a value.
		isInUserinfo := len(userinfos) > 0 && userinfos[0].Start <= p.name.End && !f.isListed(&p)
		p.kind = f.kindOf(&p)
		if p.kind != noSecret && !isInUserinfo {
			hiddenEnd = f.hideValue(&p)
		}
	}
}

// mostClosers is how many quotes and brackets may stand after a name.
const mostClosers = 8

// nameAt returns the flag that starts at a mark, or the name before it.
func (f *Finder) nameAt(mark int) Span {
	if f.text[mark] == '-' {
		return Span{mark, f.skip(mark, nameBytes)}
	}
	end := f.skipBack(f.skipBack(mark, blanks, mark), closesName, mostClosers)
	return Span{f.skipBack(end, nameBytes, longestName), end}
}

// mayBeSecret rules out the numbers before the colons of times, and a dash alone.
func (f *Finder) mayBeSecret(name Span) bool {
	return slices.ContainsFunc(f.text[name.Start:name.End], func(c byte) bool { return letters[c] })
}

// isInQuery reports whether a parameter is a URL's or a form's.
func (f *Finder) isInQuery(p *parameter) bool {
	c := f.at(p.name.Start - 1)
	return p.separator == '=' && (c == '?' || c == '&' || c == '#')
}

// isListed reports whether a parameter is one of a query or of a connection string.
func (f *Finder) isListed(p *parameter) bool {
	before := f.skipBack(p.name.Start, spaces, 1)
	return f.isInQuery(p) || p.separator == '=' && f.at(before-1) == ';'
}

var (
	closesName = setOf("\"'`]\\")
	tagBytes   = setOf(letterBytes + digitBytes + ":") // of a namespace
)

// readSeparator reads what follows a name, and reports whether a value may follow that.
func (f *Finder) readSeparator(p *parameter) bool {
	i := f.skip(f.skipAtMost(p.name.End, closesName, mostClosers), blanks)
	p.separator = f.at(i)
	p.depth = f.depthAt(i)
	p.start = i + 1
	isFlag := f.text[p.name.Start] == '-' && f.at(p.name.End) == ' ' && f.at(i+1) != ' '
	switch {
	case isFlag:
		return f.readSpace(p, f.skip(p.name.End, spaces))
	case f.hasPrefix(i, "::"), f.hasPrefix(i, "://"), f.hasPrefix(i, "== "), f.hasPrefix(i, "=== "):
		return false
	case f.hasPrefix(i, "=>") && !f.isInQuery(p), f.hasPrefix(i, ":= "):
		p.start++
	case p.separator == '=', p.separator == ':':
	case p.separator == '>':
		return f.at(f.skipBack(p.name.Start, tagBytes, longestName)-1) == '<'
	default:
		return f.at(i-1) == ' ' && f.readSpace(p, i)
	}
	if !f.isInQuery(p) {
		p.start = f.skip(p.start, blanks)
	}
	return true
}

// readSpace is readSeparator for the spaces before f.text[start].
func (f *Finder) readSpace(p *parameter, start int) bool {
	p.separator = ' '
	p.depth = f.depthAt(start - 1)
	p.start = start
	return f.takesNextWord(p)
}

// takesNextWord reports whether a name needs only a space before its value: a flag, "Bearer",
// or the "password" of SQL and .netrc, but not that of "Failed password for root".
func (f *Finder) takesNextWord(p *parameter) bool {
	name := f.text[p.name.Start:p.name.End]
	switch {
	case name[0] == '-':
		return !f.startsFlag(p.start)
	case isOneOf(name, "password"):
		before := f.text[max(p.name.Start-longestName, 0):p.name.Start]
		return quotes[f.at(p.start)] || bytes.Contains(before, []byte("login ")) || f.startsLine(p)
	}
	return isOneOf(name, "bearer")
}

var flagBytes = setOf("abcdefghijklmnopqrstuvwxyz-")

// startsFlag tells -v and --dry-run from a token that starts with a dash.
func (f *Finder) startsFlag(i int) bool {
	isShort := f.at(i) == '-' && f.at(i+2) == ' '
	after := f.at(f.skipAtMost(i, flagBytes, longestName))
	return isShort || f.hasPrefix(i, "--") && (after == ' ' || after == '=')
}

var indentation = setOf(" -")

func (f *Finder) startsLine(p *parameter) bool {
	return f.skipBack(p.name.Start, indentation, longestName) == 0
}

var betweenPairs = setOf("\"', \\")

// kindOf judges a parameter by its name and its place.
func (f *Finder) kindOf(p *parameter) kind {
	name := f.text[p.name.Start:p.name.End]
	switch {
	case isOneOf(name, "code") && f.isInQuery(p): // OAuth's
		return sureSecret
	case isOneOf(name, "value", "content"): // name="password" value="…"
		return kindOfName(f.nameBefore(f.skipBack(p.name.Start, betweenPairs, longestName)))
	case isOneOf(name, "-u", "--user", "--proxy-user"):
		return f.skipUser(p)
	case p.separator != ':' || quotes[f.at(p.name.End)]:
		return kindOfName(name)
	}
	// Before a colon, token.go is a file and example.pw a host.
	kind := kindOfName(name[bytes.LastIndexByte(name, '.')+1:])
	if kind != noSecret && f.isKnownHost(name) {
		return noSecret
	}
	return kind
}

var userNameBytes = setOf(letterBytes + digitBytes + "_-.@\\$\"'")

// skipUser moves to the password of curl's "-u bob:pw", if there is one.
func (f *Finder) skipUser(p *parameter) kind {
	colon := f.skipAtMost(p.start, userNameBytes, longestName)
	if f.at(colon) != ':' || f.isSeparator(colon) {
		return noSecret
	}
	if !quotes[f.at(p.start)] {
		p.start = colon + 1
	}
	return password
}
