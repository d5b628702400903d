package simd

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

var classifiers = []*Filter{NewFilter(testPairs, false), narrowFilter(testPairs), narrowFilter(manyPairs), wideFilter}

// checkClassify compares Filter.Classify with a look at each byte.
func checkClassify(t *testing.T, text []byte, n int) {
	t.Helper()
	padded := append(slices.Clone(text), 0, 0, 0)
	for _, f := range classifiers {
		var c Classes
		f.Classify(text, n, &c)
		for i, b := range padded[:n] {
			isDigit, isUpper, isLower := '0' <= b && b <= '9', 'A' <= b && b <= 'Z', 'a' <= b && b <= 'z'
			isName := isDigit || isUpper || isLower || b == '.' || b == '-' || b == '_'
			want := [...]bool{isName, isDigit, isUpper, b == '.', b == ':', b == '\n', b >= 0x80, f.first[b]&f.second[padded[i+1]] != 0}
			if f.wide != nil {
				want[len(want)-1] = f.wide.selects(padded[i : i+3])
			}
			for class, bitmap := range [...]*Bitmap{&c.Name, &c.Digit, &c.Upper, &c.Dot, &c.Colon, &c.Newline, &c.Wide, &c.Selected} {
				if got := bitmap.From(BitmapLead+uint32(i))&1 != 0; got != want[class] || bitmap.From(0) != 0 {
					t.Fatalf("vector %v, %q[:%d]: class %d is %v at %d", f.vector, text, n, class, got, i)
				}
			}
		}
	}
}

func TestClassifyEveryByteAtEveryAlignment(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	buffer := make([]byte, Stride+256)
	for align := range Stride {
		for c := range 256 {
			buffer[align+c] = byte(c)
		}
		checkClassify(t, buffer, len(buffer))
		fill(rng, buffer)
		for n := align % 3; n < 200; n += 3 {
			checkClassify(t, buffer[align:align+n+n%2], n)
			checkClassify(t, buffer[align:align+n], n+1)
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	text := bytes.Repeat([]byte("10:11:50 INFO fetched the index from www.example.com in 12.5 ms\n"), 256)
	classes := new(Classes)
	for i, name := range []string{"path=portable", "path=vector"} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				classifiers[i].Classify(text, len(text), classes)
			}
		})
	}
}
