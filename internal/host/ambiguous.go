package host

import (
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// The lists here are repeated in docs/policies.md, and a test holds the two together.

// FileEndings are listed suffixes that end file names more often than hosts.
const FileEndings = "ac am bz cab cc cr gd in java la map md mk ml mm mo mov ms nu pf pl pm ps pub py rs sc sh so st sv tf zip"

// IdentifierEndings are listed suffixes that are also common names of fields and methods.
const IdentifierEndings = "active ad as at auto bar build call case channel click compare country data date day do dot " +
	"download email events fail family fast final foo free global group help host hot id im int is link lock log love " +
	"menu mobile name network new next now observer off one open page phone pid pin play post prime pro prod prof " +
	"properties property read red report rest review run safe save search secure security select services " +
	"show site spot star storage store stream style support tab talk target team to today top total tools video watch win work zero zone"

// ReversedStarts are the first labels of package names such as org.apache.app.
const ReversedStarts = "android androidx com edu gov io jakarta java javax kotlin net org scala sun"

// Doubt is how much a name, by its spelling alone, looks like something else.
type Doubt uint8

// The degrees of doubt.
const (
	// Unlikely names end in a country's or a long-established suffix.
	Unlikely Doubt = iota
	// Possible names are hosts unless the text around them looks like code.
	Possible
	// Likely names are taken for files or identifiers.
	Likely
)

type endingUse uint8

const (
	fileEnding endingUse = 1 << iota
	identifierEnding
	reversedStart
)

var uses = func() map[string]endingUse {
	uses := make(map[string]endingUse, 192)
	for use, labels := range map[endingUse]string{fileEnding: FileEndings, identifierEnding: IdentifierEndings, reversedStart: ReversedStarts} {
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
func Ambiguity(written []byte) Doubt {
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
	use := uses[ending] &^ reversedStart
	secondLevel := strings.LastIndexByte(name[:last], '.') + 1
	switch {
	case use != 0 && first == last:
		return Likely
	case strings.Contains(name[secondLevel:], "_"): // no registry sells such a name
		return Likely
	case use == 0 && len(ending) == 2:
		return Unlikely
	case name[:first] == "self" || name[:first] == "this":
		return Likely
	case use != 0 && (hasUpper && strings.ToUpper(name) != string(written) || isFileStem(name[secondLevel:last])):
		return Likely
	}
	return Possible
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
	digits := strings.TrimLeft(name, "0123456789")
	density := strings.HasPrefix(digits, "x.") && len(name)-len(digits) == 1
	version := len(digits) > 1 && digits[0] == '.' && '0' <= digits[1] && digits[1] <= '9'
	return (density || version) && uses[name[strings.LastIndexByte(name, '.')+1:]]&^reversedStart != 0
}
