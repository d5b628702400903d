package source

import (
	"bufio"
	"bytes"
	"io"
	"strconv"
	"unicode/utf8"
)

// A format is a kind of container. It is a stream if it has decode, an archive if
// it has walk, and refused by name if it has neither.
type format struct {
	name   string
	magics []string // "?" stands for any byte
	decode func(*layer, *bufio.Reader) io.ReadCloser
	walk   func(archive, *bufio.Reader)
}

var (
	formats   []format
	tarFormat = format{name: "tar"}
)

func init() { // a literal would be an initialization cycle, since an archive opens its members
	tarFormat.walk = walkTar
	formats = []format{
		{name: "gzip", magics: []string{gzipMagic}, decode: decodeGzip},
		{name: "zstd", magics: []string{zstdMagic, "?\x2a\x4d\x18"}, decode: decodeZstd},
		{name: "bzip2", magics: []string{"BZh?1AY&SY", "BZh?\x17\x72\x45\x38\x50\x90"}, decode: decodeBzip2},
		{name: "xz", magics: []string{"\xfd7zXZ\x00"}, decode: decodeXZ},
		{name: "lz4", magics: []string{"\x04\x22\x4d\x18", lz4LegacyMagic}, decode: decodeLZ4},
		{name: "zip", magics: []string{zipEntryMagic, zipEndMagic}, walk: walkZip},
		{name: "7z", magics: []string{"7z\xbc\xaf\x27\x1c"}},
		{name: "rar", magics: []string{"Rar!\x1a\x07"}},
		{name: "compress (.Z)", magics: []string{"\x1f\x9d"}},
		{name: "lzma", magics: []string{"\x5d\x00\x00??\xff\xff\xff\xff\xff"}},
		{name: "lzip", magics: []string{"LZIP\x01"}},
		{name: "lzop", magics: []string{"\x89LZO\x00"}},
		{name: "snappy", magics: []string{"\xff\x06\x00\x00sNaPpY"}},
	}
}

const (
	headSize     = 4 << 10
	longestMagic = 10
)

// peekHead returns the start of the content. It stops after a magic number or a
// first line of plain text, so that a slow pipe is not waited for.
func peekHead(br *bufio.Reader) []byte {
	const shortestLine = 6 // less could be a magic number or UTF-16 by chance
	for want := 1; ; want = br.Buffered() + 1 {
		_, err := br.Peek(want)
		head, _ := br.Peek(min(br.Buffered(), headSize))
		if len(head) >= longestMagic && sniff(head[:longestMagic]) != nil {
			return head[:longestMagic]
		}
		if len(head) > shortestLine {
			line := head[:shortestLine+1+bytes.IndexByte(head[shortestLine:], '\n')]
			if len(line) > shortestLine && utf8.Valid(line) && bytes.IndexByte(line, 0) < 0 {
				return line
			}
		}
		if err != nil || len(head) == headSize {
			return head
		}
	}
}

// sniff returns the format that head starts, or nil for text.
func sniff(head []byte) *format {
	if isTarHeader(head) {
		return &tarFormat
	}
	for i := range formats {
		for _, magic := range formats[i].magics {
			if startsWith(head, magic) {
				return &formats[i]
			}
		}
	}
	return nil
}

// startsWith also holds for content that was cut within the magic number, unless
// that leaves what could be a word.
func startsWith(head []byte, magic string) bool {
	binary := false
	for i, c := range head[:min(len(head), len(magic))] {
		if c != magic[i] && magic[i] != '?' {
			return false
		}
		binary = binary || magic[i] < ' ' || magic[i] > '~'
	}
	return len(head) >= len(magic) || binary || len(head) > len("BZh?")
}

const tarBlock = 512

// isTarHeader goes by the magic number, or for old archives, which have none, by the checksum.
func isTarHeader(head []byte) bool {
	const sumAt, sumSize, magicAt = 148, 8, 257
	if len(head) > magicAt && bytes.HasPrefix(head[magicAt-1:], []byte("\x00ustar")) {
		return true
	}
	if len(head) < tarBlock {
		return false
	}
	sum := uint64(sumSize * ' ')
	for i, c := range head[:tarBlock] {
		if i < sumAt || i >= sumAt+sumSize {
			sum += uint64(c)
		}
	}
	stated, err := strconv.ParseUint(string(bytes.Trim(head[sumAt:sumAt+sumSize], " \x00")), 8, 32)
	return err == nil && stated == sum
}
