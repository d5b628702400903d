package pattern

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

// A fileCase is a file, and what it comes to.
type fileCase struct {
	name, text string
	denied     string // the patterns under Deny and Match, as contents gives them
	allowed    string // those under Allow and Exclude, if they differ
	warns      string // parts of the warnings under Deny, divided by "|"; if it is empty, there are none
}

// contents lists a set's patterns in their normal form, each exception after a "!".
func contents(s *Set) string {
	var all []string
	var list func(g *group, sign string)
	list = func(g *group, sign string) {
		for _, entry := range g.names.entries {
			all = append(all, sign+[]string{"", "=", "*."}[entry.reach]+entry.name)
		}
		for _, prefix := range slices.SortedFunc(maps.Keys(g.ranges), netip.Prefix.Compare) {
			all = append(all, sign+strings.TrimSuffix(prefix.String(), fmt.Sprint("/", prefix.Addr().BitLen())))
		}
		if g.exceptions != nil {
			list(g.exceptions, "!")
		}
	}
	for _, g := range s.groups {
		list(g, "")
	}
	return strings.Join(all, " ")
}

func checkFiles(t *testing.T, cases []fileCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for _, text := range []string{c.text, strings.ReplaceAll(c.text+"\n", "\n", " \n\n")} {
				for _, use := range []Use{Deny, Match, Allow, Exclude} {
					c.check(t, text, use)
				}
			}
		})
	}
}

func (c *fileCase) check(t *testing.T, text string, use Use) {
	t.Helper()
	s := New(trie.Default(), use)
	said := ""
	if err := s.AddFile("list", text, func(err error) { said += err.Error() + "\n" }); err != nil {
		said = err.Error()
	}
	want := c.denied
	if use.clears() {
		want = strings.TrimPrefix(cmp.Or(c.allowed, c.denied), "nothing")
	}
	if got := contents(s); got != want {
		t.Fatalf("use %d:\n got %s\nwant %s\n%s", use, got, want, said)
	}
	for part := range strings.SplitSeq(c.warns, "|") {
		if use == Deny && (!strings.Contains(said, part) || part == "" && said != "") {
			t.Fatalf("the warnings are %q, want %q", said, part)
		}
	}
}

