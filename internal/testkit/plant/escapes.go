package plant

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// An escape rewrites some characters of a candidate.
type escape struct {
	apply func(*Generator, *candidate)
	// isSpelling is set if the result is read even without decoding.
	isSpelling bool
}

// Escapes are grouped by where they can stand.
var (
	// linkEscapes suit the target of a link too.
	linkEscapes = []escape{
		{apply: (*Generator).jsonSlashes},
		{apply: (*Generator).jsonEscapes},
		{apply: (*Generator).percentEscapes},
		{apply: (*Generator).percentEscapes},
		{apply: (*Generator).htmlReferences},
		{apply: (*Generator).quotedPrintable},
		{apply: (*Generator).colours},
		{apply: (*Generator).twoEscapes},
		{apply: (*Generator).jsonWithinJSON},
		{apply: (*Generator).backslashes},
		{apply: (*Generator).syslogColours},
	}
	// cjkEscapes suit a candidate within CJK text.
	cjkEscapes = slices.Concat(linkEscapes, []escape{{apply: (*Generator).wideDots, isSpelling: true}})
	// nestedEscapes suit a candidate inside a URL, which a soft break or a wide dot would end.
	nestedEscapes = slices.Concat(linkEscapes, []escape{
		{apply: (*Generator).defang, isSpelling: true},
		{apply: (*Generator).defang, isSpelling: true},
	})
	allEscapes = slices.Concat(nestedEscapes, []escape{
		{apply: (*Generator).softBreaks},
		{apply: (*Generator).wideDots, isSpelling: true},
		{apply: (*Generator).looseReferences},
		{apply: (*Generator).lowerCaseQuotedPrintable},
		{apply: (*Generator).zeroWidth, isSpelling: true},
	})
)

// hide writes a candidate, half of the time with one of the escapes.
// Left out: an escape in an IPv6 address outside a URL, which hides the address.
func (g *Generator) hide(c candidate, escapes []escape) Text {
	if g.oneIn(2) {
		return c.text()
	}
	if c.user == nameAsUser { // a browser would take it for the host if a backslash came after it
		c.user = "login@"
	}
	e := pickFrom(g, escapes)
	isLeftOut := c.isBareIPv6() || g.NoDecode && !e.isSpelling
	if !isLeftOut {
		e.apply(g, &c)
	}
	return c.text()
}

// A speller returns another way to write a character.
type speller func(rune) string

// some returns a speller that applies spell to every character, to the
// punctuation, or to a few characters of any kind.
func (g *Generator) some(spell speller) speller {
	const punctuation = ".:/@"
	all, onlyPunctuation := g.oneIn(10), g.oneIn(2)
	rarity := 2 + g.rng.IntN(12)
	return func(r rune) string {
		isChosen := g.oneIn(rarity)
		if onlyPunctuation {
			isChosen = strings.ContainsRune(punctuation, r) && !g.oneIn(3)
		}
		if all || isChosen {
			return spell(r)
		}
		return string(r)
	}
}

func rewrite(spell speller, parts ...*string) {
	for _, part := range parts {
		var s strings.Builder
		for _, r := range *part {
			s.WriteString(spell(r))
		}
		*part = s.String()
	}
}

// head returns the parts, up to the end of the host, in which any character may be escaped.
// Left out: a // whose slashes are written in two ways, unless http or https stands
// before it. The name after it is called ambiguous, or is missed.
func (c *candidate) head() []*string {
	if !c.isWebURL() {
		return []*string{&c.scheme, &c.user, &c.host.written}
	}
	return []*string{&c.scheme, &c.slashes, &c.user, &c.host.written}
}

func (g *Generator) jsonSlashes(c *candidate) {
	c.slashes = strings.ReplaceAll(c.slashes, "/", `\/`)
	c.tail = strings.ReplaceAll(c.tail, "/", `\/`)
}

func (g *Generator) jsonEscapes(c *candidate) {
	rewrite(g.some(func(r rune) string {
		if r < utf8.RuneSelf && g.oneIn(2) {
			return fmt.Sprintf(g.pick(`\x%02x`, `\x%02X`), r)
		}
		return fmt.Sprintf(g.pick(`\u%04x`, `\u%04X`), r)
	}), c.head()...)
}

var referenceNames = map[rune]string{'.': "&period;", ':': "&colon;", '/': "&sol;", '@': "&commat;", 'ü': "&uuml;"}

func (g *Generator) htmlReferences(c *candidate) {
	rewrite(g.some(func(r rune) string {
		if referenceNames[r] != "" && g.oneIn(3) {
			return referenceNames[r]
		}
		return fmt.Sprintf(g.pick("&#%d;", "&#%03d;", "&#x%x;", "&#X%X;"), r)
	}), c.head()...)
	c.tail = strings.ReplaceAll(c.tail, "&", "&amp;")
}

// bytewise returns a speller that formats each byte of a character.
func bytewise(format string) speller {
	return func(r rune) string {
		var s strings.Builder
		for _, b := range []byte(string(r)) {
			fmt.Fprintf(&s, format, b)
		}
		return s.String()
	}
}

// only returns a speller that applies spell to the characters of set.
func only(set string, spell speller) speller {
	return func(r rune) string {
		if strings.ContainsRune(set, r) {
			return spell(r)
		}
		return string(r)
	}
}

