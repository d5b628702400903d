package escape

import (
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/record"
)

// cutAtCaret returns text without its "^", and where that was.
func cutAtCaret(text string) ([]byte, int) {
	return []byte(strings.Replace(text, "^", "", 1)), strings.Index(text, "^")
}

func TestContextDecidesTheLikelierReading(t *testing.T) {
	const none = 0
	d := Standard | Decoder(record.DNSLabels)
	for marked, want := range map[string]struct{ likely, other rune }{
		`a^\nexample.com`:             {'\n', '\\'},
		`C:\logs^\news.example.com`:   {'\\', '\n'},
		`\"a^\\nexample.com\"`:        {'\n', '\\'},
		`"a^\\nexample.com"`:          {'\\', '\n'},
		`"^\\nas.example.com\share\"`: {'\\', none},
		`a^\x20example.com`:           {' ', none},
		`a^\.com`:                     {'.', none},
		`C:\bob^\.aws`:                {'\\', none},
		"a.b^=2ecom":                  {'.', '='},
		"id^=2eca":                    {'=', '.'},
		"a^#011example.com":           {'\t', '#'},
		"page^#0123":                  {'#', none},
		"^(1)a(3)com(0)":              {Stop, none},
		"(1)a^(3)com(0)":              {'.', none},
		"(1)a^[C00C](3)com(0)":        {'.', none},
		"(1)a(3)com^(0)":              {Stop, none},
		"(1)a^(4)com(0)":              {'(', none},
		"^&#46com":                    {'.', none},
		"^&shy=1.2":                   {'&', none},
	} {
		text, i := cutAtCaret(marked)
		other, hasOther := d.Other(text, i, d.At(text, i))
		if likely := d.At(text, i); likely.R != want.likely || other.R != want.other && want.other != none {
			t.Errorf("%s reads as %q, or else %q; want %q", marked, likely.R, other.R, want)
		}
		if hasOther != (want.other != none) {
			t.Errorf("%s: has another reading: %t", marked, hasOther)
		}
	}
}

func TestUnknownEnd(t *testing.T) {
	for _, marked := range []string{`\351^cor`, `\u{e9}^cor`, "%u00e9^cor", "&foo;^cor", "[e]^.com", "=E9^cor", `^\040a`, `^\docs`, "^&a=1;", "^[10]", "^=20a"} {
		text, want := cutAtCaret(marked)
		if got := UnknownEnd(text, 0); got != want {
			t.Errorf("%s ends at %d", marked, got)
		}
	}
}

func TestASignLeadsToTheStartOfItsEscape(t *testing.T) {
	for marked, back := range map[string]int{"a(7^)b": 2, "a(10^)b": 3, "f(x^)b": 0, "a= ^\t\r\n": 2, "a=^ \n": 1, "a^ \n": 0, "a=^ b": 0} {
		text, i := cutAtCaret(marked)
		if got := StartOf(text, i); got != i-back {
			t.Errorf("%q starts at %d, want %d", marked, got, i-back)
		}
	}
}
