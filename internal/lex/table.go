package lex

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/simd"
)

// A table is a Config, compiled for both stages. What it knows of escapes comes from their
// openings, so a new layer changes nothing here or in the fast recognizers.
type table struct {
	// For stage 1.
	filter    *simd.Filter
	shortlist simd.Shortlist // where tokens are not looked for
	// names has the bytes of a host that the fast recognizers take. An underscore may open an escape.
	names *simd.Set

	// For stage 2.
	events     [256]eventKind // by the event's byte
	neighbours [256]neighbour
	openings   simd.Triples // the first bytes of each escape
	// Those of the escapes that may spell an anchor, and of the ones among them that another escape may interrupt.
	delimiterOpenings, interruptedOpenings simd.Triples
	sideStops                              *simd.Set // see Lexer.stopsIn
}

// tables holds those that were compiled, since a scan has many lexers.
var tables = struct {
	sync.Mutex
	byKey map[tableKey]*table
}{byKey: map[tableKey]*table{}}

type tableKey struct {
	modes              Modes
	noDecode, portable bool
}

func tableOf(c *Config) *table {
	tables.Lock()
	defer tables.Unlock()
	key := tableKey{c.Modes, c.NoDecode, c.Portable}
	if tables.byKey[key] == nil {
		tables.byKey[key] = newTable(c)
	}
	return tables.byKey[key]
}

// An eventKind says which recognizer an event goes to.
type eventKind uint8

const (
	otherEvent eventKind = iota // an escape, or what may introduce a relative URL
	colonEvent
	atSignEvent
	tokenEvent  // the last byte of a token
	prefixEvent // see prefix.go
)

// canBeClaimed reports whether such an event is void within an earlier candidate. A URL may be nested in one.
func (k eventKind) canBeClaimed() bool { return k >= atSignEvent }

// A neighbour says what a byte next to a candidate settles without a further look.
type neighbour uint16

const (
	beforeURL       neighbour = 1 << iota // it is no part of a scheme
	addsEndRule                           // see endRuleAfter
	afterURLHost                          // it ends an authority
	beforeEmail                           // it is no part of a local part
	besideToken                           // it is ASCII, and no part of a token or a scheme
	afterName                             // it ends a scheme-less host, and no port, path or "@" follows
	marksContext                          // before a name: see classify.Context
	followsAnchor                         // after a dot: the dot is an anchor
	mayOpenEscape                         // or a placeholder; the bytes after it decide
	mayCloseEscape                        // unless it is a break
	endsNoWebScheme                       // in any reading
	mayStartSlashes                       // after a colon, in some reading
)

