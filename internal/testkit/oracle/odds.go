package oracle

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// odds say whether some bytes are an escape.
type odds uint8

const (
	impossible odds = iota
	unlikely        // the bytes stay as they are, and no other escape is tried
	likely
)

// A spot is some bytes that have the form of an escape, and the text around them.
type spot struct {
	before  string // the line so far, as it is written
	read    string // the word so far, with its escapes undone
	written string
	after   string // up to the next line end
}

var (
	nameAtEnd = suffix(name + dot + `?`)
	// markedAtEnd is the start of a host that //, @ or www. announces.
	markedAtEnd    = suffix(`(?://|@|(?i:www\.))(?:` + name + dot + `?)?`)
	announcedAtEnd = suffix(`(?://|@)` + name + dot + `?`)
	nameRest       = prefix(`[` + letters + `_.-]*`)
	inDrivePath    = suffix(`(?:^|[^\w:])[A-Za-z]:(?:\\[^\\\s"]*)*`)
	onlyDigits     = prefix(`\d*(?:[\s"']|$)`)
	asciiNameAtEnd = suffix(`[\w.-]`)
	letterAtEnd    = suffix(`[` + letters + `]`)
)

func fixed(o odds) func(spot) odds { return func(spot) odds { return o } }

func onlyIf(holds bool) odds {
	if holds {
		return likely
	}
	return impossible
}

func likelyIf(holds bool) odds {
	if holds {
		return likely
	}
	return unlikely
}

func onlyAfter(lead *regexp.Regexp) func(spot) odds {
	return func(p spot) odds { return onlyIf(lead.MatchString(p.before)) }
}

func onlyKnownReference(p spot) odds { return onlyIf(html.UnescapeString(p.written) != p.written) }

func onlyWithinName(p spot) odds {
	return onlyIf(letterAtEnd.MatchString(p.read) && leadingName.MatchString(p.after))
}

