package testkit

import (
	"math/rand/v2"
	"strings"
)

// Pieces are what Text is made of: whole candidates, and the parts that make their edges hard.
var Pieces = strings.Split(strings.Join([]string{
	" | | | | |\n|\n|\n|\r\n|\t|\"|\"|'|<|>|(|)|[|]|{|}|,|;|:|.|.|..|/|/|//|\\|?|#|&|=|@|@|*|**|~|$|%|+|-|_|`|!|\x00|\xff",
	"http://|https://|https://|HTTP://|ftp://|git+ssh://|app://|mailto:|hxxps://|hxxp[://]|https[:]//|http:\\\\|http:///",
	`https:\/\/|https:\\/\\/|https\u003a\u002f\u002f|\n|\"|\\|\x2e|\u0040|\u003c|\u003e|\u0026|\u001b[0m`,
	"https%3A%2F%2F|http%253A%252F%252F|%2F|%40|%2E|%20|%25|%3F|%26|%C3%BC|%FF|&#x2F;|&#58;|&#64;|&amp;|&lt;|&gt;|&quot;|&period;",
	"=\n|=\r\n|=3D|=2E|=40|=C3=BC|=C3=\n=BC|\x1b[0m|\x1b[1;34m|\x1b[K|\x1b(B|.443 > |<id>|\x1b[2J|\x1b|[.]|(dot)|[@]|[at]| [at] | [.] ",
	"example.com|Example.COM|a.example.co.uk|www.example.org|user.github.io|setup.py|org.apache.app|nas.local|localhost|a.notasuffix",
	"bücher.de|例子。中国|を参照|。|，|é|😀|\u200b|xn--bcher-kva.de|192.0.2.1|1.2.3|0x7f.1|[2001:db8::1]|2001:db8::2|::1|:80|:99999",
	"bob|a|h|ht|tp|com|co|uk|x1|KEY|42|user:pw@|Message-ID: <|References: <|href=|src=\"|](|./|../|/path|?q=|:~:",
	`#011|#012|#033[0m|#0|\.|\\.|\:|\@|\-|\\n|\\x2f|\351|\u{e9}|\b|C:\|%u00e9|[e]|&#46|&shy|&nbsp|&foo;|&ZeroWidthSpace;|=2e|=3d|=E9|==|SRS0=`,
	"= \n|=\t \r\n|\x1b[m\x0f|\x0f|\x1b]8;;|\x1b\\|%1B|\xe9|\xad|\u200e|\u2069|\u00ad|(1)a(3)com(0)|(3)www|[C00C]|(0)|.https|.53|\ntcp ",
	"https://urldefense.proofpoint.com/v2/url?u=|https-3A__|-2D|__|__;|/https:/|mongodb://|:80,|:1#|a\x00.\x00c\x00o\x00m\x00|b\x00@\x00|h\x00t\x00t\x00p\x00:\x00/\x00/\x00|:\x00",
	"${X}|{{ x }}|<env>.|#{e}|%s|{0}|wss://",
	" https://a.example.com/ | bob@example.org | <a@b.example.com> |https://b.example.net/r?u=| c.example.net |\"https://d.example.com\"",
}, "|"), "|")

// Text returns about size bytes of random pieces. Without breaks it has none of
// the bytes at which the lexer starts afresh.
func Text(rng *rand.Rand, size int, breaks bool) []byte {
	text := make([]byte, 0, size+64)
	for len(text) < size {
		piece := Pieces[rng.IntN(len(Pieces))]
		switch rng.IntN(40) {
		case 0:
			piece = "|"
		case 1:
			piece = "h" + string(rune('a'+rng.IntN(26))) + string(rune('a'+rng.IntN(26))) + ".net"
		}
		if breaks || !strings.ContainsAny(piece, " \n\t\"<>\x00") {
			text = append(text, piece...)
		}
	}
	return text
}

// tokenParts are what Tokens joins with dots.
var tokenParts = strings.Fields("www www a x1 example Example evil 0 1 2 10 192 255 256 010 443 1700 com com org COM uk co py zip js local xyz1 _ _b a- -a http https fe80 " +
	"1-2 4-10 self java averyveryveryverylonglabelofaname")

// tokenGaps are what Tokens puts between two.
var tokenGaps = strings.Split(" | | | | | |\n|\n|.|. |: |:|::|:80 |:80/| > |/|/|//|(|)|(|[|\"|'|=|,|@|#5 |?q=|&|%|%2F|%41|%2E|\\|\\n|\\\\|=\n|[.]| [.] | [/] |é|。|\x1b[0m|*|+|#011|\\.|\xe9|\u200b|=2e|\"@|://| http://| https://", "|")

// Tokens returns about size bytes of runs that are shaped like names, versions and addresses, or nearly so.
func Tokens(rng *rand.Rand, size int) []byte {
	var text []byte
	for len(text) < size {
		parts, joiner := tokenParts, "."
		switch rng.IntN(12) {
		case 0, 1, 2:
			parts = []string{"0", "1", "10", "192", "255", "256", "1", "2", "4-10"}
		case 3:
			parts, joiner = []string{"", "1", "db8", "2001", "a", "ffff"}, ":"
		}
		for i := range []int{1, 2, 2, 3, 3, 4, 4, 4, 5, 8}[rng.IntN(10)] {
			if i > 0 {
				text = append(text, joiner...)
			}
			text = append(text, parts[rng.IntN(len(parts))]...)
		}
		for range 1 + rng.IntN(5)/4 {
			text = append(text, tokenGaps[rng.IntN(len(tokenGaps))]...)
		}
	}
	return text
}
