package pattern

import (
	"errors"
	"math"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/domscan/domscan/internal/idn"
)

var errGlob = errors.New("a glob has single stars, at least one letter, and otherwise only the characters of a name")

// isGlob reports whether a pattern has a star after its marks, other than in a URL's path.
func isGlob(text string) bool { return strings.Contains(text, "*") && !strings.ContainsAny(text, "/?") }

// parseGlob reads one such as *shop*.com, in which a star stands for any characters.
func (*Parser) parseGlob(written string) (Pattern, error) {
	glob := strings.TrimSuffix(strings.ReplaceAll(strings.TrimPrefix(written, "="), "[.]", "."), ".")
	p := Pattern{Written: written, Name: norm.NFC.String(strings.ToLower(glob)), Reach: SelfOnly, kind: globKind}
	p.nameIsCopy = p.Name != written
	isForeign := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("*.-_", r)
	}
	hasGap := strings.Contains(glob, "**") || strings.Contains(glob, "..") || strings.HasPrefix(glob, ".")
	if hasGap || strings.ContainsFunc(glob, isForeign) || !strings.ContainsFunc(glob, unicode.IsLetter) {
		return Pattern{}, errGlob
	}
	return p, nil
}

// EveryName returns the glob that is one star.
func EveryName() Pattern { return Pattern{Written: "*", Name: "*", Reach: SelfOnly, kind: globKind} }

// A globIndex holds globs. They match only names that have a dot.
type globIndex struct {
	entries    []entry
	grams      gramIndex
	hasUnicode bool
}

func (x *globIndex) add(e entry) {
	x.grams.add(x.rarestGram(e.name), len(x.entries))
	x.entries = append(x.entries, e)
	x.hasUnicode = x.hasUnicode || !idn.IsASCII(e.name)
}

// rarestGram guesses which gram of a glob is in the fewest hosts, and has the fewest other globs filed under it.
func (x *globIndex) rarestGram(glob string) string {
	best, leastCost := ".", math.MaxInt
	suffixStart := strings.LastIndexByte(glob, '.')
	for start := range len(glob) {
		text, _, _ := strings.Cut(glob[start:min(start+longestGram, len(glob))], "*")
		telling := len(text) - strings.Count(text, ".") // bytes
		if suffixStart >= 0 && !strings.HasSuffix(glob, "*") {
			telling = min(telling, max(suffixStart-start, 0))
		}
		cost := (1 + len(x.grams.filed[gramOf(text)])) << (3 * (longestGram - telling))
		if text != "" && cost < leastCost {
			best, leastCost = text, cost
		}
	}
	return best
}

// find returns the first glob that matches a name and holds, or nil.
func (x *globIndex) find(name string, holds func(*entry, specificity) bool) *entry {
	if len(x.entries) == 0 || !strings.Contains(name, ".") {
		return nil
	}
	found := x.findAsSpelled(name, holds)
	if found == nil && x.hasUnicode {
		return x.findAsSpelled(idn.ToUnicode(name), holds)
	}
	return found
}

func (x *globIndex) findAsSpelled(name string, holds func(*entry, specificity) bool) *entry {
	var room [32]int32
	for _, i := range x.grams.appendFiled(room[:0], name) {
		if e := &x.entries[i]; globMatches(e.name, name, e.reach == SelfAndBelow) && holds(e, 0) {
			return e
		}
	}
	return nil
}

// globMatches reports whether a glob matches a name or, with orParent, one that it is below.
func globMatches(glob, name string, orParent bool) bool {
	for !matchesWhole(glob, name) {
		dot := strings.IndexByte(name, '.')
		if !orParent || dot < 0 {
			return false
		}
		name = name[dot+1:]
	}
	return true
}

func matchesWhole(glob, name string) bool {
	piece, glob, hasStar := strings.Cut(glob, "*")
	name, fits := strings.CutPrefix(name, piece)
	for fits && hasStar {
		if piece, glob, hasStar = strings.Cut(glob, "*"); !hasStar {
			return strings.HasSuffix(name, piece)
		}
		_, name, fits = strings.Cut(name, piece)
	}
	return fits && name == ""
}

// parentOfGlob returns the name that all its matches are below, in its normal form, or "" if there is none.
func parentOfGlob(glob string) string {
	_, parent, _ := strings.Cut(glob[strings.LastIndexByte(glob, '*')+1:], ".")
	if ascii, isValid := idn.ToASCII(parent); isValid {
		return ascii
	}
	return ""
}
