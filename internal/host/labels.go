package host

import "strings"

// The lists here are repeated in docs/policies.md, and a test holds the two together.

// FileEndings are listed suffixes that end file names more often than hosts.
const FileEndings = "ac am app bz cc cr gd in md mk ml mm mo ms nu pf pl pm ps pub py rs sc sh so st sv tf"

// RareHostEndings are file endings under which so few hosts exist that a name of any length is ambiguous.
const RareHostEndings = "cab inc java map mov properties zip"

// IdentifierEndings are listed suffixes that are also common names of fields and methods.
const IdentifierEndings = "ad as auto bar build call case channel click compare country data date day do dot " +
	"download email events fail family fast final foo free global group help host hot id int is link " +
	"menu mobile name network new next now observer open page phone pid pin play post prime prod prof " +
	"property read report rest review run safe save search secure security select services " +
	"show spot star storage store stream style support tab talk target team top total tools watch zero"

// CommonHostEndings are listed suffixes, besides the established ones, that have many hosts and end few identifiers.
const CommonHostEndings = "ae ai app ar au be br ca cc ch cl cloud club cn co cz de dev dk es eu fi fr gr hk hu ie il in io ir it " +
	"jp kr kz me mobi mx my nl nz online ph pl pro ro ru se sg shop sk su tech th tk tr tv tw ua uk us vip vn za"

// HostStarts are first labels that many hosts have.
const HostStarts = "api cdn dns ftp imap img mail mx ns smtp static vpn"

// Receivers are first labels that make a name a piece of code.
const Receivers = "console document log logger logging process self this window"

// ReversedStarts are the first labels of package names such as org.apache.app.
const ReversedStarts = "android androidx com edu gov io jakarta java javax kotlin net org scala sun"

// A labelUse is a set of the things that a label can be besides part of a host.
type labelUse uint8

const (
	fileEnding labelUse = 1 << iota
	identifierEnding
	rareHostEnding
	reversedStart
	receiver
	commonHostEnding
	hostStart

	anyEnding = fileEnding | identifierEnding | rareHostEnding
)

// labelUses says which of the lists a label is on.
var labelUses = func() map[string]labelUse {
	uses := make(map[string]labelUse, 256)
	for use, labels := range map[labelUse]string{
		fileEnding:       FileEndings,
		identifierEnding: IdentifierEndings,
		rareHostEnding:   RareHostEndings,
		reversedStart:    ReversedStarts,
		receiver:         Receivers,
		commonHostEnding: CommonHostEndings,
		hostStart:        HostStarts,
	} {
		for label := range strings.FieldsSeq(labels) {
			uses[label] |= use
		}
	}
	return uses
}()

// isEstablished reports whether a last label is so plainly a suffix that nothing
// before it makes the name an identifier.
func isEstablished(label string) bool {
	switch label {
	case "com", "net", "org", "edu", "gov", "mil", "arpa", "biz":
		return true
	}
	return false
}
