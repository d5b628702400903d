package list

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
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

// setOf returns the set that a case expects. Its exceptions come last, each after a "!".
func setOf(t *testing.T, written string) *pattern.Set {
	s := pattern.New(trie.Default(), pattern.Deny)
	exceptions := s.NewExceptions(false)
	scope := s.NewScope(exceptions)
	for word := range strings.FieldsSeq(written) {
		text, isException := strings.CutPrefix(word, "!")
		p, err := s.Parser.Parse(text)
		testkit.Must(t, err)
		if isException {
			exceptions.Add(&p)
		} else {
			s.Put(&p, pattern.Origin{Scope: scope})
		}
	}
	s.Update()
	return s
}

var hostLike = regexp.MustCompile(`[[:alnum:]][[:alnum:].-]*|[0-9a-f]*:[0-9a-f:]*:[0-9a-f]+`)

func matches(s *pattern.Set, name string) bool {
	if strings.Contains(name, ":") {
		name = "[" + name + "]"
	}
	var h host.Host
	resolver := host.Resolver{List: trie.Default()}
	resolver.Resolve(&h, []byte(name), host.Bare, record.NoReason)
	_, ok := s.Match(&h)
	return ok
}

// difference names the hosts on which two sets disagree, among those in a text and those below them.
func difference(got, want *pattern.Set, text string) (hosts []string) {
	for _, name := range append(hostLike.FindAllString(text, -1), "10.0.0.3", "10.0.1.200", "10.0.2.127", "192.0.2.200") {
		for _, probe := range []string{name, "sub." + name} {
			if isMatched := matches(got, probe); isMatched != matches(want, probe) {
				hosts = append(hosts, map[bool]string{true: "+", false: "-"}[isMatched]+probe)
			}
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

// load returns the set of some files, and the warnings or the error.
func load(use pattern.Use, texts ...string) (s *pattern.Set, said string) {
	s = pattern.New(trie.Default(), use)
	loader := Loader{Warn: func(err error) { said += err.Error() + "\n" }}
	for _, text := range texts {
		if err := loader.Load(s, "list", text); err != nil {
			said = err.Error()
		}
	}
	return s, said
}

func checkMatches(t *testing.T, s *pattern.Set, matched, missed string) {
	t.Helper()
	for _, name := range strings.Fields(matched + " " + missed) {
		if want := slices.Contains(strings.Fields(matched), name); matches(s, name) != want {
			t.Errorf("%s: want a match: %t", name, want)
		}
	}
}

func checkFiles(t *testing.T, cases []fileCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			for _, text := range []string{c.text, strings.ReplaceAll(c.text+"\n", "\n", " \n\n")} {
				for _, use := range []pattern.Use{pattern.Deny, pattern.Match, pattern.Allow, pattern.Exclude} {
					c.check(t, text, use)
				}
			}
		})
	}
}

func (c *fileCase) check(t *testing.T, text string, use pattern.Use) {
	t.Helper()
	s, said := load(use, text)
	want := c.denied
	if use.Clears() {
		want = strings.TrimPrefix(cmp.Or(c.allowed, c.denied), "nothing")
	}
	if hosts := difference(s, setOf(t, want), text+" "+want); hosts != nil {
		t.Fatalf("use %d: %s, beside %s\n%s", use, hosts, want, said)
	}
	for part := range strings.SplitSeq(c.warns, "|") {
		if use == pattern.Deny && (!strings.Contains(said, part) || part == "" && said != "") {
			t.Fatalf("the warnings are %q, want %q", said, part)
		}
	}
}

