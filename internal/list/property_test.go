package list

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/miekg/dns"
	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/trie"
)

func pick[T string | rune](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func randomName(rng *rand.Rand) string {
	return fmt.Sprint(pick(rng, "", "www.", "a-1.", "7."), pick(rng, "allow", "shop", "x", "domain", "xn--bcher-kva.s"), rng.IntN(1e6), pick(rng, ".com", ".co.uk", ".zip", ".ru"))
}

type indicator struct {
	Threat string `json:"threat" yaml:"threat" toml:"threat"`
	Domain string `json:"domain" yaml:"domain" toml:"domain"`
	Ref    string `json:"ref"    yaml:"ref"    toml:"ref"`
}

type feed struct {
	Source  string      `json:"source"            yaml:"source"                 toml:"source"`
	Domains []string    `json:"domains,omitempty" yaml:"domains,omitempty,flow" toml:"domains,omitempty,multiline"`
	Items   []indicator `json:"items,omitempty"   yaml:"items,omitempty"        toml:"items,omitempty"`
}

const stranger = "stranger.example.org"

// spellings returns one list in every syntax. Those that have fields come first.
func spellings(rng *rand.Rand, items []indicator) (texts []string, withFields int) {
	add := func(text []byte, _ error) { texts = append(texts, string(text)) } // these types cannot fail
	addTrees := func(f feed) {
		add(json.MarshalIndent(f, "", pick(rng, "", "\t", "  ")))
		add(json.Marshal(f))
		add(yaml.Marshal(f))
		add(toml.Marshal(f))
	}
	addLines := func(start string, line func(indicator) string) {
		for _, item := range items {
			start += line(item) + pick(rng, "\n", "\n\n", " \n")
		}
		texts = append(texts, start)
	}
	addTrees(feed{Source: "https://" + stranger, Items: items})
	add(json.Marshal(items))
	add(yaml.Marshal(items))
	var table strings.Builder
	rows := csv.NewWriter(&table)
	rows.Comma = pick(rng, ',', ';', '\t', '|')
	all, names := [][]string{{"Threat", "Domain", "ref"}}, []string{}
	for _, item := range items {
		all, names = append(all, []string{item.Threat, item.Domain, item.Ref}), append(names, item.Domain)
	}
	_ = rows.WriteAll(all) // to memory
	texts = append(texts, pick(rng, "", "# ", "# A feed\n", "Our feed\n\n")+table.String())
	addLines("", func(i indicator) string {
		return fmt.Sprintf(`{"type":"domain|ip","to_ids":true,"threat":%q,"value":"%s|192.0.2.1","comment":%q}`, i.Threat, i.Domain, i.Ref)
	})
	addLines("", func(i indicator) string {
		return fmt.Sprintf(`{"type":"indicator","id":"indicator--1","threat":%q,"pattern":"[domain-name:value='%s' OR file:name='%s']"}`, i.Threat, i.Domain, stranger)
	})
	withFields = len(texts)

	addTrees(feed{Source: stranger, Domains: names})
	for _, format := range []string{"%s", "- '%s'", "0.0.0.0 %s", "||%s^", "address=/%s/", `local-zone: "%s." refuse`, "https://%s/a?b"} {
		addLines("# "+stranger+"\n", func(i indicator) string { return fmt.Sprintf(format, i.Domain) })
	}
	addLines("rpz.example. 60 IN SOA a. b. 1 1 1 1 1\n", func(i indicator) string {
		return (&dns.CNAME{Hdr: dns.RR_Header{Name: i.Domain + ".rpz.example.", Rrtype: dns.TypeCNAME, Class: dns.ClassINET}, Target: "."}).String()
	})
	return texts, withFields
}

func TestAListMeansTheSameInEverySyntax(t *testing.T) {
	resolver := host.Resolver{List: trie.Default()}
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 7))
		items := make([]indicator, 1+rng.IntN(12))
		for i := range items {
			items[i] = indicator{pick(rng, "spam", `a "b", c`, "x: y: z", "two\nlines"), randomName(rng), pick(rng, "", "https://"+stranger+"/1", "see "+stranger)}
		}
		texts, withFields := spellings(rng, items)
		for n, text := range texts {
			set := pattern.New(trie.Default(), pattern.Use(seed%4))
			if err := (&Loader{Fields: []string{"THREAT"}, Warn: func(error) {}}).Load(set, "list", text); err != nil || matches(set, stranger) {
				t.Fatalf("seed %d: %v, or too much matches:\n%s", seed, err, text)
			}
			for _, item := range items {
				var h host.Host
				resolver.Resolve(&h, []byte(item.Domain), host.Bare, record.NoReason)
				hit, ok := set.Match(&h)
				var line int
				_, _ = fmt.Sscanf(hit.Source(), "list:%d", &line) // or else the line is wrong
				isOnLine := line > 0 && strings.Contains(strings.Split(text, "\n")[line-1]+strings.Split(text+"\n", "\n")[line], item.Domain)
				if !ok || !isOnLine || n < withFields && hit.Value(0) != item.Threat {
					t.Fatalf("seed %d: %s matches at %q with %q in:\n%s", seed, item.Domain, hit.Source(), hit.Value(0), text)
				}
			}
		}
	}
}

