// Package closure is the definition of --deny, for tests: a text holds a name if any of its views
// does, and the views are the text, closed under "decode one layer". It is slow, knows no rule
// about context, and shares no code with the product.
package closure

import (
	"encoding/base64"
	"encoding/hex"
	"html"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

// Views returns those of a text, up to a depth.
func Views(text string, depth int) []string {
	views, seen := []string{text}, map[string]bool{text: true}
	for first := 0; depth > 0; depth-- {
		parents := views[first:]
		first = len(views)
		for _, parent := range parents {
			for _, view := range decodeEach(parent) {
				if !seen[view] {
					seen[view] = true
					views = append(views, view)
				}
			}
		}
	}
	return views
}

// Holds reports whether a view has a name, or one below it, with no other character of a name on either side.
func Holds(views []string, name string) bool {
	return anyMatches(views, name, `(^|[^\w.\x{80}-\x{10FFFF}-])(\w+\.)*`, `($|[^\w.\x{80}-\x{10FFFF}-])`)
}

// MayHold reports whether a view has a name with no letter or digit on either side.
func MayHold(views []string, name string) bool {
	return anyMatches(views, name, `(^|[^a-z0-9])`, `($|[^a-z0-9])`)
}

func anyMatches(views []string, name, before, after string) bool {
	pattern := regexp.MustCompile(before + regexp.QuoteMeta(name) + after)
	for _, view := range views {
		if view = strings.ToLower(view); strings.Contains(view, name) && pattern.MatchString(view) {
			return true
		}
	}
	return false
}

func decodeEach(text string) (views []string) {
	for _, e := range escapes {
		views = append(views, e.form.ReplaceAllStringFunc(text, e.meaning))
	}
	for _, run := range runs {
		for _, written := range run.form.FindAllString(text, -1) {
			views = append(views, run.meanings(written)...)
		}
	}
	return views
}

// escapes are decoded where they stand.
var escapes = []struct {
	form    *regexp.Regexp
	meaning func(written string) string
}{
	{regexp.MustCompile(`%[[:xdigit:]]{2}`), lastByte},
	{regexp.MustCompile(`=[0-9A-F]{2}|=\r?\n`), lastByte},
	{regexp.MustCompile(`&#\d+;?|&#x[[:xdigit:]]+;?|&\w+;`), html.UnescapeString},
	{regexp.MustCompile(`(?s)\\(u[[:xdigit:]]{4}|x[[:xdigit:]]{2}|[nrt]|[^[:alnum:]])`), backslashed},
	{regexp.MustCompile(`_x[[:xdigit:]]{4}_`), func(written string) string { return codePoint(written[2:6]) }},
	{regexp.MustCompile(`\[\.\]|\(dot\)| \[\.\] `), always(".")},
	{regexp.MustCompile(`\+`), always(" ")},
	{regexp.MustCompile(`\x1b\[[0-9;]*m`), always("")},
	{regexp.MustCompile(`<wbr>|<b></b>|<!-- -->`), always("")},
	{regexp.MustCompile(`[\x{AD}\x{200B}\x{3002}\x{FF0D}-\x{FF5A}]`), mapped},
}

// runs are decoded into texts of their own.
var runs = []struct {
	form     *regexp.Regexp
	meanings func(written string) []string
}{
	{regexp.MustCompile(`[\w+/-]{6,}`), fromBase64},
	{regexp.MustCompile(`([\w+/-]{32,}\r?\n)+[\w+/-]+`), fromEachLine(fromBase64)},
	{regexp.MustCompile(`[[:xdigit:]]{8,}`), fromHex},
	{regexp.MustCompile(`([[:xdigit:]]{32,}\r?\n)+[[:xdigit:]]+`), fromEachLine(fromHex)},
	{regexp.MustCompile(`(\d{1,3},[ \n]*)+\d{1,3}`), fromNumbers},
	{regexp.MustCompile(`(?s)([^\x00]\x00){3,}`), func(written string) []string { return []string{strings.ReplaceAll(written, "\x00", "")} }},
}

func always(meaning string) func(string) string { return func(string) string { return meaning } }

// lastByte returns the byte that the last two characters spell, if they spell one.
func lastByte(written string) string {
	decoded, _ := hex.DecodeString(written[len(written)-2:])
	return string(decoded)
}

func codePoint(digits string) string {
	code, _ := strconv.ParseInt(digits, 16, 32) // the form has checked them
	return string(rune(code))
}

func backslashed(written string) string {
	switch written[1] {
	case 'u':
		return codePoint(written[2:])
	case 'x':
		return lastByte(written)
	}
	return strings.NewReplacer("n", "\n", "r", "\r", "t", "\t").Replace(written[1:])
}

func mapped(written string) string {
	ascii, err := idna.Lookup.ToASCII("a" + written + "a")
	if err != nil || strings.Contains(ascii, "xn--") {
		return written
	}
	return ascii[1 : len(ascii)-1]
}

// fromEachLine lets wrapped digits start on any of their lines.
func fromEachLine(meanings func(string) []string) func(string) []string {
	return func(written string) (texts []string) {
		for hasLines := true; hasLines; _, written, hasLines = strings.Cut(written, "\n") {
			texts = append(texts, meanings(written)...)
		}
		return texts
	}
}

// fromBase64 tries each of the first few digits as the start, since a prefix may come before that.
func fromBase64(written string) (texts []string) {
	digits := strings.NewReplacer("-", "+", "_", "/", "\r", "", "\n", "").Replace(written)
	digits = "AAA" + digits // in case the first group is cut
	for start := range min(len(digits), 16) {
		whole := digits[start:]
		if len(whole)%4 == 1 {
			whole = whole[:len(whole)-1]
		}
		decoded, _ := base64.RawStdEncoding.DecodeString(whole)
		texts = appendIfText(texts, decoded)
	}
	return texts
}

func fromHex(written string) (texts []string) {
	digits := strings.NewReplacer("\r", "", "\n", "").Replace(written)
	for start := range min(len(digits), 6) {
		decoded, _ := hex.DecodeString(digits[start:]) // which gives all but an odd digit
		texts = appendIfText(texts, decoded)
	}
	return texts
}

var fourCharacters = regexp.MustCompile(`([ -~]\x00?){4}`)

// appendIfText only keeps the views few.
func appendIfText(texts []string, decoded []byte) []string {
	if !fourCharacters.Match(decoded) {
		return texts
	}
	return append(texts, string(decoded))
}

var number = regexp.MustCompile(`\d+`)

func fromNumbers(written string) []string {
	var decoded []byte
	for _, digits := range number.FindAllString(written, -1) {
		value, _ := strconv.ParseUint(digits, 10, 8)
		decoded = append(decoded, byte(value))
	}
	return []string{string(decoded)}
}
