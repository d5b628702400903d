package policy

import (
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/trie"
)

var resolver = host.Resolver{List: trie.Default()}

func patterns(t *testing.T, written ...string) *pattern.Set {
	set := pattern.New(trie.Default(), pattern.Exclude)
	for _, p := range written {
		testkit.Must(t, set.Add(p, func(error) {}))
	}
	return set
}

func base(t *testing.T, url string) *Base {
	b, err := ParseBase(url, resolver)
	testkit.Must(t, err)
	return b
}

// kept lists what the rules keep of a text: each host as written, and the gate and pattern that it fails.
func kept(rules Rules, written string) string {
	rules.List, rules.Escapes = trie.Default(), reading.Standard
	text, filter, judge := []byte(written), NewFilter(&rules), NewJudge(&rules, false)
	filter.Reset(text, 0, len(text))
	var all []string
	config := lex.Config{List: rules.List, Modes: lex.Bare | lex.IPs | lex.Relative, HasBase: rules.Base != nil}
	lex.New(config).Scan(lex.Window{Text: text, To: len(text)}, func(hits []lex.Hit) {
		for i := range hits {
			context, admitted := filter.Admit(&hits[i])
			if verdict := judge.Judge(hits[i].Host, context); admitted && verdict.Kept {
				gate := [...]string{record.DenyGate: "!deny:", record.AllowGate: "!allow", record.BaselineGate: "!baseline"}[verdict.Gate]
				all = append(all, string(hits[i].Host)+gate+verdict.Pattern.Written())
			}
		}
	})
	return strings.Join(all, " ")
}

func TestWhatIsKept(t *testing.T) {
	file, err := baseline.Open("known.txt", strings.NewReader("a.com\n"), budget.New(0))
	testkit.Must(t, err)
	known, err := baseline.Load([]*baseline.File{file}, host.ByHost, resolver, budget.New(0))
	testkit.Must(t, err)
	for name, c := range map[string]struct {
		rules      Rules
		text, want string
	}{
		"no rule":       {Rules{}, "a.com http://*/ 10.0.0.1", "a.com * 10.0.0.1"},
		"kinds":         {Rules{Kinds: record.SetOf(record.Email, record.IP)}, "http://a.com x@b.com c.com 10.0.0.1", "b.com 10.0.0.1"},
		"after":         {Rules{After: [][]byte{[]byte("to=<"), []byte("q ")}}, "from=<x@a.com> to=<x@b.com> q c.com d.com", "b.com c.com"},
		"not nested":    {Rules{NoNested: true}, "http://a.com/?u=http://b.com", "a.com"},
		"external":      {Rules{Base: base(t, "https://a.com/"), External: true}, "https://a.com:443/ ./x x@b.com http://A.com https://c.com", "A.com c.com"},
		"base's host":   {Rules{Base: base(t, "https://A.com/")}, "./x", "A.com"},
		"match":         {Rules{Match: patterns(t, "a.com")}, "x.a.com xa.com http://a.com:bad/", "x.a.coma.com a.coma.com"},
		"exclude":       {Rules{Exclude: patterns(t, "=a.com", "${HOST}")}, "a.com x.a.com http://${HOST}/ http://${X}/", "x.a.com ${X}"},
		"before www":    {Rules{Match: patterns(t, "=www.a.com"), StripWWW: true}, "www.a.com a.com", "www.a.com=www.a.com"},
		"deny":          {Rules{Deny: patterns(t, "a.com", "x.a.com", "py")}, "X.a.com b.com setup.py", "X.a.com!deny:x.a.com setup.py!deny:py"},
		"deny a part":   {Rules{Deny: patterns(t, "a.com")}, "http://*.a.com http://*.b.com Message-ID: <x@a.com>", "*.a.com!deny:a.com a.com!deny:a.com"},
		"allow":         {Rules{Allow: patterns(t, "a.com")}, "a.com b.com setup.py http://*.a.com x@1.2.3", "b.com!allow *.a.com!allow"},
		"deny wins":     {Rules{Allow: patterns(t, "a.com"), Deny: patterns(t, "x.a.com")}, "a.com x.a.com", "x.a.com!deny:x.a.com"},
		"baseline":      {Rules{Baseline: known, StripWWW: true}, "a.com www.a.com x.a.com setup.py", "x.a.com!baseline"},
		"exclude first": {Rules{Exclude: patterns(t, "x.a.com"), Deny: patterns(t, "a.com")}, "x.a.com y.a.com", "y.a.com!deny:a.com"},
	} {
		if got := kept(c.rules, c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAURLAgainstTheBase(t *testing.T) {
	b := base(t, "https://bob@www.example.com:443/a/b?q")
	for url, want := range map[string]string{
		"../c":                     "same_origin https bob /c ",
		"#top":                     "same_origin https bob /a/b q",
		"//cdn.example.com/x":      "same_site https  /x ",
		"http://www.example.com/":  "same_site http  / ",
		"https://www.example.com":  "same_origin https   ",
		"https://example.org/?k=v": "cross_site https  / k=v",
	} {
		text := []byte(url)
		hit := (&parse.Parser{HasBase: true}).Whole(text, 0, len(text))
		b.LendHost(&hit)
		var name host.Host
		resolver.Resolve(&name, hit.Host, hit.Origin, record.NoReason)
		var p parse.Parts
		p.Read(text, &hit, 0)
		b.Complete(&hit, &p)
		if got := strings.Join([]string{b.Relation(&p, &name), p.Scheme, p.Userinfo, p.Path, p.Query}, " "); got != want {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func TestABadBase(t *testing.T) {
	for url, cause := range map[string]string{"example.com": "needs a scheme", "//example.com": "needs a scheme", "http://a..b/": "empty label", "http://a.com:x/": "port"} {
		if _, err := ParseBase(url, resolver); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", url, err, cause)
		}
	}
}
