package inflate

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

func gunzip(member []byte) outcome {
	br := bufio.NewReader(bytes.NewReader(member))
	g, err := NewGzipReader(br, nil)
	if err != nil {
		return outcome{err: err}
	}
	defer g.Close() //nolint:errcheck // it only frees memory
	return readAll(g, br, 1<<20)
}

func unzlib(packed []byte) outcome {
	br := bufio.NewReader(bytes.NewReader(packed))
	z, err := NewZlibReader(br)
	if err != nil {
		return outcome{err: err}
	}
	defer z.Close() //nolint:errcheck // it only frees memory
	return readAll(z, br, 1<<20)
}

// withFullHeader gives a member every optional field, with a name of the given size.
func withFullHeader(member []byte, nameSize int) []byte {
	header := []byte(gzipHeader + "\x03\x00x\x00y" + strings.Repeat("n", nameSize) + "\x00a comment\x00")
	header[len(GzipSignature)] = hasHeaderCRC | hasExtra | hasName | hasComment
	header = binary.LittleEndian.AppendUint16(header, uint16(crc32.ChecksumIEEE(header)))
	return slices.Concat(header, member[len(gzipHeader):])
}

func TestGzipMember(t *testing.T) {
	text := kit.HostLines(0, 20)
	member := kit.Gzip(text)
	for name, c := range map[string]struct {
		member []byte
		want   outcome
	}{
		"plain":           {slices.Concat(member, member), outcome{text: text, left: len(member)}},
		"long name":       {withFullHeader(member, 300_000), outcome{text: text}},
		"damaged header":  {kit.Flipped(withFullHeader(member, 5), 16), outcome{err: errHeaderCRC}},
		"damaged CRC":     {kit.Flipped(member, len(member)-5), outcome{text: text, err: readerr.ErrChecksum}},
		"damaged size":    {kit.Flipped(member, len(member)-1), outcome{text: text, err: readerr.ErrChecksum}},
		"other signature": {[]byte("\x1f!"), outcome{err: errNotGzip}},
	} {
		gunzip(c.member).mustEqual(t, c.want, name)
	}
}

func zlibOf(text []byte) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(text)
	_ = w.Close()
	return packed.Bytes()
}

func TestZlibStream(t *testing.T) {
	text := variedText(1, 100_000)
	packed := zlibOf(text)
	unzlib(append(packed, 0)).mustEqual(t, outcome{text: text, left: 1}, "plain")
	unzlib(kit.Flipped(packed, len(packed)-1)).mustEqual(t, outcome{text: text, err: readerr.ErrChecksum}, "damaged sum")
	unzlib(kit.Flipped(packed, 1)).mustEqual(t, outcome{err: errNotZlib}, "damaged header")
}

func TestCutsOfHeadersAndTrailers(t *testing.T) {
	text := kit.HostLines(0, 3)
	for _, c := range []struct {
		packed []byte
		unpack func([]byte) outcome
	}{{withFullHeader(kit.Gzip(text), 5), gunzip}, {zlibOf(text), unzlib}} {
		for cut := range c.packed {
			if got := c.unpack(c.packed[:cut]); !errors.Is(got.err, io.ErrUnexpectedEOF) {
				t.Errorf("% x: %v", c.packed[:cut], got)
			}
		}
	}
}

func TestJoinCRCs(t *testing.T) {
	text := variedText(1, 70_000)
	for _, at := range []int{0, 1, 4097, 65_536, len(text) - 1, len(text)} {
		got := joinCRCs(crc32.ChecksumIEEE(text[:at]), crc32.ChecksumIEEE(text[at:]), len(text)-at)
		if want := crc32.ChecksumIEEE(text); got != want {
			t.Errorf("joined at %d: got %08x, want %08x", at, got, want)
		}
	}
}
