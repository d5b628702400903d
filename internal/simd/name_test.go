package simd

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func checkNames(t *testing.T, window *[NameWindow]byte) {
	t.Helper()
	var wantName, wantDots uint32
	for i, c := range window {
		if strings.IndexByte("abcdefghijklmnopqrstuvwxyz0123456789.-_", c) >= 0 {
			wantName |= 1 << i
		}
		if c == '.' {
			wantDots |= 1 << i
		}
	}
	for _, vector := range []bool{false, hasVector} {
		if name, dots := Names(window, vector); name != wantName || dots != wantDots {
			t.Fatalf("vector %v, %q: got %x %x, want %x %x", vector, window, name, dots, wantName, wantDots)
		}
	}
}

func TestNamesOnEveryByteAtEveryAlignment(t *testing.T) {
	buffer := make([]byte, 512)
	for i := range buffer {
		buffer[i] = byte(i)
	}
	for rng := rand.New(rand.NewPCG(3, 3)); len(buffer) > 256; buffer = buffer[32:] {
		for start := range len(buffer) - NameWindow {
			checkNames(t, (*[NameWindow]byte)(buffer[start:]))
		}
		fill(rng, buffer)
	}
}
