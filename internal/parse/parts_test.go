package parse

import (
	"reflect"
	"testing"
)

func partsOf(text string) Parts {
	h := whole(text)
	var p Parts
	p.Read([]byte(text), &h, WholeEscapes(everyEscape, h.Via))
	p.buffer, p.readers = nil, nil
	return p
}

func TestParts(t *testing.T) {
	for text, want := range map[string]Parts{
		"HTTPS://bob:pw@example.com:8443/a/b?c=d#e?f": {Scheme: "https", Userinfo: "bob:pw", Port: 8443, Path: "/a/b", Query: "c=d", Fragment: "e?f"},
		"http://example.com:/a%20b":                   {Scheme: "http", Port: NoPort, Path: "/a%20b"},
		"http://example.com:0":                        {Scheme: "http", Port: 0},
		"http://example.com:65535":                    {Scheme: "http", Port: 65535},
		"http://example.com:65536":                    {Scheme: "http", Port: NoPort},
		"http%3A%2F%2Fexample.com%2Fa%2520b%3Fc":      {Scheme: "http", Port: NoPort, Path: "/a%20b", Query: "c"},
		`http:\/\/example.com\/a?b=41`:                {Scheme: "http", Port: NoPort, Path: "/a", Query: "b=41"},
		"hxxps[://]example[.]com/a":                   {Scheme: "https", Port: NoPort, Path: "/a"},
		"jdbc:mysql://example.com:3306":               {Scheme: "jdbc:mysql", Port: 3306},
		"example.com:81/a":                            {Port: 81, Path: "/a"},
		"mailto:bob@example.com?cc=x":                 {Port: NoPort},
	} {
		if got := partsOf(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestEffectivePort(t *testing.T) {
	for text, want := range map[string]int{
		"http://a.com": 80, "ws://a.com": 80, "https://a.com": 443, "wss://a.com": 443, "ftp://a.com": 21,
		"https://a.com:80": 80, "ssh://a.com": NoPort,
	} {
		p := partsOf(text)
		if got := p.EffectivePort(); got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}
