package classify

import (
	"net/netip"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/view"
)

// What is here finds the signs that a bare name is a host.
// provesHost reports whether the name stands where nothing but a host does, whatever its spelling.
func (n Context) provesHost() bool {
	return startsAsRecord(n.After) || endsAsRecord(n.Before) ||
		startsAsEndpoint(n.After) || endsInAddress(n.Before) || n.isHostField()
}

// bindQuery is what follows the name that BIND puts after a client's address.
const bindQuery = "): query"

// tsharkQuery starts tshark's summary of a DNS packet.
const tsharkQuery = "Standard query "

// StartsAsQuery is a quick look at whether the text after a name proves it a host, as the commonest DNS logs do.
func StartsAsQuery(after *[128]byte) bool {
	const ipv4Query, ipv6Query = " IN A ", " IN AAAA "
	return string(after[:len(ipv4Query)]) == ipv4Query || string(after[:len(bindQuery)]) == bindQuery ||
		string(after[:len(ipv6Query)]) == ipv6Query
}

// startsAsRecord reports whether the text after a name is the rest of a DNS question or record.
func startsAsRecord(after string) bool {
	if strings.HasPrefix(after, bindQuery) {
		return true
	}
	if rest, isWireshark := strings.CutPrefix(after, ": type "); isWireshark {
		field, _ := cutFirst(rest, nameChar)
		return isRecordType(field)
	}
	after = withoutBracketedTTL(strings.TrimPrefix(after, "."))
	const mostFields = 3 // a TTL, a class and a type
	hasClass := false
	for range mostFields {
		if !startsWithAny(after, " \t/|") {
			return false
		}
		var field string
		field, after = cutFirst(strings.TrimLeft(after[1:], blanks), nameChar)
		if hasClass { // then whatever follows the type is no matter
			field, _, _ = strings.Cut(field, ".")
		}
		switch {
		case field == "A" && !hasClass: // which also starts sentences
			next, _ := cutFirst(strings.TrimLeft(after, blanks), alpha)
			return next == strings.ToUpper(next)
		case isRecordType(field), field == "C_INTERNET": // as Zeek spells the class
			return true
		case field == "IN":
			hasClass = true
		case !isDigits(field):
			return false
		}
	}
	return false
}

// withoutBracketedTTL takes tcpdump's " [1h5m]" off the text after a name.
func withoutBracketedTTL(after string) string {
	inside, isOpened := strings.CutPrefix(after, " [")
	if !isOpened || !startsWithClass(inside, digit) {
		return after
	}
	_, rest := cutFirst(inside, alnum)
	if !startsWithAny(rest, "]") {
		return after
	}
	return rest[1:]
}

// isRecordType reports whether a word is a listed type, or one that a program knows only by its number, as TYPE65.
func isRecordType(word string) bool {
	rest, number := cutLast(word, digit)
	return recordTypes[word] || number != "" && (rest == "TYPE" || rest == "Type")
}

// endsAsRecord reports whether the text before a name ends as "CNAME ", "MX 10 ", "A IN ", "query[A] ", "A? " or "query A " does.
func endsAsRecord(before string) bool {
	if !endsInAny(before, blanks) {
		return false
	}
	rest, field := cutLast(strings.TrimRight(before, blanks), nameChar)
	switch {
	case field == "" && endsInAny(rest, "]"):
		return strings.HasPrefix(rest[strings.LastIndexByte(rest, ' ')+1:], "query[")
	case field == "" && endsInAny(rest, "?"):
		question := strings.TrimSuffix(strings.TrimSuffix(rest[:len(rest)-1], " (QM)"), " (QU)") // as in multicast DNS
		_, field = cutLast(question, nameChar)
		return isRecordType(field)
	case field == "IN":
		_, field = cutLast(strings.TrimRight(rest, blanks), nameChar)
		return isRecordType(field)
	case isDigits(field):
		_, field = cutLast(strings.TrimRight(rest, blanks+ascii.Digits), nameChar)
		return field == "MX" || field == "SRV"
	case wordlikeTypes[field]:
		return strings.Contains(rest, tsharkQuery) || endsInHostWord(strings.TrimRight(rest, blanks+":"))
	}
	return isRecordType(field)
}

