package secret

import (
	"bytes"
	"slices"
)

// A parameter is a name with a value, in any of these forms:
//
//	name=value   name: value   "name":"value"   name => value   <name>value</name>
//	--name value   ["--name", "value"]   set("name", "value")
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
		p, isSecret := f.passwordFlagAt(mark)
		if !isSecret {
			p, isSecret = f.namedSecretAt(mark)
		}
		if !isSecret {
			p, isSecret = f.distantSecretAt(mark)
		}
		if !isSecret {
			continue
		}
		for len(userinfos) > 0 && userinfos[0].End < p.name.End {
			userinfos = userinfos[1:]
		}
		// The host after https://x-access-token:abc@ is no part of a value.
		isInUserinfo := len(userinfos) > 0 && userinfos[0].Start <= p.name.End
		if !isInUserinfo || f.isListed(&p) || dividesFields[f.at(p.name.Start-1)] {
			hiddenEnd = max(f.hideValue(&p), f.hideTypedValue(p))
		}
	}
}

// namedSecretAt reads the parameter at a mark, and reports whether its name suggests a secret.
func (f *Finder) namedSecretAt(mark int) (p parameter, isSecret bool) {
	p.name = f.nameAt(mark)
	if !f.hasLetter(p.name) || !f.readSeparator(&p) {
		return p, false
	}
	p.kind = f.kindOf(&p)
	return p, p.kind != noSecret
}

// distantSecretAt is namedSecretAt for a name that a type or attributes keep from the mark.
func (f *Finder) distantSecretAt(mark int) (p parameter, isSecret bool) {
	switch f.text[mark] {
	case '=':
		return f.declaredSecretAt(mark)
	case '>':
		return f.secretElementAt(mark)
	}
	return p, false
}

// mostClosers is how many quotes and brackets may stand after a name.
const mostClosers = 8

// nameAt returns the flag that starts at a mark, the string after a parenthesis, or the name before any other mark.
func (f *Finder) nameAt(mark int) Span {
	switch f.text[mark] {
	case '-':
		return Span{mark, f.skip(mark, nameBytes)}
	case '(':
		start := mark + len(`("`)
		return Span{start, f.skip(start, nameBytes)}
	}
	end := f.skipBack(f.skipBack(mark, blanks, mark), closesName, mostClosers)
	return Span{f.skipBack(end, nameBytes, longestName), end}
}

// hasLetter rules out the numbers before the colons of times, and a dash alone.
func (f *Finder) hasLetter(name Span) bool {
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
	closesName = setOf("\"'`]\\?")                     // with the mark of an optional field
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
	case f.isArgument(p.name) && f.nextArgument(p.name.End) != none:
		p.separator = ' '
		p.start = f.nextArgument(p.name.End)
		return !f.startsFlag(f.skipAtMost(p.start, quotes, mostClosers))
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
