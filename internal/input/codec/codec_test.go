package codec

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

var sample = kit.HostLines(0, 40)

// samples has sample in every codec.
func samples() map[*Codec][]byte {
	return map[*Codec][]byte{
		Gzip: kit.Gzip(sample), Zstd: kit.Zstd(sample), Bzip2: kit.Bzip2Sample(), XZ: kit.XZ(sample), LZ4: kit.LZ4(sample), Zlib: kit.Zlib(sample),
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
		for cut := 1; cut < len(data); cut++ {
			got, err := decode(t, c, data[:cut], reserveFreely)
			if err == nil || !bytes.HasPrefix(sample, got) {
				t.Errorf("%s cut at %d: %d bytes, %v", c.Name, cut, len(got), err)
			}
		}
	}
}

func TestPaddingIsSkipped(t *testing.T) {
	const zeros = "\x00\x00\x00\x00"
	packed := samples()
	for c, padding := range map[*Codec]string{Gzip: zeros, Bzip2: zeros, XZ: zeros, Zstd: zeros + skippableFrame, LZ4: zeros + skippableFrame} {
		got, err := decode(t, c, bytes.Repeat(slices.Concat(packed[c], []byte(padding)), 2), reserveFreely)
		if err != nil || !bytes.Equal(got, bytes.Repeat(sample, 2)) {
			t.Errorf("%s: %d bytes, %v", c.Name, len(got), err)
		}
	}
}

func flippedFromEnd(data []byte, n int) []byte { return kit.Flipped(data, len(data)-n) }

func isWithheld(err error) bool {
	_, ok := errors.AsType[readerr.Withheld](err)
	return ok
}

func fromHex(t *testing.T, digits string) []byte {
	t.Helper()
	data, err := hex.DecodeString(digits)
	kit.Must(t, err)
	return data
}

func TestASmallPartWaitsForItsChecksum(t *testing.T) {
	packed := samples()
	for c, corrupt := range map[*Codec][]byte{
		Gzip:  flippedFromEnd(packed[Gzip], 5),
		Zstd:  flippedFromEnd(packed[Zstd], 1),
		LZ4:   flippedFromEnd(packed[LZ4], 1),
		XZ:    flippedFromEnd(kit.XZ([]byte("text\n")), 22),
		Bzip2: kit.Flipped(packed[Bzip2], len("BZh91AY&SY")),
	} {
		got, err := decode(t, c, slices.Concat(packed[c], corrupt), reserveFreely)
		if !bytes.Equal(got, sample) || !errors.Is(err, readerr.ErrChecksum) || !isWithheld(err) {
			t.Errorf("%s: %d bytes, %#v; want the %d of the sound part", c.Name, len(got), err, len(sample))
		}
	}
}

func TestNoFlippedBitGivesWrongTextWithoutAWarning(t *testing.T) {
	for c, data := range samples() {
		for at := range data {
			got, err := decode(t, c, kit.Flipped(data, at), reserveFreely)
			_, isUnverified := errors.AsType[readerr.Unverified](err)
			warns := isUnverified || readerr.IsCorruption(err) && !isWithheld(err)
			isWrong := !bytes.HasPrefix(sample, got)
			isShort := len(got) < len(sample)
			if isWrong && !warns || isShort && err == nil {
				t.Errorf("%s flipped at %d: %d bytes, %#v", c.Name, at, len(got), err)
			}
		}
	}
}

func TestWhatFollowsTheLastPartIsReported(t *testing.T) {
	for c, data := range samples() {
		got, err := decode(t, c, append(data, "junk"...), reserveFreely)
		if !bytes.Equal(got, sample) || !isWithheld(err) || !strings.Contains(err.Error(), "is not "+c.Name) {
			t.Errorf("%s: %d bytes, %#v", c.Name, len(got), err)
		}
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

func TestAFlushEndsTheWaitForAChecksumOnlyOnAPipe(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte("text"))
	kit.Must(t, w.Flush())
	kit.Must(t, w.Close())
	const crcFromEnd = 8
	corrupt := kit.Flipped(packed.Bytes(), packed.Len()-crcFromEnd)
	for want, isIdle := range map[string]func() bool{"": nil, "text": func() bool { return false }} {
		r := Gzip.NewReader(Source{Reader: bufio.NewReader(bytes.NewReader(corrupt)), IsIdle: isIdle})
		got, err := io.ReadAll(r)
		kit.Must(t, r.Close())
		if string(got) != want || !errors.Is(err, readerr.ErrChecksum) {
			t.Errorf("got %q and %v, want %q and a bad checksum", got, err, want)
		}
	}
}
