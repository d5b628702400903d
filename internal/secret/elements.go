package secret

import "bytes"

// longestTag bounds the look back for the start of a tag. Attributes often hold whole URLs.
const longestTag = 1 << 10

var elementNameBytes = setOf(nameMembers + ":")

// secretElementAt reads a start tag with attributes, given its ">". The secret's name
// is the element's, as in <Password Type="x">, or an attribute's value, as in <entry key="password">.
func (f *Finder) secretElementAt(closer int) (p parameter, isSecret bool) {
	floor := max(closer-longestTag, 0)
	if bytes.IndexByte(f.text[floor:closer], '<') < 0 || f.at(closer-1) == '/' {
		return p, false
	}
	opener := floor + bytes.LastIndexByte(f.text[floor:closer], '<')
	p = parameter{separator: '>', depth: f.depthAt(closer), start: closer + 1}
	p.name = Span{opener + 1, f.skipAtMost(opener+1, elementNameBytes, longestName)}
	if !blanks[f.at(p.name.End)] || !f.areAttributes(p.name.End, closer) {
		return p, false
	}
	name := f.text[p.name.Start:p.name.End]
	p.kind = kindOfName(name[bytes.LastIndexByte(name, ':')+1:])
	if !isOneOf(name, "input", "meta") { // which have no content
		p.kind = max(p.kind, f.kindOfNamingAttribute(p.name.End, closer))
	}
	return p, p.kind != noSecret
}

// areAttributes reports whether f.text[start:end] assigns something, and has no ">" outside quotes.
func (f *Finder) areAttributes(start, end int) bool {
	for i := start; i < end; i++ {
		switch c := f.text[i]; {
		case quotes[c]:
			i = f.firstOf(c, i+1, end)
			if i == end {
				return false
			}
		case c == '>':
			return false
		}
	}
	return f.firstOf('=', start, end) < end
}

// kindOfNamingAttribute judges the values of the attributes "name" and "key" in f.text[start:end].
func (f *Finder) kindOfNamingAttribute(start, end int) (strongest kind) {
	for sign := f.firstOf('=', start, end); sign < end; sign = f.firstOf('=', sign+1, end) {
		if isOneOf(f.nameBefore(sign), "name", "key") {
			value := f.skipAtMost(sign+1, quotes, mostClosers)
			strongest = max(strongest, kindOfName(f.text[value:f.skipAtMost(value, nameBytes, longestName)]))
		}
	}
	return strongest
}
