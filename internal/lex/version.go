package lex

import (
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// versionKeyList has the words that announce a version or another dotted number. So does any that ends in "version".
// It is repeated in docs/policies.md, and a test holds the two together.
const versionKeyList = "build firmware oid rev revision rv section v ver"

var versionKeys = setOf(versionKeyList)

// isOtherNumber reports whether the four numbers at text[start:end] are more likely a version
// or coordinates than an address. Addresses are frequent, so it reads the text as it is written.
func (l *Lexer) isOtherNumber(start, end int) bool {
	before := view.String(l.text[max(start-contextReach, 0):start])
	after := view.String(l.text[end:min(end+contextReach, len(l.text))])
	if startsWithPort(after) {
		return false
	}
	if product, hasSlash := strings.CutSuffix(before, "/"); hasSlash {
		return endsInProduct(strings.TrimSuffix(product, `\`))
	}
	return endsInVersionKey(before) || isPathData(before, after)
}

// startsWithPort reports whether an address is followed by a port, in any log's spelling, or by a prefix length.
func startsWithPort(after string) bool {
	if len(after) < len(":1") || !isByte(after[1], digit) {
		return false
	}
	return after[0] == ':' || after[0] == '#' || after[0] == '(' || after[0] == '/'
}

// endsInProduct reports whether text ends in the name of a product, as a User-Agent header has
// them. Java's localhost/ and a directory stand before addresses.
func endsInProduct(text string) bool {
	if strings.HasSuffix(text, "DIRECT") { // on nearly every line of Squid's log
		return false
	}
	rest, word := cutLast(text, nameChar)
	if !startsWithClass(word, alpha) || endsInAny(rest, "/") {
		return false
	}
	return (isCapitalized(word) || endsInProductVersion(rest)) && !isAddressKey(word)
}

// isCapitalized reports whether a word is like Chrome or YaBrowser.
func isCapitalized(word string) bool {
	isSmall := func(c byte) bool { return 'a' <= c && c <= 'z' }
	return !isSmall(word[0]) && isSmall(word[len(word)-1]) && !strings.Contains(word, ".")
}

// endsInProductVersion reports whether text ends as "Safari/537.36 " does.
func endsInProductVersion(text string) bool {
	text, hasSpace := strings.CutSuffix(text, " ")
	if !hasSpace || !endsInClassOf(text, digit) {
		return false
	}
	rest, version := cutLast(text, nameChar)
	product, hasSlash := strings.CutSuffix(rest, "/")
	return hasSlash && endsInClassOf(strings.TrimSuffix(product, `\`), alpha) && isByte(version[0], digit) && strings.Contains(version, ".")
}

// endsInVersionKey reports whether text ends as `version = "`, `<Version>`, `rv:` or `somelib==` does.
func endsInVersionKey(text string) bool {
	rest, marks := cutLast(text, keyMark)
	if isUpperBound := strings.HasPrefix(marks, "<") && endsInAny(rest, ","); isUpperBound { // of somelib>=1.2,<2.0.0.0
		return endsInClassOf(rest[:len(rest)-1], digit)
	}
	if !endsInClassOf(rest, alnum) {
		return false
	}
	if isRequirement := marks == "==" || marks == ">=" || marks == "<=" || marks == "~=" || marks == "!="; isRequirement {
		_, name := cutLast(rest, nameChar)
		return !isAddressKey(name)
	}
	rest, key := cutLast(rest, alpha)
	isFlag := len(key) == 1 && endsInAny(rest, "-") // ping -v 192.0.2.1
	return key != "" && !isFlag && (hasSuffixFold(view.Bytes(key), "version") || versionKeys.hasFolded(key))
}

// isAddressKey reports whether a word is like ip.src, remoteAddr, Server or FIRSTUP_PARENT.
func isAddressKey(word string) bool {
	for _, ending := range [...]string{"ip", "addr", "address", "src", "dst", "host", "client", "server", "peer", "parent"} {
		isLikely := word != "" && word[len(word)-1]|caseBit == ending[len(ending)-1] // which settles nearly every call
		if isLikely && hasSuffixFold(view.Bytes(word), ending) {
			return true
		}
	}
	return false
}

// isPathData reports whether the text around four numbers is that of an SVG path, which writes
// 3.7 0.2 0.9 as 3.7.2.9. It has only numbers and one-letter commands, and leaves out the zero before a point.
func isPathData(before, after string) bool {
	if len(after) < 2 || !mayGoOnAsPath(after[0], after[1]) {
		return false
	}
	outside, before := cutLast(before, pathData)
	if before == "" {
		return false
	}
	if startsPath := endsInAny(outside, `"'`) && startsWithAny(before, "Mm"); startsPath {
		return strings.HasSuffix(outside[:len(outside)-1], "d=")
	}
	after, _ = cutFirst(after, pathData)
	return hasBarePoint(before) || hasBarePoint(after)
}

// mayGoOnAsPath reports whether two bytes after a number lead to the next one, or end the path.
func mayGoOnAsPath(first, second byte) bool {
	return first == '"' || isByte(first, pathData) && class[second]&(pathData|alpha) == pathData
}

const pathCommands = "MmLlHhVvCcSsQqTtAaZz"

// hasBarePoint reports whether path data has a number such as the .5 of "1 .5", "1-.5" or "1l.5".
func hasBarePoint(data string) bool {
	for i := len("1 "); i+1 < len(data); i++ {
		if data[i] == '.' && !isByte(data[i-1], digit) && isByte(data[i-2], digit) && isByte(data[i+1], digit) {
			return true
		}
	}
	return false
}
