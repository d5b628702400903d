package host

import (
	"strings"
	"testing"
)

func TestReverseLookup(t *testing.T) {
	for name, want := range map[string]string{
		"7.2.0.192.in-addr.arpa":                                     "192.0.2.7",
		"1" + strings.Repeat(".0", 23) + ".8.b.d.0.1.0.0.2.ip6.arpa": "[2001:0db8:0000:0000:0000:0000:0000:0001]",
		"2.0.192.in-addr.arpa":                                       "",
		"8.b.d.0.ip6.arpa":                                           "",
		"7.2.0.192.example.com":                                      "",
	} {
		if got, ok := ReverseLookup([]byte(name)); string(got) != want || ok != (want != "") {
			t.Errorf("%s gives %q, %t; want %q", name, got, ok, want)
		}
	}
}
