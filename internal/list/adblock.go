package list

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/pattern"
)

// An adblockReader reads the rules of Adblock Plus, uBlock Origin and AdGuard.
type adblockReader struct {
	*reader
	purity    purity
	cancelled map[string]bool // the rules that $badfilter turns off
	// A rule is overridden only by the exceptions of its rank.
	exceptions [ranks]*pattern.Exceptions
	scopes     [ranks]pattern.Scope
}

// A purity says what, beside the rules, a file may hold.
type purity uint8

const (
	mixedList   purity = iota // any line that does not look like a filter is read as usual
	blockerList               // it starts with a "!" comment. uBlock Origin and AdGuard also take bare hosts and hosts lines.
	adblockPlus               // it has the header "[Adblock Plus 2.0]", and a bare word is a piece of a URL
)

const (
	usualRank = iota
	importantRank
	rewriteRank
	ranks
)

// newAdblockReader returns nil for a text without such rules.
func newAdblockReader(file *reader, text string) *adblockReader {
	r := &adblockReader{reader: file, cancelled: map[string]bool{}}
	switch start := strings.TrimSpace(text); {
	case isAdblockHeader(start):
		r.purity = adblockPlus
	case !hasLine(text, "||", isAnchoredRule) && !hasLine(text, "@@", isException):
		return nil
	case strings.HasPrefix(start, "!"):
		r.purity = blockerList
	}
	for line := range linesWith(text, "badfilter") {
		r.cancelled[strings.NewReplacer("$badfilter,", "$", "$badfilter", "", ",badfilter", "").Replace(line)] = true
	}
	for rank := range ranks {
		r.exceptions[rank] = r.set.NewExceptions(true)
		r.scopes[rank] = r.set.NewScope(r.exceptions[rank])
	}
	return r
}

