// Package textfile reads the files that steer a scan, as people save them.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/view"
)

// A File reads as UTF-8, without a byte order mark and with LF line ends.
type File struct {
	io.Reader
	io.Closer
	Info fs.FileInfo
}

// Open opens a file, which may be compressed, and tells its encoding from its start.
func Open(path string) (*File, error) {
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{Closer: handle}
	f.Info, err = handle.Stat()
	if err == nil {
		f.Reader, err = decode(path, handle, 0)
	}
	if err != nil {
		_ = handle.Close() // nothing was written
		return nil, err
	}
	return f, nil
}

func decode(path string, stored io.Reader, depth int) (io.Reader, error) {
	const bufferSize, headSize, byteOrderMark, deepest = 64 << 10, 4 << 10, "\uFEFF", 4
	text := bufio.NewReaderSize(stored, bufferSize)
	head, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if c := codec.Detect(head); c != nil && depth < deepest {
		return decode(path, c.NewReader(codec.Source{Reader: text, Reserve: reserveNothing}), depth+1)
	}
	if c := container.Detect(head); c != nil && depth < deepest && !bytes.Contains(head, []byte(".xml")) { // which a workbook's parts are
		return decode(path, onlyMember(c, text), depth+1)
	}
	if encoding, _ := charset.Of(head, nil); encoding != nil {
		text = bufio.NewReaderSize(encoding.NewDecoder().Reader(text), bufferSize)
		head, _ = text.Peek(headSize) // the decoder keeps its error for the next read
	}
	if isWorkbookOrArchive(head) {
		return nil, fmt.Errorf("%s is a workbook or an archive, not text; save it as CSV or unpack it", path)
	}
	_, err = text.Discard(len(head) - len(bytes.TrimLeft(head, byteOrderMark)))
	if bytes.IndexByte(head, 0) >= 0 { // without them, UTF-16 that lacks its mark is ASCII
		return transform.NewReader(text, transform.Chain(runes.Remove(runes.Predicate(func(r rune) bool { return r == 0 })), normalizer{})), err
	}
	return transform.NewReader(text, normalizer{}), err
}

// ReadAll returns the whole text, if that fits in memory beside what is reserved there. It reserves nothing.
func (f *File) ReadAll(memory *budget.Budget) (string, error) {
	// With room for the whole file, nothing is copied. A pipe has no size, and a text may grow as it is decoded.
	var text []byte
	for size := f.Info.Size() + bytes.MinRead; ; size += size / 2 {
		if err := memory.Check(memory.Reserved()+int64(len(text))+size, "its text"); err != nil {
			return "", err
		}
		text = append(make([]byte, 0, size), text...)
		for len(text) < cap(text) {
			n, err := f.Read(text[len(text):cap(text)])
			text = text[:len(text)+n]
			if errors.Is(err, io.EOF) {
				return view.String(text), nil
			}
			if err != nil {
				return "", err
			}
		}
	}
}

func isWorkbookOrArchive(head []byte) bool {
	const xls = "\xd0\xcf\x11\xe0" // .xlsx and .ods are zip files
	isPacked := container.Detect(head) != nil || codec.Detect(head) != nil
	return isPacked || bytes.HasPrefix(head, []byte(xls))
}

// Cell returns a cell's value without padding, quotes, or the guard against formulas.
func Cell(cell string) string {
	if cell == "" || isAlphanumeric(cell[0]) && isAlphanumeric(cell[len(cell)-1]) {
		return cell // as most are, and trimming is slow
	}
	cell = strings.TrimSpace(cell)
	cell = strings.TrimPrefix(cell, `="`) // how some exports keep text as text
	return strings.Trim(cell, "\"'“”‘’ \t\u00a0\u200b\uFEFF")
}

func isAlphanumeric(c byte) bool {
	switch {
	case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9':
		return true
	}
	return false
}