func oddsOfLetterEscape(p spot) odds {
	if strings.HasSuffix(p.before, `\`) { // the first of the two has been weighed
		return impossible
	}
	return likelyIf(!inDrivePath.MatchString(p.before))
}

// oddsOfHexEscape weighs \\x41. With one backslash, or within a name, it is beyond doubt.
func oddsOfHexEscape(p spot) odds {
	isWithinName := asciiNameAtEnd.MatchString(p.before) && nameRest.FindString(codePoint(p.written)) != ""
	if isWithinName || !strings.HasPrefix(p.written, `\\`) {
		return likely
	}
	return oddsOfLetterEscape(p)
}

var (
	nextQuoteIsEscaped = prefix(`[^"]*\\"`)
	serverAndShare     = prefix(dotted + `\\\w`)
	nameAndEscape      = prefix(dotted + `\\[xu][[:xdigit:]]{2}`)
)

// oddsOfInnerEscape weighs \\n and its like.
func oddsOfInnerEscape(p spot) odds {
	if serverAndShare.MatchString(p.after) && !nameAndEscape.MatchString(p.after) {
		return impossible
	}
	return likelyIf(nextQuoteIsEscaped.MatchString(p.after))
}

var smallLetter = prefix(`[a-z]`)

func beforeSmallLetter(o odds) func(spot) odds {
	return func(p spot) odds {
		if smallLetter.MatchString(p.after) {
			return o
		}
		return impossible
	}
}

func oddsOfCaret(p spot) odds {
	return likelyIf(strings.HasSuffix(strings.TrimSuffix(p.after, "\n"), "$") && !strings.Contains(p.after, `\.`))
}

func oddsOfSyslogEscape(p spot) odds {
	if onlyDigits.MatchString(p.after) && p.written != "#015" {
		return impossible
	}
	return likely
}

func oddsOfBackslashDot(p spot) odds {
	host := nameAtEnd.FindString(p.read)
	hasPlainDots := strings.HasSuffix(p.before, host)
	if isWholeName(host) && hasPlainDots {
		return unlikely
	}
	return likely
}

const quotedLabel = `(?:[\w-]|=[89a-f][0-9a-f])*`

var (
	lowerCaseDotBefore = suffix(`=2e` + quotedLabel)
	lowerCaseDotAfter  = prefix(quotedLabel + `=2e`)
)

func oddsOfLowerCaseDot(p spot) odds {
	hasNeighbour := lowerCaseDotBefore.MatchString(p.before) || lowerCaseDotAfter.MatchString(p.after)
	followsDottedName := strings.Contains(nameAtEnd.FindString(p.read), ".")
	isLastDot := !strings.Contains(nameRest.FindString(p.after), ".")
	return likelyIf(markedAtEnd.MatchString(p.read) || hasNeighbour || followsDottedName && isLastDot)
}

func oddsOfZeroWidth(p spot) odds {
	if announcedAtEnd.MatchString(p.read) && !isWholeName(nameAtEnd.FindString(p.read)) {
		return likely
	}
	return likelyIf(!p.joiningSpoilsName())
}

func oddsOfSoftBreak(p spot) odds {
	startsAfresh := !markedAtEnd.MatchString(p.read) && startsWithCandidate(p.after)
	switch {
	case startsAfresh, p.joiningSpoilsName():
		return likelyIf(looksWrapped(p.before))
	default:
		return likely
	}
}

// joiningSpoilsName reports whether a whole name stands before the spot, and is none with what follows.
func (p spot) joiningSpoilsName() bool {
	before := nameAtEnd.FindString(p.read)
	joined := strings.TrimRight(before+nameRest.FindString(p.after), ".")
	return isWholeName(before) && !isWholeName(joined)
}

func isWholeName(written string) bool {
	return strings.Contains(strings.Trim(written, "."), ".") && hasKnownSuffix(written)
}

func startsWithWholeName(s string) bool {
	return isWholeName(strings.TrimRight(leadingName.FindString(s), "_"))
}

var candidateStart = prefix(`(?i:https?|ftp|ssh|wss|redis|git\+ssh|s3|postgresql)://|//\S|[\w.+-]+@|\d+(?:\.\d+){3}|\[?` + ipv6)

func startsWithCandidate(line string) bool {
	return candidateStart.MatchString(line) || startsWithWholeName(line)
}

var (
	quotedByte = regexp.MustCompile(`=[[:xdigit:]]{2}`)
	// valueAtEnd is base64 or a constant in capitals.
	valueAtEnd = suffix(`(?:^|\s)(?:[A-Z_]{2,}|[a-zA-Z0-9+/]*[A-Z][a-zA-Z0-9+/]{15,})`)
)

// looksWrapped takes a line without its final =.
func looksWrapped(line string) bool {
	const shortest, longest = 64, 78
	columns := len(line + "=")
	hasPlainEquals := strings.Contains(quotedByte.ReplaceAllString(line, ""), "=")
	return columns >= shortest && columns <= longest && !hasPlainEquals && !valueAtEnd.MatchString(line)
}

var (
	countedLabel  = regexp.MustCompile(labelLength + `([\w-]*)`)
	countedBefore = suffix(`(?:` + labelLength + `[\w-]+)+`)
	countedAfter  = prefix(`[\w-]+(?:` + labelLength + `[\w-]+)*\(0\)`)
)

// onlyBetweenLabels finds the dots of (3)www(7)example(3)com(0).
func onlyBetweenLabels(p spot) odds {
	before, after := countedBefore.FindString(p.before), countedAfter.FindString(p.after)
	isMiscounted := func(label []string) bool { return label[1] != strconv.Itoa(len(label[2])) }
	labels := countedLabel.FindAllStringSubmatch(before+p.written+after, -1)
	return onlyIf(before != "" && after != "" && !slices.ContainsFunc(labels, isMiscounted))
}