func TestPlainLists(t *testing.T) {
	checkFiles(t, []fileCase{
		{name: "plain", text: "a.com\n\n  B.com  \n=c.com\n192.0.2.0/24", denied: "a.com b.com =c.com 192.0.2.0/24"},
		{name: "comments", text: "# b.com\n## b.com\n// b.com\n! b.com\n; b.com\n!\na.com # b.com\nc.com // b.com\nd.com ; b.com", denied: "a.com c.com d.com"},
		{name: "URLs and defanged names", text: "https://a.com/x?y##z\nb[.]com\nhxxp://c[.]com\nd.com/a b.pdf", denied: "a.com b.com c.com d.com"},
		{name: "two URLs", text: "https://a.com/ https://b.com/", denied: "a.com b.com"},
		{name: "ranks and bullets", text: "1. a.com\n- b.com\nc.com is bad", denied: "a.com b.com c.com"},
		{name: "remark", text: "a.com is at 192.0.2.1", denied: "a.com 192.0.2.1", allowed: "a.com"},
		{name: "a program's list", text: "['a.com', 'b.com', 'c.com']", denied: "a.com b.com c.com"},
		{name: "element rule", text: "a.com\nb.com##.ad\nc.com,d.com#@#.ad", denied: "a.com", warns: "page's elements (2,"},
		{
			name: "ranges", denied: "10.0.0.0/31 10.0.1.0/24 10.0.2.0/25 10.0.3.0/30 10.0.4.128/25 10.0.5.0/24 10.0.6.0/24 10.0.7.0/31 127.0.0.0/8",
			text: "10.0.0.0 - 10.0.0.1\n10.0.1.0 255.255.255.0 office\n10.0.2.0,255.255.255.128,office\n10.0.3.0 to 10.0.3.3 lab\n" +
				"10.0.4.128/25 office\n10.0.5.0/24 ; SBL1\n10.0.6.0 netmask 255.255.255.0\nlab,10.0.7.0-10.0.7.1\n127.0.0.0 255.0.0.0",
		},
		{name: "an address and a count", text: "10.0.0.1 - 20\n10.0.0.2 - scanner\n10.0.0.3 scanner", denied: "10.0.0.1 10.0.0.2 10.0.0.3"},
		{name: "bad ranges", text: "a.com\n10.0.0.9 - 10.0.0.1\n10.0.0.0/x8\n10.0.0.0 255.0.255.0\n10.0.0.1 - 10.0.9\n010.0.0.9 - 010.0.0.1 , 000 , x", denied: "a.com", warns: "9 - 10|x8|255.0.255.0|010"},
		{
			name: "padded with zeros", denied: "10.0.0.0/24 10.0.1.8/31 10.0.2.0/25 10.0.3.0/24",
			text: "010.000.000.000 - 010.000.000.255 , 000 , x\n010.000.001.008-009\n010.000.002.000 255.255.255.128\n010.000.003.*",
		},
		{
			name: "P2P", denied: "10.0.0.0/24 10.0.1.0/24 10.0.2.0/24 10.0.3.0/24", warns: "label of a range (1,",
			text: "Some Org:10.0.0.0-10.0.0.255\nA: B #2:10.0.1.0-10.0.1.255\nx.com, Inc:10.0.2.0-10.0.2.255\n:010.000.003.000 - 010.000.003.255\n# x:10.0.4.0-10.0.4.1",
		},
		{name: "a row is not P2P", text: "a.com,seen:10.0.0.0-10.0.0.255", denied: "a.com"},
		{name: "quoted items", text: "domains:\n  - \"a.com\"\n  - '*.b.com' # x.com\n+ `c.com`\n• \"d.com\"", denied: "a.com *.b.com c.com d.com"},
		{name: "keys", text: "hosts: [a.com, 'b.com']\nips = [\"192.0.2.1\"]\n- domain: c.com\n  url: https://x.com/1", denied: "a.com b.com c.com 192.0.2.1", warns: "further names"},
		{name: "an inline list under an unknown key", text: "sites: [a.com, b.com]\nhosts: [c.com]", denied: "a.com b.com c.com", allowed: "c.com", warns: `names under "sites"`},
		{name: "a host after another key", text: "- name: x\n  host: a.com\n- b.com", denied: "a.com b.com"},
		{name: "remarks in any order", text: "- ref: https://x.com/\n  domain: a.com\n  by: y.com\n-\n  see: x.com\n  ip: 192.0.2.1", denied: "a.com 192.0.2.1", warns: "further names and addresses in a row (3,"},
		{name: "lists in a record", text: "- refs:\n  - x.com\n  note: |\n    y.com\n  hosts:\n    - host: a.com\n  see: [x.com]", denied: "a.com", warns: "other keys (3,"},
		{name: "records under keys", text: "one:\n  host: a.com\n  ref: x.com", denied: "a.com", warns: "further names"},
		{name: "a URL before the name", text: "- url: https://x.com/\n  domain: a.com", denied: "x.com a.com", allowed: "a.com"},
		{name: "about the list", text: "home: x.com\nurl: https://y.com/\ndomains:\n- a.com", denied: "x.com y.com a.com", allowed: "a.com", warns: `list:1: names under "home"`},
		{name: "no key for the host", text: "- name: x\n  server: a.com", denied: "a.com", warns: `names under "server"`},
		{name: "a URL in a section", text: "[[site]]\nhost = \"a.com\"\nurl = \"https://x.com/\"", denied: "a.com x.com", allowed: "a.com"},
		{name: "sections", text: "[ads]\na.com\n[[more.ads]] ; x\nhosts=[\"b.com\"]\n[\"c.com\"]", denied: "a.com b.com c.com"},
		{name: "ends of a network", text: "10.0.0.0,10.0.1.255,US", denied: "10.0.0.0/23", allowed: "10.0.0.0"},
	})
}

