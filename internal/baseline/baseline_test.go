package baseline

import (
	"io"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

func newResolver() host.Resolver { return host.Resolver{List: trie.Default()} }

func parse(text string, level host.KeyLevel) (*Baseline, error) {
	return read("base", strings.NewReader(text), level, budget.New(0))
}

func read(_ string, text io.Reader, level host.KeyLevel, memory *budget.Budget) (*Baseline, error) {
	file, err := Open("base", text, memory)
	if err != nil {
		return nil, err
	}
	return Load([]*File{file}, level, newResolver(), memory)
}

func lacks(b *Baseline, name string) bool {
	var h host.Host
	resolver := newResolver()
	resolver.Resolve(&h, []byte(name), host.NetworkURL, record.NoReason)
	return b.Lacks(&h)
}

func TestWhatABaselineKnows(t *testing.T) {
	for _, c := range []struct {
		name          string
		level         host.KeyLevel
		text          string
		known, lacked string
	}{
		{"list", host.ByHost, "# reviewed\na.com\n\nBÜCHER.de\n", "a.com xn--bcher-kva.de", "x.a.com b.com"},
		{"list with counts", host.ByHost, "12\ta.com\n\"3\",\"b.com\",,\n", "a.com b.com", "c.com"},
		{"list of domains", host.ByDomain, "a.com\ngov.uk\n", "x.a.com gov.uk", "b.com x.gov.uk"},
		{"list of suffixes", host.BySuffix, "com\nkobe.jp\n", "a.com city.kobe.jp", "a.org"},
		{"CSV", host.ByHost, "source,normalized_host,status\nf,a.com,accepted\nf,::1,separate\nf,,rejected\n", "a.com [::1]", "b.com 192.0.2.1 intranet"},
		{"TSV with an empty cell", host.ByHost, "source\tnormalized_host\n\ta.com\n", "a.com", "b.com"},
		{"one column", host.ByHost, "normalized_host\na.com\n", "a.com", "192.0.2.1"},
		{"from a spreadsheet", host.ByHost, "Our hosts;\n\nNormalized Host;Status;Note\n\"a.com\"; Accepted\n;;\n", "a.com", "b.com"},
		{"appended tables", host.ByHost, "source,normalized_host,count\nf,a.com,1\nsource,count,normalized_host\nf,1,b.com\n", "a.com b.com", "c.com"},
		{"table without rows", host.ByHost, "normalized_host,status\n", "", "a.com 192.0.2.1"},
		{"host as the key of an address", host.ByDomain, "normalized_host,registrable_domain\nx.a.com,a.com\n192.0.2.1,\n", "y.a.com 192.0.2.1", "192.0.2.2"},
		{"ambiguous names", host.ByHost, "normalized_host,status,reason_code\nsetup.py,separate,\nrun.sh,duplicate,ambiguous_name\n", "", "setup.py run.sh"},
		{"opaque host", host.ByHost, "normalized_host,status\nv1.a:b,separate\na.com,accepted\n", "a.com", "b.com"},
		{"JSON Lines", host.ByHost, `{"source_row":1,"normalized_host":"a.com"}` + "\n\n" + `{"normalized_host":null,"status":"rejected"}`, "a.com", "b.com 192.0.2.1"},
		{"rewritten JSON Lines", host.BySuffix, `{ "tags": ["x"], "Public Suffix": "c\u006fm" }`, "a.com", "a.org"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b, err := parse(c.text, c.level)
			testkit.Must(t, err)
			for name := range strings.FieldsSeq(c.known) {
				if lacks(b, name) {
					t.Errorf("%s is new", name)
				}
			}
			for name := range strings.FieldsSeq(c.lacked) {
				if !lacks(b, name) {
					t.Errorf("%s is known", name)
				}
			}
		})
	}
}

func TestEveryKindOfBaselineJudgesAddresses(t *testing.T) {
	for _, text := range []string{"a.com\n", "\n", `{"normalized_host":"a.com"}`, "normalized_host\na.com\n"} {
		b, err := parse(text, host.ByHost)
		testkit.Must(t, err)
		if !lacks(b, "b.com") || !lacks(b, "192.0.2.1") {
			t.Errorf("%q lets a new host pass", text)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		level      host.KeyLevel
		text, want string
	}{
		{host.ByHost, "source,status\n", "line 1: it has no normalized_host column, which --key host needs"},
		{host.BySuffix, `{"normalized_host":"a.com"}`, "line 1: it has no public_suffix column, which --key suffix needs"},
		{
			host.ByDomain, "registrable_domain,status\n,rejected\n,separate\n",
			"line 3: a row with no registrable_domain is known by its normalized_host, and there is no such column",
		},
		{host.ByHost, "Title\nnormalized_host,status\na b,accepted\n", `line 3: "a b" is not a host`},
		{host.ByHost, "a.com\n\n<html>\n", `line 3: "<html>" is not a host, so this is no baseline, and no CSV, TSV, JSON Lines or --list output`},
		{host.ByHost, `{"normalized_host":"a.com"}` + "\n{", "line 2: it is not JSON Lines: unexpected end of JSON input"},
		{
			host.ByHost, "normalized_host,status,rejection_reason\nx.a.com,duplicate,Duplicate registrable domain\n",
			"line 2: it was made with --key domain, and this run has --key host",
		},
		{
			host.ByDomain, "normalized_host,registrable_domain,status\nx.a.com,a.com,accepted\nX.a.com,a.com,accepted\ny.a.com,a.com,accepted\n",
			"line 4: it was made with another key: it accepts both x.a.com and y.a.com, and this run has --key domain",
		},
		{host.ByHost, "com\n", "line 1: it was made with another key: com is only a suffix, and this run has --key host"},
		{host.ByDomain, "x.a.com\n", "line 1: it was made with another key: x.a.com is more than a domain, and this run has --key domain"},
		{host.BySuffix, "a.com\n", "line 1: it was made with another key: a.com is more than a suffix, and this run has --key suffix"},
	} {
		if _, err := parse(c.text, c.level); err == nil || err.Error() != "base: "+c.want {
			t.Errorf("%q: got %v, want %s", c.text, err, c.want)
		}
	}
}
