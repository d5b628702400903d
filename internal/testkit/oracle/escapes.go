package oracle

import (
	"encoding/hex"
	"html"
	"regexp"
	"strconv"
	"strings"
)

// An escape is one way to write some bytes as others.
type escape struct {
	form    *regexp.Regexp
	meaning func(written string) string
	via     via
	layers  uint8 // of percent-encoding
	needs   Mode  // if it is not undone in every mode
	// odds weighs the text around the form. Without it the escape is likely.
	odds func(spot) odds
	// otherwise is what the form means in the other reading, if not its own bytes.
	otherwise string
}

// escapes are tried in order. The first byte of each must be in escapeStarts, or not be ASCII.
var escapes = []escape{
	{form: prefix(`\\{1,3}[/"]`), meaning: lastByte, via: viaJSON},
	{form: prefix(`\\[nrt]`), meaning: always("\t"), via: viaJSON, odds: oddsOfLetterEscape},
	{form: prefix(`\\\\[nrt]`), meaning: always("\t"), via: viaJSON, odds: oddsOfInnerEscape},
	{form: prefix(`\\{1,2}u[[:xdigit:]]{4}`), meaning: codePoint, via: viaJSON},
	{form: prefix(`\\{1,2}x[[:xdigit:]]{2}`), meaning: codePoint, via: viaJSON, odds: oddsOfHexEscape},
	{form: prefix(`\\{1,2}[-_:@]`), meaning: lastByte, via: viaBackslash},
	{form: prefix(`\\{1,2}\.`), meaning: lastByte, via: viaBackslash, odds: oddsOfBackslashDot},
	{form: prefix(`%25[[:xdigit:]]{2}`), meaning: hexByte, via: viaPercent, layers: 2},
	{form: prefix(`%[[:xdigit:]]{2}`), meaning: hexByte, via: viaPercent, layers: 1},
	{form: prefix(`-[0-9A-F]{2}`), meaning: hexByte, via: viaProofpoint, layers: 1, odds: onlyAfter(proofpointV2)},
	{form: prefix(`_`), meaning: always("/"), via: viaProofpoint, layers: 1, odds: onlyAfter(proofpointV2)},
	{form: prefix(`&shy;?`), meaning: always(""), via: viaHTML, odds: oddsOfZeroWidth, otherwise: " "},
	{form: prefix(`&#\d+;|&#[xX][[:xdigit:]]+;|&\w+;`), meaning: html.UnescapeString, via: viaHTML, odds: onlyKnownReference},
	{form: prefix(`&#\d+|&#[xX][[:xdigit:]]+|&nbsp|&quot`), meaning: html.UnescapeString, via: viaHTML},
	{form: prefix(softBreak), meaning: always(""), via: viaQP, odds: oddsOfSoftBreak},
	{form: prefix(quotedUTF8), meaning: quotedBytes, via: viaQP},
	{form: prefix(`=3D|=2E`), meaning: quotedBytes, via: viaQP, odds: fixed(likely)},
	{form: prefix(`=2e`), meaning: quotedBytes, via: viaQP, odds: oddsOfLowerCaseDot},
	{form: prefix(`=3d`), meaning: quotedBytes, via: viaQP, odds: fixed(unlikely)},
	{form: prefix(`=0[AD]`), meaning: quotedBytes, via: viaQP, odds: beforeSmallLetter(likely)},
	{form: prefix(`=(?:09|2[0278]|3[CE])`), meaning: quotedBytes, via: viaQP, odds: beforeSmallLetter(unlikely)},
	{form: prefix(`\x1b` + colourCode), meaning: always(""), via: viaANSI},
	{form: prefix(`\x1b` + breakingCode), meaning: always(" "), via: viaANSI},
	{form: prefix(`\^[A-Z]`), meaning: always("\t"), via: viaANSI, odds: oddsOfCaret},
	{form: prefix(`#033` + colourCode), meaning: always(""), via: viaANSI | viaSyslog},
	{form: prefix(`#033` + breakingCode), meaning: always(" "), via: viaANSI | viaSyslog},
	{form: prefix(`#0(?:11|12|15|07|00)`), meaning: always("\t"), via: viaSyslog, odds: oddsOfSyslogEscape},
	{form: prefix(labelLength), meaning: always("."), via: viaDNS, odds: onlyBetweenLabels},
	{form: bracketed(`\.|dot`), meaning: always("."), via: viaDefang},
	{form: bracketed(`@|at`), meaning: always("@"), via: viaDefang, needs: Defanged},
	{form: bracketed(`:`), meaning: always(":"), via: viaDefang, needs: Defanged},
	{form: bracketed(`://`), meaning: always("://"), via: viaDefang, needs: Defanged},

	// These have no via, and are read without decoding too.
	{form: prefix(zeroWidth), meaning: always(""), odds: oddsOfZeroWidth},
	{form: prefix(`\x{FFFD}`), meaning: always(badByte), odds: onlyWithinName},
	{form: prefix(`\\[0-3][0-7]{2}|\\u\{[[:xdigit:]]+\}|&\w+;`), meaning: always(unknownEscape), odds: onlyWithinName},
}

const (
	escapeStarts  = "\\%-_&=\x1b^#[({"
	longestEscape = 32

	softBreak = `=[ \t]*\r?\n`
	// quotedUTF8 is a whole character, so that the =FD of host=FD00::1 is no escape.
	quotedUTF8 = `=[CD][0-9A-F]=[89AB][0-9A-F]|=E[0-9A-F](?:=[89AB][0-9A-F]){2}|` +
		`=[cd][0-9a-f]=[89ab][0-9a-f]|=e[0-9a-f](?:=[89ab][0-9a-f]){2}`

	colourCode = `\[[0-9;]*[mK]`
	// breakingCode moves the cursor, or stands before or after the target of an OSC 8 link.
	breakingCode = `(?:\[[0-9;]*[A-HJ]|\]8;[\w=]*;|\\)`

	labelLength = `\((\d+)\)`
	zeroWidth   = `[\x{AD}\x{200B}\x{2060}\x{FEFF}]`

	// These private-use characters hold a name together where it cannot be read.
	badByte       = "\uE000"
	unknownEscape = "\uE001"
)

var proofpointV2 = suffix(`urldefense\.proofpoint\.com/v2/url\?u=[\w.-]*`)

func prefix(expr string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + expr + `)`) }

func suffix(expr string) *regexp.Regexp { return regexp.MustCompile(`(?:` + expr + `)$`) }

func bracketed(expr string) *regexp.Regexp { return prefix(`(?i)[\[({](?:` + expr + `)[\])}]`) }

func always(meaning string) func(string) string { return func(string) string { return meaning } }

func lastByte(written string) string { return written[len(written)-1:] }

func codePoint(written string) string {
	code, _ := strconv.ParseInt(strings.TrimLeft(written, `\ux`), 16, 32) // the form has checked the digits
	return string(rune(code))
}

// hexByte returns the byte that the last two characters spell.
func hexByte(written string) string {
	code, _ := strconv.ParseUint(written[len(written)-2:], 16, 8) // the form has checked the digits
	return string([]byte{byte(code)})
}

func quotedBytes(written string) string {
	meaning, _ := hex.DecodeString(strings.ReplaceAll(written, "=", "")) // the form has checked the digits
	return string(meaning)
}

func (e *escape) isOn(o *Options) bool {
	if e.needs != "" && !o.Finds(e.needs) {
		return false
	}
	return e.via == 0 || e.via == viaDefang || !o.NoDecode
}
