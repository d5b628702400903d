package embedded

import (
	"bufio"
	"bytes"
	"strings"
	"unicode"

	"github.com/domscan/domscan/internal/input/readerr"
)

// Bodies are decoded a line at a time. A line that is not in the declared encoding then stays in
// the text, where the standard library's stream decoders would lose it and all after it.

// errCutPart keeps the last word, which may be a piece of a host, from being scanned.
const errCutPart = readerr.Partial("the part is cut short, so its last word was not scanned")

// A nextLine moves past a line of a body and appends what that stands for, or returns why the body ends.
type nextLine func(decoded []byte) ([]byte, error)

// A bodyReader reads what a nextLine gives.
type bodyReader struct {
	next   nextLine
	buffer *[]byte
	unread []byte
	end    error
}

func (r *bodyReader) Read(p []byte) (int, error) {
	const enough = 32 << 10
	if len(r.unread) == 0 {
		decoded := (*r.buffer)[:0]
		for len(decoded) < enough && r.end == nil {
			decoded, r.end = r.next(decoded)
		}
		*r.buffer = decoded
		r.unread = decoded
	}
	if len(r.unread) == 0 {
		return 0, r.end
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (m *mail) openBody(e *entity, next nextLine) {
	part := m.partHere(&bodyReader{next: next, buffer: &m.decoded})
	if e.joinsLines && !e.hasWideCharset() {
		part.Content = &flowedText{in: bufio.NewReader(part.Content)}
	}
	part.Charset = e.charset
	part.IsMail = e.isMessage() || e.isMultipart()
	part.FileName = e.fileName
	m.open(part)
}

// isInterrupted reports whether the body in hand has ended where its multipart does not go on.
func (m *mail) isInterrupted() bool {
	depth, _ := m.delimiterAt(m.peekLine())
	return m.inPart && depth != len(m.multiparts)-1
}

// A heldLineEnd is written only once another line follows, since the one before a delimiter belongs to that.
type heldLineEnd []byte

func (h *heldLineEnd) replace(decoded, next []byte) []byte {
	decoded = append(decoded, *h...)
	*h = append((*h)[:0], next...)
	return decoded
}

func (h *heldLineEnd) finish(decoded []byte, m *mail) []byte {
	if depth, _ := m.delimiterAt(m.peekLine()); depth >= 0 {
		return decoded
	}
	return h.replace(decoded, nil)
}

func (m *mail) nextBinary() nextLine {
	var held heldLineEnd
	return func(decoded []byte) ([]byte, error) {
		line := m.peekLine()
		if m.endsBody(line) {
			return held.finish(decoded, m), m.endOfBody(m.inPart && !m.atLineStart)
		}
		text := withoutLineEnd(line)
		decoded = append(held.replace(decoded, line[len(text):]), text...)
		m.skip(line)
		return decoded, nil
	}
}

func withoutLineEnd(line []byte) []byte {
	if text, hasLF := bytes.CutSuffix(line, []byte("\n")); hasLF {
		return bytes.TrimSuffix(text, []byte("\r"))
	}
	return line
}

func (m *mail) nextQuotedPrintable() nextLine {
	var held heldLineEnd
	goesOn := false // the last line said so
	return func(decoded []byte) ([]byte, error) {
		line := m.peekLine()
		if m.endsBody(line) || !m.inPart && m.atLineStart && startsEncodedEntity(line) {
			return held.finish(decoded, m), m.endOfBody(goesOn && m.isInterrupted())
		}
		if len(line) == longestLine { // an escape must stay whole
			if last := bytes.LastIndexByte(line, '='); last >= len(line)-len("=3") {
				line = line[:last]
			}
		}
		text, isSoftBreak := bytes.CutSuffix(trimEnd(line), []byte("="))
		goesOn = isSoftBreak || line[len(line)-1] != '\n'
		var lineEnd []byte
		if !isSoftBreak {
			text = withoutLineEnd(line)
			lineEnd = line[len(text):]
		}
		decoded = appendUnquoted(held.replace(decoded, lineEnd), text)
		m.skip(line)
		return decoded, nil
	}
}

// startsEncodedEntity reports whether a line shows that another message has begun, with nothing before it.
func startsEncodedEntity(line []byte) bool {
	return startsContentField(line) && (hasPrefixFold(line, "Content-Type: multipart/") || hasPrefixFold(line, "Content-Transfer-Encoding: base64"))
}

// appendUnquoted undoes the escapes of quoted-printable. An "=" that starts none stays.
func appendUnquoted(decoded, text []byte) []byte {
	for {
		mark := bytes.IndexByte(text, '=')
		if mark < 0 {
			return append(decoded, text...)
		}
		decoded = append(decoded, text[:mark]...)
		text = text[mark:]
		size := len(text)
		for len(text) >= len("=3D") && text[0] == '=' && hexValues[text[1]]|hexValues[text[2]] != notHex {
			decoded = append(decoded, hexValues[text[1]]<<4|hexValues[text[2]])
			text = text[len("=3D"):]
		}
		if len(text) == size {
			decoded = append(decoded, '=')
			text = text[1:]
		}
	}
}

const notHex = 0xff

var hexValues = func() (values [256]byte) {
	for c := range values {
		values[c] = byte(strings.IndexRune("0123456789abcdef", unicode.ToLower(rune(c)))) // -1 is notHex
	}
	return values
}()

func (m *mail) endOfBody(isCut bool) error {
	end := m.endOfPart()
	if isCut && readerr.IsCleanEOF(end) {
		return errCutPart
	}
	return end
}
