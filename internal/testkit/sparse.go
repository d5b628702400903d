package testkit

import (
	"archive/tar"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A SparseFormat is a way to write a sparse member, none of which archive/tar can write.
type SparseFormat string

// The formats of GNU tar.
const (
	SparseGNU   SparseFormat = "old GNU"
	SparsePAX00 SparseFormat = "PAX 0.0"
	SparsePAX01 SparseFormat = "PAX 0.1"
	SparsePAX10 SparseFormat = "PAX 1.0"
)

// SparseFormats lists them all.
var SparseFormats = []SparseFormat{SparseGNU, SparsePAX00, SparsePAX01, SparsePAX10}

// A Fragment is data at an offset of a sparse file.
type Fragment struct {
	Offset int64
	Data   []byte
}

// A Sparse is a file that is zeros but for its fragments.
type Sparse struct {
	Name      string
	Size      int64
	Fragments []Fragment
}

// Dense returns the file's bytes.
func (s Sparse) Dense() []byte {
	data := make([]byte, s.Size)
	for _, f := range s.Fragments {
		copy(data[f.Offset:], f.Data)
	}
	return data
}

// Tar returns an archive of the file, and then of the other members.
func (s Sparse) Tar(format SparseFormat, others ...Member) []byte {
	var stored []byte
	var numbers []string
	for _, f := range s.Fragments {
		stored = append(stored, f.Data...)
		numbers = append(numbers, fmt.Sprint(f.Offset), strconv.Itoa(len(f.Data)))
	}
	count, size := strconv.Itoa(len(s.Fragments)), fmt.Sprint(s.Size)
	records := paxRecord("size", size) + paxRecord("numblocks", count)
	switch format {
	case SparseGNU:
		return slices.Concat(s.gnuHeaders(len(stored)), padded(stored), Tar(others...))
	case SparsePAX00:
		for pair := range slices.Chunk(numbers, 2) {
			records += paxRecord("offset", pair[0]) + paxRecord("numbytes", pair[1])
		}
	case SparsePAX01:
		records += paxRecord("map", strings.Join(numbers, ","))
	case SparsePAX10:
		records = paxRecord("major", "1") + paxRecord("minor", "0") + paxRecord("realsize", size)
		lines := strings.Join(slices.Insert(numbers, 0, count), "\n") + "\n"
		stored = slices.Concat(padded([]byte(lines)), stored)
	}
	return slices.Concat(
		withChecksum(tarHeader("extended", tar.TypeXHeader, len(records))), padded([]byte(records)),
		withChecksum(tarHeader(s.Name, tar.TypeReg, len(stored))), padded(stored), Tar(others...))
}

const tarBlock = 512

func (s Sparse) gnuHeaders(storedSize int) []byte {
	const signatureAt, pairsAt, sizeAt, pairSize, headerPairs, blockPairs = 257, 386, 483, 24, 4, 21
	var pairs []byte
	for _, f := range s.Fragments {
		pairs = slices.Concat(pairs, tarNumber(f.Offset), tarNumber(int64(len(f.Data))))
	}
	// fill moves pairs to a block, and marks after them whether another block follows.
	fill := func(block []byte, room int) {
		pairs = pairs[copy(block[:room*pairSize], pairs):]
		if len(pairs) > 0 {
			block[room*pairSize] = 1
		}
	}
	header := tarHeader(s.Name, tar.TypeGNUSparse, storedSize)
	copy(header[signatureAt:], "ustar  \x00")
	copy(header[sizeAt:], tarNumber(s.Size))
	fill(header[pairsAt:], headerPairs)
	blocks := withChecksum(header)
	for len(pairs) > 0 {
		block := make([]byte, tarBlock)
		fill(block, blockPairs)
		blocks = append(blocks, block...)
	}
	return blocks
}

func tarHeader(name string, kind byte, size int) []byte {
	const sizeAt, kindAt, signatureAt = 124, 156, 257
	header := make([]byte, tarBlock)
	copy(header, name)
	copy(header[sizeAt:], tarNumber(int64(size)))
	header[kindAt] = kind
	copy(header[signatureAt:], "ustar\x0000")
	return header
}

func withChecksum(header []byte) []byte {
	const checksumAt = 148
	copy(header[checksumAt:], "        ")
	sum := 0
	for _, c := range header {
		sum += int(c)
	}
	copy(header[checksumAt:], fmt.Sprintf("%06o\x00", sum))
	return header
}

// tarNumber returns a field of 12 bytes, which is binary if octal digits do not fit.
func tarNumber(n int64) []byte {
	if n < 1<<33 {
		return fmt.Appendf(nil, "%011o\x00", n)
	}
	return binary.BigEndian.AppendUint64([]byte{0x80, 0, 0, 0}, uint64(n))
}

func padded(data []byte) []byte {
	return slices.Concat(data, make([]byte, -len(data)&(tarBlock-1)))
}

// paxRecord starts with its own length, here always in six digits.
func paxRecord(key, value string) string {
	const digits = 6
	rest := " GNU.sparse." + key + "=" + value + "\n"
	return fmt.Sprintf("%0*d%s", digits, digits+len(rest), rest)
}
