package pattern

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

// A look-alike imitates the label of a domain, such as the "example" of example.com. Its own suffix does not count.

const likeMark = "like:"

// A Likeness says how a host imitates a name.
type Likeness string

// The kinds, in the order in which they are tried.
const (
	OtherSuffix Likeness = "suffix"     // example.co
	AsSubdomain Likeness = "subdomain"  // example.com.verify.net
	Confusable  Likeness = "confusable" // examp1e.com
	Typo        Likeness = "typo"       // exmaple.com
	Joined      Likeness = "joined"     // example-login.net
)

// A label needs this many characters for each rule, since short ones occur by chance.
const (
	leastForWord = 4 // between hyphens, digits or dots
	leastForTypo = 5 // with its first letter, and the same suffix
	leastForAll  = 7
)

var errLike = errors.New("like: takes a domain, as in like:example.com")

func (ps *Parser) parseLike(written, name string) (Pattern, error) {
	p, err := ps.Parse(strings.TrimSpace(name))
	if err != nil || p.IsAddress() || p.kind != nameKind || p.HasMark {
		return Pattern{}, errLike
	}
	split := ps.resolver.List.Lookup(p.Name)
	domain := max(split.Private.Domain, split.ICANN.Domain) // github.io is a private suffix, and a domain too
	if domain < 0 {
		return Pattern{}, errLike
	}
	return Pattern{Written: written, Name: p.Name[domain:], kind: likeKind, nameIsCopy: p.nameIsCopy}, nil
}

// An original is a domain that may be imitated.
type original struct {
	entry
	label, suffix string // in Unicode
	skeleton      string // of label
	length        int    // of label, in characters
}

// A likeIndex finds the original that a host imitates.
type likeIndex struct {
	originals []original
	grams     gramIndex // of the skeletons
	ends      gramIndex // of the labels that one slip makes of theirs; see endsOf
	inUnicode []int32   // those whose slips have no known length in bytes
}

func (x *likeIndex) add(e entry) {
	label, suffix, _ := strings.Cut(inUnicode(e.name), ".")
	o := original{entry: e, label: label, suffix: suffix, skeleton: skeletonOf(label), length: utf8.RuneCountInString(label)}
	middle := max(len(o.skeleton)-longestGram, 0) / 2
	x.grams.add(o.skeleton[middle:min(middle+longestGram, len(o.skeleton))], len(x.originals))
	switch {
	case o.length < leastForTypo:
	case o.length != len(label):
		x.inUnicode = append(x.inUnicode, int32(len(x.originals)))
	default:
		for length := o.length - 1; length <= o.length+1; length++ {
			for _, end := range endsOf(label, min((o.length-1)/2, longestEnd), length) {
				x.ends.addGram(end, len(x.originals))
			}
		}
	}
	x.originals = append(x.originals, o)
}

const shortestEnd, longestEnd = 2, 3

// endsOf returns a word's first and last bytes, each with a length. One slip leaves one of them as it was.
func endsOf(word string, size, length int) [2]gram {
	return [2]gram{gramOf(word[:size])<<8 | gram(length), gramOf(word[len(word)-size:])<<8 | gram(length)}
}

// appendCandidates appends the originals that a name may imitate, in order. Most names have none.
func (x *likeIndex) appendCandidates(candidates []int32, name string) []int32 {
	var room [2 * 256]byte
	skeleton := view.String(appendSkeleton(room[:0], name))
	candidates = slices.DeleteFunc(x.grams.appendFiled(candidates, skeleton), func(i int32) bool {
		return !strings.Contains(skeleton, x.originals[i].skeleton)
	})
	candidates = append(candidates, x.inUnicode...)
	if !idn.IsASCII(name) { // as few are
		for i := range x.originals {
			candidates = append(candidates, int32(i))
		}
	}
	word, label, labelBefore := 0, 0, 0 // where those in hand start
	for i := range len(name) {
		if name[i] != '.' && name[i] != '-' {
			continue
		}
		candidates = x.appendSlipsOf(candidates, name[word:i])
		if name[i] == '.' {
			if label != word {
				candidates = x.appendSlipsOf(candidates, name[label:i])
			}
			if labelBefore != label {
				candidates = x.appendSlipsOf(candidates, name[labelBefore:i])
			}
			label, labelBefore = i+1, label
		}
		word = i + 1
	}
	slices.Sort(candidates)
	return slices.Compact(candidates)
}

func (x *likeIndex) appendSlipsOf(candidates []int32, word string) []int32 {
	for size := shortestEnd; size <= longestEnd && len(word) >= leastForTypo-1; size++ {
		for _, end := range endsOf(word, size, len(word)) {
			for _, i := range x.ends.filedUnder(end) {
				if isOneSlip(x.originals[i].label, word) {
					candidates = append(candidates, i)
				}
			}
		}
	}
	return candidates
}

func inUnicode(name string) string { return cmp.Or(idn.ToUnicode(name), name) }

