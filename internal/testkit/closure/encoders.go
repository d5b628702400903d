package closure

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"html"
	"math/rand/v2"
	"mime/quotedprintable"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"
)

// An Encoder writes a text down in one more layer.
type Encoder struct {
	Name   string
	Encode func(text string) string
}

// Encoders are real ones, or write as a real program does.
var Encoders = []Encoder{
	{"path", url.PathEscape},
	{"form", url.QueryEscape},
	{"json", marshalled},
	{"go", strconv.QuoteToASCII},
	{"regexp", regexp.QuoteMeta},
	{"html", html.EscapeString},
	{"quoted-printable", quotedPrintable},
	{"defang", strings.NewReplacer(".", "[.]", "https:", "hxxps:").Replace},
	{"spreadsheet", strings.NewReplacer("\n", "_x000A_", "\t", "_x0009_", "\x1b", "_x001B_").Replace},
	{"base64", func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }},
	{"base64 after a prefix", func(text string) string { return "u=a1" + base64.RawURLEncoding.EncodeToString([]byte(text)) }},
	{"pem", func(text string) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: "NOTE", Bytes: []byte("some words before it " + text)}))
	}},
	{"powershell", func(text string) string {
		units, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text) // which replaces what it cannot encode
		return base64.StdEncoding.EncodeToString([]byte(units))
	}},
	{"hex", func(text string) string { return hex.EncodeToString([]byte(text)) }},
	{"journal", func(text string) string { return strings.ReplaceAll(fmt.Sprintf("%d", []byte(text)), " ", ",") }},
}

func marshalled(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted)
}

func quotedPrintable(text string) string {
	var encoded strings.Builder
	w := quotedprintable.NewWriter(&encoded)
	_, _ = w.Write([]byte(strings.Repeat("words ", 10) + text)) // a Builder takes everything
	_ = w.Close()
	return encoded.String()
}

// A spelling is a way to write one character.
type spelling struct {
	opener rune // of its escapes, which must itself be written this way
	of     func(r rune) string
}

var spellings = []spelling{
	{'%', func(r rune) string { return eachByte("%%%02X", r) }},
	{'=', func(r rune) string { return eachByte("=%02X", r) }},
	{'\\', func(r rune) string { return eachByte(`\x%02x`, r) }},
	{'\\', func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }},
	{'&', func(r rune) string { return fmt.Sprintf("&#%d;", r) }},
	{'_', func(r rune) string { return fmt.Sprintf("_x%04X_", r) }},
	{-1, func(r rune) string { return strings.ReplaceAll(string(r), ".", "[.]") }},
	{-1, func(r rune) string { return withinWord(r, width.Widen.String(string(r))) }},
	{-1, func(r rune) string { return withinWord(r, string(r)+"\u00ad") }},
	{-1, func(r rune) string { return withinWord(r, string(r)+"\x1b[1;31m") }},
	{-1, func(r rune) string { return withinWord(r, string(r)+"=\n") }},
	{-1, func(r rune) string { return strings.ReplaceAll(string(r), ".", "<wbr>.") }},
}

func eachByte(format string, r rune) (written string) {
	for _, c := range utf8.AppendRune(nil, r) {
		written += fmt.Sprintf(format, c)
	}
	return written
}

// withinWord returns the spelling of a letter, and any other character as it is.
func withinWord(r rune, spelling string) string {
	if r < 'a' || r > 'z' {
		return string(r)
	}
	return spelling
}

// Respell writes a few of a text's characters in one layer, as someone does who hides a name by hand.
func Respell(rng *rand.Rand, text string) string {
	spell, oneIn := spellings[rng.IntN(len(spellings))], 1<<rng.IntN(5)
	var written strings.Builder
	for _, r := range text {
		if rng.IntN(oneIn) == 0 || r == spell.opener {
			written.WriteString(spell.of(r))
		} else {
			written.WriteRune(r)
		}
	}
	return written.String()
}
