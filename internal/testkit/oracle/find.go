package oracle

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A candidate is a span of the decoded text.
type candidate struct {
	kind       Type
	start, end int
	hostEnd    int // of a name or an address
	tailStart  int // where the path, query or fragment starts
	via        via

	scheme, host, port string
	manyAts            bool   // an email with more than one @
	isMessageID        bool   // what looks like an email
	surelyHost         bool   // a name that www., // or defanging settles as a host
	isDeclined         bool   // it is more likely something else
	before             rune   // the character in front of it
	layers             uint8  // how often its :// was percent-encoded
	isInCluster        bool   // it is a further host of a scheme that needs no ports
	lead, trail        string // all the decoded text before it, and after its host and port
	written            string // the decoded text between those
}

// A finder walks a text from left to right and settles the overlaps.
type finder struct {
	plain   *decoded
	options *Options
	found   []candidate
}

const (
	listSeparators = ",;|"
	// neverInURL holds the punctuation that ends a URL wherever it stands.
	neverInURL = "\"<>`，、「」（）！？；："
	// signs holds characters of which every candidate has at least one.
	signs = ".:@/。．"
)

func findAll(text *decoded, o *Options) []candidate {
	f := finder{plain: text, options: o}
	for at := 0; at < len(f.plain.text); {
		end := f.wordEnd(at)
		if strings.ContainsAny(f.plain.text[at:end], signs) {
			f.findInWord(at, end)
		}
		at = end
		if !quotedOpening.MatchString(f.plain.text[at:]) {
			_, size := utf8.DecodeRuneInString(f.plain.text[at:])
			at += size
		}
	}
	return f.found
}

// wordEnd returns the end of the word at text[at]. A word is a run of the
// characters that a URL can hold, so no candidate crosses its end.
func (f *finder) wordEnd(at int) int {
	at += len(quotedOpening.FindString(f.plain.text[at:]))
	for i, r := range f.plain.text[at:] {
		if endsURL(r) && !f.isPercentEncoded(at+i) {
			return at + i
		}
	}
	return len(f.plain.text)
}

func (f *finder) isPercentEncoded(at int) bool { return f.plain.origins[at].layers > 0 }

func endsURL(r rune) bool {
	isUnprintable := unicode.IsSpace(r) || unicode.IsControl(r) || r == utf8.RuneError
	return isUnprintable || strings.ContainsRune(neverInURL, r)
}

func (f *finder) findInWord(at, end int) {
	outer := -1 // the index of the last candidate that is not nested
	for at < end {
		c, ok := f.recognize(at, end)
		isInside := outer >= 0 && at < f.found[outer].end
		switch {
		case !ok:
			at = f.nextStart(at)
			continue
		case !isInside:
			outer = len(f.found)
		case strings.ContainsRune(listSeparators, c.before):
			f.endAllBefore(outer, at-1)
			outer = len(f.found)
		case f.mayNest(&c, &f.found[outer]):
			f.nest(&c, outer)
		default:
			at = f.nextStart(at)
			continue
		}
		c.lead, c.trail = f.plain.text[:c.start], f.plain.text[c.tailStart:]
		c.written = f.plain.text[c.start:c.tailStart]
		f.found = append(f.found, c)
		at = c.tailStart
	}
}

// nextStart passes over a whole name or one other character, since a piece of a
// host is never a candidate.
func (f *finder) nextStart(at int) int {
	glued := gluedScheme.FindStringSubmatch(f.plain.text[at:])
	if glued != nil {
		return at + len(glued[1])
	}
	name := leadingName.FindString(f.plain.text[at:f.wordEnd(at)])
	_, size := utf8.DecodeRuneInString(f.plain.text[at:])
	return at + max(len(name), size)
}

// endAllBefore cuts the candidates from found[first] on, so that none passes end.
func (f *finder) endAllBefore(first, end int) {
	for i := first; i < len(f.found); i++ {
		c := &f.found[i]
		if c.end > end {
			c.end = c.tailStart + len(trimTail(f.plain.text[c.tailStart:end]))
		}
	}
}

// mayNest reports whether c is reported although it is inside outer.
func (f *finder) mayNest(c, outer *candidate) bool {
	switch c.kind {
	case TypeURL:
		return true
	case TypeRelative:
		return false
	default:
		passed := f.plain.text[outer.tailStart:c.start]
		isInQuery := strings.Contains(passed, "?") && !strings.Contains(passed, "#")
		return isInQuery && (f.options.Finds(Bare) || c.kind != TypeEmail && f.isSoughtAsDefanged(c))
	}
}

// nest ends earlier nested URLs at c, and c with the outer query's parameter.
func (f *finder) nest(c *candidate, outer int) {
	c.via |= viaNested
	if c.kind != TypeURL {
		c.end = c.tailStart
		return
	}
	f.endAllBefore(outer+1, c.start)
	if isInPath(f.plain.text[f.found[outer].tailStart:c.start]) {
		return
	}
	c.end = f.parameterEnd(c.tailStart, c.end, f.found[outer].layers+1)
}
