// Package textfile reads the small files that steer a scan, as people save them.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/domscan/domscan/internal/input/charset"
)

// Read returns a file's text as UTF-8, without a byte order mark and with LF line ends.
func Read(path string) (string, fs.FileInfo, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", nil, err
	}
	defer f.Close() //nolint:errcheck // nothing was written
	info, err := f.Stat()
	if err != nil {
		return "", nil, err
	}
	data, err := io.ReadAll(f)
	if err != nil {
		return "", nil, err
	}
	if encoding, _ := charset.Detect(data[:min(len(data), 4<<10)], nil); encoding != nil {
		if data, err = encoding.NewDecoder().Bytes(data); err != nil {
			return "", nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\x1f\x8b")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", nil, fmt.Errorf("%s is a workbook or an archive, not text; save it as CSV or unpack it", path)
	}
	text := strings.TrimSuffix(strings.TrimLeft(string(data), "\uFEFF"), "\x1a")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), info, nil
}

// Cell returns a cell's value without padding, quotes, or the guard against formulas.
func Cell(cell string) string {
	cell = strings.TrimSpace(cell)
	if inner, ok := strings.CutPrefix(cell, `="`); ok { // how some exports keep text as text
		cell = inner
	}
	return strings.Trim(cell, "\"'“”‘’ \t\u00a0\u200b\uFEFF")
}
