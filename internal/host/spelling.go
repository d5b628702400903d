package host

import (
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// A Spelling says how much a bare name resembles the names in code. The
// higher it is, the less the text around the name needs to put it in doubt.
type Spelling uint8

// The spellings.
const (
	// LikeHost names have a common host ending, or a mark that code seldom has.
	LikeHost Spelling = iota
	// LikeEither names have nothing to go by.
	LikeEither
	// LikeWords names end in an identifier, or have an underscore or camel case.
	LikeWords
	// LikeMember names are spelled as this.id and Locale.US are, and hosts hardly ever.
	LikeMember
)

// SpellingOf judges a bare name, as it was written.
func SpellingOf(written []byte) Spelling {
	n := splitBareName(view.String(written))
	classes := classesOf(written)
	use := labelUses[strings.ToLower(n.ending)]
	switch {
	case IsMember(written):
		return LikeMember
	case n.hasOddCapitals():
		return LikeEither
	case classes&nonASCIIByte != 0, n.endsInPunycode():
		return LikeHost
	case classes&upperByte != 0 && isCamelCase(n.whole), strings.Contains(n.whole[1:], "_"):
		return LikeWords
	case use&rareHostEnding != 0:
		return LikeWords
	case use&identifierEnding != 0 && (n.startsAsHost() || strings.Contains(n.whole, "-")): // as keys such as mail.smtp.host do too
		return LikeEither
	case use&identifierEnding != 0:
		return LikeWords
	case n.startsAsHost():
		return LikeHost
	case use&commonHostEnding != 0 && (!n.hasTwoLabels || len(n.first) > 1):
		return LikeHost
	}
	return LikeEither
}

// IsMember reports whether a name's spelling is LikeMember.
func IsMember(written []byte) bool {
	n := splitBareName(view.String(written))
	return n.first == "self" || n.first == "this" || n.hasOddCapitals() && labelUses[strings.ToLower(n.ending)]&commonHostEnding == 0
}

// hasOddCapitals reports whether the ending of a name, as it was written, has a capital though the name has small letters.
func (n *bareName) hasOddCapitals() bool {
	return classesOf(view.Bytes(n.ending))&upperByte != 0 && strings.ToUpper(n.whole) != n.whole && !n.endsInPunycode()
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
