package escape

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
)

// An Opening is how some escapes begin. The lexer builds its vector filter and its
// tables from these, so it knows of no escape by name.
type Opening struct {
	// First, Second and Third hold what its first bytes may be. An empty one is any byte.
	First, Second, Third string
	// Via is the escape that must be undone for it to count, or 0 if it always does.
	Via record.Via
	// Spells holds those of ":", "@" and "/" that it may stand for.
	Spells string
	// MayBeNoise says that it may stand for nothing.
	MayBeNoise bool
	// Sign, if it is set, is a later and much rarer pair of its bytes, to search for in their place. See StartOf.
	Sign *Opening
}

const (
	hexDigits = "0123456789abcdefABCDEF"
	letters   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	brackets  = "[({"
	closers   = "])}"
)

var openings = []Opening{
	{First: "%", Second: hexDigits + "u", Third: hexDigits, Via: record.Percent, MayBeNoise: true},
	{First: "%", Second: "2", Third: "fF", Via: record.Percent, Spells: "/"},
	{First: "%", Second: "3", Third: "aA", Via: record.Percent, Spells: ":"},
	{First: "%", Second: "4", Third: "0", Via: record.Percent, Spells: "@"},
	{First: "%", Second: "2", Third: "5", Via: record.Percent, Spells: ":@/"}, // %253A
	{First: `\`, Via: record.JSON, Spells: "/", MayBeNoise: true},
	{First: `\`, Second: "u", Third: "0", Via: record.JSON, Spells: ":@/"},
	{First: `\`, Second: "x", Third: "234", Via: record.JSON, Spells: ":@/"}, // \x3A \x40 \x26#58;
	{First: `\`, Second: ":@", Via: record.Backslash, Spells: ":@"},
	{First: "#", Second: "0", Via: record.Syslog, MayBeNoise: true},
	{First: "(", Second: "123456789", Via: record.DNSLabels, Sign: &Opening{First: ")", Second: letters + "0123456789_"}},
	{First: "[", Second: "C", Via: record.DNSLabels},
	{First: "&", Second: letters, Via: record.HTML, Spells: "/"},
	{First: "&", Second: "#aAc", Third: "0123456789xXmMo", Via: record.HTML, Spells: ":@/"}, // &#58; &amp;#58; &colon; &commat;
	// =40 spells "@" only before an encoded dot, so only where names are looked for.
	{First: "=", Second: "\r\n0234cdefCDEF", Via: record.QuotedPrintable, MayBeNoise: true},
	{First: "=", Second: " \t", Via: record.QuotedPrintable, MayBeNoise: true, Sign: &Opening{First: " \t", Second: "\r\n"}},
	{First: string(esc), Second: `[(]\`, Via: record.ANSI, MayBeNoise: true},
	{First: "^", Second: "[", Via: record.ANSI, MayBeNoise: true},
	{First: "^", Second: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", Via: record.ANSI},
	{First: brackets, Second: ".dD", Third: closers + "oO"},
	{First: brackets, Second: "@aA:/", Third: closers + "tT/", Via: record.Defang, Spells: ":@/"},
	{First: " ", Second: brackets, Via: record.Defang},
}

// Openings returns those of the escapes that d undoes.
func (d Decoder) Openings() (undone []Opening) {
	for _, opening := range openings {
		if opening.Via == 0 || d.Undoes(opening.Via) {
			undone = append(undone, opening)
		}
	}
	return undone
}

// StartOf returns the start of the escape whose Sign may be at text[i], or else i.
func StartOf(text []byte, i int) int {
	switch {
	case text[i] == ')' && i > 0 && isDigit(text[i-1]):
		for start := max(i-len("(63"), 0); start < i; start++ {
			if _, end := lengthAt(text, start); end == i+1 {
				return start
			}
		}
	case isPadding(text[i]) && i+1 < len(text) && (text[i+1] == '\r' || text[i+1] == '\n'):
		return PaddedBreakStart(text, i)
	}
	return i
}

// Opens says which bytes can start something other than themselves.
var Opens = func() (opens [256]bool) {
	for c := range opens {
		opens[c] = c >= utf8.RuneSelf
	}
	for _, opening := range openings {
		for _, c := range []byte(opening.First) {
			opens[c] = true
		}
	}
	opens['-'], opens['_'] = true, true // in a Proofpoint link, which is found from the link around it
	return opens
}()

// MaxLength is more than any one escape takes.
const MaxLength = 128
