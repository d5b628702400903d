package magic

import "testing"

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		name, head, signature string
		want                  bool
	}{
		{"whole", "Rar!x", "Rar!", true},
		{"other", "Raw!x", "Rar!", false},
		{"wildcard", "BZh91A", "BZh?1A", true},
		{"empty", "", "\x1f\x8b", false},
		{"cut after a binary byte", "\x1f", "\x1f\x8b", true},
		{"cut to a word", "BZh9", "BZh?1AY", false},
		{"cut to more than a word", "BZh91", "BZh?1AY", true},
	} {
		if got := Match([]byte(c.head), "unrelated", c.signature); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
