package list

import (
	"slices"
	"strings"
	"unicode"

	"github.com/domscan/domscan/internal/pattern"
)

// add adds an entry in the notation of patterns.
func (r *reader) add(p pattern.Pattern) {
	if p.HasMark { // a URL may have *.example.com as its host
		r.set.AddLiteral(p.Written)
	}
	switch {
	case p.Reach == pattern.BelowOnly && !r.clears: // as the publishers of wildcard lists mean it
		p.Reach = pattern.SelfAndBelow
	case p.IsGlob() && strings.HasPrefix(p.Name, "*.") && !r.clears:
		p.Name, p.Reach = p.Name[len("*."):], pattern.SelfAndBelow
	case p.IsGlob() && r.clears && r.isEmphasis(p.Name):
		r.doubt(p.Written)
		return
	case r.isExact && !p.HasMark:
		p.Reach = pattern.SelfOnly
	}
	if p.HasMark { // .ru says what it means
		r.put(&p)
	} else {
		r.addRule(&p)
	}
}

// isEmphasis reports whether a glob may be Markdown's *example.com*.
func (r *reader) isEmphasis(glob string) bool {
	name := strings.Trim(glob, "*")
	return glob == "*"+name+"*" && !strings.Contains(name, "*") && r.isName(name)
}

// addRule adds an entry whose reach its format has given, and owns up to one that is a whole top-level suffix.
func (r *reader) addRule(p *pattern.Pattern) {
	if r.coversSuffix(p) {
		r.report.wholeSuffix(r.origin.Line, p.Name)
	}
	r.put(p)
}

func (r *reader) put(p *pattern.Pattern) {
	if p.IsLike() && r.set.Use == pattern.Allow {
		r.doubt(p.Written)
	} else if r.hasRoom() {
		r.set.Put(p, r.origin)
		r.foundPattern = true
	}
}

// doubt takes a text that is not understood. Its warning does not quote it, since it may hold a secret.
func (r *reader) doubt(text string) {
	names := r.namesIn(text)
	switch {
	case len(names) == 0:
		r.report.unread(r.origin.Line, "no pattern is on the line; it is ignored")
	case r.clears:
		r.report.leftNamesOut = true
		r.report.unread(r.origin.Line, "the line is not understood, so it is left out")
	default:
		r.report.unread(r.origin.Line, "the line is not understood, so every name in it is used")
		for _, p := range names {
			r.add(p)
		}
	}
}

// namesIn returns the names and addresses in any text, but for those of emails and those in a URL's path.
func (r *reader) namesIn(text string) (names []pattern.Pattern) {
	if !strings.ContainsAny(text, ".:。") {
		return nil
	}
	isOutsideName := func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune(".-_", c)
	}
	isOutsideWord := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;|\"'`(){}<>", c) }
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "[.]", "."), isOutsideWord) {
		p, ok := r.parseAmongOthers(strings.TrimRight(word, ".:!?"))
		switch {
		case ok && !p.IsOneLabel():
			names = append(names, p)
		case strings.IndexByte(word, '@') > 0 && !strings.Contains(word, "/"):
		default:
			for piece := range strings.FieldsFuncSeq(word, isOutsideName) {
				if p, ok := r.parseAmongOthers(strings.Trim(piece, ".-_")); ok && !p.IsOneLabel() {
					names = append(names, p)
				}
			}
		}
	}
	return names
}

// parseAmongOthers reads a pattern that cannot be a rank, a date or a word.
func (r *reader) parseAmongOthers(text string) (pattern.Pattern, bool) {
	if !strings.ContainsAny(text, ".:=。") && !strings.HasPrefix(strings.ToLower(text), "0x") {
		return pattern.Pattern{}, false
	}
	p, err := r.parser.Parse(text)
	return p, err == nil && p.IsUnmistakable()
}

// parseHost reads a pattern of a rule, which has no scheme, port or path.
func (r *reader) parseHost(text string) (pattern.Pattern, bool) {
	p, err := r.parser.Parse(text)
	return p, err == nil && p.IsHost()
}

func (r *reader) passOver(what omission) { r.report.passOver(r.origin.Line, what) }

// Hundreds of English words are top-level suffixes, so a line that says "Services" may be a title, and one that says "ru" a pattern.
var (
	// suffixHeadings are suffixes that, before a file's first pattern, are likelier a column's heading.
	suffixHeadings = strings.Fields("host name domains site website link email data id info")
	// classicSuffixes are in lists so often that they are hardly titles.
	classicSuffixes = append(strings.Fields("com net org edu gov mil int arpa onion"), privateSuffixes...)
	privateSuffixes = strings.Fields("localhost local localdomain internal lan invalid")
)

// A heldPattern waits for the end of the file.
type heldPattern struct {
	pattern.Pattern
	origin pattern.Origin
}

const heldPatternBytes = 136

// coversSuffix reports whether a pattern matches every name under a top-level suffix. All those under localhost are one machine.
func (r *reader) coversSuffix(p *pattern.Pattern) bool {
	return p.IsOneLabel() && p.Reach != pattern.SelfOnly && p.Name != "localhost" && r.parser.IsSuffix(p.Name)
}

// holdSuffixWord keeps a word that may be meant as a suffix, and reports whether it did.
func (r *reader) holdSuffixWord(p pattern.Pattern) bool {
	isHeading := !r.foundPattern && r.suffixWords == nil && slices.Contains(suffixHeadings, p.Name)
	isCapitalized := p.Written != strings.ToLower(p.Written) && p.Written != strings.ToUpper(p.Written)
	if isHeading || isCapitalized || !r.parser.IsSuffix(p.Name) || !r.hasRoom() {
		return false
	}
	r.suffixWords = append(r.suffixWords, heldPattern{p, r.origin})
	return true
}

func (r *reader) settleSuffixWords() {
	const notAvailable = "NA" // a table's missing value, and Namibia
	isListOfSuffixes := !r.foundPattern
	for _, word := range r.suffixWords {
		isLower := word.Written == strings.ToLower(word.Written)
		isCountry := len(word.Name) == len("ru") || strings.HasPrefix(word.Name, "xn--")
		isSure := isLower && (isCountry || slices.Contains(classicSuffixes, word.Name))
		isLikely := isLower || len(word.Name) <= len("COM") && word.Written != notAvailable
		r.origin = word.origin
		if isListOfSuffixes || isSure || isLikely && !r.clears {
			r.addRule(&word.Pattern)
		} else {
			r.doubt(word.Written)
		}
	}
}
