package secret

import "bytes"

// hideValue hides a secret parameter's value, and returns its end.
func (f *Finder) hideValue(p *parameter) (end int) {
	start := p.start
	opener := f.at(start)
	isOpenerData := f.depthAt(start) > p.depth
	switch {
	case start >= len(f.text):
		return start
	case p.separator == '>':
		end = f.elementEnd(start)
	case quotes[opener] && !isOpenerData:
		start, end = f.quotedValue(p)
	case opener == '{' && p.separator == ':' && p.kind == perhapsSecret: // an object, whose own names decide
		return start
	case (opener == '{' || opener == '[') && !isOpenerData && !f.isInQuery(p):
		end = f.wordEnd(p, f.bracketEnd(start))
	default:
		end = f.bareValueEnd(p)
		if bracket := f.argumentsAt(start); bracket != none && !f.isInQuery(p) {
			end = max(end, f.wordEnd(p, f.bracketEnd(bracket)))
		}
	}
	// The host of "gpgkey=https://…" or "Reset your password: https://…" is no secret.
	isProse := p.separator == ':' && start == p.start
	if p.kind == perhapsSecret || isProse {
		start = f.skipOrigin(start)
	}
	f.hide(start, end)
	return end
}

var schemeBytes = setOf(letterBytes + digitBytes + "+")

// schemeEnd returns the colon of the "scheme://" at f.text[i], or none.
func (f *Finder) schemeEnd(i int) int {
	const longestScheme = 16
	colon := f.skipAtMost(i, schemeBytes, longestScheme)
	if colon == i || !f.hasPrefix(colon, "://") {
		return none
	}
	return colon
}

// skipOrigin returns where the path of the URL at f.text[i] starts, or i if there is no such URL.
func (f *Finder) skipOrigin(i int) int {
	colon := f.schemeEnd(i)
	if colon == none {
		return i
	}
	end := f.portEnd(f.hostAt(colon + len("://")))
	switch {
	case f.at(end) == '/':
		return end + 1
	case followsHost[f.at(end)]:
		return end
	}
	return i
}

func (f *Finder) elementEnd(start int) int {
	const cdata = "<![CDATA["
	closer := "<"
	if f.hasPrefix(start, cdata) {
		closer = "]]>"
	}
	content, _, isClosed := bytes.Cut(f.text[start:], []byte(closer))
	if !isClosed && closer == "<" { // rather a placeholder, as in "usage: login <token> URL"
		return f.skip(start, alphanumerics)
	}
	return start + len(content)
}

// followsValue holds what may come after a closing quote. It lacks the colon, which follows a name's.
var followsValue = setOf(",;&|)]}>/< \n")

// quotedValue returns what is between the quotes at p.start. An unclosed value fills the line.
func (f *Finder) quotedValue(p *parameter) (start, end int) {
	quote, extra := f.text[p.start], f.spellings[p.start].extra
	// CSV and SQL double a quote, and JSON escapes it, to keep it from closing.
	isQuote := func(i int) bool { return f.at(i) == quote && f.spellings[i].extra <= extra }
	runEnd := func(i int) int {
		for isQuote(i) {
			i++
		}
		return i
	}
	start = runEnd(p.start)
	openers := start - p.start
	mayBeEmpty := openers%2 == 0 || f.isInQuery(p) // as in href="/?token="
	if mayBeEmpty && followsValue[f.at(start)] {
		return start, f.wordEnd(p, start-1)
	}
	for end = start; end < len(f.text); end++ {
		if !isQuote(end) {
			continue
		}
		after := runEnd(end)
		isEscaped := f.at(end-1) == '\\' && f.at(end-2) != '\\' || openers == 1 && after-end == 2 && f.at(after) != ' '
		if !isEscaped && (followsValue[f.at(after)] || quotes[f.at(after)]) {
			return start, end
		}
		end = after - 1
	}
	return start, end
}

// argumentsAt returns the bracket of the tuple or call at f.text[i], as in ("a", "b") and new Login("a", "b"), or none.
func (f *Finder) argumentsAt(i int) int {
	if f.hasPrefix(i, "new ") {
		i += len("new ")
	}
	bracket := f.skipAtMost(i, elementNameBytes, longestName)
	if f.at(bracket) != '(' && f.at(bracket) != '{' {
		return none
	}
	// A lone bracket may be a character of a password.
	if soon := f.text[bracket:min(bracket+longestName, len(f.text))]; !bytes.ContainsAny(soon, `)}"'`) {
		return none
	}
	return bracket
}

var (
	closingBrackets = [256]byte{'(': ')', '[': ']', '{': '}'}
	precedesString  = setOf("([{,:= ")
)

// stringEnd returns the quote that closes the one at f.text[start], or the end of the text.
func (f *Finder) stringEnd(start int) int {
	i := start + 1
	for ; i < len(f.text); i++ {
		if f.text[i] == '\\' {
			i++
		} else if f.text[i] == f.text[start] && f.spellings[i].extra <= f.spellings[start].extra {
			return i
		}
	}
	return len(f.text)
}

