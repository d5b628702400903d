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
}

// escapes are tried in order. The first byte of each must be in escapeStarts.
var escapes = []escape{
	{form: prefix(`\\[/"nrt]`), meaning: jsonLetter, via: viaJSON},
	{form: prefix(`\\u[[:xdigit:]]{4}|\\x[[:xdigit:]]{2}`), meaning: jsonCodePoint, via: viaJSON},
	{form: prefix(`%25[[:xdigit:]]{2}`), meaning: hexByte, via: viaPercent, layers: 2},
	{form: prefix(`%[[:xdigit:]]{2}`), meaning: hexByte, via: viaPercent, layers: 1},
	{form: prefix(`&#?\w+;`), meaning: html.UnescapeString, via: viaHTML},
	{form: prefix(`=\r?\n`), meaning: always(""), via: viaQP},
	{form: prefix(`=3D|=2E|` + quotedUTF8), meaning: quotedBytes, via: viaQP},
	{form: prefix(`\x1b\[[0-9;]*[mK]`), meaning: always(""), via: viaANSI},
	{form: prefix(`\x1b\[[0-9;]*[A-HJ]`), meaning: always(" "), via: viaANSI},
	{form: bracketed(`\.|dot`), meaning: always("."), via: viaDefang},
	{form: bracketed(`@|at`), meaning: always("@"), via: viaDefang, needs: Defanged},
	{form: bracketed(`:`), meaning: always(":"), via: viaDefang, needs: Defanged},
	{form: bracketed(`://`), meaning: always("://"), via: viaDefang, needs: Defanged},
}

const (
	escapeStarts  = "\\%&=\x1b[({"
	longestEscape = 32

	// quotedUTF8 is a whole character, so that the =FD of host=FD00::1 is no escape.
	quotedUTF8 = `=[CD][0-9A-F]=[89AB][0-9A-F]|=E[0-9A-F](?:=[89AB][0-9A-F]){2}`
)

func prefix(expr string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + expr + `)`) }

func bracketed(expr string) *regexp.Regexp { return prefix(`(?i)[\[({](?:` + expr + `)[\])}]`) }

func always(meaning string) func(string) string { return func(string) string { return meaning } }

var jsonLetter = strings.NewReplacer(`\/`, "/", `\"`, `"`, `\n`, "\n", `\r`, "\r", `\t`, "\t").Replace

func jsonCodePoint(written string) string {
	code, _ := strconv.ParseInt(written[len(`\u`):], 16, 32) // the form has checked the digits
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
	return e.via == viaDefang || !o.NoDecode
}

// An origin says where and how one decoded byte was written.
type origin struct {
	start, end int
	via        via
	skipped    via   // the escapes just before it that stand for nothing
	layers     uint8 // of percent-encoding
}

// decoded is a text with its escapes undone. It has an origin for each byte.
type decoded struct {
	text    string
	origins []origin
}

func decode(source string, o *Options) *decoded {
	var text strings.Builder
	origins := make([]origin, 0, len(source))
	var skipped via
	for at := 0; at < len(source); {
		meaning, from := decodeOne(source, at, o)
		at = from.end
		if meaning == "" {
			skipped |= from.via
		}
		text.WriteString(meaning)
		for range len(meaning) {
			from.skipped = skipped
			origins = append(origins, from)
			skipped = 0
		}
	}
	return &decoded{text.String(), origins}
}

// decodeOne reads the escape or the plain byte at source[at].
func decodeOne(source string, at int, o *Options) (string, origin) {
	if strings.IndexByte(escapeStarts, source[at]) >= 0 {
		ahead := source[at:min(at+longestEscape, len(source))]
		for _, e := range escapes {
			written := e.form.FindString(ahead)
			if written != "" && e.isOn(o) {
				return e.meaning(written), origin{start: at, end: at + len(written), via: e.via, layers: e.layers}
			}
		}
	}
	return source[at : at+1], origin{start: at, end: at + 1}
}

// viaOf returns how text[start:end] was hidden.
func (d *decoded) viaOf(start, end int) via {
	var all via
	for i := start; i < end; i++ {
		all |= d.origins[i].via
		if i > start {
			all |= d.origins[i].skipped
		}
	}
	return all
}

// layersOf returns how often the most encoded byte of text[start:end] was percent-encoded.
func (d *decoded) layersOf(start, end int) uint8 {
	var most uint8
	for _, from := range d.origins[start:end] {
		most = max(most, from.layers)
	}
	return most
}