func newTable(c *Config) *table {
	finds, escapes, vector := targetsOf(c.Modes), c.Escapes(), !c.Portable
	all := decode.NewIndex(func(l *decode.Layer, _ *decode.Opening) bool { return escapes.Uses(l) })
	delimiters := decode.NewIndex(func(l *decode.Layer, o *decode.Opening) bool {
		return escapes.Uses(l) && (o.MaySpellDelimiter || o.MaySpellPrefix && finds.byPrefixes)
	})
	vanishing := decode.NewIndex(func(l *decode.Layer, _ *decode.Opening) bool { return escapes.Uses(l) && l.MayVanish })
	t := &table{
		names:             simd.NewSet(strings.ReplaceAll(host.NameBytes, "_", ""), vector),
		openings:          all.Triples,
		delimiterOpenings: delimiters.Triples,
		sideStops:         simd.NewSet(all.Firsts+"\r\n", vector),
	}
	t.setEvents(finds)
	t.setNeighbours(finds)
	t.addNeighbours(mayOpenEscape, all.Firsts+"#<")
	t.addNeighbours(mayStartSlashes, `/\`+delimiters.Firsts+vanishing.Firsts)
	interrupted := interruptedPairs(delimiters, vanishing.Firsts)
	for _, opening := range interrupted {
		t.interruptedOpenings.Add(opening.First, opening.Second, opening.Third)
	}
	t.shortlist.Runs = *t.names
	spellers, inWord := delimiters.Firsts, delimiters.Firsts+vanishing.Firsts
	exact := slices.Concat(delimiters.Pairs, interrupted, []simd.Pair{{First: "@"}, {First: ":", Second: `/\` + inWord}})
	switch pairs := anchorPairs(finds, all, spellers, vanishing.Firsts); {
	case finds.byPrefixes:
		t.selectPrefixes(prefixPairs(inWord, all.Firsts), append(exact, utf16Anchors), vector)
	case finds.everyEscape || spellers == "":
		t.filter = simd.NewFilter(pairs, vector)
		t.want("", pairs...)
	default: // most escapes are then no events at all
		exact = append(exact, simd.Pair{First: ":" + spellers, Second: utf16Anchors.Second})
		t.filter = simd.NewFilter(pairs, vector)
		t.filter.Prefer(exact)
		t.want("", exact...)
		t.want(":", simd.Pair{First: spellers}) // the filter leaves that colon to this event
	}
	return t
}

// want adds some pairs to the shortlist, after some bytes or any.
func (t *table) want(before string, pairs ...simd.Pair) {
	for _, p := range pairs {
		t.shortlist.Add(before, p)
	}
}

// selectPrefixes makes stage 1 select the starts of prefixes, and some other pairs.
func (t *table) selectPrefixes(prefixes []guardedPair, pairs []simd.Pair, vector bool) {
	t.want("", pairs...)
	for _, p := range prefixes {
		t.want(p.before, p.Pair)
		pairs = append(pairs, p.Pair)
	}
	t.filter = simd.NewFilter(pairs, vector)
}

// interruptedPairs lists the starts of the escapes that may spell an anchor, where another escape cuts them short.
func interruptedPairs(delimiters *decode.Index, vanishers string) []simd.Pair {
	if delimiters.Firsts == "" {
		return nil
	}
	return []simd.Pair{
		{First: delimiters.Firsts, Second: delimiters.Firsts + vanishers},
		{First: delimiters.Firsts, Second: delimiters.Seconds, Third: delimiters.Firsts + vanishers},
	}
}

func (t *table) setEvents(finds targets) {
	t.events[':'] = colonEvent
	t.events['@'] = atSignEvent
	for c := range t.events {
		switch {
		case finds.byTokens && isByte(byte(c), nameChar):
			t.events[c] = tokenEvent
		case finds.byPrefixes && strings.IndexByte(prefixBytes, byte(c)) >= 0:
			t.events[c] = prefixEvent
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
	add(mayCloseEscape, "\n>")
	add(endsNoWebScheme, ":"+strings.NewReplacer("p", "", "P", "", "s", "", "S", "", "m", "", "K", "", "B", "").Replace(ascii.Letters)) // the last three end a colour code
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

// anchorPairs lists the first two bytes of the events that are no tokens. It takes all escapes, and the
// first bytes of those that may spell an anchor or stand for nothing.
func anchorPairs(finds targets, escapes *decode.Index, spellers, vanishers string) []simd.Pair {
	pairs := []simd.Pair{{First: "@"}}
	slashes := `/\` + spellers + vanishers
	separator := simd.Pair{First: ":", Second: slashes}
	switch {
	case finds.relative:
		dotPath := simd.Pair{First: ".", Second: slashes}
		return slices.Concat(pairs, []simd.Pair{separator, dotPath, utf16Anchors, {First: `"'(`}, {First: "=<"}}, escapes.Pairs)
	case finds.dotted:
		return slices.Concat(pairs, []simd.Pair{separator, utf16Anchors}, escapes.Pairs)
	case spellers != "":
		// The filter has a faster kernel for bytes that stand alone, and a few after a colon.
		pairs = append(pairs, simd.Pair{First: spellers})
		separator.Second = "/" + vanishers
	}
	return append(pairs, separator, simd.Pair{First: ":", Second: utf16Anchors.Second})
}
