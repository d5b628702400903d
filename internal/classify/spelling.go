package classify

import (
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// A spelling says how much a bare name resembles the names in code. The
// higher it is, the less the text around the name needs to put it in doubt.
type spelling uint8

// The spellings.
const (
	// likeHost names have a common host ending, or a mark that code seldom has.
	likeHost spelling = iota
	// likeEither names have nothing to go by.
	likeEither
	// likeWords names end in an identifier, or have an underscore or camel case.
	likeWords
	// likeMember names are spelled as this.id and Locale.US are, and hosts hardly ever.
	likeMember
)

// spellingOf judges a bare name, as it was written.
func spellingOf(written []byte) spelling {
	n := splitBareName(view.String(written))
	use := labelUses[strings.ToLower(n.ending)]
	switch {
	case isMember(written):
		return likeMember
	case n.hasOddCapitals():
		return likeEither
	case hasClass(n.whole, wide), n.endsInPunycode():
		return likeHost
	case hasClass(n.whole, upper) && isCamelCase(n.whole), strings.Contains(n.whole[1:], "_"):
		return likeWords
	case use&rareHostEnding != 0:
		return likeWords
	case use&identifierEnding != 0 && (n.startsAsHost() || strings.Contains(n.whole, "-")): // as keys such as mail.smtp.host do too
		return likeEither
	case use&identifierEnding != 0:
		return likeWords
	case n.startsAsHost():
		return likeHost
	case use&commonHostEnding != 0 && (!n.hasTwoLabels || len(n.first) > 1):
		return likeHost
	}
	return likeEither
}

// isMember reports whether a name's spelling is likeMember.
func isMember(written []byte) bool {
	n := splitBareName(view.String(written))
	return n.first == "self" || n.first == "this" || n.hasOddCapitals() && labelUses[strings.ToLower(n.ending)]&commonHostEnding == 0
}

// hasOddCapitals reports whether the ending of a name, as it was written, has a capital though the name has small letters.
func (n *bareName) hasOddCapitals() bool {
	return hasClass(n.ending, upper) && strings.ToUpper(n.whole) != n.whole && !n.endsInPunycode()
}

func (n *bareName) endsInPunycode() bool {
	const prefix = "xn--"
	return len(n.ending) > len(prefix) && strings.EqualFold(n.ending[:len(prefix)], prefix)
}

// isCamelCase reports whether a name has a label like userInfo.
func isCamelCase(name string) bool {
	for label := range strings.SplitSeq(name, ".") {
		if label != "" && 'a' <= label[0] && label[0] <= 'z' && strings.ToLower(label) != label {
			return true
		}
	}
	return false
}

// startsAsHost reports whether the name is like mail.example.top or ns2.example.top.
func (n *bareName) startsAsHost() bool {
	return !n.hasTwoLabels && labelUses[strings.TrimRight(n.first, "0123456789")]&hostStart != 0
}
