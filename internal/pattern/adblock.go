package pattern

import (
	"slices"
	"strings"
)

// A purity says what, beside Adblock's rules, a file may hold.
type purity uint8

const (
	noAdblock   purity = iota
	mixedList          // any line that does not look like a filter is read as usual
	blockerList        // it starts with a "!" comment. uBlock Origin and AdGuard also take bare hosts and hosts lines.
	adblockPlus        // it has the header "[Adblock Plus 2.0]", and a bare word is a piece of a URL
)

// An adblockList is what the whole of a file says about its Adblock rules.
type adblockList struct {
	purity    purity
	cancelled map[string]bool // the rules that $badfilter turns off
}

func surveyAdblock(text string) (list adblockList) {
	start := strings.TrimSpace(text)
	switch {
	case isAdblockHeader(start):
		list.purity = adblockPlus
	case !hasLine(text, "||", isAnchoredRule) && !hasLine(text, "@@", isAdblockException):
		return list
	case strings.HasPrefix(start, "!"):
		list.purity = blockerList
	default:
		list.purity = mixedList
	}
	list.cancelled = map[string]bool{}
	for line := range linesWith(text, "badfilter") {
		rule := strings.NewReplacer("$badfilter,", "$", "$badfilter", "", ",badfilter", "").Replace(line)
		if rule != line {
			list.cancelled[rule] = true
		}
	}
	return list
}

func isAdblockHeader(line string) bool {
	head := strings.ToLower(line[:min(len(line), len("[adblock"))])
	return head == "[adblock" || head == "[adguard" || strings.HasPrefix(head, "[ublock")
}

// isAnchoredRule tells a rule that starts with "||" from a row whose first cells are empty.
func isAnchoredRule(line string) bool {
	rule, ok := strings.CutPrefix(line, "||")
	end := strings.IndexAny(rule, "^$/|")
	return ok && rule != "" && (end < 0 || rule[end] != '|')
}

func isAdblockException(line string) bool { return strings.HasPrefix(line, "@@") }

// isElementRule reports whether a line hides or changes a page's elements, as
// example.com##.ad does. The sites that it names are not blocked.
func isElementRule(line string) bool {
	at := strings.IndexByte(line, '#')
	if at < 0 {
		return false
	}
	sites := line[:at]
	selector, ok := strings.CutPrefix(strings.TrimLeft(line[at+1:], "@?$%"), "#")
	isComment := strings.TrimLeft(selector, "#") == "" || strings.TrimLeft(selector, "#")[0] == ' '
	return ok && !isComment && !strings.ContainsAny(sites, " \t") && !strings.Contains(sites, "://")
}

// readAdblockLine reports whether a line is Adblock's, and reads it if so.
func (r *fileReader) readAdblockLine(line string) bool {
	if r.columns.found() {
		return false
	}
	line = strings.TrimSpace(line)
	switch {
	case r.adblock.cancelled[line]:
		r.passOver(cancelledRules)
	case isAnchoredRule(line):
		r.readBlockingRule(line)
	case isAdblockException(line):
		r.readAdblockException(line)
	case strings.HasPrefix(line, "!#include"):
		r.passOver(settings)
	case line == "", line[0] == '!', isAdblockHeader(line):
	case isElementRule(line):
		r.passOver(elementRules)
	case isComment(line), !r.isURLFilter(withoutComment(line)):
		return false
	default:
		r.passOver(urlRules)
	}
	return true
}

// isURLFilter reports whether a line that has no "||" is to be looked for anywhere in a URL.
func (r *fileReader) isURLFilter(line string) bool {
	first, rest := cutWord(line)
	switch {
	case r.adblock.purity == adblockPlus:
		return true
	case rest != "" && looksLikeAddress(first): // a hosts line or a range
		return false
	}
	p, err := r.parser.parse(first)
	isPiece := strings.ContainsAny(first[:1], "-_") || strings.HasSuffix(first, ".")
	isHost := err == nil && (isListed(p) && !p.hasMore && !isPiece || p.isAddressRange())
	if r.adblock.purity == blockerList {
		return !isHost || !p.isUnmistakable() || first[0] == '.' || rest != ""
	}
	if err == nil && strings.Contains(first, "://") {
		return strings.ContainsAny(first, "*^$")
	}
	isWordOrRow := isWordOrNumber(first) || strings.IndexAny(first, ",;|") > 0
	return !isHost && (!isWordOrRow || isPiece || strings.ContainsAny(first, "*^$"))
}

