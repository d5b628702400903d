//go:build unix

package inflate

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"unsafe"

	kit "github.com/domscan/domscan/internal/testkit"
)

// guarded returns so many elements that touch a page which faults: the one after them, or else the one before.
func guarded[T uint8 | uint16 | token](pages []byte, count int, atEnd bool) []T {
	var element T
	if atEnd {
		pages = pages[len(pages)-count*int(unsafe.Sizeof(element)):]
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(pages))), count)
}

// decodeUntilPause returns why it paused.
func decodeUntilPause[T cell](data []byte, out *output[T], fast fastLoop[T]) error {
	in := bitReader{data: data}
	d := new(decoder)
	var err error
	for err == nil && !d.isAtEnd() {
		if err = d.startBlock(&in); err == nil {
			err = decodeSymbols(d, &in, out, fast)
		}
	}
	return err
}

// guardStreams have no stored blocks. The last one's matches are all long and overlap.
func guardStreams() [][]byte {
	var periods []byte
	for period := range 70 {
		periods = append(periods, bytes.Repeat(kit.Noise(1, period+1), 600/(period+1))...)
	}
	return [][]byte{randomStream(1, 6), randomStream(2, 6), deflate(variedText(1, 30_000), 9, 1<<20), deflate(periods, 9, 1<<20)}
}

func TestDecodeStaysBetweenGuardPages(t *testing.T) {
	inputs, texts := kit.GuardedPages(t, 1<<20), kit.GuardedPages(t, 1<<20)
	for _, packed := range guardStreams() {
		for i := range 1200 {
			inputSize, textSize := min(200+i, len(packed)), 60_000
			if i%4 < 2 {
				inputSize, textSize = len(packed), 1+7*i
			}
			input := guarded[uint8](inputs, inputSize, i%2 == 0)
			copy(input, packed)
			got := output[uint8]{cells: guarded[uint8](texts, textSize, i%2 == 0)}
			want := output[uint8]{cells: make([]byte, textSize)}
			err, wantErr := decodeUntilPause(input, &got, bestKernels().decode), decodeUntilPause(input, &want, decodeSteps)
			if !errors.Is(err, wantErr) || !bytes.Equal(got.cells[:got.filled], want.cells[:want.filled]) {
				t.Fatalf("%d bytes into %d: got %d and %v, want %d and %v", inputSize, textSize, got.filled, err, want.filled, wantErr)
			}
		}
	}
}

func TestRecordAndReplayStayBetweenGuardPages(t *testing.T) {
	inputs, cells, tokens, texts := kit.GuardedPages(t, 1<<20), kit.GuardedPages(t, 1<<20), kit.GuardedPages(t, 1<<20), kit.GuardedPages(t, 1<<20)
	for _, packed := range guardStreams() {
		text := oracle(packed).text
		for i := range 1200 {
			inputSize, cellCount, tokenCount := len(packed), 60_000, 60_000
			switch i % 3 {
			case 0:
				inputSize = min(200+i, len(packed))
			case 1:
				cellCount = 1 + 7*i
			default:
				tokenCount = i
			}
			atEnd := i%2 == 0
			input := guarded[uint8](inputs, inputSize, atEnd)
			copy(input, packed)
			out := output[uint16]{cells: guarded[uint16](cells, cellCount, atEnd), tokens: guarded[token](tokens, tokenCount, atEnd)[:0]}
			_ = decodeUntilPause(input, &out, bestKernels().record) // any pause will do
			want := text[:out.filled]
			if !slices.EqualFunc(out.cells[:out.filled], want, func(c uint16, b byte) bool { return c == uint16(b) }) {
				t.Fatalf("case %d: the cells are not the text", i)
			}
			for name, k := range allKernels {
				replayed := guarded[uint8](texts, idleDistance+len(want)+outputMargin, atEnd)
				if end := k.replay(out.tokens, replayed, idleDistance); !bytes.Equal(replayed[idleDistance:end], want) {
					t.Fatalf("case %d: the %s replay is not the text", i, name)
				}
			}
		}
	}
}
