package codec

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

var sample = kit.HostLines(0, 40)

// samples has sample in every codec.
func samples() map[*Codec][]byte {
	return map[*Codec][]byte{
		Gzip: kit.Gzip(sample), Zstd: kit.Zstd(sample), Bzip2: kit.Bzip2Sample(), XZ: kit.XZ(sample), LZ4: kit.LZ4(sample),
	}
}

func reserveFreely(int64) (func(), error) { return func() {}, nil }

func readAll(t *testing.T, c *Codec, src Source) ([]byte, error) {
	t.Helper()
	r := c.NewReader(src)
	defer func() { kit.Must(t, r.Close()) }()
	return io.ReadAll(r)
}

func decode(t *testing.T, c *Codec, data []byte, reserve ReserveFunc) ([]byte, error) {
	t.Helper()
	return readAll(t, c, Source{Reader: bufio.NewReader(bytes.NewReader(data)), Reserve: reserve})
}

func TestEveryCodecIsDetectedAndReadsJoinedStreams(t *testing.T) {
	packed := samples()
	for _, c := range codecs {
		if Detect(packed[c]) != c {
			t.Errorf("%s is not detected, or has no sample", c.Name)
		}
		got, err := decode(t, c, bytes.Repeat(packed[c], 2), reserveFreely)
		if err != nil || !bytes.Equal(got, bytes.Repeat(sample, 2)) {
			t.Errorf("%s: %d bytes, %v", c.Name, len(got), err)
		}
	}
	if c := Detect(sample); c != nil {
		t.Errorf("text is taken for %s", c.Name)
	}
}

func TestACutGivesAPrefixAndAnError(t *testing.T) {
	for c, data := range samples() {
		for cut := 1; cut < len(data); cut += 23 {
			got, err := decode(t, c, data[:cut], reserveFreely)
			if err == nil || !bytes.HasPrefix(sample, got) {
				t.Errorf("%s cut at %d: %d bytes, %v", c.Name, cut, len(got), err)
			}
		}
	}
}

func TestPaddingIsSkipped(t *testing.T) {
	const zeros, skippableFrame = "\x00\x00\x00\x00", "\x53\x2a\x4d\x18\x03\x00\x00\x00abc"
	packed := samples()
	for c, padding := range map[*Codec]string{Gzip: zeros, XZ: zeros, Zstd: zeros + skippableFrame} {
		got, err := decode(t, c, bytes.Repeat(slices.Concat(packed[c], []byte(padding)), 2), reserveFreely)
		if err != nil || !bytes.Equal(got, bytes.Repeat(sample, 2)) {
			t.Errorf("%s: %d bytes, %v", c.Name, len(got), err)
		}
	}
}

func flippedFromEnd(data []byte, n int) []byte { return kit.Flipped(data, len(data)-n) }

func xzWithBadChecksum() []byte { return flippedFromEnd(kit.XZ([]byte("text\n")), 22) }

func bzip2WithBadChecksum() []byte { return kit.Flipped(kit.Bzip2Sample(), len("BZh91AY&SY")) }

// xzWithBCJ is what "echo text | xz --x86 --lzma2" writes.
func xzWithBCJ(t *testing.T) []byte {
	data, err := hex.DecodeString("fd377a585a000004e6d6b44602010400210116000d86351f010004746578740a000000001d2bd28aaf194ccd00011d05b82d80af1fb6f37d010000000004595a")
	kit.Must(t, err)
	return data
}

func TestFailuresWithAMessageOfTheirOwn(t *testing.T) {
	for _, c := range []struct {
		codec *Codec
		data  []byte
		want  error
	}{
		{Gzip, flippedFromEnd(kit.Gzip(sample), 5), readerr.ErrChecksum},
		{Zstd, flippedFromEnd(kit.Zstd(sample), 1), readerr.ErrChecksum},
		{LZ4, flippedFromEnd(kit.LZ4(sample), 1), readerr.ErrChecksum},
		{XZ, xzWithBadChecksum(), readerr.ErrChecksum},
	} {
		if _, err := decode(t, c.codec, c.data, reserveFreely); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.codec.Name, err, c.want)
		}
	}
}

func TestACorruptBzip2BlockIsWithheld(t *testing.T) {
	got, err := decode(t, Bzip2, slices.Concat(kit.Bzip2Sample(), bzip2WithBadChecksum()), reserveFreely)
	if err == nil || !bytes.Equal(got, sample) {
		t.Errorf("%d bytes, %v; want the %d of the sound block, and an error", len(got), err, len(sample))
	}
}

func TestAWindowIsReservedAndReleased(t *testing.T) {
	const zstdWith32MiB = "\x28\xb5\x2f\xfd\x00\x78\x09\x00\x00a"
	for _, c := range []struct {
		codec *Codec
		data  []byte
		needs int64
	}{
		{Zstd, kit.Zstd(sample), 2 << 10},
		{Zstd, []byte(zstdWith32MiB), 48 << 20},
		{XZ, kit.XZ(sample), 4 << 10},
	} {
		_, err := decode(t, c.codec, c.data, NewWorkers(t.Context(), 1, budget.New(c.needs-1)).Reserve)
		if _, ok := errors.AsType[*budget.Error](err); !ok {
			t.Errorf("%s with less than %d bytes: %v", c.codec.Name, c.needs, err)
		}
		enough := NewWorkers(t.Context(), 1, budget.New(c.needs))
		for try := range 2 { // the second needs what the first had
			if _, err := decode(t, c.codec, c.data, enough.Reserve); err != nil {
				t.Errorf("%s with %d bytes, try %d: %v", c.codec.Name, c.needs, try, err)
			}
		}
	}
}
