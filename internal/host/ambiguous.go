package host

import (
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// The lists here are repeated in docs/policies.md, and a test holds the two together.

// FileEndings are listed suffixes that end file names more often than hosts.
const FileEndings = "ac am app bz cc cr gd in md mk ml mm mo ms nu pf pl pm ps pub py rs sc sh so st sv tf"

// RareHostEndings are file endings under which so few hosts exist that a name of any length is in doubt.
const RareHostEndings = "cab inc java map mov properties zip"

// IdentifierEndings are listed suffixes that are also common names of fields and methods.
const IdentifierEndings = "ad as auto bar build call case channel click compare country data date day do dot " +
	"download email events fail family fast final foo free global group help host hot id int is link " +
	"menu mobile name network new next now observer open page phone pid pin play post prime prod prof " +
	"property read report rest review run safe save search secure security select services " +
	"show spot star storage store stream style support tab talk target team top total tools watch zero"

// Receivers are first labels that make a name a piece of code.
const Receivers = "console document log logger logging process self this window"

// ReversedStarts are the first labels of package names such as org.apache.app.
const ReversedStarts = "android androidx com edu gov io jakarta java javax kotlin net org scala sun"

// Odds are how much a name, by its spelling alone, looks like something else.
type Odds uint8

// The odds.
const (
	// Unlikely names end in a long-established suffix.
	Unlikely Odds = iota
	// Possible names are hosts unless the text around them looks like code.
	Possible
	// Likely names are taken for files or identifiers.
	Likely
)

type endingUse uint8

const (
	fileEnding endingUse = 1 << iota
	identifierEnding
	rareHostEnding
	reversedStart
	receiver

	anyEnding = fileEnding | identifierEnding | rareHostEnding
)

var uses = func() map[string]endingUse {
	uses := make(map[string]endingUse, 192)
	for use, labels := range map[endingUse]string{
		fileEnding: FileEndings, identifierEnding: IdentifierEndings, rareHostEnding: RareHostEndings, reversedStart: ReversedStarts, receiver: Receivers,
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

// Ambiguity judges a bare name, as it was written.
func Ambiguity(written []byte) Odds {
	var buffer [MaxName + 1]byte
	name := view.String(written)
	hasUpper := classesOf(written)&upperByte != 0
	if hasUpper && len(written) <= len(buffer) {
		name = view.String(appendLower(buffer[:0], written))
	}
	first, last := strings.IndexByte(name, '.'), strings.LastIndexByte(name, '.')
	ending := name[last+1:]
	if IsReversed(name) {
		return Likely
	}
	if isEstablished(ending) {
		return Unlikely
	}
	use, secondLevel := uses[ending]&anyEnding, strings.LastIndexByte(name[:last], '.')+1
	mixedCase := hasUpper && strings.ToUpper(name) != string(written)
	switch {
	case use&rareHostEnding != 0,
		use != 0 && (first == last || mixedCase || isFileStem(name[secondLevel:last])),
		strings.IndexByte(name[secondLevel:], '_') >= 0, // no registry sells such a name
		uses[name[:first]]&receiver != 0 && (first == last || name[:first] == "self" || name[:first] == "this" || strings.HasPrefix(name, "process.env.")),
		len(ending) > 2 && startsAsVersion(name),
		len(ending) > 2 && mixedCase && string(written[len(written)-len(ending):]) == strings.ToUpper(ending[:1])+ending[1:]: // Outer.Info
		return Likely
	}
	return Possible
}

// startsAsVersion reports whether name starts with digits, a dot and a digit, but not with an address.
func startsAsVersion(name string) bool {
	rest := strings.TrimLeft(name, "0123456789.")
	numbers := name[:len(name)-len(rest)]
	return strings.Contains(strings.Trim(numbers, "."), ".") && strings.Count(numbers, ".") < 4
}

// isFileStem reports whether a label is the inner extension of a name such as
// config.h.in, archive.tar.bz or libfoo.1.2.so.
func isFileStem(label string) bool {
	switch label {
	case "c", "h", "cpp", "js", "json", "xml", "txt", "ini", "toml", "yml", "yaml", "html", "css", "tar", "pc", "py", "sh", "cmake", "min", "test", "spec":
		return true
	}
	return len(label) <= 2 && isNumber(label)
}

// IsReversed reports whether a lower-case name reads like a Java package.
func IsReversed(name string) bool {
	first, last := strings.IndexByte(name, '.'), strings.LastIndexByte(name, '.')
	if first < 0 || first > len("androidx") || uses[name[:first]]&reversedStart == 0 {
		return false
	}
	start, ending := name[:first], name[last+1:]
	switch {
	case first == last: // java.io, but not gov.uk or sun.com
		return start == "java" || start == "javax"
	case start == "com" || start == "org" || start == "java" || start == "javax":
		return ending != "com" && ending != "org" && !isEstablished(name[strings.LastIndexByte(name[:last], '.')+1:last])
	}
	return len(ending) > 2 && !isEstablished(ending) || ending == "io" && strings.Count(name, ".") > 2
}

// isVersionedFile reports whether what follows an @ is a version or a pixel
// density and then a file's ending, as in pkg@1.2.3.zip and logo@2x.mov.
func isVersionedFile(name string) bool {
	if name[0] > '9' {
		return false
	}
	isDensity := strings.HasPrefix(name[1:], "x.")
	return (isDensity || startsAsVersion(name)) && uses[name[strings.LastIndexByte(name, '.')+1:]]&anyEnding != 0
}