func TestPlainLists(t *testing.T) {
	checkFiles(t, []fileCase{
		{name: "plain", text: "a.com\n\n  B.com  \n=c.com\n192.0.2.0/24", denied: "a.com b.com =c.com 192.0.2.0/24"},
		{name: "comments", text: "# b.com\n## b.com\n// b.com\n! b.com\n; b.com\n!\na.com # b.com\nc.com // b.com\nd.com ; b.com", denied: "a.com c.com d.com"},
		{name: "URLs and defanged names", text: `https://a.com/x?y##z
b[.]com
hxxp://c[.]com
d.com/a`, denied: "a.com b.com c.com d.com"},
		{name: "two URLs", text: "https://a.com/ https://b.com/", denied: "a.com b.com"},
		{name: "ranks and bullets", allowed: `a.com b.com`, warns: `list:`, text: "1. a.com\n- b.com\nc.com is bad", denied: "a.com b.com c.com"},
		{name: "remark", allowed: `nothing`, warns: `not understood`, text: "a.com is at 192.0.2.1", denied: "a.com 192.0.2.1"},
		{name: "a program's list", text: "['a.com', 'b.com', 'c.com']", denied: "a.com b.com c.com"},
		{name: "element rule", text: "a.com\nb.com##.ad\nc.com,d.com#@#.ad", denied: "a.com", warns: "page's elements (2,"},
		{
			name: "ranges", denied: "10.0.0.0/31 10.0.1.0/24 10.0.2.0/25 10.0.3.0/30 10.0.4.128/25 10.0.5.0/24 10.0.6.0/24 10.0.7.0/31 127.0.0.0/8",
			text: "10.0.0.0 - 10.0.0.1\n10.0.1.0 255.255.255.0 office\n10.0.2.0,255.255.255.128,office\n10.0.3.0 to 10.0.3.3 lab\n" +
				"10.0.4.128/25 office\n10.0.5.0/24 ; SBL1\n10.0.6.0 netmask 255.255.255.0\nlab,10.0.7.0-10.0.7.1\n127.0.0.0 255.0.0.0",
		},
		{name: "an address and a count", allowed: `10.0.0.3`, warns: `not understood`, text: "10.0.0.1 - 20\n10.0.0.2 - scanner\n10.0.0.3 scanner", denied: "10.0.0.1 10.0.0.2 10.0.0.3"},
		{name: "bad ranges", denied: `a.com 10.0.0.0 10.0.0.1 10.0.0.9 255.0.255.0`, allowed: `a.com`, text: "a.com\n10.0.0.9 - 10.0.0.1\n10.0.0.0/x8\n10.0.0.0 255.0.255.0\n10.0.0.1 - 10.0.9", warns: "list:"},
		{
			name: "padded with zeros", denied: "10.0.0.0/24 10.0.1.8/31 10.0.2.0/25 10.0.3.0/24",
			text: "010.000.000.000 - 010.000.000.255 , 000 , x\n010.000.001.008-009\n010.000.002.000 255.255.255.128\n010.000.003.*",
		},
		{
			name: "P2P", denied: "10.0.0.0/24 10.0.1.0/24 10.0.2.0/24 10.0.3.0/24",
			text: "Some Org:10.0.0.0-10.0.0.255\nA: B #2:10.0.1.0-10.0.1.255\nx.com, Inc:10.0.2.0-10.0.2.255\n:010.000.003.000 - 010.000.003.255\n# x:10.0.4.0-10.0.4.1",
		},
		{name: "a row is not P2P", denied: `a.com 10.0.0.0/24`, allowed: `nothing`, warns: `not understood`, text: "a.com,seen:10.0.0.0-10.0.0.255"},
		{name: "quoted items", denied: `a.com b.com c.com d.com`, allowed: `a.com *.b.com c.com d.com`, text: "domains:\n  - \"a.com\"\n  - '*.b.com' # x.com\n+ `c.com`\n• \"d.com\""},
		{name: "keys", denied: `a.com b.com c.com 192.0.2.1 x.com`, allowed: `a.com b.com c.com 192.0.2.1 x.com`, text: "hosts: [a.com, 'b.com']\nips = [\"192.0.2.1\"]\n- domain: c.com\n  url: https://x.com/1"},
		{name: "an inline list under an unknown key", warns: `not understood`, text: "sites: [a.com, b.com]\nhosts: [c.com]", denied: "a.com b.com c.com", allowed: "c.com"},
		{name: "a host after another key", text: "- name: x\n  host: a.com\n- b.com", denied: "a.com b.com"},
		{name: "remarks in any order", denied: `a.com 192.0.2.1 x.com`, allowed: `a.com 192.0.2.1`, warns: `other keys (2,`, text: "- ref: https://x.com/\n  domain: a.com\n  by: y.com\n-\n  see: x.com\n  ip: 192.0.2.1"},
		{name: "lists in a record", text: "- refs:\n  - x.com\n  note: |\n    y.com\n  hosts:\n    - host: a.com\n  see: [x.com]", denied: "a.com", warns: "other keys (3,"},
		{name: "records under keys", warns: `other keys`, text: "one:\n  host: a.com\n  ref: x.com", denied: "a.com"},
		{name: "a URL before the name", text: "- url: https://x.com/\n  domain: a.com", denied: "x.com a.com", allowed: "a.com"},
		{name: "about the list", denied: `a.com`, warns: `other keys (1,|further names`, text: "home: x.com\nurl: https://y.com/\ndomains:\n- a.com", allowed: "a.com"},
		{name: "no key for the host", text: "- name: x\n  server: a.com", denied: "a.com"},
		{name: "a URL in a section", text: "[[site]]\nhost = \"a.com\"\nurl = \"https://x.com/\"", denied: "a.com x.com", allowed: "a.com"},
		{name: "sections", text: "[ads]\na.com\n[[more.ads]] ; x\nhosts=[\"b.com\"]\n[\"c.com\"]", denied: "a.com b.com c.com"},
		{name: "ends of a network", allowed: `nothing`, text: "10.0.0.0,10.0.1.255,US", denied: "10.0.0.0/23"},
	})
}

