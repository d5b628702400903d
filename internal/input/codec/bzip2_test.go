package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

// textWithFalseMarks has such bytes that each block's map of the bytes in use spells a block mark.
func textWithFalseMarks(size int) []byte {
	var alphabet []byte
	for i := range bzip2MarkBits {
		if uint64(bzip2BlockMark)>>(bzip2MarkBits-1-i)&1 == 1 {
			alphabet = append(alphabet, byte('@'+i))
		}
	}
	rng := rand.New(rand.NewPCG(1, 1))
	var text []byte
	for len(text) < size {
		// No runs, whose lengths would be bytes of another kind.
		text = append(text, alphabet[:2+rng.IntN(len(alphabet)-1)]...)
	}
	return text
}

func TestBzip2MarksAreFoundAtAnyBit(t *testing.T) {
	for lead := range int64(8) {
		data := binary.BigEndian.AppendUint64([]byte{0}, uint64(bzip2BlockMark)<<(64-bzip2MarkBits-lead))
		if got := findBzip2Marks(data); !slices.Equal(got, []int64{8 + lead}) {
			t.Errorf("a mark at bit %d is found at %v", 8+lead, got)
		}
	}
}

func TestBzip2PassesOverFalseMarks(t *testing.T) {
	const blocks = 3
	text := textWithFalseMarks(250_000)
	data := kit.Bzip2(text)
	if marks := len(findBzip2Marks(data)); marks != 2*blocks {
		t.Fatalf("%d marks in %d blocks", marks, blocks)
	}
	if got, err := decodeEveryWay(t, Bzip2, data); err != nil || !bytes.Equal(got, text) {
		t.Errorf("%d bytes, %v", len(got), err)
	}
}

func TestBzip2ReadsEmptyStreamsAndLongRuns(t *testing.T) {
	var data, text []byte
	for _, size := range []int{0, 1, bzip2MaxKept, 0, bzip2MaxKept + 1, 4} {
		run := bytes.Repeat([]byte{byte(size)}, size)
		data = append(data, kit.Bzip2(run)...)
		text = append(text, run...)
	}
	if got, err := decodeEveryWay(t, Bzip2, data); err != nil || !bytes.Equal(got, text) {
		t.Errorf("%d of %d bytes, %v", len(got), len(text), err)
	}
}

func TestABzip2BlockTooLargeToKeepWaitsForItsChecksum(t *testing.T) {
	data := kit.Flipped(kit.Bzip2(make([]byte, bzip2MaxKept+1)), len("BZh91AY&SY"))
	if got, err := decode(t, Bzip2, data, reserveFreely); len(got) > 0 || !errors.Is(err, readerr.ErrChecksum) {
		t.Errorf("%d bytes, %v", len(got), err)
	}
}

func TestABzip2BlockLeavesNoTextToTheNextInItsMemory(t *testing.T) {
	inputOf := func(data []byte) *bzip2Input { return &bzip2Input{data: data, err: io.EOF} }
	long := inputOf(kit.Bzip2(make([]byte, bzip2MaxKept+1)))
	block, err := decodeBzip2Block(long, 8*int64(len(bzip2Header)))
	kit.Must(t, err)
	defer block.free()
	_, err = block.text(long).Read(make([]byte, 1))
	kit.Must(t, err)

	next := inputOf(kit.Bzip2Sample())
	kit.Must(t, block.decode(next))
	if got, err := io.ReadAll(block.text(next)); err != nil || !bytes.Equal(got, sample) {
		t.Errorf("%d bytes, %v", len(got), err)
	}
}

func TestDamageToBzip2GivesTheWholeBlocksBeforeIt(t *testing.T) {
	const streams = 3
	line := kit.HostLines(0, 1)
	one := kit.Bzip2(line)
	data := bytes.Repeat(one, streams)
	isRight := func(got []byte, damagedAt int) bool {
		before := damagedAt / len(one)
		isWhole := bytes.Equal(got, bytes.Repeat(line, len(got)/len(line)))
		return isWhole && len(got) >= before*len(line)
	}
	for at := 1; at < len(data); at++ {
		got, err := decodeEveryWay(t, Bzip2, data[:at])
		isBetweenStreams := at%len(one) == 0
		if !isRight(got, at) || readerr.IsTruncation(err) == isBetweenStreams {
			t.Errorf("cut at %d: %d bytes, %v", at, len(got), err)
		}
		got, err = decodeEveryWay(t, Bzip2, kit.Flipped(data, at))
		if !isRight(got, at) || err == nil && len(got) != streams*len(line) {
			t.Errorf("flipped at %d: %d bytes, %v", at, len(got), err)
		}
	}
}

func TestABzip2BlockIsReadWhateverBecomesOfTheNextMark(t *testing.T) {
	text := textWithFalseMarks(350_000)
	data := kit.Bzip2(text)
	marks := findBzip2Marks(data)
	before := 0
	for i := 2; i < len(marks); i += 2 { // every other one is false
		at := int(roundUp(marks[i], 8) / 8)
		fromCut, cutErr := decodeEveryWay(t, Bzip2, data[:at])
		if !bytes.HasPrefix(text, fromCut) || len(fromCut) <= before || !readerr.IsTruncation(cutErr) {
			t.Errorf("cut at %d: %d bytes, %v", at, len(fromCut), cutErr)
		}
		got, err := decodeEveryWay(t, Bzip2, kit.Flipped(data, at))
		if !bytes.Equal(got, fromCut) || !errors.Is(err, errBzip2NoMark) {
			t.Errorf("flipped at %d: %d bytes, %v", at, len(got), err)
		}
		before = len(fromCut)
	}
}

func TestBzip2PassesOnTheErrorOfItsSource(t *testing.T) {
	data := kit.Bzip2Sample()
	failure := readerr.Message("the disk failed")
	for _, size := range []int{2, len(data) / 2, len(data)} {
		source := io.MultiReader(bytes.NewReader(data[:size]), iotest.ErrReader(failure))
		if _, err := readAll(t, Bzip2, Source{Reader: bufio.NewReader(source)}); !errors.Is(err, failure) {
			t.Errorf("after %d bytes: %v", size, err)
		}
	}
}

func TestBzip2DoesNotWaitForAnIdlePipe(t *testing.T) {
	arrived := bytes.NewReader(kit.Bzip2Sample())
	later := bytes.NewReader(kit.Bzip2Sample())
	r := Bzip2.NewReader(Source{
		Reader:  bufio.NewReader(io.MultiReader(arrived, later)),
		Workers: NewWorkers(t.Context(), 2, budget.New(ampleMemory)),
		IsIdle:  func() bool { return arrived.Len() == 0 },
	})
	_, err := io.ReadFull(r, make([]byte, len(sample)))
	kit.Must(t, errors.Join(err, r.Close()))
	if int64(later.Len()) != later.Size() {
		t.Error("the first stream's text waited for the second")
	}
}
