package classify

import (
	"strings"
)

// IsOtherNumber reports whether four numbers are more likely a version or coordinates than an address.
// Their context may run over line ends.
func IsOtherNumber(n Context) bool {
	if startsWithPort(n.After) {
		return false
	}
	if product, hasSlash := strings.CutSuffix(n.Before, "/"); hasSlash {
		return endsInProduct(strings.TrimSuffix(product, `\`))
	}
	return endsInRequirement(n.Before) || endsInVersionKey(n.Before) || isPathData(n.Before, n.After)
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

// endsInProductVersion reports whether text ends as "Safari/537.36 " does. Queries and IIS logs write the space as a plus.
func endsInProductVersion(text string) bool {
	if !endsInAny(text, " +") || !endsInClassOf(text[:len(text)-1], digit) {
		return false
	}
	rest, version := cutLast(text[:len(text)-1], nameChar)
	product, hasSlash := strings.CutSuffix(rest, "/")
	return hasSlash && endsInClassOf(strings.TrimSuffix(product, `\`), alpha) && isByte(version[0], digit) && strings.Contains(version, ".")
}

// endsInRequirement reports whether text ends as "somelib==", "somelib >= " or "libc6 (= " does.
// Filters and logs put some of these signs before addresses, so each counts only as requirements write it.
func endsInRequirement(text string) bool {
	unspaced, hasSpace := strings.CutSuffix(text, " ")
	lead := strings.TrimRight(unspaced, "<>=~!")
	var isRequirement bool
	switch sign := unspaced[len(lead):]; sign {
	case ">=", "<=", "~=", "~>":
		isRequirement = true
	case "==", "!=", "=", "<", ">", "<<", ">>":
		isBracketed := hasSpace && endsInAny(lead, "(")
		isPinned := !hasSpace && (sign == "==" || sign == "!=") && endsInClassOf(lead, alnum)
		isUpperBound := sign == "<" && endsInAny(lead, ",") && endsInClassOf(lead[:len(lead)-1], digit) // of somelib>=1.2,<2.0.0.0
		isRequirement = isBracketed || isPinned || isUpperBound
	}
	if !isRequirement {
		return false
	}
	_, name := cutLast(strings.TrimRight(lead, " ("), nameChar)
	return !isAddressKey(name)
}

// endsInVersionKey reports whether text ends as `version = "`, `<Version>` or `rv:` does.
func endsInVersionKey(text string) bool {
	rest, _ := cutLast(text, keyMark)
	rest, key := cutLast(rest, alpha)
	isFlag := len(key) == 1 && endsInAny(rest, "-") // ping -v 192.0.2.1
	return key != "" && !isFlag && (hasSuffixFold(key, "version") || versionKeys.hasFolded(key))
}

// isAddressKey reports whether a word is like ip.src, remoteAddr, Server or FIRSTUP_PARENT.
func isAddressKey(word string) bool {
	for _, ending := range addressKeys {
		isLikely := word != "" && word[len(word)-1]|caseBit == ending[len(ending)-1] // which settles nearly every call
		if isLikely && hasSuffixFold(word, ending) {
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

// MayBeOtherNumber rules out most addresses for IsOtherNumber, by the last byte before them that is no keyMark.
// The text must have eight bytes before text[start], and two from text[end] on.
func MayBeOtherNumber(text []byte, start, end int) bool {
	const reach = 8
	i := start - 1
	for i > start-reach && isByte(text[i], keyMark) {
		i--
	}
	mayBeRequirement := i <= start-len("x==") && (isComparison(text[start-1]) || isComparison(text[start-2]))
	return mayPrecedeNumber[text[i]] || mayBeRequirement || isByte(text[start-1], pathData) && mayGoOnAsPath(text[end], text[end+1])
}

func isComparison(c byte) bool { return c == '<' || c == '=' || c == '>' }

// mayPrecedeNumber has the last bytes of what IsOtherNumber looks for, and the keyMarks, behind which any may be.
var mayPrecedeNumber = func() (may [256]bool) {
	for _, key := range append(listNamed("version keys"), "version") {
		may[key[len(key)-1]] = true
		may[key[len(key)-1]&^caseBit] = true
	}
	for c := range may {
		may[c] = may[c] || c == '/' || c == ',' || isByte(byte(c), keyMark)
	}
	return may
}()