func TestNoLineSilentlyBecomesASuffix(t *testing.T) {
	checkFiles(t, []fileCase{
		{name: "marked", denied: `ru shop =intranet localhost`, allowed: `ru *.shop =intranet localhost`, text: ".ru\n*.shop\n=intranet\nlocalhost"},
		{name: "only suffixes", text: "ru\nSHOP", denied: "ru shop", warns: "ends in .ru (line 1), .shop"},
		{name: "titles", text: "Services\na.com\nNEWS\nNA\nBank", denied: "a.com", warns: "no pattern"},
		{name: "among names", text: "edu\na.com\nru\ndev\nHR", denied: "a.com edu ru dev hr", allowed: "a.com edu ru", warns: "ends in .edu"},
		{name: "heading", text: "name\na.com", denied: "a.com", warns: "list:1: no pattern"},
		{name: "pieces of URLs", warns: "no pattern", text: "a.com\n.com/*=abc\ncom/ads\nNews:\nwiki:80\nhttp://dev/", denied: "a.com =wiki =dev"},
		{name: "file extension", denied: `a.com`, warns: `list:`, text: "file,.zip,a.com\n.zip files are blocked", allowed: "a.com"},
		{name: "cell", text: "domain,n\na.com,1\nServices,2\nn/a,3", denied: "a.com", warns: "no pattern"},
		{name: "hosts file", warns: `list:`, text: "0.0.0.0 a.com\n0.0.0.0 com\n0.0.0.0 .net", denied: "a.com", allowed: "=a.com"},
		{name: "Adblock", text: "||zip^\n||com^$third-party\n||top^$doc,ipaddress=192.0.2.1\n.net\n||org", denied: "zip", warns: "ends in .zip (line 1)\n"},
		{name: "dnsmasq", text: "address=/zip/", denied: "zip", warns: "ends in .zip"},
		{name: "Unbound", text: `local-zone: "zip." refuse`, denied: "zip", warns: "ends in .zip"},
		{name: "RPZ", text: "*.zip CNAME .", denied: "*.zip", warns: "ends in .zip"},
		{name: "JSON", text: `["a.com","Services","shop"]`, denied: "a.com shop", allowed: "a.com", warns: "no pattern|ends in .shop"},
	})
}

