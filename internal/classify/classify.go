// Package classify says whether a bare name is a host, or more likely a file's name or an identifier.
// It goes by the name's spelling and by a few bytes on each side. Its functions are pure, and
// the words that they know are in words.txt.
package classify

import "strings"

// Reach is how many bytes on each side of a name can say something of it.
const Reach = 64

// A Context is the text on either side of a name, within its line and Reach, with its escapes undone.
type Context struct {
	Before, After    string
	IsIndented       bool // its line starts with a blank, within reach
	FollowsSoftBreak bool // the line before it ends in "=", so this one may start within a word
}

// A Doubt says whether a bare name or address may be something else, and why.
type Doubt uint8

// The doubts.
const (
	NoDoubt Doubt = iota
	// ByForm is a name that is spelled, or joined to its neighbours, as a file's or an identifier is.
	ByForm
	// ByPlace is a name or an address that would pass for a host, but for the text around it.
	ByPlace
)

// Name judges a name of two labels or more under a known suffix, as it was written.
func Name(name []byte, c Context) Doubt {
	if strings.HasSuffix(c.Before, "//") {
		return c.doubtAfterSlashes(name)
	}
	byForm, isTail, isUsedAsCode := ambiguityOf(name), c.IsTail(), c.isUsedAsCode()
	isPlainHost := byForm == unlikely && !isMember(name)
	if isUsedAsCode && byForm != unlikely {
		return ByForm
	}
	if isTail {
		var isWhole bool
		if c, isWhole = c.withoutLead(byForm); !isWhole {
			return ByForm
		}
	}
	if isPlainHost {
		return NoDoubt
	}
	switch spelled := spellingOf(name); {
	case byForm == unlikely && !isUsedAsCode && !c.isCode(spelled),
		byForm == possible && c.raisesNoDoubt(spelled),
		c.vouchesFor(spelled):
		return NoDoubt
	case byForm == likely, isTail:
		return ByForm
	}
	return ByPlace
}

// IsTail reports whether the name follows a directory, a dot, a variable's sign or an @ that starts no address.
// An ellipsis is no such dot.
func (n Context) IsTail() bool {
	if lead, isPair := strings.CutSuffix(n.Before, `\\`); isPair { // a server's name, or a path in JSON
		return endsInClassOf(lead, nameChar) || endsInAny(lead, ":")
	}
	return endsInAny(n.Before, `/\.@$%&`) && !strings.HasSuffix(n.Before, "..") && !strings.HasSuffix(n.Before, "//")
}

// isUsedAsCode reports whether the name is called, indexed or assigned to.
func (n Context) isUsedAsCode() bool {
	return startsWithAny(n.After, "=") || startsWithAny(n.After, "([") && !startsWithAddress(n.After[1:])
}

// startsWithAddress recognizes how mail and DNS logs follow a host: mx.example.de[192.0.2.1].
func startsWithAddress(text string) bool {
	group, rest := cutFirst(text, hexDigit)
	return startsWithClass(text, digit) && len(group) <= maxGroup+1 && startsWithAny(rest, ".:")
}

// doubtAfterSlashes tells a line of code that is commented out from //cdn.example.io.
func (n Context) doubtAfterSlashes(name []byte) Doubt {
	isCode := n.isUsedAsCode() || strings.HasPrefix(n.After, " = ") || isMember(name)
	if isCode && ambiguityOf(name) != unlikely {
		return ByPlace
	}
	return NoDoubt
}

// raisesNoDoubt reports whether a name that could be a host by its form needs no sign that it is one.
func (n Context) raisesNoDoubt(spelled spelling) bool {
	switch {
	case spelled == likeMember:
		return false
	case n.isJSONValue():
		return true
	case spelled == likeHost, n.hasPath():
		return !n.isCode(likeHost)
	}
	return !n.isCode(spelled) && !n.mayBeCode()
}

// vouchesFor reports whether the text says that a name is a host. A label alone
// does not if the name may be a member whose value the label is given.
func (n Context) vouchesFor(spelled spelling) bool {
	if n.provesHost() {
		return true
	}
	if !n.isLabelled() {
		return false
	}
	followsWord := endsInClassOf(strings.TrimSuffix(n.Before, " "), alpha)
	if followsWord && n.IsIndented && n.isNearCode() { // it("should resolve ease.in")
		return false
	}
	return n.isQuoted() || spelled == likeHost || spelled != likeMember && !n.isCode(spelled)
}

// isQuoted reports whether the name starts a string.
func (n Context) isQuoted() bool { return endsInAny(n.Before, quoteMarks) }

// isJSONValue reports whether the name starts the string that a key in JSON has for its value.
func (n Context) isJSONValue() bool {
	return strings.HasSuffix(n.Before, JSONValueStart) || strings.HasSuffix(n.Before, `": "`)
}

// JSONValueStart stands between a key and its string in compact JSON.
const JSONValueStart = `":"`