// Whatever the format, a name in a garbled line is denied or owned up to, and is allowed only without a warning about that line.
func TestAGarbledLineKeepsBothPromises(t *testing.T) {
	pieces := append(strings.Fields(`not com Services 7 || @@ ^ $ / * - , | ( ) " ' : = address=/ local-zone: refuse CNAME A https:// x`), " ", " ", " ", "\t")
	rng := rand.New(rand.NewPCG(1, 2))
	garble := func() (text string) {
		for range rng.IntN(4) {
			text += pick(rng, pieces...)
		}
		return text
	}
	for _, start := range []string{"z.com", "||z.com^", "z.com CNAME .", "address=/z.com/", "local-zone: z.com deny", "0.0.0.0 z.com", "ip,url\n,z.com", "hosts:\n- z.com"} {
		for range 3000 {
			line := garble() + pick(rng, " ", ",", "(") + "a.com" + pick(rng, " ", ",", ")") + garble()
			text, place := start+"\n"+line, fmt.Sprintf("list:%d:", strings.Count(start, "\n")+2)
			beforeName, _, _ := strings.Cut(line, "a.com")
			mayBeInPath := strings.Contains(beforeName, "/")
			if denied, said := load(pattern.Deny, text); !matches(denied, "a.com") && said == "" && withoutComment(line) != "" && !mayBeInPath {
				t.Errorf("after %q, %q is lost", start, line)
			}
			isAlone := !slices.ContainsFunc([]string{",", "|", "\t"}, func(divider string) bool { return strings.Contains(line, divider) })
			if allowed, said := load(pattern.Allow, text); matches(allowed, "a.com") && isAlone && strings.Contains(said, place+" the line is not understood") {
				t.Errorf("after %q, %q is allowed: %s", start, line, said)
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	texts, _ := spellings(rand.New(rand.NewPCG(1, 1)), []indicator{{"spam", "a.example.com", "see b.com"}})
	for _, text := range append(texts, "@@||a.com^$important", "[a.b]\nc = [{d = 1}]", "a: &x [*x]", "@ SOA a. b. (\n1 1 1 1 1 )", "like:a.com\n*a*.b") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, use := range []pattern.Use{pattern.Deny, pattern.Allow} {
			if s, said := load(use, text); matches(s, "unnamed.invalid") && !strings.ContainsAny(text, "*%_$") && !strings.Contains(strings.ToLower(text), "invalid") {
				t.Errorf("a name that it lacks matches; %s", said)
			}
		}
	})
}