func (g *Generator) percentEscapes(c *candidate) {
	const delimiters = ":/@?=&#"
	once := bytewise(g.pick("%%%02X", "%%%02x"))
	spell := once
	if g.oneIn(3) {
		spell = bytewise("%%25%02X")
	}
	c.tail = strings.ReplaceAll(c.tail, "%20", "-") // it would end an encoded URL
	switch {
	case c.kind != TypeURL:
		rewrite(only(delimiters, spell), &c.slashes)
		rewrite(g.some(spell), &c.user, &c.host.written)
	case !c.isWebURL() || c.isIPv6() || g.oneIn(2): // later delimiters count only if the :// is encoded as often
		rewrite(only(delimiters, spell), &c.slashes, &c.user, &c.port, &c.tail)
		rewrite(g.some(spell), &c.scheme, &c.host.written)
	default:
		rewrite(g.some(once), &c.scheme, &c.slashes, &c.host.written)
	}
}

// Left out: =40 for an @, which only some modes undo.
func (g *Generator) quotedPrintable(c *candidate) {
	spell := bytewise("=%02X")
	encodesDots := g.oneIn(2)
	rewrite(func(r rune) string {
		if r >= utf8.RuneSelf || r == '.' && encodesDots {
			return spell(r)
		}
		return string(r)
	}, &c.host.written)
	c.tail = strings.ReplaceAll(c.tail, "=", "=3D")
}

// insert puts s before one character of the parts, but not the first.
func (g *Generator) insert(s string, parts ...*string) {
	length := 0
	for _, part := range parts {
		length += utf8.RuneCountInString(*part)
	}
	chosen, passed := 1+g.rng.IntN(length-1), -1
	rewrite(func(r rune) string {
		passed++
		if passed == chosen {
			return s + string(r)
		}
		return string(r)
	}, parts...)
}

// softBreaks breaks a host that //, @ or www. announces, since that settles the reading on any line.
func (g *Generator) softBreaks(c *candidate) {
	if (c.kind == TypeURL || c.kind == TypeEmail) && c.host.reason == Accepted {
		g.insert(g.softBreak(), &c.host.written)
	}
	if c.kind == TypeDomain && c.isWWWName() {
		c.host.written = strings.Replace(c.host.written, ".", "."+g.softBreak(), 1)
	}
}

func (g *Generator) softBreak() string { return g.pick("=\n", "=\r\n", "= \n", "=\t \r\n") }

func (g *Generator) colours(c *candidate) {
	g.insert(g.pick("\x1b[0m", "\x1b[m", "\x1b[1;31m", "\x1b[38;5;208m", "\x1b[01;31m\x1b[K"), c.head()...)
}

func (g *Generator) defang(c *candidate) {
	dot := g.pick("[.]", "[.]", "(.)", "{.}", "[dot]", "(dot)", "[DOT]")
	rewrite(only(".", func(rune) string { return g.pick(dot, dot, ".") }), &c.host.written)
	if c.kind == TypeEmail {
		c.user = strings.Replace(c.user, "@", g.pick("@", "[@]", "[at]", "(at)"), 1)
	}
	if c.isWebURL() && c.readsWellWithoutScheme() {
		c.scheme = strings.Replace(c.scheme, "tt", g.pick("tt", "xx", "XX"), 1)
		c.slashes = g.pick("://", "://", "[:]//", "[://]")
	}
}

// readsWellWithoutScheme reports whether it is settled what becomes of a URL
// in a mode that does not know its scheme.
func (c *candidate) readsWellWithoutScheme() bool {
	hasOneName := c.user == "" && c.tail != pathWithName
	return hasOneName && c.host.reason == Accepted
}

// twoEscapes hides the slashes in one way and a dot of the name in another.
// Left out: %2E in the address [::ffff:192.0.2.1], which is taken for a zone; and a
// defanged address after a URL's path, which --find defanged alone misses.
func (g *Generator) twoEscapes(c *candidate) {
	if c.host.reason == IPAddress {
		return
	}
	g.jsonSlashes(c)
	dot := g.pick("[.]", "&#46;", "%2E", "=2E", "\x1b[0m.")
	c.host.written = strings.Replace(c.host.written, ".", dot, 1)
}

// wideDots writes dots as CJK text does.
// In a bare name they would end a sentence.
func (g *Generator) wideDots(c *candidate) {
	isSuitable := c.isWebURL() || c.kind == TypeEmail
	if isSuitable && c.host.reason == Accepted {
		trailingDot := c.host.written[len(strings.TrimSuffix(c.host.written, ".")):]
		c.host.written = strings.Replace(c.host.normalized, ".", g.pick("．", "。"), 1+g.rng.IntN(3)) + trailingDot
	}
}

// undecoded returns a candidate that gives nothing unless escapes are undone.
// Left out: other escapes without decoding, which leave pieces of hosts that are reported.
func (g *Generator) undecoded() Text {
	name := g.nameUnder("com", Accepted).normalized
	plain := g.pick("https://", "bob@", "www.", "") + name
	spell := bytewise(g.pick("%%%02X", `\u%04x`, "&#%d;"))
	rewrite(only(":.@", spell), &plain)
	return Text{Bytes: []byte(plain)}
}