func TestNoLineSilentlyBecomesASuffix(t *testing.T) {
	checkFiles(t, []fileCase{
		{name: "marked", text: ".ru\n*.shop\n=intranet\nlocalhost", denied: "ru *.shop =intranet localhost"},
		{name: "only suffixes", text: "ru\nSHOP", denied: "ru shop", warns: "ends in .ru (line 1), .shop"},
		{name: "titles", text: "Services\na.com\nNEWS\nNA\nBank", denied: "a.com", warns: `"Services"|"NEWS"|"NA"|"Bank"`},
		{name: "among names", text: "edu\na.com\nru\ndev\nHR", denied: "a.com edu ru dev hr", allowed: "a.com edu ru", warns: "ends in .edu"},
		{name: "heading", text: "name\na.com", denied: "a.com", warns: `no pattern in "name"`},
		{name: "pieces of URLs", text: "a.com\n.com/*=abc\ncom/ads\nNews:\nwiki:80\nhttp://dev/", denied: "a.com =wiki =dev", warns: "*=abc|com/ads|News:"},
		{name: "file extension", text: "file,.zip,a.com\n.zip files are blocked", denied: "a.com zip", allowed: "a.com", warns: "ends in .zip"},
		{name: "cell", text: "domain,n\na.com,1\nServices,2\nn/a,3", denied: "a.com", warns: "Services|n/a"},
		{name: "hosts file", text: "0.0.0.0 a.com\n0.0.0.0 com\n0.0.0.0 .net", denied: "a.com", allowed: "=a.com", warns: "one label (2,"},
		{name: "Adblock", text: "||zip^\n||com^$third-party\n||top^$doc,ipaddress=192.0.2.1\n.net\n||org", denied: "zip", warns: "ends in .zip (line 1)\n"},
		{name: "dnsmasq", text: "address=/zip/", denied: "zip", warns: "ends in .zip"},
		{name: "Unbound", text: `local-zone: "zip." refuse`, denied: "zip", warns: "ends in .zip"},
		{name: "RPZ", text: "*.zip CNAME .", denied: "*.zip", warns: "ends in .zip"},
		{name: "JSON", text: `["a.com","Services","shop"]`, denied: "a.com shop", allowed: "a.com", warns: "Services|ends in .shop"},
	})
}

func TestHostsFiles(t *testing.T) {
	checkFiles(t, []fileCase{
		{
			name: "boilerplate", denied: "a.com b.com ip6-c.com", allowed: "=a.com =b.com =ip6-c.com",
			text: "127.0.0.1 localhost localhost4.localdomain4\n255.255.255.255 broadcasthost\nfe80::1%lo0 localhost\nff00::0 ip6-localnet\n" +
				"0.0.0.0 0.0.0.0\n0.0.0.0\ta.com b.com alias # c.com\n:: ip6-c.com ;d.com",
		},
		{name: "odd names", text: "127.0.0.1 myhost\n0.0.0.0 not..valid a.com\n192.168.0.2 nas", denied: "a.com", allowed: "=a.com", warns: "one label (3, from line 1)"},
		{name: "blocked address", text: "0.0.0.0 192.0.2.1\n127.0.0.1 192.0.2.2", denied: "192.0.2.1 192.0.2.2"},
		{name: "two addresses", text: "127.0.0.1 192.0.2.2", denied: "127.0.0.1 192.0.2.2"},
		{name: "real addresses", text: "127.0.0.1 localhost\n192.0.2.1\ta.com a\n2001:db8::1 b.com", denied: "a.com b.com", allowed: "=a.com =b.com"},
		{name: "perhaps a table", text: "192.0.2.1 a.com", denied: "a.com", allowed: "=a.com", warns: "addresses before the names"},
		{name: "likelier a table", text: "192.0.2.1\ta.com\tphish", denied: "a.com 192.0.2.1", allowed: "=a.com"},
		{name: "joined with a list", text: "0.0.0.0 a.com\n192.0.2.1 scanner\n10.0.0.0 255.0.0.0", denied: "a.com 10.0.0.0/8", allowed: "=a.com 10.0.0.0/8", warns: "one label"},
	})
}

