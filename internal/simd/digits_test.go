package simd

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var testDigitSets = [DigitSets]string{"a:/Z", "a.x-Z", "a@% Z9", "a9_Z", "a9x:Z"}

var shapeFinders = func() []*DigitShapes {
	narrow := NewDigitShapes(testDigitSets, true)
	narrow.isWide = false
	return []*DigitShapes{NewDigitShapes(testDigitSets, true), narrow, NewDigitShapes(testDigitSets, false)}
}()

// plainShapes is the twin of DigitShapes.Scan.
func plainShapes(text []byte) (marks []DigitMark) {
	const anyByte = -1
	endsAt := func(last int, sets ...int) uint64 {
		for i, set := range sets {
			at := last + 1 - len(sets) + i
			if at < 0 || set != anyByte && strings.IndexByte(testDigitSets[set], text[at]) < 0 {
				return 0
			}
		}
		return 1
	}
	for offset := 0; offset < len(text); offset += Stride {
		mark := DigitMark{Offset: offset}
		for i := range Stride {
			mark.Base64 |= endsAt(offset+i, FirstDigit, SecondDigit, ThirdDigit, anyByte, FirstDigit, SecondDigit, ThirdDigit) << i
			mark.Hex |= endsAt(offset+i, slices.Repeat([]int{HighNibble, LowNibble}, HexShape/2)...) << i
		}
		if mark.Base64|mark.Hex != 0 {
			marks = append(marks, mark)
		}
	}
	return marks
}

func checkShapes(t *testing.T, text []byte) (found int) {
	t.Helper()
	want := plainShapes(text)
	for i, shapes := range shapeFinders {
		if got := shapes.Scan(text); !slices.Equal(got, want) {
			t.Fatalf("finder %d, %q:\n got %v\nwant %v", i, text, got, want)
		}
	}
	return len(want)
}

func TestDigitShapesEqualTheirTwin(t *testing.T) {
	rng, found := rand.New(rand.NewPCG(11, 11)), 0
	for range 40 {
		text := make([]byte, Stride*(1+rng.IntN(MaxDigits/Stride)))
		fill(rng, text)
		for i := range text {
			if i%500 < 200 && rng.IntN(8) > 0 {
				text[i] = "aZ"[rng.IntN(2)]
			}
		}
		found += checkShapes(t, text)
	}
	if found < 100 {
		t.Errorf("only %d strides had a shape", found)
	}
}
