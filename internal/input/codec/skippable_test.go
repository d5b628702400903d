package codec

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

const skippableFrame = "\x53\x2a\x4d\x18\x03\x00\x00\x00abc"

// These are "text\n" as the tools write it.
const (
	lz4Legacy       = "02214c180600000050746578740a"
	lz4WithAllParts = "04224d187c4005000000000000000305000080746578740acffecf0c00000000cffecf0c" // -BX --content-size
	lz4Unchecked    = "04224d1860408205000080746578740a00000000"                                 // --no-frame-crc
	zstdUnchecked   = "28b52ffd2005290000746578740a"                                             // --no-check
)

func TestTheFrameAfterSkippableOnesTellsTheFormat(t *testing.T) {
	for _, c := range []*Codec{Zstd, LZ4} {
		data := slices.Concat([]byte(skippableFrame+skippableFrame), samples()[c])
		found := Detect(data)
		r := found.NewReader(Source{Reader: bufio.NewReader(bytes.NewReader(data)), Reserve: reserveFreely})
		got, err := io.ReadAll(r)
		if err != nil || !bytes.Equal(got, sample) || found.NameOf(r) != c.Name {
			t.Errorf("%s: %d bytes of %s, %v", c.Name, len(got), found.NameOf(r), err)
		}
		kit.Must(t, r.Close())
	}
}

func TestACutInASkippableFrameIsReported(t *testing.T) {
	for cut := 1; cut < len(skippableFrame); cut++ {
		if _, err := decode(t, Zstd, []byte(skippableFrame[:cut]), reserveFreely); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut at %d: %v", cut, err)
		}
	}
}

func TestAnyKindOfLZ4FrameMayFollowAnother(t *testing.T) {
	kinds := []string{lz4Legacy, lz4WithAllParts, lz4Unchecked}
	for _, first := range kinds {
		for _, second := range kinds {
			for _, between := range []string{"", skippableFrame} {
				data := slices.Concat(fromHex(t, first), []byte(between), fromHex(t, second))
				if got, err := decode(t, LZ4, data, reserveFreely); err != nil || string(got) != "text\ntext\n" {
					t.Errorf("%x: %q, %v", data, got, err)
				}
			}
		}
	}
}

func TestJunkAfterAFrameWithoutAChecksumIsNotCalledWithheld(t *testing.T) {
	for c, digits := range map[*Codec]string{LZ4: lz4Unchecked, Zstd: zstdUnchecked} {
		got, err := decode(t, c, append(fromHex(t, digits), "junk"...), reserveFreely)
		if string(got) != "text\n" || !readerr.IsCorruption(err) || isWithheld(err) {
			t.Errorf("%s: %q, %#v", c.Name, got, err)
		}
	}
}

func TestAFrameThatNeedsADictionaryIsNotSupported(t *testing.T) {
	for _, c := range []struct {
		codec *Codec
		frame string // empty, and for dictionary 7
		want  error
	}{
		{Zstd, "28b52ffd210700010000", errZstdDictionary},
		{LZ4, "04224d18614007000000e300000000", errLZ4Dictionary},
	} {
		_, err := decode(t, c.codec, fromHex(t, c.frame), reserveFreely)
		if !errors.Is(err, c.want) || readerr.IsCorruption(err) {
			t.Errorf("%s: %v", c.codec.Name, err)
		}
	}
}