// startsAsEndpoint reports whether the text after a name is a web server's port, the name's
// address, or a resolver's word that it has none.
func startsAsEndpoint(after string) bool {
	if rest, hasColon := strings.CutPrefix(after, ":"); hasColon {
		var port string
		port, after = cutFirst(rest, digit)
		isWebPort := port == "443" || port == "8080" || port == "8443"
		if port == "" || isWebPort { // "main.py:443:7" and "main.cc:443]" are places in files
			return isWebPort && (after == "" || startsWithAny(after, blanks+quoteMarks+"/"))
		}
	}
	if answer, ok := strings.CutPrefix(after, " is "); ok {
		word, _ := cutFirst(strings.TrimPrefix(answer, "<"), alpha)
		return word == "CNAME" || word == "NXDOMAIN" || word == "NODATA" || startsWithIP(answer)
	}
	if strings.HasPrefix(after, " has address ") {
		return true
	}
	rest := strings.TrimLeft(after, " \t,()[|")
	return len(rest) < len(after) && startsWithIP(rest)
}

func startsWithIP(s string) bool {
	end := 0
	for end < len(s) && isIPv6Byte(s[end]) {
		end++
	}
	return isIP(s[:end])
}

// endsInAddress reports whether the word before a name is an address, as in a hosts file.
func endsInAddress(before string) bool {
	rest := strings.TrimRight(before, " \t,(|")
	if len(rest) == len(before) {
		return false
	}
	if address, port := cutLast(rest, digit); port != "" && endsInAny(address, "#") {
		rest = address[:len(address)-1]
	}
	start := len(rest)
	for start > 0 && isIPv6Byte(rest[start-1]) {
		start--
	}
	isJoined := endsInClassOf(rest[:start], nameChar) || endsInAny(rest[:start], "/") // as a version is
	return !isJoined && isIP(rest[start:])
}

// isIP reports whether s is an IPv6 address, or an IPv4 address with or without a port.
func isIP(s string) bool {
	address, _, _ := strings.Cut(s, ":")
	mayBeIPv6 := len(address) <= maxGroup && (strings.Contains(s, "::") || strings.Count(s, ":") >= len("::::::"))
	switch {
	case mayBeIPv6 && strings.Trim(s, ":") != "":
		address = s
	case strings.Count(address, ".") != len("..."):
		return false
	}
	_, err := netip.ParseAddr(address)
	return err == nil
}

// hasPath reports whether the name goes on as example.dev/docs does.
func (n Context) hasPath() bool {
	return len(n.After) > 1 && n.After[0] == '/' && isByte(n.After[1], alpha)
}

// isHostField reports whether the name is a field where Zeek's tables have a host:
// shortly after a cipher suite, or between a method and a path.
func (n Context) isHostField() bool {
	fields, isField := strings.CutSuffix(n.Before, "\t")
	if !isField || !startsWithAny(n.After, "\t") {
		return false
	}
	_, last := cutLast(fields, nameChar)
	return strings.Contains(fields, "_SHA") || httpMethods[last] && strings.HasPrefix(n.After, "\t/")
}

// isLabelled reports whether a key or a word before the name announces a host.
// Code has such labels too, as in "host = options.host".
func (n Context) isLabelled() bool {
	before := withoutEarlierNames(withoutEarlierStrings(n.Before))
	rest := strings.TrimRight(before, blanks+quoteMarks+"[(<")
	if !endsInAny(rest, ":=>") {
		return startsWithAny(before[len(rest):], blanks) && endsInHostWord(rest) // resolve("app.properties") is a call
	}
	rest, key := cutLast(strings.TrimRight(rest, blanks+quoteMarks+":=>]"), nameChar)
	isClosingTag := strings.HasSuffix(rest, "</")
	isDeclaration := strings.HasSuffix(before, " := ")
	return !isClosingTag && !isDeclaration && isHostKey(key)
}

