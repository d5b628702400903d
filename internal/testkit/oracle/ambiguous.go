package oracle

import (
	"slices"
	"strings"
)

// These are the lists under "Ambiguous names" in docs/policies.md.
var (
	trustedEndings = strings.Fields("com net org edu gov mil biz arpa")
	codeEndings    = strings.Fields(`
		ac am app bz cc cr gd in md mk ml mm mo ms nu pf pl pm ps pub py rs sc sh so st sv tf
		ad as auto bar build call case channel click compare country data date day do dot download email
		events fail family fast final foo free global group help host hot id int is link menu mobile name
		network new next now observer open page phone pid pin play post prime prod prof property read
		report rest review run safe save search secure security select services show spot star storage
		store stream style support tab talk target team top total tools watch zero`)
	rareEndings    = strings.Fields("cab inc java map mov properties zip")
	codeStarts     = strings.Fields("console document log logger logging process self this window")
	reversedStarts = strings.Fields("android androidx com edu gov io jakarta java javax kotlin net org scala sun")

	capitalized = prefix(`[A-Z][a-z]+$`)
)

// codeSigils stand before paths, fields and variables.
const codeSigils = `/\.@$%&`

// isAmbiguous reports whether a bare name may as well be a file or an identifier.
func isAmbiguous(c *candidate, host string) bool {
	if c.surelyHost {
		return false
	}
	labels := strings.Split(host, ".")
	first, ending := labels[0], labels[len(labels)-1]
	isReversed := len(labels) > 2 && slices.Contains(reversedStarts, first)
	if isReversed || strings.ContainsRune(codeSigils, c.before) {
		return true
	}
	if slices.Contains(trustedEndings, ending) {
		return false
	}
	lastTwo := labels[len(labels)-2] + ending
	writtenEnding := c.host[strings.LastIndex(c.host, ".")+1:]
	switch {
	case len(labels) == 2 && slices.Contains(codeEndings, ending):
		return true
	case slices.Contains(rareEndings, ending), slices.Contains(codeStarts, first):
		return true
	default:
		return strings.Contains(lastTwo, "_") || capitalized.MatchString(writtenEnding)
	}
}
