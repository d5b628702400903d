package secret

import "bytes"

// These read a declaration, in which a type stands between the name and the value.

var typeBytes = setOf(letterBytes + digitBytes + "_.:&*?!'|[]<>()")

// assignmentAfterType returns the "=" after the type at f.text[i], as in `password: string = "…"`, or none.
func (f *Finder) assignmentAfterType(start int) int {
	if quotes[f.at(start)] {
		return none
	}
	end := f.skipAtMost(start, typeBytes, longestName)
	for end < start+longestName && f.typeGoesOn(start, end) {
		end = f.skipAtMost(end+1, typeBytes, longestName)
	}
	sign := f.skipAtMost(end, spaces, longestName)
	opensString := quotes[f.at(sign+1)] && !followsValue[f.at(sign+2)]
	isPadding := sign == end && !opensString // of Base64
	if end == start || f.at(sign) != '=' || f.at(sign+1) == '=' || isPadding {
		return none
	}
	return sign
}

// typeGoesOn reports whether the comma or space at end is within a type,
// as in "Map<K, V>", "string | null" and "&'static str".
func (f *Finder) typeGoesOn(start, end int) bool {
	if f.at(end) != ',' && f.at(end) != ' ' || end >= len(f.text) {
		return false
	}
	text := f.text[start:end]
	isInBrackets := bytes.LastIndexAny(text, "[<(") > bytes.LastIndexAny(text, "]>)")
	isUnion := f.at(end-1) == '|' || f.at(end+1) == '|'
	return isInBrackets || isUnion || hasSuffix(text, "'static") || hasSuffix(text, "&mut")
}

// hideTypedValue hides the value that follows a name, a colon and a type, and returns its end, or none.
// What seems a type may be a password, so hideValue has hidden it too.
func (f *Finder) hideTypedValue(p parameter) (end int) {
	if p.separator != ':' {
		return none
	}
	sign := f.assignmentAfterType(p.start)
	if sign == none {
		return none
	}
	p.separator = '='
	p.start = f.skip(sign+1, blanks)
	return f.hideValue(&p)
}

// declaredSecretAt reads `password string = …` or `Password As String = …`, given the "=".
// Without a colon, only a type of text shows that two words are a declaration.
func (f *Finder) declaredSecretAt(sign int) (p parameter, isSecret bool) {
	typeEnd := f.skipBack(sign, spaces, longestName)
	typeStart := f.skipBack(typeEnd, typeBytes, longestName)
	typeName, _, _ := bytes.Cut(f.text[typeStart:typeEnd], []byte("("))
	if !isOneOf(typeName, "string", "[]byte", "text", "char", "varchar", "nvarchar", "varchar2") {
		return p, false
	}
	nameEnd := f.skipBack(typeStart, spaces, longestName)
	if word := f.nameBefore(nameEnd); isOneOf(word, "as") {
		nameEnd = f.skipBack(nameEnd-len(word), spaces, longestName)
	}
	p = parameter{
		name: Span{f.skipBack(nameEnd, nameBytes, longestName), nameEnd}, kind: kindOfName(f.nameBefore(nameEnd)),
		separator: '=', depth: f.depthAt(sign), start: f.skip(sign+1, blanks),
	}
	return p, p.kind != noSecret
}
