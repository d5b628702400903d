package classify

import (
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// odds are how much a name, by its spelling alone, looks like something else.
type odds uint8

// The odds.
const (
	// unlikely names end in a long-established suffix.
	unlikely odds = iota
	// possible names are hosts unless the text around them looks like code.
	possible
	// likely names are taken for files or identifiers.
	likely
)

// ambiguityOf judges a bare name, as it was written.
func ambiguityOf(written []byte) odds {
	name := view.String(written)
	hasUpper := hasClass(name, upper)
	if hasUpper {
		name = view.String(appendLower(make([]byte, 0, 256), name))
	}
	if IsReversed(name) {
		return likely
	}
	n := splitBareName(name)
	if IsEstablished(n.ending) || n.isUnderCountryRegistry() {
		return unlikely
	}
	mixedCase := hasUpper && strings.ToUpper(name) != string(written)
	switch {
	case n.endsAsFileOrIdentifier(mixedCase),
		n.hasUnderscoreInDomain(),
		n.startsAsCode(),
		!isCountryCode(n.ending) && startsAsVersion(name),
		!isCountryCode(n.ending) && mixedCase && endsCapitalized(written, n.ending):
		return likely
	}
	return possible
}

// A bareName is a name of two labels or more, in lower case unless a method says otherwise.
type bareName struct {
	whole                     string
	first, secondLast, ending string // labels
	hasTwoLabels              bool
}

func splitBareName(name string) bareName {
	firstDot, lastDot := strings.IndexByte(name, '.'), strings.LastIndexByte(name, '.')
	return bareName{
		whole:        name,
		first:        name[:firstDot],
		secondLast:   lastLabelOf(name[:lastDot]),
		ending:       name[lastDot+1:],
		hasTwoLabels: firstDot == lastDot,
	}
}

func lastLabelOf(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// isUnderCountryRegistry reports whether the name is like example.co.in or example.com.pl.
func (n *bareName) isUnderCountryRegistry() bool {
	isRegistry := IsEstablished(n.secondLast) || n.secondLast == "co" || n.secondLast == "ac"
	hasOwnLabel := len(n.whole) > len(n.secondLast)+len(".")+len(n.ending)
	return isRegistry && hasOwnLabel && isCountryCode(n.ending) && !n.startsAsCode()
}

func (n *bareName) endsAsFileOrIdentifier(mixedCase bool) bool {
	use := labelUses[n.ending]
	switch {
	case use&rareHostEnding != 0:
		return true
	case use&anyEnding == 0:
		return false
	}
	return n.hasTwoLabels || mixedCase || isInnerExtension(n.secondLast)
}

// hasUnderscoreInDomain reports whether the name is under a domain that no registry sells.
func (n *bareName) hasUnderscoreInDomain() bool {
	return strings.Contains(n.secondLast, "_") || strings.Contains(n.ending, "_")
}

// startsAsCode reports whether the name is like console.info or self.user.id.
// Most receivers also start real hosts, such as console.example.io.
func (n *bareName) startsAsCode() bool {
	if n.first == "self" || n.first == "this" || strings.HasPrefix(n.whole, "process.env.") {
		return true
	}
	return n.hasTwoLabels && labelUses[n.first]&receiver != 0
}

func isCountryCode(ending string) bool { return len(ending) <= 2 }

// endsCapitalized reports whether a lower-case ending is written as in Outer.Info.
func endsCapitalized(written []byte, ending string) bool {
	return string(written[len(written)-len(ending):]) == strings.ToUpper(ending[:1])+ending[1:]
}

// startsAsVersion reports whether name starts with digits, a dot and a digit, but not with an address.
func startsAsVersion(name string) bool {
	rest := strings.TrimLeft(name, "0123456789.")
	numbers := name[:len(name)-len(rest)]
	return strings.Contains(strings.Trim(numbers, "."), ".") && strings.Count(numbers, ".") < 4
}

// isInnerExtension reports whether a label is like the last but one of config.h.in or libfoo.1.2.so.
func isInnerExtension(label string) bool {
	return labelUses[label]&innerExtension != 0 || len(label) <= 2 && isDigits(label)
}

// IsReversed reports whether a lower-case name reads like a Java package.
func IsReversed(name string) bool {
	const longestStart = len("androidx")
	firstDot := strings.IndexByte(name, '.')
	if firstDot < 0 || firstDot > longestStart || labelUses[name[:firstDot]]&reversedStart == 0 {
		return false
	}
	n := splitBareName(name)
	isJava := n.first == "java" || n.first == "javax"
	switch {
	case n.hasTwoLabels: // java.io, but not gov.uk or sun.com
		return isJava
	case isJava, n.first == "com", n.first == "org": // but not com.example.com or org.example.com.au
		return n.ending != "com" && n.ending != "org" && !IsEstablished(n.secondLast)
	case n.ending == "io": // net.example.util.io, but not net.example.io
		return strings.Count(name, ".") > 2
	}
	return !isCountryCode(n.ending) && !IsEstablished(n.ending)
}

// IsVersionedFile reports whether what follows an @ is a version or a pixel
// density and then a file's ending, as in pkg@1.2.3.zip and logo@2x.mov.
func IsVersionedFile(name string) bool {
	if name[0] > '9' {
		return false
	}
	isDensity := strings.HasPrefix(name[1:], "x.")
	return (isDensity || startsAsVersion(name)) && labelUses[lastLabelOf(name)]&anyEnding != 0
}