func TestTables(t *testing.T) {
	checkFiles(t, []fileCase{
		{name: "heading", text: "seen on,Domain\nb.com,a.com\n,c.com", denied: "a.com c.com"},
		{name: "quoted cells", text: "sep=;\nnote;url\n\"x; b.com\";\"https://a.com/\"\n;;", denied: "a.com"},
		{name: "spreadsheet error", text: "#N/A,a.com", denied: "a.com"},
		{name: "every cell a pattern", text: "a.com,b.com|c.com\nd.com e.com", denied: "a.com b.com c.com d.com e.com"},
		{name: "first cell that is a pattern", text: "1,a.com,b.com\n2,report.pdf,c.com", denied: "a.com c.com", warns: "further names and addresses in a row (1,"},
		{name: "type and value", text: "domain,a.com\nip,192.0.2.1\nurl,http://b.com/", denied: "a.com b.com 192.0.2.1"},
		{name: "address and name", text: "192.0.2.1,a.com,phish\n2024/01/15 10:00,b.com,x,2001:db8::1", denied: "a.com b.com 192.0.2.1 2001:db8::1"},
		{name: "address and URL", text: "192.0.2.1,http://a.com/,phish", denied: "a.com 192.0.2.1", allowed: "192.0.2.1"},
		{name: "reference", text: "1,http://192.0.2.1/x,https://a.com/1\n192.0.2.2,c2,https://a.com/2", denied: "192.0.2.1 192.0.2.2", warns: "further names"},
		{name: "sinkhole", text: "domain,ip\na.com,0.0.0.0\nb.com,127.0.0.1", denied: "a.com b.com", allowed: "a.com b.com 0.0.0.0 127.0.0.1"},
		{
			name: "headed address and name", denied: "a.com b.com 192.0.2.1 192.0.2.2 192.0.2.3 192.0.2.4",
			text: "src_ip,IP Address,Domain_Name\n10.0.0.1,192.0.2.1,a.com\n,\"192.0.2.2, 192.0.2.3\",b.com\n,192.0.2.4",
		},
		{name: "two columns of names", text: "host_name,url,threat.name\nx.com,http://a.com/,y.com\nb.com,,", denied: "a.com b.com", allowed: "a.com", warns: "further names"},
		{name: "a score is no mask", text: "192.0.2.1,0.95\n192.0.2.2 255.5", denied: "192.0.2.1 192.0.2.2"},
		{name: "a dash as an empty cell", text: "1,10.0.0.1,-,10.0.0.9", denied: "10.0.0.1", warns: "further names"},
		{name: "a dash between tabs", text: "10.0.0.0\t-\t10.0.0.3", denied: "10.0.0.0/30", allowed: "10.0.0.0"},
		{name: "postal address", text: "domain,address\na.com,1 Main St.", denied: "a.com", warns: "further names"},
		{name: "unknown heading", text: "ip,c2\n192.0.2.1,a.com", denied: "a.com 192.0.2.1"},
		{name: "spaces", text: "ip   domain\n192.0.2.1 a.com", denied: "a.com 192.0.2.1"},
		{name: "range columns", text: "start_ip,country,end_ip\n10.0.0.2,US,10.0.0.5", denied: "10.0.0.2/31 10.0.0.4/31"},
		{name: "mask column", text: "network,name,mask\n10.0.0.0,x,255.0.0.0\n192.0.2.0,y,24", denied: "10.0.0.0/8 192.0.2.0/24"},
		{name: "several names in a cell", text: "note,domain,ip\nx|y,a.com|b.com,192.0.2.1;192.0.2.2\nx;y,c.com;d.com,", denied: "a.com b.com c.com d.com 192.0.2.1 192.0.2.2"},
		{name: "two URLs in a cell", text: "n\turl\n2\thttp://c.com/|http://d.com/", denied: "c.com d.com"},
		{name: "names in a URL's path", text: "n\turl\n1\thttp://a.com/x,b.com", denied: "a.com b.com", allowed: "a.com"},
		{name: "too many cells", text: "n,domain\n1,a.com,b.com\n2,c.com,,", denied: "a.com c.com", warns: "beyond the last heading (1,"},
		{name: "line breaks in cells", text: "note,domain,n\n\"see \"\"\nx.com\n\",a.com,1\n,\"b.com\nc.com\",2", denied: "a.com b.com c.com"},
		{name: "stray quotes", text: "domain,note\na.com,\"x\nb.com,5\" disk\nc.com,\"y\"", denied: "a.com b.com c.com"},
		{name: "a comment's mark in a cell", text: "note,domain\nticket #5,a.com\nx,b.com # c.com", denied: "a.com b.com"},
		{name: "empty cells between bars", text: "id|note|domain\n||a.com\n1|x|b.com", denied: "a.com b.com"},
	})
}

