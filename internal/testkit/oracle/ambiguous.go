package oracle

import (
	"regexp"
	"slices"
	"strings"
)

// These are the lists under "Ambiguous names" in docs/policies.md.
var (
	trustedEndings = strings.Fields("com net org edu gov mil biz arpa")
	fileEndings    = strings.Fields("ac am app bz cc cr gd in md mk ml mm mo ms nu pf pl pm ps pub py rs sc sh so st sv tf")
	wordEndings    = strings.Fields(`
		ad as auto bar build call case channel click compare country data date day do dot download email
		events fail family fast final foo free global group help host hot id int is link menu mobile name
		network new next now observer open page phone pid pin play post prime prod prof property read
		report rest review run safe save search secure security select services show spot star storage
		store stream style support tab talk target team top total tools watch zero`)
	rareEndings       = strings.Fields("cab inc java map mov properties zip")
	commonHostEndings = strings.Fields(`
		ae ai app ar au be br ca cc ch cl cloud club cn co cz de dev dk es eu fi fr gr hk hu ie il in io ir it
		jp kr kz me mobi mx my nl nz online ph pl pro ro ru se sg shop sk su tech th tk tr tv tw ua uk us vip vn za`)
	codeStarts     = strings.Fields("console document log logger logging process self this window")
	reversedStarts = strings.Fields("android androidx com edu gov io jakarta java javax kotlin net org scala sun")

	capitalized     = prefix(`[A-Z][a-z]+$`)
	camelCase       = regexp.MustCompile(`(?:^|\.)[a-z][^.]*[A-Z]`)
	hostShape       = regexp.MustCompile(`[^[:ascii:]]|\.xn--[^.]*$`)
	hostStart       = prefix(`(?:api|cdn|dns|ftp|imap|img|mail|mx|ns|smtp|static|vpn)\d*\..*\.`)
	countryRegistry = regexp.MustCompile(`\.(?:com|net|org|edu|gov|mil|biz|co|ac)\.\w\w$`)
	tailMark        = regexp.MustCompile(`[/\\.@$%&]$`)
	use             = prefix(`=|[(\[](?:\D|$)`)
)

// A doubt says why a row is ambiguous.
type doubt uint8

const (
	noDoubt doubt = iota
	byForm        // only --deny judges it
	byPlace       // every gate does
)

// A spelling is how much a name looks like code.
type spelling uint8

const (
	likeHost spelling = iota
	likeEither
	likeWords
	likeMember
)

// A bareName is a name without a scheme.
type bareName struct {
	written, host string
	labels        []string // of the host
}

func (n *bareName) ending() string { return n.labels[len(n.labels)-1] }

func (n *bareName) writtenEnding() string { return n.written[strings.LastIndex(n.written, ".")+1:] }

// doubtOf says whether a candidate without a scheme may as well be something other than a host.
func doubtOf(c *candidate, host string) doubt {
	place := placeOf(c)
	switch {
	case c.kind == TypeIP && !c.isDefanged() && ipv4Form.MatchString(c.host) && place.isVersion():
		return byPlace
	case c.kind == TypeIP, c.surelyHost:
		return noDoubt
	}
	n := bareName{written: c.host, host: host, labels: strings.Split(host, ".")}
	isTail := tailMark.MatchString(place.before)
	if isTail && !place.dropLead(n.isTrusted()) {
		return byForm
	}
	isUsed, spelling := use.MatchString(place.after), n.spelling()
	switch {
	case n.isTrusted() && (spelling != likeMember || !isUsed && !place.isCode(spelling)):
		return noDoubt
	case isUsed && !n.isTrusted():
		return byForm
	case place.saysHost(spelling):
		return noDoubt
	case n.hasFormOfCode():
		return byForm
	case spelling != likeMember && !place.speaksAgainst(spelling):
		return noDoubt
	case isTail:
		return byForm
	}
	return byPlace
}

func (n *bareName) isReversed() bool {
	return len(n.labels) > 2 && slices.Contains(reversedStarts, n.labels[0])
}

func (n *bareName) isTrusted() bool {
	return !n.isReversed() && (slices.Contains(trustedEndings, n.ending()) || countryRegistry.MatchString(n.host))
}

func (n *bareName) hasFormOfCode() bool {
	ending := n.ending()
	switch {
	case n.isTrusted():
		return false
	case len(n.labels) == 2 && (slices.Contains(fileEndings, ending) || slices.Contains(wordEndings, ending)):
		return true
	case n.isReversed(), slices.Contains(rareEndings, ending), slices.Contains(codeStarts, n.labels[0]):
		return true
	}
	return strings.Contains(n.labels[len(n.labels)-2]+ending, "_") || capitalized.MatchString(n.writtenEnding())
}

func (n *bareName) spelling() spelling {
	ending := n.ending()
	isBusy, isWord := slices.Contains(commonHostEndings, ending), slices.Contains(wordEndings, ending)
	hasOddCapitals := n.writtenEnding() != strings.ToLower(n.writtenEnding()) && n.written != strings.ToUpper(n.written)
	switch {
	case n.labels[0] == "self", n.labels[0] == "this", hasOddCapitals && !isBusy:
		return likeMember
	case hasOddCapitals:
		return likeEither
	case camelCase.MatchString(n.written), strings.Contains(n.written[1:], "_"), slices.Contains(rareEndings, ending):
		return likeWords
	case hostShape.MatchString(n.written):
		return likeHost
	case isWord && (hostStart.MatchString(n.written) || strings.Contains(n.written, "-")):
		return likeEither
	case isWord:
		return likeWords
	case hostStart.MatchString(n.written), isBusy && (len(n.labels) > 2 || len(n.labels[0]) > 1):
		return likeHost
	}
	return likeEither
}
