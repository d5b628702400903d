package escape

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/testkit"
)

const (
	none       = Decoder(0)
	everything = Standard | Decoder(record.Defang)
)

// An escapeCase is one whole escape, and what it stands for.
type escapeCase struct {
	text  string
	r     rune
	via   record.Via
	depth uint8
}

var escapes = []escapeCase{
	{`\/`, '/', record.JSON, 0},
	{`\\\/`, '/', record.JSON, 0},
	{`\\\\\\\/`, '/', record.JSON, 0},
	{`\"`, '"', record.JSON, 0},
	{`\u002F`, '/', record.JSON, 0},
	{`\\u002f`, '/', record.JSON, 0},
	{`\ud83d\ude00`, '😀', record.JSON, 0},
	{`\x2F`, '/', record.JSON, 0},
	{`\xC3\xBC`, 'ü', record.JSON, 0},
	{`\n`, '\n', record.JSON, 0},
	{`\r`, '\n', record.JSON, 0},
	{`\t`, '\t', record.JSON, 0},

	{"%2F", '/', record.Percent, 1},
	{"%2f", '/', record.Percent, 1},
	{"%25", '%', record.Percent, 1},
	{"%C3%BC", 'ü', record.Percent, 1},
	{"%F0%9F%98%80", '😀', record.Percent, 1},
	{"%FF", utf8.RuneError, record.Percent, 1},
	{"%252F", '/', record.Percent, 2},
	{"%25C3%25BC", 'ü', record.Percent, 2},

	{"&amp;", '&', record.HTML, 0},
	{"&quot;", '"', record.HTML, 0},
	{"&lt;", '<', record.HTML, 0},
	{"&gt;", '>', record.HTML, 0},
	{"&period;", '.', record.HTML, 0},
	{"&#64;", '@', record.HTML, 0},
	{"&#x2F;", '/', record.HTML, 0},
	{"&amp;#47;", '/', record.HTML, 0},
	{`\u0026#47;`, '/', record.JSON | record.HTML, 0},

	{"\x1b[m", Noise, record.ANSI, 0},
	{"\x1b[01;31m", Noise, record.ANSI, 0},
	{"\x1b[K", Noise, record.ANSI, 0},
	{"\x1b[0K", Noise, record.ANSI, 0},
	{"\x1b(B", Noise, record.ANSI, 0},
	{"\x1b[2K", Stop, record.ANSI, 0},
	{"\x1b[2J", Stop, record.ANSI, 0},
	{"\x1b[?25h", Stop, record.ANSI, 0},
	{`\u001b[0m`, Noise, record.JSON | record.ANSI, 0},
	{`\033[0m`, Noise, record.JSON | record.ANSI, 0},
	{`\e[0m`, Noise, record.JSON | record.ANSI, 0},
	{"%1B[0m", Noise, record.Percent | record.ANSI, 1},

	{"=\n", Noise, record.QuotedPrintable, 0},
	{"=\r\n", Noise, record.QuotedPrintable, 0},
	{"=3D", '=', record.QuotedPrintable, 0},
	{"=2E", '.', record.QuotedPrintable, 0},
	{"=C3=BC", 'ü', record.QuotedPrintable, 0},
	{"=C3=\r\n=BC", 'ü', record.QuotedPrintable, 0},

	{"[.]", '.', record.Defang, 0},
	{"(.)", '.', record.Defang, 0},
	{"{DOT}", '.', record.Defang, 0},
	{"[@]", '@', record.Defang, 0},
	{"[at]", '@', record.Defang, 0},
	{"[:]", ':', record.Defang, 0},
	{"[/]", '/', record.Defang, 0},
	{" [at] ", '@', record.Defang, 0},
}

func checkAt(t *testing.T, d Decoder, text string, i int, want Char) {
	t.Helper()
	got := d.At([]byte(text), i)
	if got != want {
		t.Errorf("Decoder(%v).At(%q, %d) = %+v, want %+v", record.Via(d), text, i, got, want)
	}
}

// checkLiteral checks that the first byte of text stands for itself.
func checkLiteral(t *testing.T, d Decoder, text string) {
	t.Helper()
	checkAt(t, d, text, 0, Char{R: rune(text[0]), End: 1})
}

func TestEachEscape(t *testing.T) {
	for _, c := range escapes {
		want := Char{R: c.r, Via: c.via, Depth: c.depth, End: len(c.text)}
		checkAt(t, everything, c.text, 0, want)
		checkAt(t, Decoder(c.via), c.text, 0, want)
		want.End += len("ab")
		checkAt(t, everything, "ab"+c.text+"yz", len("ab"), want)
	}
}

