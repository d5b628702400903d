package view

import (
	"bytes"
	"testing"
)

func TestViewsEqualCopies(t *testing.T) {
	for _, s := range []string{"", "a", "example.com", "\x00\xff"} {
		if got := String([]byte(s)); got != s {
			t.Errorf("String(%q) = %q", s, got)
		}
		if got := Bytes(s); !bytes.Equal(got, []byte(s)) {
			t.Errorf("Bytes(%q) = %q", s, got)
		}
	}
}
