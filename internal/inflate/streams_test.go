package inflate

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klauspost/compress/flate"

	kit "github.com/domscan/domscan/internal/testkit"
)

// allKernels are the same twice on a machine that has no assembly.
var allKernels = map[string]*kernels{"portable": &portableKernels, "best": bestKernels()}

// variedText has stretches of log lines, short periods, far repeats, literals alone and rare bytes.
func variedText(seed uint64, size int) []byte {
	rng := rand.New(rand.NewPCG(seed, 1))
	text := kit.HostLines(0, 3)
	for len(text) < size {
		switch rng.IntN(8) {
		case 0:
			text = append(text, bytes.Repeat(kit.Noise(rng.Uint64(), 1+rng.IntN(70)), rng.IntN(40))...)
		case 1:
			from := max(len(text)-windowSize+rng.IntN(3), 0)
			text = append(text, text[from:min(from+rng.IntN(600), len(text))]...)
		case 2:
			text = base64.StdEncoding.AppendEncode(text, kit.Noise(rng.Uint64(), rng.IntN(900)))
		case 3:
			text = append(text, byte(rng.Uint32()))
		default:
			text = append(text, kit.HostLines(rng.IntN(1000), rng.IntN(40))...)
		}
	}
	return text[:size]
}

// deflate ends a block, and flushes, after each so many bytes.
func deflate(text []byte, level, flushEvery int) []byte {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, level) // the level is valid, and memory takes any write
	for piece := range slices.Chunk(text, flushEvery) {
		_, _ = w.Write(piece)
		_ = w.Flush()
	}
	_ = w.Close()
	return packed.Bytes()
}

const gzipHeader = GzipSignature + "\x00\x00\x00\x00\x00\x00\x03"

func asGzip(packed, text []byte) []byte {
	member := append([]byte(gzipHeader), packed...)
	member = binary.LittleEndian.AppendUint32(member, crc32.ChecksumIEEE(text))
	return binary.LittleEndian.AppendUint32(member, uint32(len(text)))
}

// An outcome is all that a stream gives.
type outcome struct {
	text []byte
	err  error // nil at a clean end
	left int   // bytes of the input after a clean end
}

func (o outcome) String() string {
	return fmt.Sprintf("%d bytes with CRC %08x, error %v, %d bytes left", len(o.text), crc32.ChecksumIEEE(o.text), o.err, o.left)
}

func (o outcome) mustEqual(t testing.TB, want outcome, name string) {
	t.Helper()
	if !bytes.Equal(o.text, want.text) || !errors.Is(o.err, want.err) || o.left != want.left {
		t.Fatalf("%s: got %v, want %v", name, o, want)
	}
}

// readAll reads r, which reads br, into a buffer of the given size that has no room after it.
func readAll(r io.Reader, br *bufio.Reader, size int) (o outcome) {
	p := make([]byte, size)
	for o.err == nil {
		var n int
		n, o.err = r.Read(p)
		o.text = append(o.text, p[:n]...)
	}
	if errors.Is(o.err, io.EOF) {
		rest, err := io.ReadAll(br)
		return outcome{text: o.text, err: err, left: len(rest)}
	}
	return o
}

func inflateAll(input io.Reader, k *kernels, readSize int) outcome {
	br := bufio.NewReader(input)
	r := NewReader(br)
	defer r.Close() //nolint:errcheck // it only frees memory
	r.kernels = k
	return readAll(r, br, readSize)
}

func oracle(packed []byte) outcome {
	br := bufio.NewReader(bytes.NewReader(packed))
	return readAll(flate.NewReader(br), br, stageSize)
}

// checkAgainstOracle holds every way to read packed against the others, and against klauspost/compress.
func checkAgainstOracle(t testing.TB, packed []byte, name string) outcome {
	t.Helper()
	got := inflateAll(bytes.NewReader(packed), &portableKernels, 1000)
	inflateAll(bytes.NewReader(packed), &portableKernels, stageSize+1).mustEqual(t, got, name)
	inflateAll(bytes.NewReader(packed), bestKernels(), 1000).mustEqual(t, got, name)
	inflateAll(bytes.NewReader(packed), bestKernels(), stageSize+1).mustEqual(t, got, name)

	want := oracle(packed)
	if got.err == nil {
		got.mustEqual(t, want, name)
		return got
	}
	// Unlike zlib, the oracle takes a block that cannot end. It may also drop the last text before the damage.
	isStricter := errors.Is(got.err, errCodeLengths) && want.err != nil && bytes.HasPrefix(want.text, got.text)
	if !isStricter && (want.err == nil || !bytes.HasPrefix(got.text, want.text)) {
		t.Fatalf("%s: got %v, but the oracle %v", name, got, want)
	}
	return got
}

