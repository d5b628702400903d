package parse

import (
	"reflect"
	"testing"

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/reading"
)

func TestValueIsWholeOnlyIfItIsOneCandidate(t *testing.T) {
	for value, want := range map[string]string{
		"http://example.com": "example.com", "https://example.com/A?b=%41#c": "example.com", "https://example.com:1/": "example.com",
		"example.sh": "example.sh", " Example.ORG. ": "Example.ORG.", "wpad": "wpad", "*.example.com": "*.example.com",
		"bücher.example": "bücher.example", "例え.テスト": "例え.テスト", "example.com:443": "example.com", "example.com/a,b": "example.com",
		"ftp://kim:pw@example.com/?u=https://b.example": "example.com", "https%3A%2F%2Fexample.com": "example.com",
		"kim@example.com": "example.com", "192.0.2.1:53": "192.0.2.1", "2001:db8::1": "[2001:db8::1]", "[::1]:80": "[::1]",

		"see example.com": "", "a.com,b.com": "", "a.com,kim@b.com": "", "https://a.com/,https://b.com/": "", "<a.com>": "",
		"text/html": "", "note:example.com": "", "/a/b.html": "", `CORP\kim`: "", "CN=example.com": "", "请访问example.com": "",
		"200": "", "1.2.3": "", "v1.2": "", "[x]": "", "10:00:00": "", "": "",
	} {
		var h lex.Hit
		p, got := &Parser{Escapes: reading.Standard}, ""
		if p.Value(&h, []byte(value), 0, len(value)) {
			got = string(h.Host)
			if whole := p.Whole([]byte(value), 0, len(value)); !reflect.DeepEqual(h, whole) {
				t.Errorf("%q is %+v, but as a line %+v", value, h, whole)
			}
		}
		if got != want {
			t.Errorf("%q has the host %q, want %q", value, got, want)
		}
	}
}
