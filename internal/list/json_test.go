package list

import (
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/pattern"
)

func TestJSON(t *testing.T) {
	checkFiles(t, []fileCase{
		{name: "one line", denied: `a.com b.com c.com xn--bcher-kva.de 10.0.0.0/8`, allowed: `a.com *.b.com c.com xn--bcher-kva.de 10.0.0.0/8`, text: `["a.com","*.b.com","https:\/\/c.com\/","b\u00fccher.de","10.0.0.0/8"]`},
		{name: "pretty", warns: "no pattern", text: "[\n  \"a.com\",\n  null, 7,\n  \"b.com\"\n]", denied: "a.com b.com"},
		{name: "last comma", text: `["a.com","b.com",]`, denied: "a.com b.com"},
		{name: "rows", text: `[[1,"a.com","Shop"],[2,"192.0.2.1","b.com"]]`, denied: "a.com b.com 192.0.2.1"},
		{
			name: "records", warns: `other keys`, denied: "a.com b.com c.com 192.0.2.1",
			text: `[{"by":"x.com","domain":"a.com","ip":"192.0.2.1","tags":["shop","x.com"]},{"ip":null,"url":"http://b.com/"},{"hosts":["c.com"]}]`,
		},
		{name: "records without headings", text: `[{"type":"domain","value":"a.com"},{"item":{"host":"b.com"}},{"n":1}]`, denied: "a.com b.com"},
		{name: "JSON Lines", warns: `other keys`, text: `{"source":"x.com","normalized_host":"a.com"}` + "\n" + `{"source":"x.com","normalized_host":"b.com"}`, denied: "a.com b.com"},
		{name: "metadata", warns: `other keys`, text: `{"cidr":"10.0.0.0/8"} {"terms":"https://x.com/"}`, denied: "10.0.0.0/8"},
		{name: "one record", denied: `a.com x.com`, allowed: `a.com`, warns: `not understood`, text: `{"domain":"a.com","seen":["x.com"]}`},
		{name: "wrapper", denied: `a.com 192.0.2.1 x.com`, allowed: `a.com 192.0.2.1`, warns: `not understood`, text: `{"url":"https://x.com/","domains":["a.com"],"addresses":["192.0.2.1"],"see":["x.com"]}`},
		{name: "only array", warns: `further names`, text: `{"url":"https://x.com/","result":{"data":[{"host":"a.com"}]}}`, denied: "a.com"},
		{name: "several arrays", text: `{"ads":["a.com"],"malware":["b.com"]}`, denied: "a.com b.com", allowed: "nothing"},
		{name: "cut short", text: "[\"a.com\",\n\"b.c", denied: "a.com", warns: "the JSON is not valid"},
		{name: "never closed", text: `{"domains":["a.com"`, warns: "the JSON is not valid"},
		{name: "too deep", text: strings.Repeat(`{"a":`, 99) + "1" + strings.Repeat("}", 99), warns: "nested too deeply"},
		{name: "no JSON", text: "[2001:db8::1]\na.com", denied: "a.com 2001:db8::1"},
	})
}

func TestAGateLeavesTheOppositeListAlone(t *testing.T) {
	c := fileCase{denied: "a.com", warns: "other keys (1, on line 2)"}
	c.check(t, "{\"blacklist\":[\"a.com\"],\n\"whitelist\":[\"x.com\"]}", pattern.Deny)
	c = fileCase{allowed: "nothing"}
	c.check(t, `{"blocked":["x.com"]}`, pattern.Allow)
}