func (r *fileReader) readBlockingRule(rule string) {
	p, options, ok := r.parseHostRule(rule)
	if !ok {
		r.passOver(urlRules)
		return
	}
	// Lists keep other sites from a whole suffix or the user's own machine, and do not mean that those are bad.
	mustBeWhole := r.clears || r.coversSuffix(&p) || p.name == "localhost" || leadsNowhere(p.addresses.first)
	switch scope := scopeOf(options); {
	case scope == fewRequests, scope == mostRequests && mustBeWhole:
		r.passOver(narrowRules)
	case hasOption(options, "important"): // no exception applies to it
		r.addTo(r.set.common(), &p)
	default:
		r.add(&p)
	}
}

func (r *fileReader) readAdblockException(line string) {
	p, options, ok := r.parseHostRule(strings.TrimPrefix(line, "@@"))
	if ok && scopeOf(options) == allRequests {
		r.addException(&p)
	} else {
		r.passOver(narrowExceptions)
	}
}

// parseHostRule reads "||host^" or "||host^$options".
func (r *fileReader) parseHostRule(rule string) (p pattern, options string, ok bool) {
	rule, isAnchored := strings.CutPrefix(rule, "||")
	if first, rest := cutWord(rule); isComment(rest) {
		rule = first
	}
	rule, options, _ = strings.Cut(rule, "$")
	name, isWhole := strings.CutSuffix(strings.TrimSuffix(rule, "|"), "^")
	if isWhole || r.adblock.purity != mixedList {
		p, ok = r.parser.parseHost(name)
		return p, options, ok && isAnchored && isWhole
	}
	// In their own lists, people leave the "^" out, or write a slash for it.
	p, ok = r.parser.parseHost(strings.TrimSuffix(name, "/"))
	return p, options, ok && isAnchored && isListed(p) && !strings.HasSuffix(name, ".")
}

// A scope is how many of the requests to a host a rule blocks.
type scope uint8

const (
	allRequests  scope = iota
	mostRequests       // its pages or its scripts, or those from other sites. A log does not show which a request was.
	fewRequests        // those of a minor type, or from the sites that it names; or it blocks none, and changes them
)

var (
	neutralOptions = []string{"all", "important", "match-case", "reason"}
	partyOptions   = []string{"third-party", "3p", "strict3p", "~first-party", "~1p"}
	majorTypes     = []string{"document", "doc", "popup", "script"}
	// Lists block these on hosts that they have nothing else against, as in ||example.com^$ping.
	minorTypes = []string{
		"image", "stylesheet", "css", "object", "xmlhttprequest", "xhr", "subdocument", "frame",
		"ping", "beacon", "media", "font", "websocket", "webrtc", "other",
	}
)

// scopeOf judges a rule's options. One that is not known narrows the rule.
func scopeOf(options string) scope {
	if options == "" {
		return allRequests
	}
	var sparesSome, namesMajorType, namesMinorType bool
	for option := range strings.SplitSeq(strings.ToLower(options), ",") {
		name, value, _ := strings.Cut(option, "=")
		sparedType, isNegated := strings.CutPrefix(name, "~")
		switch {
		case slices.Contains(neutralOptions, name):
		case slices.Contains(majorTypes, name):
			namesMajorType = true
		case slices.Contains(minorTypes, name):
			namesMinorType = true
		case slices.Contains(partyOptions, name),
			isNegated && slices.Contains(minorTypes, sparedType),
			(name == "domain" || name == "from") && onlySparesSites(value):
			sparesSome = true
		default:
			return fewRequests
		}
	}
	switch {
	case namesMinorType && !namesMajorType:
		return fewRequests
	case sparesSome, namesMajorType:
		return mostRequests
	}
	return allRequests
}

// onlySparesSites reports whether each site is negated, as in "~a.com|~b.com", so that the rule holds on all others.
func onlySparesSites(sites string) bool {
	return strings.HasPrefix(sites, "~") && strings.Count(sites, "|") == strings.Count(sites, "|~")
}

func hasOption(options, name string) bool {
	return strings.Contains(options, name) && slices.Contains(strings.Split(options, ","), name)
}
