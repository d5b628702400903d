package container

import (
	"bufio"
	"bytes"
	"io"

	"github.com/domscan/domscan/internal/input/readerr"
)

// IsScript reports whether the text that starts with head is a script. A zip archive
// may follow one, as in an executable jar or a Python zipapp.
func IsScript(head []byte) bool { return bytes.HasPrefix(head, []byte("#!")) }

// MayHoldZip reports whether a whole text must be read as a Script, in case an archive follows it.
func MayHoldZip(text []byte) bool {
	return IsScript(text) && bytes.Contains(text, []byte(zipEntrySignature))
}

// A Script reads a script, and ends where a zip archive starts.
type Script struct{ text looseReader }

// NewScript returns the script at the front of br.
func NewScript(br *bufio.Reader) *Script {
	return &Script{text: looseReader{br: br, onlyAfterText: true}}
}

func (s *Script) Read(p []byte) (int, error) { return s.text.Read(p) }

// SkipToZip passes over what is left of the script, and reports whether an archive follows it.
func (s *Script) SkipToZip() (found bool, err error) {
	const step = 4 << 10
	for err == nil && !s.text.gaveUp {
		_, err = io.CopyN(io.Discard, s, step)
	}
	if readerr.IsCleanEOF(err) {
		return s.text.atEntry, nil
	}
	return false, err
}