func TestHostsFiles(t *testing.T) {
	checkFiles(t, []fileCase{
		{
			name: "boilerplate", denied: "a.com b.com ip6-c.com", allowed: "=a.com =b.com =ip6-c.com",
			text: "127.0.0.1 localhost localhost4.localdomain4\n255.255.255.255 broadcasthost\nfe80::1%lo0 localhost\nff00::0 ip6-localnet\n" +
				"0.0.0.0 0.0.0.0\n0.0.0.0\ta.com b.com alias # c.com\n:: ip6-c.com ;d.com",
		},
		{name: "odd names", denied: `a.com 192.168.0.2`, warns: `list:`, text: "127.0.0.1 myhost\n0.0.0.0 not..valid a.com\n192.168.0.2 nas", allowed: "=a.com"},
		{name: "blocked address", text: "0.0.0.0 192.0.2.1\n127.0.0.1 192.0.2.2", denied: "192.0.2.1 192.0.2.2"},
		{name: "two addresses", text: "127.0.0.1 192.0.2.2", denied: "127.0.0.1 192.0.2.2"},
		{name: "real addresses", text: "127.0.0.1 localhost\n192.0.2.1\ta.com a\n2001:db8::1 b.com", denied: "a.com b.com", allowed: "=a.com =b.com"},
		{name: "perhaps a table", text: "192.0.2.1 a.com", denied: "a.com", allowed: "=a.com", warns: "addresses before the names"},
		{name: "likelier a table", text: "192.0.2.1\ta.com\tphish", denied: "a.com 192.0.2.1", allowed: "=a.com"},
		{name: "joined with a list", denied: `a.com 192.0.2.1 10.0.0.0/8`, warns: `list:`, text: "0.0.0.0 a.com\n192.0.2.1 scanner\n10.0.0.0 255.0.0.0", allowed: "=a.com 10.0.0.0/8"},
	})
}