// bracketEnd returns the end of an array, a tuple, an object or ODBC's {value}. An unclosed one fills the line.
func (f *Finder) bracketEnd(start int) int {
	opener := f.text[start]
	closer := closingBrackets[opener]
	open := 0
	for i := start; i < len(f.text); i++ {
		if quotes[f.text[i]] && precedesString[f.at(i-1)] {
			i = f.stringEnd(i)
			continue
		}
		switch f.text[i] {
		case opener:
			open++
		case closer:
			open--
		}
		if open <= 0 && f.text[i] == closer && !alphanumerics[f.at(i+1)] {
			return i + 1
		}
	}
	return len(f.text)
}

// bareValueEnd returns the end of a value without quotes, which is one word unless its name says otherwise.
func (f *Finder) bareValueEnd(p *parameter) int {
	name := f.text[p.name.Start:p.name.End]
	if isOneOf(name, "cookie", "set-cookie", "authorization", "proxy-authorization") && !f.isInQuery(p) {
		return f.headerEnd(p)
	}
	end := f.wordEnd(p, p.start)
	if isAuthScheme(f.text[p.start:end]) && f.hasPrefix(end, " ") {
		return f.wordEnd(p, end+1)
	}
	mayHoldSpaces := p.kind == password && !f.isInQuery(p) && (f.isListed(p) || f.startsLine(p))
	for mayHoldSpaces && f.hasPrefix(end, " ") {
		next := f.skip(end, spaces)
		wordEnd := f.wordEnd(p, next)
		if isOtherField := bytes.ContainsAny(f.text[next:wordEnd], "=:") || f.startsKnownHost(next); isOtherField || wordEnd == next {
			break
		}
		end = wordEnd
	}
	return end
}

func isAuthScheme(word []byte) bool {
	return isOneOf(word, "bearer", "basic", "token", "digest", "negotiate", "ntlm", "oauth", "apikey")
}

// headerEnd returns the end of a value such as "Bearer abc", "a=1; b=2" or `Digest a="1", b="2"`.
func (f *Finder) headerEnd(p *parameter) int {
	isCookie := isOneOf(f.text[p.name.Start:p.name.End], "cookie", "set-cookie")
	isFirstWord, isInQuotes := true, false
	for i := p.start; i < len(f.text); i++ {
		c, previous := f.text[i], f.at(i-1)
		switch {
		case f.depthAt(i) > p.depth:
		case c == escapedBreak:
			return i
		case quotes[c] && (isInQuotes || previous == '=' && !followsValue[f.at(i+1)]):
			isInQuotes = !isInQuotes
		case quotes[c] && followsValue[f.at(i+1)]:
			return i
		case c == ' ' && !isInQuotes:
			followsScheme := isFirstWord && !isCookie
			goesOn := followsScheme || previous == ';' || previous == ',' || previous == ' '
			if !goesOn || f.schemeEnd(i+1) != none {
				return i
			}
			isFirstWord = false
		}
	}
	return len(f.text)
}

var mayEndWord = setOf(" \n&;,|#\"'`<")

// wordEnd returns where a word of a value ends. A password may hold any punctuation,
// so a delimiter counts only if what follows shows it to be one.
func (f *Finder) wordEnd(p *parameter, i int) int {
	for ; i < len(f.text); i++ {
		if mayEndWord[f.text[i]] && f.depthAt(i) <= p.depth && f.endsWord(p, i) {
			break
		}
	}
	return i
}

func (f *Finder) endsWord(p *parameter, i int) bool {
	c, next := f.text[i], f.at(i+1)
	switch {
	case c == ' ', f.depthAt(i) < p.depth, f.schemeEnd(i+1) != none:
		return true
	case c == escapedBreak:
		return p.kind != password || f.startsPair(i+1) || next == escapedBreak || quotes[next]
	case c == '<':
		return next == '/' && p.kind != password || f.startsClosingTag(i)
	case c == '#':
		return p.kind != password && f.isInQuery(p)
	case quotes[c] && p.kind == password:
		return next == ' ' || c == '"' && f.endsToken(i)
	case quotes[c]:
		return followsValue[next]
	case c == ',' || c == '|':
		return next == ' ' || f.startsPair(i+1) || f.startsKnownHost(i+1)
	}
	return next == ' ' || f.startsPair(i+1)
}

func (f *Finder) startsClosingTag(i int) bool {
	return f.at(i+1) == '/' && f.at(f.skipAtMost(i+len("</"), nameBytes, longestName)) == '>'
}

var pairNameBytes = setOf(letterBytes + digitBytes + "_-.[] ") // with the space of "User ID"

// startsPair reports whether another parameter starts at f.text[i]: name=, "name": or a header's "name: ".
func (f *Finder) startsPair(i int) bool {
	isQuoted := quotes[f.at(i)]
	if isQuoted {
		i++
	}
	if !letters[f.at(i)] && f.at(i) != '_' {
		return false
	}
	end := f.skipAtMost(i, pairNameBytes, longestName)
	if isQuoted {
		return quotes[f.at(end)] && f.at(end+1) == ':'
	}
	return f.at(end) == '=' || f.hasPrefix(end, ": ")
}
