package lex

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/simd"
)

// A table is a Config, compiled for both stages. What it knows of escapes comes
// from escape.Openings, so a new escape changes nothing here or in the fast recognizers.
type table struct {
	// For stage 1.
	filter *simd.Filter
	shapes simd.Shapes

	// For stage 2.
	events     [256]eventKind // by the event's byte
	neighbours [256]neighbour
	openings   simd.Triples // the first bytes of each escape
	// Those of the escapes that an event may start.
	eventOpenings simd.Triples
}

// An eventKind says which recognizer an event goes to.
type eventKind uint8

const (
	otherEvent eventKind = iota // an escape, or what may introduce a relative URL
	colonEvent
	atSignEvent
	tokenEvent // the last byte of a token
)

// canBeClaimed reports whether such an event is void within an earlier candidate. A URL may be nested in one.
func (k eventKind) canBeClaimed() bool { return k >= atSignEvent }

// A neighbour says what a byte next to a candidate settles without a further look.
type neighbour uint16

const (
	beforeURL      neighbour = 1 << iota // it is no part of a scheme
	addsEndRule                          // see endRuleAfter
	afterURLHost                         // it ends an authority
	beforeEmail                          // it is no part of a local part
	besideToken                          // it is ASCII, and no part of a token or a scheme
	afterName                            // it ends a scheme-less host, and no port, path or "@" follows
	marksContext                         // before a name: see contextOf
	followsAnchor                        // after a dot: the dot is an anchor
	mayOpenEscape                        // the byte after it decides
	mayCloseEscape                       // unless it is a break
)

func newTable(c *Config) table {
	finds, openings := targetsOf(c.Modes), c.Decoder().Openings()
	t := table{
		filter: simd.NewFilter(anchorPairs(finds, openings), !c.Portable),
		shapes: simd.ShapesOf(finds.names, finds.ips),
	}
	t.setEvents(finds)
	t.setNeighbours(finds)
	t.openings = triplesOf(openings)
	t.eventOpenings = triplesOf(slices.DeleteFunc(slices.Clone(openings), func(o escape.Opening) bool { return o.Sign != nil }))
	if !finds.dotted {
		t.eventOpenings = triplesOf(slices.DeleteFunc(slices.Clone(openings), func(o escape.Opening) bool { return !spellsAnchor(o) }))
	}
	for _, opening := range openings {
		t.addNeighbours(mayOpenEscape, opening.First)
	}
	return t
}

func (t *table) setEvents(finds targets) {
	t.events[':'] = colonEvent
	t.events['@'] = atSignEvent
	for c := range t.events {
		if finds.dotted && isByte(byte(c), nameChar) {
			t.events[c] = tokenEvent
		}
	}
}

func (t *table) setNeighbours(finds targets) {
	const endsAnyHost = " \"<>)]\n\r\t,;|`"
	add := t.addNeighbours
	add(beforeURL, " \"<>(\n\t,|`=/'*")
	if !finds.schemes { // else it may be git+https
		add(beforeURL, "+")
	}
	add(addsEndRule, "'*")
	add(afterURLHost, endsAnyHost+"/?#")
	add(beforeEmail, " \"<>(\n\t,|`")
	add(afterName, endsAnyHost)
	add(marksContext, `/\@$%&'*^`)
	add(mayCloseEscape, "\n")
	if finds.defanged {
		add(mayCloseEscape, " ")
	}
	for c := range t.neighbours {
		if c >= utf8.RuneSelf {
			t.neighbours[c] = beforeURL
			continue
		}
		if finds.mayFollowDot(rune(c)) {
			t.neighbours[c] |= followsAnchor
		}
		if !isByte(byte(c), tokenOrScheme) {
			t.neighbours[c] |= besideToken
		}
	}
}

func (t *table) addNeighbours(kind neighbour, members string) {
	for _, c := range []byte(members) {
		t.neighbours[c] |= kind
	}
}

func triplesOf(openings []escape.Opening) (set simd.Triples) {
	for _, opening := range openings {
		set.Add(opening.First, opening.Second, opening.Third)
	}
	return set
}

// anchorPairs lists the first two bytes of the events that are no tokens.
func anchorPairs(finds targets, openings []escape.Opening) []simd.Pair {
	var beforeSlash string // what may stand where a "/" is meant
	for _, opening := range openings {
		maySpellIt := opening.MayBeNoise || strings.Contains(opening.Spells, "/")
		if maySpellIt && !strings.Contains(beforeSlash, opening.First) {
			beforeSlash += opening.First
		}
	}
	beforeSlash = "/" + strings.ReplaceAll(beforeSlash, `\`, "") + `\` // which is a slash too, escapes or not
	separator, dotPath := simd.Pair{First: ":", Second: beforeSlash}, simd.Pair{First: ".", Second: beforeSlash}
	pairs := []simd.Pair{{First: "@"}}
	switch {
	case finds.relative:
		pairs = slices.Concat(pairs, separator.Split(), dotPath.Split(), []simd.Pair{utf16Anchors, {First: `"'(`}, {First: "=<"}})
	case finds.dotted:
		pairs = append(pairs, separator, utf16Anchors)
	default:
		pairs = append(pairs, separator, simd.Pair{First: ":", Second: utf16Anchors.Second})
	}
	if finds.dotted { // any escape may be part of a name
		return append(pairs, escapePairs(openings)...)
	}
	for _, opening := range openings {
		if lone := (simd.Pair{First: opening.First}); spellsAnchor(opening) && !slices.Contains(pairs, lone) {
			pairs = append(pairs, lone) // the filter has a faster kernel for bytes that stand alone
		}
	}
	return pairs
}

func spellsAnchor(opening escape.Opening) bool { return strings.ContainsAny(opening.Spells, ":@") }

// escapePairs lists two bytes of every escape. One that starts with a
// space, which may be a break, is found from the opening after that.
func escapePairs(openings []escape.Opening) (pairs []simd.Pair) {
	for _, opening := range openings {
		if opening.First == " " {
			continue
		}
		if opening.Sign != nil {
			opening = *opening.Sign
		}
		pairs = append(pairs, simd.Pair{First: opening.First, Second: opening.Second}.Split()...)
	}
	return pairs
}