func TestTheOppositeListIsPassedOver(t *testing.T) {
	for _, text := range []string{
		"allow:\n- a.com\n\n- b.com\ndeny:\n  - c.com\n",
		"lists:\n  blocked:\n    domains:\n      - c.com\n  allowed: [a.com, b.com]\n",
		"[deny]\nhosts = [\"c.com\"]\n[allow]\nhosts = [\"a.com\", \"b.com\"]\n",
		"[[lists.allowed]]\nhost = \"a.com\"\n[[lists.blocked]]\nhost = \"c.com\"\n[[lists.allowed]]\nhost = \"b.com\"\n",
		"[ Domain Whitelist ] ; ours\na.com\nb.com\n[\"deny\"] # theirs\nc.com\n",
		"allow=[\"a.com\", \"b.com\"]\n\"deny\": c.com\n",
		"lists.deny = [\"c.com\"]\nallow.hosts = [\"a.com\", \"b.com\"]\n",
		"allow = [\n\"a.com\",\n\"b.com\"\n]\ndeny = [\n  \"c.com\",\n]\n",
	} {
		for use, want := range map[Use]string{Allow: "a.com b.com", Deny: "c.com"} {
			s := New(trie.Default(), use)
			testkit.Must(t, s.AddFile("list", text, func(error) {}))
			if got := contents(s); got != want {
				t.Errorf("%q under use %d: got %s, want %s", text, use, got, want)
			}
		}
	}
}

func TestManyBadLinesAreCounted(t *testing.T) {
	var got []error
	testkit.Must(t, New(trie.Default(), Deny).AddFile("list", "a.com\n"+strings.Repeat("two words\n", 1000), func(err error) { got = append(got, err) }))
	if len(got) != maxSamples+1 || !strings.Contains(got[maxSamples].Error(), "980 more") {
		t.Errorf("got %v", got)
	}
}

// Whatever the format, a line either adds something or is owned up to.
func TestNoLineIsPassedOverInSilence(t *testing.T) {
	pieces := strings.Fields(`a.com b.org com Services 192.0.2.1 10.0.0.0 255.0.0.0 2001:db8::1 || @@ ^ $ third-party domain= / * . - , | ( ) " : ` +
		`address=/ server=/ local-zone: local-data: refuse CNAME A rpz-passthru. .rpz-ip https:// x`)
	pieces = append(pieces, " ", " ", " ", "\t")
	random := rand.New(rand.NewPCG(1, 2))
	for _, start := range []string{"z.com", "[Adblock]\n||z.com^", "! x\n||z.com^", "||z.com^", "z.com CNAME .", "address=/z.com/", "local-zone: z.com deny", "0.0.0.0 z.com", "ip,url\n,z.com"} {
		for range 3000 {
			line := ""
			for range 1 + random.IntN(6) {
				line += pieces[random.IntN(len(pieces))]
			}
			s := New(trie.Default(), []Use{Deny, Allow}[random.IntN(2)])
			warned := false
			err := s.AddFile("list", start+"\n"+line, func(error) { warned = true })
			hasAdded := strings.Contains(contents(s), " ")
			if err == nil && !warned && !hasAdded && !isBlankRow(withoutComment(line)) {
				t.Errorf("after %q, %q is lost", start, line)
			}
		}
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