// find returns the first original that a name imitates, or nil. A name that is below any original imitates none.
func (x *likeIndex) find(name string, list *trie.Trie) (*original, Likeness) {
	if len(x.originals) == 0 {
		return nil, ""
	}
	var room [32]int32
	spelled := inUnicode(name)
	candidates := x.appendCandidates(room[:0], spelled)
	isOwn := func(i int32) bool {
		below, hasName := strings.CutSuffix(name, x.originals[i].name)
		return hasName && (below == "" || strings.HasSuffix(below, "."))
	}
	if len(candidates) == 0 || slices.ContainsFunc(candidates, isOwn) {
		return nil, ""
	}
	s, isHost := suspectOf(name, spelled, list)
	for _, i := range candidates {
		if likeness := x.originals[i].likenessOf(&s); isHost && likeness != "" {
			return &x.originals[i], likeness
		}
	}
	return nil, ""
}

// A suspect is a host, in Unicode.
type suspect struct {
	labels, suffix string // those before its public suffix, and that
	label          string // the last of labels
	ownersLabel    string // the same, or the one before a private suffix such as github.io
	skeleton       string // of labels
}

// suspectOf reports false for a name that has no domain under a listed suffix.
func suspectOf(name, spelled string, list *trie.Trie) (s suspect, isHost bool) {
	split := list.Lookup(name)
	if !split.Listed || split.ICANN.Domain < 0 {
		return s, false
	}
	s.label, s.suffix, _ = strings.Cut(lastLabelsLike(spelled, name[split.ICANN.Domain:]), ".")
	s.ownersLabel, _, _ = strings.Cut(lastLabelsLike(spelled, name[max(split.Private.Domain, 0):]), ".")
	s.labels = spelled[:len(spelled)-len(s.suffix)-len(".")]
	s.skeleton = skeletonOf(s.labels)
	return s, true
}

// lastLabelsLike returns as many of a name's last labels as another has.
func lastLabelsLike(name, other string) string {
	for range strings.Count(name, ".") - strings.Count(other, ".") {
		_, name, _ = strings.Cut(name, ".")
	}
	return name
}

func (o *original) likenessOf(s *suspect) Likeness {
	if !strings.Contains(s.skeleton, o.skeleton) {
		if o.hasSlipIn(s) {
			return Typo
		}
		return ""
	}
	isLong, labels := o.length >= leastForAll, "."+s.skeleton+"."
	suffix := skeletonOf(o.suffix)
	isLabel := strings.Contains(labels, "."+o.skeleton+".")
	switch {
	case s.label == o.label, s.ownersLabel == o.label:
		return OtherSuffix
	case strings.Contains(labels, "."+o.skeleton+"."+suffix+"."), strings.Contains(labels, "."+o.skeleton+"."+suffix+"-"):
		return AsSubdomain
	case skeletonOf(s.label) == o.skeleton, skeletonOf(s.ownersLabel) == o.skeleton:
		return Confusable
	case isLabel && isLong:
		return AsSubdomain
	case o.hasSlipIn(s):
		return Typo
	case isLong, o.length >= leastForWord && (o.isWordIn(s.ownersLabel) || skeletonOf(s.ownersLabel) == o.skeleton+suffix):
		return Joined
	}
	return ""
}

func (o *original) hasSlipIn(s *suspect) bool {
	if before, _, hasSuffix := strings.Cut(s.labels+".", "."+o.suffix+"."); hasSuffix && o.length >= leastForTypo {
		if isOneSlip(o.label, lastLabelsLike(before, "")) { // as in exmaple.com.verify.net
			return true
		}
	}
	if o.length < leastForAll {
		return o.length >= leastForTypo && s.suffix == o.suffix && s.label[0] == o.label[0] && isOneSlip(o.label, s.label)
	}
	lastTwo := lastLabelsLike(s.labels, ".") // a dot may be the slip
	if isOneSlip(o.label, s.label) || isOneSlip(o.label, lastTwo) {
		return true
	}
	for word := range strings.SplitSeq(s.ownersLabel, "-") {
		if isOneSlip(o.label, word) {
			return true
		}
	}
	return false
}

// isWordIn reports whether a label has the original's between hyphens or digits.
func (o *original) isWordIn(label string) bool {
	for word := range strings.SplitSeq(label, "-") {
		if skeletonOf(word) == o.skeleton || skeletonOf(strings.Trim(word, ascii.Digits)) == o.skeleton {
			return true
		}
	}
	return false
}

// isOneSlip reports whether one character was added, left out or changed, or two neighbours were swapped.
func isOneSlip(meant, typed string) bool {
	if max(len(meant)-len(typed), len(typed)-len(meant)) > utf8.UTFMax {
		return false
	}
	for meant != "" || typed != "" {
		a, afterA := cutCharacter(meant)
		b, afterB := cutCharacter(typed)
		if a != b {
			nextA, restA := cutCharacter(afterA)
			nextB, restB := cutCharacter(afterB)
			return afterA == afterB || afterA == typed || meant == afterB || a == nextB && b == nextA && restA == restB
		}
		meant, typed = afterA, afterB
	}
	return false
}

func cutCharacter(text string) (first, rest string) {
	_, size := utf8.DecodeRuneInString(text)
	return text[:size], text[size:]
}
