package plant

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// This file writes hosts as syslog, mailers, Windows and nested JSON leave them.

var logSurroundings = []string{
	`x#011□#011y`, `#012□#015#012`, `#000□#007`, `#033[1;34m□#033[0m`, `#033[2J□#033[1Ax`,
	`"{\"k\":\"x\\n□\\ty\"}"`, `"{\"k\":\"\\\"□\\\"\"}"`,
}

func (g *Generator) inLogEscapes() Text {
	if g.oneIn(8) {
		return surround("\nx^I□ $\n", g.plainName().as(TypeDomain))
	}
	if g.oneIn(5) {
		end := g.pick("\x1b\\", "\a")
		link, text := g.webURL(), g.plainName()
		return fill("\x1b]8;"+g.maybe("id=1")+";□"+end+"□\x1b]8;;"+end, link.text(), text.as(TypeDomain))
	}
	c, surrounding := g.anyCandidate(), g.pick(logSurroundings...)
	if c.kind == TypeIP { // Left out: #012 and digits before an escape, which are taken for a fragment.
		return surround(surrounding, c.text())
	}
	return surround(surrounding, g.hide(c, nestedEscapes))
}

// backslashes writes a candidate as a regular expression or a properties file does.
func (g *Generator) backslashes(c *candidate) {
	escaped := func(r rune) string { return `\` + string(r) }
	spell := only(g.pick(".", ":", ".-_@", ".-_:@"), escaped)
	rewrite(spell, &c.slashes, &c.host.written, &c.port)
	if c.kind == TypeEmail { // in a URL, the host would end at the backslash
		rewrite(spell, &c.user)
	}
}

func (g *Generator) jsonWithinJSON(c *candidate) {
	rewrite(only("/", func(rune) string { return `\\/` }), &c.slashes, &c.tail)
	rewrite(g.some(func(r rune) string { return fmt.Sprintf(`\\u%04x`, r) }), &c.host.written)
}

// looseReferences leaves out the semicolon wherever no digit could be taken for part of the number.
func (g *Generator) looseReferences(c *candidate) {
	labels := strings.Split(c.host.written, ".")
	c.host.written = labels[0]
	for _, label := range labels[1:] {
		dot := "."
		if label != "" && !strings.Contains(digits, label[:1]) {
			dot = "&#46"
		}
		c.host.written += dot + label
	}
}

// lowerCaseQuotedPrintable encodes the dots of a host that // or @ announces.
func (g *Generator) lowerCaseQuotedPrintable(c *candidate) {
	if c.kind != TypeURL && c.kind != TypeEmail || c.host.reason == IPAddress {
		return
	}
	spell := bytewise("=%02x")
	rewrite(func(r rune) string {
		if r >= utf8.RuneSelf || r == '.' {
			return spell(r)
		}
		return string(r)
	}, &c.host.written)
}

// syslogColours puts a code after a host's first character, so that no whole host stands before it.
func (g *Generator) syslogColours(c *candidate) {
	_, size := utf8.DecodeRuneInString(c.host.written)
	c.host.written = c.host.written[:size] + g.pick("#033[0m", "#033[1;31m") + c.host.written[size:]
}

var twoLetters = regexp.MustCompile(`[a-zA-Z]{2}`)

// zeroWidth puts a character that takes no room inside a name.
func (g *Generator) zeroWidth(c *candidate) {
	if c.host.reason != Accepted || c.isWWWName() {
		return
	}
	characters := []string{"\u200b", "\u00ad", "\u2060", "\ufeff"}
	if !g.NoDecode {
		characters = append(characters, "&shy;")
	}
	// Left out: &shy in a name that is not ASCII, where it may end the host.
	if !g.NoDecode && c.host.written == c.host.normalized {
		characters = append(characters, "&shy")
	}
	lastDot := strings.LastIndex(strings.TrimSuffix(c.host.written, "."), ".")
	pairs := twoLetters.FindAllStringIndex(c.host.written[:lastDot], -1)
	if len(pairs) > 0 {
		at := pairs[g.rng.IntN(len(pairs))][0] + 1
		c.host.written = c.host.written[:at] + g.pick(characters...) + c.host.written[at:]
	}
}

// wrappedLine breaks a candidate anywhere in its head, at the column where a mailer does.
func (g *Generator) wrappedLine() Text {
	const widest = 76
	c := g.anyCandidate()
	for c.isBareIPv6() || c.isWWWName() {
		c = g.anyCandidate()
	}
	if c.kind == TypeIP { // a break after padding would leave the same address
		c.host.written = c.host.normalized
	}
	rewrite(func(r rune) string { return strings.ToLower(string(r)) }, c.head()...) // KEY= is no soft break
	g.insert(g.softBreak(), c.head()...)
	t := c.text()
	columns := strings.Index(string(t.Bytes), "=") + len("=")
	if columns >= widest || bytes.Contains(t.Bytes, []byte("\n-")) { // it is open whether -a.com is a name
		return g.wrappedLine()
	}
	return surround("\n"+strings.Repeat("a ", widest)[:widest-columns-1]+" □", t)
}

// afterEquals returns a candidate after a line that merely ends in =.
// Left out: s3://, which is joined to name=.
func (g *Generator) afterEquals() Text {
	c := g.anyCandidate()
	c.scheme = strings.ReplaceAll(c.scheme, "s3", "ftp")
	return surround("\n"+g.pick("token=YWJj=", "sig: dGVzdA==", "KEY=", "name=")+g.pick("\n", "\r\n")+slot, c.text())
}

// dnsLabels writes a name as a Windows DNS debug log does.
func (g *Generator) dnsLabels() Text {
	h := g.plainName()
	labels := strings.Split(h.normalized, ".")
	h.written = labels[0]
	for _, label := range labels[1:] {
		h.written += fmt.Sprintf("(%d)%s", len(label), label)
	}
	return surround(fmt.Sprintf("A (%d)□(0)", len(labels[0])), h.as(TypeDomain))
}

// inUTF16 returns a line as PowerShell appends it.
func (g *Generator) inUTF16() Text {
	c := g.anyCandidate()
	if strings.ContainsFunc(c.host.written, func(r rune) bool { return r > 'ۿ' }) {
		c.host.written = c.host.normalized
	}
	const lead = "see "
	t := surround(lead+slot+g.pick("\r\n", " now "), c.text())
	var wide []byte
	for _, r := range string(t.Bytes) {
		wide = binary.LittleEndian.AppendUint16(wide, uint16(r))
	}
	t.Bytes = wide
	t.Items[0].Offset = 2 * len(lead)
	return t
}