// withoutEarlierStrings takes the strings that come before a name in its array off the text before it.
func withoutEarlierStrings(before string) string {
	for endsInAny(before, quoteMarks) {
		quote := before[len(before)-1:]
		rest, isLater := strings.CutSuffix(strings.TrimRight(before[:len(before)-1], blanks), quote+",")
		opening := strings.LastIndex(rest, quote)
		if !isLater || opening < 0 {
			break
		}
		before = rest[:opening+1]
		if array := strings.TrimRight(rest[:opening], blanks); !endsInAny(array, "[,") {
			return ""
		}
	}
	return before
}

// withoutEarlierNames is the same for a list without quotes. Only commas make one, since
// "ssh example.com deploy.sh" is none, or a directive that takes nothing but hosts.
func withoutEarlierNames(before string) string {
	list, hasCommas := before, true
	for {
		trimmed := strings.TrimRight(list, ", \t")
		rest, item := cutLast(trimmed, nameChar)
		if !strings.Contains(strings.Trim(item, "."), ".") {
			if hasCommas || listDirectives.hasFolded(item) {
				return list
			}
			return before
		}
		hasCommas = hasCommas && strings.HasPrefix(list[len(trimmed):], ",")
		list = rest
	}
}

// isHostKey reports whether a key is like Host, rhost, server_name, tls.sni, qname or allowedDomains.
func isHostKey(key string) bool {
	var buffer [Reach]byte
	isKnown := func(key string) bool {
		folded := view.String(appendFolded(buffer[:0], key))
		if hostKeys[folded] {
			return true
		}
		stem := strings.TrimSuffix(strings.TrimSuffix(folded, "s"), "name")
		isLocalhost := stem == "localhost" // a machine that logs, and no key
		return hostKeys[stem] || strings.HasSuffix(stem, "domain") || strings.HasSuffix(stem, "host") && !isLocalhost
	}
	for {
		if isKnown(key) {
			return true
		}
		mark := strings.IndexAny(key, "._-")
		if mark < 0 {
			return false
		}
		key = key[mark+1:]
	}
}

// endsInHostWord reports whether text ends as "CONNECT", "--host" or "connected to" does.
func endsInHostWord(text string) bool {
	rest, word := cutLast(text, nameChar)
	if word != "to" && word != "from" && word != "for" {
		return hostWords.hasFolded(word)
	}
	_, verb := cutLast(strings.TrimRight(rest, " :"), nameChar)
	return hostVerbs.hasFolded(verb)
}

// withoutLead takes off the mark that makes a name look like a tail, if that is a whole
// host's: the "*." of a wildcard, the dot of a cookie's domain, or the slash after a key.
func (n Context) withoutLead(byForm odds) (near Context, ok bool) {
	if rest, isWildcard := strings.CutSuffix(n.Before, "*."); isWildcard {
		n.Before = rest
		return n, startsValue(rest)
	}
	if rest, hasDot := strings.CutSuffix(n.Before, "."); hasDot {
		n.Before = rest
		mayEndTemplate := n.isQuoted() || byForm != unlikely // as in bucket + ".example.com"
		return n, (rest != "" || !n.FollowsSoftBreak) && startsValue(rest) && (!mayEndTemplate || n.isLabelled())
	}
	rest, hasSlash := strings.CutSuffix(n.Before, "/")
	if hasSlash && strings.HasSuffix(rest, "DIRECT") { // Squid's label for the host that it asked
		n.Before = "host="
		return n, true
	}
	n.Before = rest
	isDnsmasq := strings.HasSuffix(rest, "server=") || strings.HasSuffix(rest, "address=")
	return n, hasSlash && isDnsmasq && startsWithAny(n.After, "/")
}

// startsValue reports whether what follows the text is not joined to a word, a path or a placeholder in it.
func startsValue(before string) bool {
	return before == "" || endsInAny(before, blanks+quoteMarks+"=,;:([|")
}
