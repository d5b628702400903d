package codec

import (
	"bytes"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"testing"

	xzwriter "github.com/ulikunitz/xz"

	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
	kit "github.com/domscan/domscan/internal/testkit"
)

func packXZ(t *testing.T, config xzwriter.WriterConfig, text []byte) []byte {
	t.Helper()
	config.DictCap = 4096
	var data bytes.Buffer
	w, err := config.NewWriter(&data)
	kit.Must(t, err)
	_, err = w.Write(text)
	kit.Must(t, errors.Join(err, w.Close()))
	return data.Bytes()
}

func TestXZReadsWhatTheToolWrites(t *testing.T) {
	const text = "\xe8\x01\x02\x03\x00text\n" // the x86 filter changes the call at its start
	for flags, digits := range map[string]string{
		"--x86":                            "fd377a585a000004e6d6b4460201040021010000da33ad03010009e806020300746578740a00000030b0233bd24816b40001220a151ae1671fb6f37d010000000004595a",
		"--delta":                          "fd377a585a000004e6d6b44602010301002101002895101a010009e8190101fd74f113fc9600000030b0233bd24816b40001220a151ae1671fb6f37d010000000004595a",
		"--check=none":                     "fd377a585a000000ff12d9410200210100000000372797d6010009e801020300746578740a00000000011a0aeea67e7006729e7a010000000000595a",
		"--check=sha256":                   "fd377a585a00000ae1fb0ca10200210100000000372797d6010009e801020300746578740a00000073cc733daf790f03663db3532f09bcef6529fe46dceed9f03dfd296627bf85b100013a0a4c82fae5189b4b9a01000000000a595a",
		"-T2 --block-size=6 --check=crc32": "fd377a585a0000016922de3602c00a062101000035338ddc010005e801020300740000000bd2928902c00804210100005ec185eb0100036578740a0029b4d8dc00021a0618040000b1cd144d3e300d8b020000000001595a",
	} {
		got, err := decodeEveryWay(t, XZ, bytes.Repeat(fromHex(t, digits), 2))
		if err != nil || string(got) != text+text {
			t.Errorf("xz %s: %q, %v", flags, got, err)
		}
	}
}

func TestAnUnknownXZFilterIsNotSupported(t *testing.T) {
	const withARM64Filter = "fd377a585a000004e6d6b44602010a0021010000aa52a739010009e801020300746578740a00000030b0233bd24816b40001220a151ae1671fb6f37d010000000004595a"
	if _, err := decodeEveryWay(t, XZ, fromHex(t, withARM64Filter)); !errors.Is(err, errXZFilter) {
		t.Errorf("got %v", err)
	}
}

func TestASmallXZFileDoesNotCostItsDictionary(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/hosts.xz") // asks for 8 MiB
	kit.Must(t, err)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := decode(t, XZ, data, reserveFreely)
	runtime.ReadMemStats(&after)
	allocated := after.TotalAlloc - before.TotalAlloc
	if err != nil || !bytes.Equal(got, sample) || allocated > 4<<20 {
		t.Errorf("%d bytes of text took %d of memory, %v", len(got), allocated, err)
	}
}

func TestDamageToXZIsReportedAtAnyOffset(t *testing.T) {
	const blockSize = 64
	text := kit.HostLines(0, 6)
	data := packXZ(t, xzwriter.WriterConfig{BlockSize: blockSize}, text)
	for at := 1; at < len(data); at++ {
		got, err := decodeEveryWay(t, XZ, data[:at])
		if !bytes.HasPrefix(text, got) || !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut at %d: %d bytes, %v", at, len(got), err)
		}
		got, err = decodeEveryWay(t, XZ, kit.Flipped(data, at))
		isWholeBlocks := bytes.HasPrefix(text, got) && (len(got)%blockSize == 0 || len(got) == len(text))
		isMissed := err == nil && !bytes.Equal(got, text)
		if isMissed || readerr.IsCorruption(err) && !isWholeBlocks {
			t.Errorf("flipped at %d: %d bytes, %v", at, len(got), err)
		}
	}
}

func TestALargeCorruptXZBlockIsNotCalledWithheld(t *testing.T) {
	const blockSize = stream.MaxHeld + 100_000
	text := bytes.Repeat(sample, 2*blockSize/len(sample))
	data := packXZ(t, xzwriter.WriterConfig{BlockSize: blockSize}, text)
	const intoLastBlock = 50 // from the end, past the footer, the index and the check
	got, err := decodeEveryWay(t, XZ, flippedFromEnd(data, intoLastBlock))
	if len(got) <= blockSize || !readerr.IsCorruption(err) || isWithheld(err) {
		t.Errorf("%d bytes, %#v", len(got), err)
	}
}

func TestAMissingXZBlockIsNoticed(t *testing.T) {
	const headerSize = len(xzStreamHeader{})
	data := packXZ(t, xzwriter.WriterConfig{BlockSize: int64(len(sample))}, bytes.Repeat(sample, 2))
	blockStart := data[headerSize : headerSize+16]
	got, err := decodeEveryWay(t, XZ, slices.Concat(data[:headerSize], data[bytes.LastIndex(data, blockStart):]))
	if !bytes.Equal(got, sample) || !errors.Is(err, errXZIndex) || isWithheld(err) {
		t.Errorf("%d bytes, %#v", len(got), err)
	}
}

func TestNoDamageIsCalledWithheldAfterXZWithoutACheck(t *testing.T) {
	data := packXZ(t, xzwriter.WriterConfig{NoCheckSum: true}, sample)
	got, err := decodeEveryWay(t, XZ, append(data, "junk"...))
	if !bytes.Equal(got, sample) || !errors.Is(err, errNotXZ) || isWithheld(err) {
		t.Errorf("%d bytes, %#v", len(got), err)
	}
}