// usualScope is also that of the file's bare hosts and hosts lines.
func (r *adblockReader) usualScope() pattern.Scope {
	if r == nil {
		return 0
	}
	return r.scopes[usualRank]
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

func isException(line string) bool { return strings.HasPrefix(line, "@@") }

// isElementRule reports whether a line hides or changes a page's elements, as example.com##.ad does.
func isElementRule(line string) bool {
	sites, rest, _ := strings.Cut(line, "#")
	selector, ok := strings.CutPrefix(strings.TrimLeft(rest, "@?$%"), "#")
	selector = strings.TrimLeft(selector, "#")
	return ok && selector != "" && selector[0] != ' ' && !strings.ContainsAny(sites, " \t") && !strings.Contains(sites, "://")
}

// read reports whether a line is Adblock's, and reads it if so.
func (r *adblockReader) read(line string) bool {
	line = strings.TrimSpace(line)
	switch {
	case r == nil:
		return false
	case r.cancelled[line]:
		r.passOver(cancelledRules)
	case strings.HasPrefix(line, "!#include"):
		r.passOver(settings)
	case line == "", line[0] == '!', isAdblockHeader(line):
	case isElementRule(line):
		r.passOver(elementRules)
	case isException(line):
		r.readException(withoutComment(line)[len("@@"):])
	case isAnchoredRule(line), r.isFilter(withoutComment(line)):
		r.readRule(withoutComment(line))
	default:
		return false
	}
	return true
}

// isFilter reports whether a line without "||" is one.
func (r *adblockReader) isFilter(line string) bool {
	words := strings.Fields(line)
	if len(words) == 0 || r.purity == adblockPlus || len(words) > 1 && pattern.LooksLikeAddress(words[0]) {
		return len(words) > 0 && r.purity == adblockPlus
	}
	first := words[0]
	p, ok := r.parseAmongOthers(first)
	isPiece := strings.ContainsAny(first[:1], "-_") || strings.HasSuffix(first, ".")
	isHost := ok && p.IsListed() && !p.IsURL() && !isPiece
	switch {
	case r.purity == blockerList:
		return !isHost || first[0] == '.' || len(words) > 1
	case ok && strings.Contains(first, "://"):
		return strings.ContainsAny(first, "*^$")
	}
	isWordOrRow := consistsOf(first, ascii.Letters+ascii.Digits+"-") || strings.IndexAny(first, ",;|") > 0
	return !isHost && (!isWordOrRow || isPiece || strings.ContainsAny(first, "*^$"))
}

func (r *adblockReader) readRule(rule string) {
	p, o, ok := r.parseRule(rule, !r.clears)
	// Lists keep other sites from a whole suffix or the user's own machine, and do not mean that those are bad.
	mustBeWhole := r.clears || r.coversSuffix(&p) || p.Name == "localhost" || p.LeadsNowhere()
	switch {
	case !ok:
		r.passOver(urlRules)
		return
	case o.share == fewRequests, o.share == mostRequests && mustBeWhole:
		r.passOver(narrowRules)
		return
	}
	r.origin.Scope = r.scopes[o.rank]
	if o.spared != "" {
		spared := r.set.NewExceptions(true)
		for name := range strings.SplitSeq(o.spared, "|") {
			if p, ok := r.parseHost(name); ok {
				spared.Add(&p)
			}
		}
		r.origin.Scope = r.set.NewScope(r.exceptions[o.rank], spared)
	}
	r.addRule(&p)
}

// readException reads one without its "@@". Where a name too many does harm, one for only some requests counts too.
func (r *adblockReader) readException(rule string) {
	p, o, ok := r.parseRule(rule, true)
	if isWhole := o.share == allRequests && o.spared == ""; !ok || !isWhole && (!r.clears || o.share == fewRequests) {
		r.passOver(narrowExceptions)
		return
	}
	r.exceptions[o.rank].Add(&p)
	if o.rank == importantRank {
		r.exceptions[usualRank].Add(&p)
	}
	r.passOver(exceptions)
}

// parseRule reads one for whole hosts: "||host^", AdGuard's "|host^" or "://host^" for that host alone, or "*" with $denyallow.
// A rule that lacks an anchor also blocks longer names, and counts only if mayBeLoose.
func (r *adblockReader) parseRule(rule string, mayBeLoose bool) (p pattern.Pattern, o options, ok bool) {
	rule, written, _ := strings.Cut(rule, "$")
	o = optionsOf(written)
	if (rule == "*" || rule == "") && o.spared != "" {
		return pattern.EveryName(), o, true
	}
	name, isWhole := strings.CutSuffix(strings.TrimRight(rule, "|*"), "^")
	if !isWhole {
		name, isWhole = strings.CutSuffix(rule, "|")
	}
	name, isAnchored := strings.CutPrefix(name, "||")
	exact := strings.TrimPrefix(strings.TrimPrefix(name, "|"), "://")
	p, ok = r.parseHost(strings.TrimSuffix(exact, "/"))
	switch {
	case !isAnchored && exact == name:
		return p, o, ok && mayBeLoose && strings.HasSuffix(rule, "^") && r.purity != adblockPlus && p.IsListed() && !p.HasMark
	case !isAnchored:
		p.Reach = pattern.SelfOnly
		return p, o, ok && isWhole
	case p.Reach == pattern.SelfOnly: // a glob, which "||" lets start at any label
		p.Reach = pattern.SelfAndBelow
	}
	// People leave out the "^" in their own lists.
	mayLackEnd := (r.purity == mixedList || mayBeLoose) && p.IsListed() && strings.Trim(name, ".*") == name
	return p, o, ok && (isWhole || mayLackEnd)
}

// options are what stands after a rule's "$".
type options struct {
	share  share
	rank   int
	spared string // the names of $denyallow
}

// A share is how many of the requests to a host a rule blocks.
type share uint8

const (
	allRequests  share = iota
	mostRequests       // its pages or its scripts, or those from other sites. A log does not show which a request was.
	fewRequests        // those of a minor type, or from the sites that it names; or it blocks none, and changes them
)

var (
	neutralOptions = strings.Fields("all match-case reason")
	partyOptions   = strings.Fields("third-party 3p strict3p ~first-party ~1p")
	majorTypes     = strings.Fields("document doc popup script")
	// Lists block these on hosts that they have nothing else against, as in ||example.com^$ping.
	minorTypes = strings.Fields("image stylesheet css object xmlhttprequest xhr subdocument frame ping beacon media font websocket webrtc other")
	// blockingAnswers end the values of $dnsrewrite that block. Any other may lead to a page that says so.
	blockingAnswers = strings.Fields("nxdomain refused servfail noerror 0.0.0.0 :: 127.0.0.1 ::1")
)

// optionsOf takes one that is not known to narrow the rule.
func optionsOf(written string) (o options) {
	var namesMajorType, namesMinorType bool
	for option := range strings.FieldsFuncSeq(strings.ToLower(written), func(c rune) bool { return c == ',' }) {
		name, value, _ := strings.Cut(option, "=")
		sparedType, isNegated := strings.CutPrefix(name, "~")
		onlySpares := strings.HasPrefix(value, "~") && strings.Count(value, "|") == strings.Count(value, "|~")
		switch {
		case slices.Contains(neutralOptions, name):
		case name == "important":
			o.rank = max(o.rank, importantRank)
		case name == "denyallow":
			o.spared = value
		case name == "dnsrewrite":
			o.rank = rewriteRank
			answer := strings.TrimRight(value, ";")
			if answer != "" && !slices.Contains(blockingAnswers, answer[strings.LastIndexByte(answer, ';')+1:]) {
				o.share = max(o.share, mostRequests)
			}
		case slices.Contains(majorTypes, name):
			namesMajorType, o.share = true, max(o.share, mostRequests)
		case slices.Contains(minorTypes, name):
			namesMinorType = true
		case slices.Contains(partyOptions, name), isNegated && slices.Contains(minorTypes, sparedType), onlySpares:
			o.share = max(o.share, mostRequests)
		default:
			o.share = fewRequests
		}
	}
	if namesMinorType && !namesMajorType {
		o.share = fewRequests
	}
	return o
}