func TestAnEscapeThatIsOffIsLiteral(t *testing.T) {
	for _, c := range escapes {
		others := everything &^ Decoder(c.via)
		if c.via == record.Defang && c.r == '.' { // or the host would be shortened
			checkAt(t, none, c.text, 0, Char{R: '.', Via: record.Defang, End: len(c.text)})
		} else {
			checkLiteral(t, others, c.text)
		}
	}
}

func TestATruncatedEscapeIsNotReadPastItsEnd(t *testing.T) {
	for _, c := range escapes {
		whole := []byte(c.text)
		for n := 1; n < len(whole); n++ {
			got := everything.At(whole[:n], 0)
			if got.End < 1 || got.End > n {
				t.Errorf("At(%q) ends at %d", whole[:n], got.End)
			}
		}
	}
}

func TestAMalformedEscapeIsLiteral(t *testing.T) {
	for _, text := range []string{
		`\`, `\q`, `\u00`, `\u00G0`, `\x2`, `\xZZ`, `\e`,
		"%", "%2", "%G0", "%%2F",
		"&", "&;", "&am", "&copy=2", "&nosuch;",
		"\x1b", "\x1b[", "\x1b[31", "\x1b[3 m", "\x1b[" + strings.Repeat("1", maxControlSequence) + "m",
		"=", "=3", "=41", "=C3", "=FF", "=40", "=40 items",
		"[", "[.", "[.)", "[dots]", "[]", " [at]x", " at ",
	} {
		checkLiteral(t, everything, text)
	}
}

func TestAt(t *testing.T) {
	for text, want := range map[string]Char{
		"":                 {R: Stop, End: 1},
		"a":                {R: 'a', End: 1},
		"ü":                {R: 'ü', End: 2},
		"\xff":             {R: Stop, End: 1},
		"%C3x":             {R: utf8.RuneError, Via: record.Percent, Depth: 1, End: 3},
		"%25252F":          {R: '%', Via: record.Percent, Depth: 2, End: 5},
		"%26amp;":          {R: '&', Via: record.Percent, Depth: 1, End: 3},
		`\\nas`:            {R: '\\', Via: record.JSON, End: 2},
		"=40example=2Ecom": {R: '@', Via: record.QuotedPrintable, End: 3},
	} {
		checkAt(t, Standard, text, 0, want)
	}
}

func TestNextPassesOverNoise(t *testing.T) {
	const colour = "\x1b[m"
	for _, c := range []struct {
		text  string
		r     rune
		via   record.Via
		start int
	}{
		{"a", 'a', 0, 0},
		{colour + "a", 'a', record.ANSI, 3},
		{colour + "=\n%2E", '.', record.ANSI | record.QuotedPrintable | record.Percent, 5},
		{colour, Stop, record.ANSI, 3},
		{"\x1b[2Ja", Stop, record.ANSI, 0},
		{strings.Repeat(colour, MaxNoise) + "a", Stop, 0, MaxNoise * len(colour)},
	} {
		got, start := Standard.Next([]byte(c.text), 0)
		if got.R != c.r || got.Via != c.via || start != c.start {
			t.Errorf("Next(%q) = %+v at %d, want %+v", c.text, got, start, c)
		}
	}
}

func TestAppend(t *testing.T) {
	for _, c := range []struct {
		decoder    Decoder
		level      uint8
		text, want string
	}{
		{Standard, 0, `\/p?x=1\u0026y=%2F&amp;z`, "/p?x=1&y=%2F&z"},
		{Standard, 0, "a\x1b[1mb=\nc", "abc"},
		{Standard, 0, "%2F%2520", "%2F%2520"},
		{Standard, 1, "%2F%2520", "/%20"},
		{Standard, 2, "%2F%2520", "/ "},
		{Standard, 1, "%FF\xffü", "%FF\xffü"},
		{Standard, 0, "a[.]b[at]c", "a[.]b[at]c"},
		{everything, 0, "a[.]b[at]c", "a.b@c"},
		{none, 2, `\/%2F&amp;`, `\/%2F&amp;`},
	} {
		got := string(c.decoder.Append([]byte("kept:"), []byte(c.text), c.level))
		if got != "kept:"+c.want {
			t.Errorf("Append(%q, level %d) = %q, want %q after the prefix", c.text, c.level, got, c.want)
		}
	}
}

func TestMayContinue(t *testing.T) {
	for text, want := range map[string]bool{"%80": true, "=BF": true, "%7F": false, "%C3": false, "%B": false, "=zz": false} {
		if MayContinue([]byte(text), 0) != want {
			t.Errorf("MayContinue(%q) is not %v", text, want)
		}
	}
}

func TestSeparatorAt(t *testing.T) {
	for _, c := range []struct {
		text string
		most int
		want Separator
	}{
		{"://a", 4, Separator{End: 3, Slashes: 2}},
		{":a", 4, Separator{End: 1}},
		{":/", 4, Separator{End: 2, Slashes: 1}},
		{":///a", 4, Separator{End: 4, Slashes: 3}},
		{":///a", 2, Separator{End: 3, Slashes: 2}},
		{`:\\a`, 4, Separator{End: 3, Slashes: 2}},
		{`:\/\/a`, 4, Separator{End: 5, Slashes: 2, Via: record.JSON}},
		{":/=\n/a", 4, Separator{End: 5, Slashes: 2, Via: record.QuotedPrintable}},
		{"%3A//a", 4, Separator{End: 5, Slashes: 2, Via: record.Percent, Level: 1}},
		{":%2F%2Fa", 4, Separator{End: 7, Slashes: 2, Via: record.Percent, Level: 1}},
		{"%253A%252F%252Fa", 4, Separator{End: 15, Slashes: 2, Via: record.Percent, Level: 2}},
		{"://%2Fa", 4, Separator{End: 3, Slashes: 2}},
		{"[:]//a", 4, Separator{End: 5, Slashes: 2, Via: record.Defang}},
		{"[://]a", 4, Separator{End: 5, Slashes: 2, Via: record.Defang}},
		{"(://)a", 4, Separator{End: 5, Slashes: 2, Via: record.Defang}},
		{":[//]a", 4, Separator{End: 5, Slashes: 2, Via: record.Defang}},
	} {
		got, ok := everything.SeparatorAt([]byte(c.text), 0, c.most)
		if !ok || got != c.want {
			t.Errorf("SeparatorAt(%q, %d) = %+v, %v, want %+v", c.text, c.most, got, ok, c.want)
		}
	}
	for _, text := range []string{"", "//a", "[://]a", "[:]//a"} {
		got, ok := Standard.SeparatorAt([]byte(text), 0, 2)
		if ok {
			t.Errorf("SeparatorAt(%q) = %+v, want none", text, got)
		}
	}
}

func TestRefangScheme(t *testing.T) {
	for word, want := range map[string]string{
		"hxxp": "http", "hxxps": "https", "hxtp": "http", "hxtps": "https", "htxp": "http", "htxps": "https",
		"fxp": "ftp", "seehxxps": "https", "http": "http", "xxp": "xxp", "hxxpx": "hxxpx", "": "",
	} {
		got, ok := RefangScheme([]byte(word))
		if string(got) != want || ok != (word != want) {
			t.Errorf("RefangScheme(%q) = %q, %v, want %q", word, got, ok, want)
		}
	}
}

// The lexer looks only where an opening says that an escape may be, so one that is missing hides hosts.
func TestEveryEscapeHasAnOpening(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	text := append(testkit.Text(rng, 200_000, true), "&AMP;#58; &commat; &colon; =c3=bc %1B[0m \\e[0m {DOT} (AT) [/]"...)
	found := 0
	for _, d := range []Decoder{0, Standard, Standard | Decoder(record.Defang)} {
		openings := d.Openings()
		for i := range len(text) - 1 {
			c := d.At(text, i)
			if c.Via == 0 {
				continue
			}
			found++
			// The lexer asks for what =40 and a spaced form spell only where it takes every escape.
			mustSayIt := strings.ContainsRune(":@/", c.R) && text[i] != '=' && text[i] != ' '
			describesIt := func(o Opening) bool {
				starts := strings.IndexByte(o.First, text[i]) >= 0 && (o.Second == "" || strings.IndexByte(o.Second, text[i+1]) >= 0)
				return starts && (!mustSayIt || strings.ContainsRune(o.Spells, c.R)) && (c.R != Noise || o.MayBeNoise)
			}
			isWithinRun := text[i] == '\\' && text[i+1] == '\\' // its last backslash is an opening too
			if !slices.ContainsFunc(openings, describesIt) && !isWithinRun || c.End-i > MaxLength {
				t.Fatalf("no opening describes %q", text[i:c.End])
			}
		}
	}
	if found < 10_000 {
		t.Errorf("only %d escapes", found)
	}
}
