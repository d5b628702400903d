package source

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

var le = binary.LittleEndian

// walkZip reads a zip archive from the front, by the header before each entry. That
// needs no seeking and no temporary file, and works on an archive that lost its end.
func walkZip(a archive, br *bufio.Reader) {
	for !a.stopped {
		magic, err := br.Peek(len(zipEntryMagic))
		if err == nil && string(magic) != zipEntryMagic {
			if err = skipZipDirectory(br); errors.Is(err, io.EOF) {
				return
			} else if err == nil {
				continue // another archive follows
			}
		}
		var entry zipEntry
		if err == nil {
			entry, err = readZipHeader(br)
		}
		if err != nil {
			a.fail("zip", br, unexpected(err))
			return
		}
		stored := a.child("zip", entry.stored)
		stored.isStored, entry.stored = true, stored
		if !isZipFolder(entry.name) {
			archive{stored, a.name, a.depth}.readZipEntry(entry)
		}
		if _, err := io.Copy(io.Discard, stored); err != nil {
			a.fail("zip", br, err)
			return
		}
	}
}

func unexpected(err error) error {
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is already unexpected
		return io.ErrUnexpectedEOF
	}
	return err
}

func readZipHeader(br *bufio.Reader) (zipEntry, error) {
	const hasDescriptor, zip64Field = 1 << 3, 1
	var fixed [30]byte
	if _, err := io.ReadFull(br, fixed[:]); err != nil {
		return zipEntry{}, err
	}
	nameSize := int(le.Uint16(fixed[26:]))
	variable := make([]byte, nameSize+int(le.Uint16(fixed[28:])))
	if _, err := io.ReadFull(br, variable); err != nil {
		return zipEntry{}, err
	}
	e := zipEntry{name: string(variable[:nameSize]), flags: le.Uint16(fixed[6:]), method: le.Uint16(fixed[8:]), crc: new(le.Uint32(fixed[14:]))}
	size := int64(le.Uint32(fixed[18:]))
	for extra := variable[nameSize:]; len(extra) >= 4; extra = extra[min(len(extra), 4+int(le.Uint16(extra[2:]))):] {
		if le.Uint16(extra) == zip64Field && len(extra) >= 20 && size == math.MaxUint32 {
			size = int64(le.Uint64(extra[12:]) & math.MaxInt64)
		}
	}
	if e.stored = exactly(br, size); e.flags&hasDescriptor != 0 {
		e.stored = &untilDescriptor{br: br, crc: e.crc}
	}
	return e, nil
}

// exactly is io.LimitReader, but fewer than n bytes are an error.
func exactly(r io.Reader, n int64) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		if n == 0 {
			return 0, io.EOF
		}
		read, err := r.Read(p[:min(int64(len(p)), n)])
		n -= int64(read)
		return read, unexpected(err)
	})
}

// untilDescriptor reads an entry whose size was not known when it was written. It
// ends at the data descriptor that states the number of bytes before it.
type untilDescriptor struct {
	br    *bufio.Reader
	crc   *uint32
	count int64
	ended bool
}

func (d *untilDescriptor) Read(p []byte) (int, error) {
	const longest = 24 + 2 // a zip64 descriptor, and the "PK" after it
	if d.ended {
		return 0, io.EOF
	}
	data, err := d.br.Peek(longest)
	if len(data) == 0 {
		return 0, unexpected(err)
	}
	if bytes.HasPrefix(data, []byte(zipDescriptorMagic)) && len(data) >= 16 && le.Uint32(data[8:]) == uint32(d.count) {
		size := 24
		if len(data) < size || string(data[16:18]) == "PK" && (len(data) < longest || string(data[24:]) != "PK") {
			size = 16
		}
		*d.crc, d.ended = le.Uint32(data[4:]), true
		_, _ = d.br.Discard(size) // they were peeked
		return 0, io.EOF
	}
	data, _ = d.br.Peek(min(d.br.Buffered(), len(p)+len(zipDescriptorMagic)))
	n := bytes.Index(data[1:], []byte(zipDescriptorMagic)) + 1
	if n == 0 {
		n = max(len(data)-len(zipDescriptorMagic), 1)
	}
	n, err = d.br.Read(p[:min(n, len(p))])
	d.count += int64(n)
	return n, err
}

// skipZipDirectory passes over the records after the last entry. It returns io.EOF
// if they are whole and nothing follows them.
func skipZipDirectory(br *bufio.Reader) error {
	for {
		head, err := br.Peek(12)
		if err != nil {
			return unexpected(err)
		}
		var fixed, lengthsAt, lengths int
		switch magic := string(head[:4]); magic {
		case "PK\x01\x02":
			fixed, lengthsAt, lengths = 46, 28, 3
		case "PK\x05\x05": // a signature
			fixed, lengthsAt, lengths = 6, 4, 1
		case "PK\x06\x06":
			fixed = 12 + int(le.Uint16(head[4:]))
		case "PK\x06\x07":
			fixed = 20
		case zipEndMagic:
			fixed, lengthsAt, lengths = 22, 20, 1
		default:
			if err := skipSigningBlock(br); err != nil {
				return err
			}
			continue
		}
		record, err := br.Peek(fixed)
		if err != nil {
			return unexpected(err)
		}
		isEnd := string(record[:4]) == zipEndMagic
		for i := range lengths {
			fixed += int(le.Uint16(record[lengthsAt+2*i:]))
		}
		if _, err := br.Discard(fixed); err != nil {
			return unexpected(err)
		}
		if isEnd {
			return skipZeros(br)
		}
	}
}

// skipSigningBlock passes over what Android packages keep before their directory.
func skipSigningBlock(br *bufio.Reader) error {
	const trailer, most = "APK Sig Block 42PK\x01\x02", 64 << 10
	data, _ := br.Peek(most)
	i := bytes.Index(data, []byte(trailer))
	if i < 0 {
		return errors.New("neither an entry nor the directory is where one should be")
	}
	_, err := br.Discard(i + len(trailer) - 4)
	return err
}
