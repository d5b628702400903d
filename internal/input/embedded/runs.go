package embedded

import (
	"bytes"
	"slices"

	"github.com/segmentio/asm/base64"

	"github.com/domscan/domscan/internal/ascii"
)

// Most lines of a mailbox need no thought. The methods here take a run of them out of the
// buffer at once, and leave the rest to the careful loops. They change no result.

func byteSet(members string) (has [256]bool) {
	for _, c := range []byte(members) {
		has[c] = true
	}
	return has
}

// The first bytes of delimiters, envelopes and Content fields; of calendars and uuencode; of packed data; of List fields; and of a blank line.
var (
	mayMatterInText   = byteSet("-FCc" + "Bb" + "\x1f\x28\xfd\x04P")
	mayMatterInHeader = byteSet("-FCc" + "Ll" + "\r\n")
)

// wholeLines returns the lines at the start of the buffer that start with no byte of a set.
func (w *walker) wholeLines(stops *[256]bool) []byte {
	if !w.atLineStart {
		return nil
	}
	data, end := w.buffered(), 0
	data = data[:min(len(data), longestLine)]
	for end < len(data) && !stops[data[end]] {
		n := bytes.IndexByte(data[end:], '\n')
		if n < 0 {
			break
		}
		end += n + 1
	}
	return data[:end]
}

// passPlainText reports whether it has passed any lines of an entity's text.
func (m *mail) passPlainText(e *entity) bool {
	if e.encoding == base64Encoding || m.calendar.isInCalendar || m.offset == 0 {
		return false
	}
	run := m.wholeLines(&mayMatterInText)
	if len(run) == 0 {
		return false
	}
	if e.hasOtherCharset() {
		size := 0
		for line := range bytes.Lines(run) {
			if hasHostInCharset(line) {
				break
			}
			size += len(line)
		}
		run = run[:size]
	}
	m.pass(run)
	return len(run) > 0
}

// passPlainFields reports whether it has passed any fields that say nothing of the body, and have no encoded words.
func (m *mail) passPlainFields() bool {
	run := m.wholeLines(&mayMatterInHeader)
	if mark := bytes.Index(run, []byte("=?")); mark >= 0 {
		run = run[:bytes.LastIndexByte(run[:mark], '\n')+1]
	}
	// The last field is whole only if the next line does not go on with it.
	for data := m.buffered(); len(run) > 0 && (len(run) == len(data) || ascii.IsBlank(data[len(run)])); {
		run = run[:bytes.LastIndexByte(run[:len(run)-1], '\n')+1]
	}
	m.pass(run)
	return len(run) > 0
}

// appendFullLines decodes the lines that are just as long as the last one, if they are all clean and have no padding.
func (b *base64Body) appendFullLines(decoded []byte) (_ []byte, ok bool) {
	m := b.mail
	followsFullLine := b.followsClean && !b.followsBlank && b.last >= fullBase64Line
	mayBeClean := m.atLineStart && m.offset >= b.uncleanUntil
	if !followsFullLine || b.isPadded || !mayBeClean {
		return decoded, false
	}
	data, size := m.buffered(), 0
	data = data[:min(len(data), longestLine)]
	m.letters = m.letters[:0]
	for size+b.last+len("\r\n") <= len(data) {
		end := size + b.last
		lineFeed := end
		if data[end] == '\r' {
			lineFeed++
		}
		if data[lineFeed] != '\n' || !isBase64Letter[data[size]] || !isBase64Letter[data[end-1]] {
			break
		}
		m.letters = append(m.letters, data[size:end]...)
		size = lineFeed + 1
	}
	if size == 0 {
		return decoded, false
	}
	want := len(m.letters) / 4 * 3
	decoded = slices.Grow(decoded, len(m.letters))
	n, err := base64.StdEncoding.Decode(decoded[len(decoded):cap(decoded)], m.letters)
	if err != nil || n != want {
		b.uncleanUntil = m.offset + int64(size)
		return decoded, false
	}
	m.skip(data[:size])
	return decoded[:len(decoded)+n], true
}
