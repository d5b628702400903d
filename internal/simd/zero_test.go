package simd

import (
	"bytes"
	"testing"
)

func TestIndexNULAtEveryPlaceAndLength(t *testing.T) {
	text := bytes.Repeat([]byte("a\xff\x01"), nulStep)
	for at := range text {
		was := text[at]
		text[at] = 0
		for _, end := range []int{at, at + 1, 2 * nulStep, len(text)} {
			for start := range min(Stride, end) {
				if got, want := IndexNUL(text[start:end]), bytes.IndexByte(text[start:end], 0); got != want {
					t.Fatalf("a NUL at %d, from %d to %d: got %d", at, start, end, got)
				}
			}
		}
		text[at] = was
	}
}

func BenchmarkIndexNUL(b *testing.B) {
	chunk := bytes.Repeat([]byte("a"), 2<<20)
	for name, index := range map[string]func([]byte) int{"simd": IndexNUL, "bytes": func(text []byte) int { return bytes.IndexByte(text, 0) }} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(chunk)))
			for b.Loop() {
				index(chunk)
			}
		})
	}
}
