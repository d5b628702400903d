package classify

import (
	_ "embed"
	"strings"
)

//go:embed words.txt
var wordLists string

// listNamed returns the words under a heading of words.txt.
func listNamed(name string) []string {
	_, list, hasList := strings.Cut(wordLists, "["+name+"]\n")
	if !hasList {
		panic("classify: words.txt has no list " + name)
	}
	list, _, _ = strings.Cut(list, "\n\n")
	return strings.Fields(list)
}

// A wordSet holds the words of a list.
type wordSet map[string]bool

func setNamed(name string) wordSet {
	list := listNamed(name)
	set := make(wordSet, len(list))
	for _, word := range list {
		set[word] = true
	}
	return set
}

var (
	keywords       = setNamed("keywords")
	recordTypes    = setNamed("record types")
	wordlikeTypes  = setNamed("wordlike types")
	hostKeys       = setNamed("host keys")
	hostWords      = setNamed("host words")
	hostVerbs      = setNamed("host verbs")
	listDirectives = setNamed("list directives")
	httpMethods    = setNamed("http methods")
	versionKeys    = setNamed("version keys")
	addressKeys    = listNamed("address keys")
)

// appendFolded appends the letters and digits of word in lower case, so that server_name and ServerName are one.
func appendFolded(dst []byte, word string) []byte {
	for _, c := range []byte(word) {
		if isByte(c, alnum) {
			dst = append(dst, c|caseBit) // a digit has that bit already
		}
	}
	return dst
}

// hasFolded reports whether the set has the word as appendFolded writes it.
func (set wordSet) hasFolded(word string) bool {
	var buffer [Reach]byte
	return set[string(appendFolded(buffer[:0], word))]
}

// A labelUse is a set of the things that a label can be besides part of a host.
type labelUse uint16

const (
	establishedEnding labelUse = 1 << iota
	fileEnding
	rareHostEnding
	addedEnding
	identifierEnding
	commonHostEnding
	innerExtension
	hostStart
	receiver
	reversedStart

	anyEnding = fileEnding | identifierEnding | rareHostEnding
)

// labelUses says which of the lists a label is on.
var labelUses = func() map[string]labelUse {
	uses := make(map[string]labelUse, 256)
	for use, name := range map[labelUse]string{
		establishedEnding: "established endings",
		fileEnding:        "file endings",
		rareHostEnding:    "rare host endings",
		addedEnding:       "added endings",
		identifierEnding:  "identifier endings",
		commonHostEnding:  "common host endings",
		innerExtension:    "inner extensions",
		hostStart:         "host starts",
		receiver:          "receivers",
		reversedStart:     "reversed starts",
	} {
		for _, label := range listNamed(name) {
			uses[label] |= use
		}
	}
	return uses
}()

// IsEstablished reports whether a last label is so plainly a suffix that nothing before it makes the name an identifier.
func IsEstablished(label string) bool { return labelUses[label]&establishedEnding != 0 }

// EndsOtherNames reports whether a last label also ends files or identifiers.
func EndsOtherNames(label string) bool { return labelUses[label]&anyEnding != 0 }

// IsAddedEnding reports whether a last label may be the extension of a file that is named after a host.
func IsAddedEnding(label string) bool { return labelUses[label]&addedEnding != 0 }

// MayStartAsCode reports whether the first label may be a receiver or the start of a reversed name. It takes where that label ends.
func MayStartAsCode(name []byte, firstEnd int) bool {
	return codeStarts[startHash(name[0], name[1])]>>min(firstEnd, 15)&1 != 0
}

// codeStarts has, by their first two bytes, a bit for the length of each first label that can mean code.
var codeStarts = func() (lengths [256]uint16) {
	for label, use := range labelUses {
		if use&(reversedStart|receiver) != 0 {
			lengths[startHash(label[0], label[1])] |= 1 << len(label)
		}
	}
	return lengths
}()

func startHash(first, second byte) byte { return first*29 + second }
