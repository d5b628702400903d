package pattern

import (
	"slices"
	"testing"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

func TestFileFormats(t *testing.T) {
	for _, c := range []struct{ name, text, matched, missed string }{
		{"plain", "a.com\n\n  B.com  \n=c.com\n192.0.2.0/24", "a.com x.b.com c.com 192.0.2.9", "x.c.com"},
		{"comments", "# b.com\n// b.com\n! b.com\n; b.com\n!\na.com # b.com\nc.com // b.com\nd.com ; b.com\n", "a.com c.com d.com", "b.com"},
		{"URLs and defanged names", "https://a.com/x?y\nb[.]com\nhxxp://c[.]com\n", "a.com b.com c.com", "com"},
		{"hosts file", "127.0.0.1 localhost\n::1 ip6-loopback\n0.0.0.0 0.0.0.0\n0.0.0.0\ta.com b.com alias\n", "a.com b.com", "localhost 127.0.0.1 0.0.0.0 alias"},
		{"Adblock", "! Title\n||a.com^\n", "a.com x.a.com", "b.com"},
		{"heading", "seen on,Domain\nb.com,a.com\n,c.com\n", "a.com c.com", "b.com"},
		{"quoted cells", "sep=;\nnote;url\n\"x; b.com\";\"https://a.com/\"\n;;\n", "a.com", "b.com"},
		{"spreadsheet error", "#N/A,a.com\n", "a.com", "b.com"},
		{"every cell a pattern", "a.com,b.com|c.com\nd.com e.com\n", "a.com b.com c.com d.com e.com", "com"},
		{"first cell that is a pattern", "1,a.com,b.com\n2,report.pdf,c.com\n", "a.com c.com", "b.com report.pdf 0.0.0.1"},
		{"ranks and bullets", "1. a.com\n- b.com\nc.com is bad\n", "a.com b.com c.com", "x.is"},
		{"single words", "ru\n=intranet\n", "a.ru intranet", "a.intranet"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := New(trie.Default(), Deny)
			testkit.Must(t, s.AddFile("list", c.text, func(err error) { t.Error(err) }))
			checkMatches(t, s, c.matched, c.missed)
		})
	}
}

func TestALineWithoutAPatternGetsAWarning(t *testing.T) {
	s := New(trie.Default(), Deny)
	var got []string
	text := "host\nHosts seen at b.com\na.com\n\nintranet\n20240131\n"
	testkit.Must(t, s.AddFile("list", text, func(err error) { got = append(got, err.Error()) }))
	want := []string{
		`list:1: no pattern in "host"; the line is ignored`,
		`list:2: no pattern in "Hosts seen at b.com"; the line is ignored`,
		`list:5: no pattern in "intranet"; the line is ignored`,
		`list:6: no pattern in "20240131"; the line is ignored`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	checkMatches(t, s, "a.com", "b.com a.host intranet")
}

func TestAFileWithoutAPatternIsAnError(t *testing.T) {
	for _, text := range []string{"", "# a.com\n", "rank,domain\n", "no names here\n", "127.0.0.1 localhost\n"} {
		err := New(trie.Default(), Deny).AddFile("list", text, func(err error) { t.Errorf("%q: warning %v", text, err) })
		if err == nil || err.Error() != "list holds no pattern" {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAFileAddsToEarlierPatterns(t *testing.T) {
	s := New(trie.Default(), Deny)
	testkit.Must(t, s.Add("=a.com", noWarning(t)))
	for _, text := range []string{"b.com\n", "c.com\nd.com\ne.com\n"} {
		testkit.Must(t, s.AddFile("list", text, func(err error) { t.Error(err) }))
	}
	checkMatches(t, s, "a.com b.com e.com", "x.a.com")
}
