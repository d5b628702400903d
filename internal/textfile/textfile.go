// Package textfile reads the small files that steer a scan, as people save them.
package textfile

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/view"
)

// Read returns a file's text as UTF-8, without a byte order mark and with LF line ends.
func Read(path string) (string, fs.FileInfo, error) {
	data, info, err := readAll(path)
	if err != nil {
		return "", nil, err
	}
	if encoding, _ := charset.Detect(data[:min(len(data), 4<<10)], nil); encoding != nil {
		data, err = encoding.NewDecoder().Bytes(data)
		if err != nil {
			return "", nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if isWorkbookOrArchive(data) {
		return "", nil, fmt.Errorf("%s is a workbook or an archive, not text; save it as CSV or unpack it", path)
	}
	return normalize(view.String(data)), info, nil
}

func readAll(path string) ([]byte, fs.FileInfo, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close() //nolint:errcheck // nothing was written
	info, err := f.Stat()
	if err != nil {
		return nil, nil, err
	}
	// With room for the whole file, nothing is copied. The buffer still grows for a pipe, which has no size.
	buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = buffer.ReadFrom(f)
	return buffer.Bytes(), info, err
}

func isWorkbookOrArchive(data []byte) bool {
	const (
		zip  = "PK\x03\x04" // also .xlsx and .ods
		gzip = "\x1f\x8b"
		xls  = "\xd0\xcf\x11\xe0"
	)
	startsWith := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	return startsWith(zip) || startsWith(gzip) || startsWith(xls)
}

func normalize(text string) string {
	const byteOrderMark, dosEndOfFile = "\uFEFF", "\x1a"
	text = strings.TrimLeft(text, byteOrderMark)
	text = strings.TrimSuffix(text, dosEndOfFile)
	if !strings.Contains(text, "\r") {
		return text
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n")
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
