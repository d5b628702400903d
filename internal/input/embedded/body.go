package embedded

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"

	"github.com/domscan/domscan/internal/input/readerr"
)

// Bodies are decoded a line at a time. A line that is not in the declared encoding then stays in
// the text, where the standard library's stream decoders would lose it and all after it.

const base64Encoding = "base64"

// errCutPart keeps the last word, which may be a piece of a host, from being scanned.
const errCutPart = readerr.Warning("the part is cut short, so its last word was not scanned")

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
	part.Charset = e.charset
	part.FileName, _ = wordDecoder.DecodeHeader(e.fileName) // it fails only if a charset does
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
			return held.finish(decoded, m), m.endOfPart()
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
		before, after, found := bytes.Cut(text, []byte("="))
		decoded = append(decoded, before...)
		if !found {
			return decoded
		}
		var unquoted [1]byte
		if n, _ := hex.Decode(unquoted[:], after[:min(len(after), 2)]); n == 1 {
			decoded, text = append(decoded, unquoted[0]), after[2:]
		} else {
			decoded, text = append(decoded, '='), after
		}
	}
}

func (m *mail) endOfBody(isCut bool) error {
	end := m.endOfPart()
	if isCut && readerr.IsCleanEOF(end) {
		return errCutPart
	}
	return end
}

// fullBase64Line is shorter than any encoder's lines, and longer than a word.
const fullBase64Line = 40

func isLongBase64(line []byte) bool {
	text := trimEnd(line)
	return len(text) >= fullBase64Line && isBase64(text)
}

func isBase64(text []byte) bool {
	_, _, ok := new(base64Decoder).appendLine(nil, text)
	return ok
}

// openBase64 opens the lines of base64 that come next, if there are any.
func (m *mail) openBase64(e *entity) {
	for line := m.peekLine(); len(line) > 0 && len(trimEnd(line)) == 0; line = m.peekLine() {
		m.pass(line)
	}
	text := bytes.TrimLeft(trimEnd(m.peekLine()), " \t")
	isWord := len(text) < fullBase64Line && len(text)%4 == 1 // no base64 ends so
	if len(text) > 0 && !isWord && isBase64(text) {
		m.openBody(e, m.nextBase64())
	}
}

func (m *mail) nextBase64() nextLine {
	var d base64Decoder
	var firstSize, lastSize int
	var isPadded, followsBlank bool
	return func(decoded []byte) ([]byte, error) {
		line := m.peekLine()
		text := trimEnd(line)
		for len(text) > 0 && isBlank(text[0]) {
			text = text[1:]
		}
		if len(line) > 0 && len(text) == 0 {
			followsBlank = true
			m.skip(line)
			return decoded, nil
		}
		// After what looks like the end, a short word is a footer, though it has only base64's letters.
		mayHaveEnded := isPadded || followsBlank
		isFooter := mayHaveEnded && (len(text) < fullBase64Line && len(text)%4 != 0)
		if len(line) > 0 && !isFooter {
			if longer, padded, ok := d.appendLine(decoded, text); ok {
				firstSize, lastSize = max(firstSize, len(text)), len(text)
				isPadded, followsBlank = padded, false
				m.skip(line)
				return longer, nil
			}
		}
		stopsInText := !m.endsBody(line) && !followsBlank
		stopsAtFullLine := lastSize == firstSize && lastSize >= fullBase64Line && (stopsInText || m.isInterrupted())
		stopsInLine := !m.atLineStart && (len(d.rest) > 0 || m.inPart)
		isCut := !isPadded && (stopsAtFullLine || stopsInLine || len(d.rest) == 1)
		return d.appendRest(decoded), m.endOfBody(isCut)
	}
}

// A base64Decoder takes lines of any length.
type base64Decoder struct {
	rest   []byte // of the last line, less than a group of four
	joined []byte
}

// appendLine appends what a line stands for. It changes nothing if the line is not base64.
func (d *base64Decoder) appendLine(decoded, line []byte) (_ []byte, isPadded, ok bool) {
	if len(d.rest) > 0 {
		d.joined = append(append(d.joined[:0], d.rest...), line...)
		line = d.joined
	}
	text := bytes.TrimRight(line, "=")
	isPadded = len(text) < len(line)
	var rest []byte
	if !isPadded {
		text, rest = text[:len(text)&^3], text[len(text)&^3:]
	}
	longer, err := base64.RawStdEncoding.AppendDecode(decoded, text)
	if err != nil || len(rest) > 0 && !isInAlphabet(rest) {
		return decoded, false, false
	}
	d.rest = append(d.rest[:0], rest...)
	return longer, isPadded, true
}

func isInAlphabet(text []byte) bool {
	return len(bytes.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")) == 0
}

// appendRest appends the last group of a body that lacks its padding.
func (d *base64Decoder) appendRest(decoded []byte) []byte {
	longer, _ := base64.RawStdEncoding.AppendDecode(decoded, d.rest) // a single letter stands for nothing
	return longer
}
