package inflate

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/flate"

	kit "github.com/domscan/domscan/internal/testkit"
)

func TestEveryLevelGivesTheText(t *testing.T) {
	for level := flate.HuffmanOnly; level <= flate.BestCompression; level++ {
		for _, size := range []int{0, 1, 40, 3000, 400_000} {
			text := variedText(uint64(level+size), size)
			packed := append(deflate(text, level, 150_000), "after"...)
			name := fmt.Sprintf("level %d, size %d", level, size)
			checkAgainstOracle(t, packed, name).mustEqual(t, outcome{text: text, left: len("after")}, name)
		}
	}
}

func TestUnusualCodesEqualTheOracle(t *testing.T) {
	for seed := range uint64(30) {
		if got := checkAgainstOracle(t, randomStream(seed, 8), fmt.Sprint("seed ", seed)); got.err != nil {
			t.Fatalf("seed %d: %v", seed, got)
		}
	}
}

func TestSizesOfReadsMakeNoDifference(t *testing.T) {
	text := variedText(1, 300_000)
	packed := deflate(text, 6, len(text))
	for name, k := range allKernels {
		for _, size := range []int{1, maxMatch, stageSize - 1, stageSize, stageSize + bridgeSize, 1 << 20} {
			inflateAll(bytes.NewReader(packed), k, size).mustEqual(t, outcome{text: text}, name)
		}
		inflateAll(iotest.OneByteReader(bytes.NewReader(packed)), k, 1<<20).mustEqual(t, outcome{text: text}, name)
	}
}

// mixedStream has a block of each type.
func mixedStream() (packed, text []byte) {
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, flate.BestCompression)
	noise := kit.Noise(1, 300)
	for i := range noise {
		noise[i] = byte(i*i>>3) ^ noise[i]<<1
	}
	for _, piece := range [][]byte{variedText(2, 4000), noise, []byte("abcabcabc"), kit.HostLines(0, 50)} {
		_, _ = w.Write(piece)
		_ = w.Flush()
		text = append(text, piece...)
	}
	_ = w.Close()
	return out.Bytes(), text
}

func TestCutAtEveryOffset(t *testing.T) {
	packed, text := mixedStream()
	decoded := 0
	for cut := range packed {
		got := checkAgainstOracle(t, packed[:cut], fmt.Sprint("cut at ", cut))
		if !errors.Is(got.err, io.ErrUnexpectedEOF) || !bytes.HasPrefix(text, got.text) || len(got.text) < decoded {
			t.Fatalf("cut at %d: %v, after %d bytes with a byte less", cut, got, decoded)
		}
		decoded = len(got.text)
	}
	if decoded != len(text) {
		t.Errorf("without its last byte, the stream gives %d of %d bytes", decoded, len(text))
	}
}

func TestDamageAtEveryOffset(t *testing.T) {
	packed, _ := mixedStream()
	for at := range packed {
		damaged := slices.Clone(packed)
		damaged[at] ^= 1 << (at % 8)
		checkAgainstOracle(t, damaged, fmt.Sprint("damage at ", at))
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	literals := make([]uint8, firstLengthSymbol+1)
	literals['a'], literals[endOfBlock], literals[firstLengthSymbol] = 1, 2, 2
	afterA := func(distances ...uint8) *bitWriter {
		return new(bitWriter).header(1, literals, distances).symbol('a', literals).symbol(firstLengthSymbol, literals)
	}
	endless := slices.Clone(literals)
	endless['b'], endless[endOfBlock] = 2, 0
	for name, c := range map[string]struct {
		stream *bitWriter
		text   string
		err    error
	}{
		"block type":        {new(bitWriter).number(0, 1).number(3, 2), "", errBlockType},
		"stored size":       {new(bitWriter).number(0, 8).number(5, 16).number(5, 16), "", errStoredSize},
		"too many symbols":  {new(bitWriter).header(1, literals, make([]uint8, 31)), "", errCodeLengths},
		"too many codes":    {afterA(1, 1, 1), "", errCodeLengths},
		"unused codes":      {afterA(2, 2, 2), "", errCodeLengths},
		"no end":            {new(bitWriter).header(1, endless, []uint8{0}), "", errCodeLengths},
		"no distances":      {afterA(0), "a", errSymbol},
		"unused distance":   {afterA(1).number(1, 1), "a", errSymbol},
		"before the text":   {afterA(1, 1).number(1, 1), "a", errLongDistance},
		"a single distance": {afterA(1).number(0, 1).symbol(endOfBlock, literals), "aaaa", nil},
	} {
		padding := make([]byte, 2*inputMargin) // so that the fast loop sees it
		want := outcome{text: []byte(c.text), err: c.err}
		if c.err == nil {
			want.left = len(padding)
		}
		checkAgainstOracle(t, append(c.stream.data, padding...), name).mustEqual(t, want, name)
	}
}

func TestTextIsReturnedBeforeTheInputIsAwaited(t *testing.T) {
	text := kit.HostLines(0, 2000)
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	_, _ = w.Write(text)
	kit.Must(t, w.Flush())
	blocked := errors.New("the reader waited for more")
	r := NewReader(bufio.NewReader(io.MultiReader(&packed, iotest.ErrReader(blocked))))
	defer r.Close() //nolint:errcheck // it only frees memory
	var got []byte
	for p := make([]byte, 1<<20); !r.Flushed(); {
		n, err := r.Read(p)
		kit.Must(t, err)
		got = append(got, p[:n]...)
	}
	if !bytes.Equal(got, text) {
		t.Errorf("got %d bytes up to the flush, want %d", len(got), len(text))
	}
}

func FuzzReader(f *testing.F) {
	packed, _ := mixedStream()
	f.Add(packed)
	f.Add(randomStream(1, 2))
	f.Add(deflate(variedText(3, 3000), flate.HuffmanOnly, 1000))
	f.Add(deflate(bytes.Repeat(variedText(4, 700), 200), flate.BestCompression, 1<<20))
	f.Fuzz(func(t *testing.T, packed []byte) { checkAgainstOracle(t, packed, "fuzzed") })
}