func TestTables(t *testing.T) {
	checkFiles(t, []fileCase{
		{name: "heading", warns: "other keys", text: "seen on,Domain\nb.com,a.com\n,c.com", denied: "a.com c.com"},
		{name: "quoted cells", warns: "other keys", text: "sep=;\nnote;url\n\"x; b.com\";\"https://a.com/\"\n;;", denied: "a.com"},
		{name: "spreadsheet error", text: "#N/A,a.com", denied: "a.com"},
		{name: "every cell a pattern", text: "a.com,b.com|c.com\nd.com e.com", denied: "a.com b.com c.com d.com e.com"},
		{name: "first cell that is a pattern", denied: `a.com b.com c.com`, allowed: `c.com`, warns: `list:`, text: "1,a.com,b.com\n2,report.pdf,c.com"},
		{name: "type and value", text: "domain,a.com\nip,192.0.2.1\nurl,http://b.com/", denied: "a.com b.com 192.0.2.1"},
		{name: "address and name", text: "192.0.2.1,a.com,phish\n2024/01/15 10:00,b.com,x,2001:db8::1", denied: "a.com b.com 192.0.2.1 2001:db8::1"},
		{name: "address and URL", allowed: `nothing`, warns: `not understood`, text: "192.0.2.1,http://a.com/,phish", denied: "a.com 192.0.2.1"},
		{name: "reference", denied: `192.0.2.1 192.0.2.2 a.com`, allowed: `nothing`, warns: `not understood`, text: "1,http://192.0.2.1/x,https://a.com/1\n192.0.2.2,c2,https://a.com/2"},
		{name: "sinkhole", text: "domain,ip\na.com,0.0.0.0\nb.com,127.0.0.1", denied: "a.com b.com", allowed: "a.com b.com 0.0.0.0 127.0.0.1"},
		{
			name: "headed address and name", warns: "other keys", denied: "a.com b.com 192.0.2.1 192.0.2.2 192.0.2.3 192.0.2.4",
			text: "src_ip,IP Address,Domain_Name\n10.0.0.1,192.0.2.1,a.com\n,\"192.0.2.2, 192.0.2.3\",b.com\n,192.0.2.4",
		},
		{name: "two columns of names", denied: `x.com a.com b.com`, allowed: `x.com b.com`, warns: `other keys`, text: "host_name,url,threat.name\nx.com,http://a.com/,y.com\nb.com,,"},
		{name: "a score is no mask", text: "192.0.2.1,0.95\n192.0.2.2 255.5", denied: "192.0.2.1 192.0.2.2"},
		{name: "a dash as an empty cell", denied: `10.0.0.1 10.0.0.9`, allowed: `nothing`, warns: `not understood`, text: "1,10.0.0.1,-,10.0.0.9"},
		{name: "a dash between tabs", text: "10.0.0.0\t-\t10.0.0.3", denied: "10.0.0.0/30"},
		{name: "postal address", text: "domain,address\na.com,1 Main St.", denied: "a.com", warns: "further names"},
		{name: "unknown heading", allowed: `192.0.2.1`, warns: `not understood`, text: "ip,c2\n192.0.2.1,a.com", denied: "a.com 192.0.2.1"},
		{name: "spaces", text: "ip   domain\n192.0.2.1 a.com", denied: "a.com 192.0.2.1"},
		{name: "range columns", text: "start_ip,country,end_ip\n10.0.0.2,US,10.0.0.5", denied: "10.0.0.2/31 10.0.0.4/31"},
		{name: "mask column", text: "network,name,mask\n10.0.0.0,x,255.0.0.0\n192.0.2.0,y,24", denied: "10.0.0.0/8 192.0.2.0/24"},
		{name: "several names in a cell", text: "note,domain,ip\nx|y,a.com|b.com,192.0.2.1;192.0.2.2\nx;y,c.com;d.com,", denied: "a.com b.com c.com d.com 192.0.2.1 192.0.2.2"},
		{name: "two URLs in a cell", text: "n\turl\n2\thttp://c.com/|http://d.com/", denied: "c.com d.com"},
		{name: "names in a URL's path", allowed: `nothing`, warns: `not understood`, text: "n\turl\n1\thttp://a.com/x,b.com", denied: "a.com b.com"},
		{name: "too many cells", denied: `a.com b.com c.com`, allowed: `c.com`, warns: `list:`, text: "n,domain\n1,a.com,b.com\n2,c.com,,"},
		{name: "line breaks in cells", warns: "other keys", text: "note,domain,n\n\"see \"\"\nx.com\n\",a.com,1\n,\"b.com\nc.com\",2", denied: "a.com b.com c.com"},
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
		for use, want := range map[pattern.Use]string{pattern.Allow: "a.com b.com", pattern.Deny: "c.com"} {
			s, _ := load(use, text)
			if hosts := difference(s, setOf(t, want), text); hosts != nil {
				t.Errorf("%q under use %d: %s", text, use, hosts)
			}
		}
	}
}

func TestManyBadLinesAreCounted(t *testing.T) {
	if _, said := load(pattern.Deny, "a.com\n"+strings.Repeat("two words\n", 1000)); strings.Count(said, "\n") != maxSamples+1 || !strings.Contains(said, "980 more") {
		t.Error(said)
	}
}

func TestAFileWithoutAPatternIsAnError(t *testing.T) {
	for _, text := range []string{"", "# a.com\n", "rank,domain\n", "no names here\n", "127.0.0.1 localhost\n"} {
		if _, said := load(pattern.Deny, text); said != "list holds no pattern" {
			t.Errorf("%q: got %v", text, said)
		}
	}
}

func TestAFileAddsToEarlierOnes(t *testing.T) {
	s, _ := load(pattern.Deny, "=a.com", "b.com\n", "c.com\nd.com\ne.com\n")
	checkMatches(t, s, "a.com b.com e.com", "x.a.com")
}

func TestSizeIsNearWhatTheHeapHolds(t *testing.T) {
	heap := func() int64 {
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for _, form := range []string{"site-%d-%d.com", "SITE-%d-%d.com", "||site-%d-%d.com^", "10.%d.%d.0/24"} {
		trie.Default()
		before := heap()
		var text strings.Builder
		for i := range 50_000 {
			fmt.Fprintf(&text, form+"\n", i/256, i%256)
		}
		s, _ := load(pattern.Deny, strings.Clone(text.String()))
		text.Reset()
		held := heap() - before
		if size := s.Size(); size < held*9/10 || size > held*2 {
			t.Errorf("%s: Size is %d, and the heap grew by %d", form, size, held)
		}
	}
}
