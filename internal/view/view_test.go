package view

import (
	"bytes"
	"encoding/binary"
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

func TestWordsEqualCopies(t *testing.T) {
	words := []uint64{0x0102030405060708, 0xF1F2F3F4F5F6F7F8}
	plain := binary.NativeEndian.AppendUint64(binary.NativeEndian.AppendUint64(nil, words[0]), words[1])
	if got := WordBytes(words); !bytes.Equal(got, plain) {
		t.Errorf("WordBytes = %x, want %x", got, plain)
	}
	for i := range len(plain) - 7 {
		if got, want := Word(string(plain), i), binary.LittleEndian.Uint64(plain[i:]); got != want {
			t.Errorf("Word at %d = %x, want %x", i, got, want)
		}
	}
}