// A bitWriter builds the streams that no compressor would.
type bitWriter struct {
	data []byte
	size int
}

// number writes its lowest bit first.
func (w *bitWriter) number(value, bits int) *bitWriter {
	for i := range bits {
		if w.size%8 == 0 {
			w.data = append(w.data, 0)
		}
		w.data[w.size/8] |= byte(value >> i & 1 << (w.size % 8))
		w.size++
	}
	return w
}

// symbol writes its codeword in the canonical code of the given lengths.
func (w *bitWriter) symbol(symbol int, lengths []uint8) *bitWriter {
	size := int(lengths[symbol])
	before := 0 // the share of the codewords that come before it
	for other, length := range lengths {
		if length != 0 && (int(length) < size || int(length) == size && other < symbol) {
			before += 1 << (size - int(length))
		}
	}
	for i := size - 1; i >= 0; i-- {
		w.number(before>>i, 1)
	}
	return w
}

// header starts a dynamic block, and spells out each length in four bits.
func (w *bitWriter) header(isLast int, literals, distances []uint8) *bitWriter {
	w.number(isLast, 1).number(dynamicBlock, 2)
	w.number(len(literals)-firstLengthSymbol, 5).number(len(distances)-1, 5).number(precodeSymbols-4, 4)
	lengths := append(bytes.Repeat([]uint8{4}, repeatPrevious), 0, 0, 0)
	for _, symbol := range precodeOrder {
		w.number(int(lengths[symbol]), precodeLengthBits)
	}
	for _, length := range slices.Concat(literals, distances) {
		w.symbol(int(length), lengths)
	}
	return w
}

// randomCode returns the lengths of a complete code that has the given symbol, and often very long codewords.
func randomCode(rng *rand.Rand, symbols, needed int) []uint8 {
	leaves := []uint8{1, 1}
	for range rng.IntN(symbols - 1) {
		i := max(rng.IntN(len(leaves)), rng.IntN(2)*(len(leaves)-1))
		if leaves[i] < maxCodeBits {
			leaves[i]++
			leaves = append(leaves, leaves[i])
		}
	}
	lengths := slices.Concat(leaves, make([]uint8, symbols-len(leaves)))
	rng.Shuffle(symbols, func(i, j int) { lengths[i], lengths[j] = lengths[j], lengths[i] })
	used := slices.IndexFunc(lengths, func(length uint8) bool { return length != 0 })
	if lengths[needed] == 0 {
		lengths[needed], lengths[used] = lengths[used], 0
	}
	return lengths
}

// randomStream returns a valid stream in which any codeword is as likely as any other.
func randomStream(seed uint64, blocks int) []byte {
	rng := rand.New(rand.NewPCG(seed, 2))
	var w bitWriter
	size := 0
	for block := 1; block <= blocks; block++ {
		literals, distances := randomCode(rng, literalSymbols, endOfBlock), randomCode(rng, distanceSymbols, 0)
		w.header(block/blocks, literals, distances)
		for range rng.IntN(1500) {
			symbol, distanceSymbol := rng.IntN(literalSymbols), rng.IntN(distanceSymbols)
			if rng.IntN(2) == 0 {
				symbol = firstLengthSymbol + symbol%(literalSymbols-firstLengthSymbol)
			}
			distance, distanceExtraBits := distanceRange(distanceSymbol)
			distanceExtra := rng.IntN(1 << distanceExtraBits)
			switch {
			case literals[symbol] == 0 || symbol == endOfBlock:
			case symbol < endOfBlock:
				w.symbol(symbol, literals)
				size++
			case distances[distanceSymbol] != 0 && distance+distanceExtra <= size:
				length, extraBits := lengthRange(symbol)
				extra := rng.IntN(1 << extraBits)
				w.symbol(symbol, literals).number(extra, extraBits).symbol(distanceSymbol, distances).number(distanceExtra, distanceExtraBits)
				size += length + extra
			}
		}
		w.symbol(endOfBlock, literals)
	}
	return w.data
}
