package embedded

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
)

// The standard library's mime/multipart and net/mail give no positions, and stop at a message's first
// fault. Real mail has many, so the structure is walked here, and never fails.

// A mail walks messages, one after the other.
type mail struct {
	*walker
	multiparts []multipart // that are open, the innermost last
	// inPart says that the body in hand should end at the innermost of them.
	inPart   bool
	calendar unfolder
	types    map[string]contentType
	field    []byte // of a header
	decoded  []byte // of a body
	letters  []byte // of base64, without line ends
}

type multipart struct {
	delimiter string // "--" and the boundary
	isDigest  bool
	isQuoted  bool
}

// mostMultiparts are remembered. In an mbox, those that were never closed add up.
const mostMultiparts = 32

func walkFromHeader(w *walker) {
	if w.passToHeader() {
		walkMail(w)
	}
}

func walkMail(w *walker) {
	m := &mail{walker: w, types: map[string]contentType{}}
	for line := w.peekLine(); len(line) > 0 && (len(trimEnd(line)) == 0 || comesBeforeHeader(line)); line = w.peekLine() {
		w.pass(line)
	}
	for next, hasNext := (entity{}), true; hasNext; {
		start := m.offset
		e := m.readHeader(next)
		m.calendar = unfolder{}
		if e.isEncrypted() && !e.isQuoted {
			m.host.Warn(m.line, errEncrypted)
		}
		if e.mediaType == "message/partial" && !e.isQuoted {
			m.host.Warn(m.line, errFragment)
		}
		switch {
		case e.boundary != "" && e.isMultipart():
			m.multiparts = append(m.multiparts[max(len(m.multiparts)+1-mostMultiparts, 0):],
				multipart{delimiter: "--" + e.boundary, isDigest: e.mediaType == "multipart/digest", isQuoted: e.isQuoted})
		case e.isMessage() && e.isUnencoded():
			next = entity{isQuoted: e.isQuoted}
			continue
		default:
			m.readBody(&e)
		}
		next, hasNext = m.passText(&e)
		if m.offset == start { // what looked like a header to passText is none
			m.pass(m.peekLine())
		}
	}
	if m.inPart && len(m.multiparts) > 0 && !m.atLineStart && m.owed.size == 0 && readerr.IsCleanEOF(m.end) {
		m.end = errCutPart
	}
}

// readBody opens the body of an entity as a part, if it is encoded.
func (m *mail) readBody(e *entity) {
	if e.hasOtherCharset() && !m.endsBody(m.peekLine()) {
		m.host.NoteCharset(m.line, e.charset)
	}
	switch {
	case m.endsBody(m.peekLine()):
	case e.encoding == base64Encoding:
		m.openBase64(e)
	case e.isQuoted: // the lexer reads quoted-printable where it stands, as in any text
	case e.encoding == "quoted-printable":
		m.openBody(e, m.nextQuotedPrintable())
	case !e.isUnencoded():
		m.host.Warn(m.line, readerr.Partial(fmt.Sprintf("a part in the transfer encoding %.40q was scanned without being decoded", e.encoding)))
	case e.joinsLines, m.host.NeedsOpening(e.fileName, m.peek(packedHeadSize)) || e.hasWideCharset() && !magic.IsText(m.peek(packedHeadSize)):
		m.openBody(e, m.nextBinary())
	}
}

// packedHeadSize is enough for a signature.
const packedHeadSize = 16

// passText passes the lines up to the next header, and returns what is known of its entity so far.
func (m *mail) passText(e *entity) (next entity, hasNext bool) {
	for line := m.peekLine(); len(line) > 0 && !m.isClosed(); line = m.peekLine() {
		depth, isLast := m.delimiterAt(line)
		switch {
		case m.passPlainText(e):
		case !m.atLineStart:
			m.pass(line)
		case depth >= 0 && isLast:
			m.multiparts = m.multiparts[:depth]
			*e = entity{}
			m.pass(line)
		case depth >= 0:
			m.multiparts = m.multiparts[:depth+1]
			m.inPart = true
			m.pass(line)
			return m.multiparts[depth].usualPart(), true
		case isEnvelope(line):
			m.inPart = false
			return entity{}, true
		case startsContentField(line):
			// A bounce quotes a whole message, and files of joined messages have nothing between them.
			m.inPart = false
			return entity{isQuoted: true}, true
		case e.encoding == base64Encoding && isLongBase64(line): // it goes on after a fault
			m.openBase64(e)
		case e.hasOtherCharset() && len(line) < longestLine && hasHostInCharset(line):
			part := m.partHere(bytes.NewReader(line))
			part.Charset = e.charset
			m.open(part)
			m.skip(line)
		case startsUuencode(line) && e.isUnencoded():
			m.host.Warn(m.line, errUuencoded)
			m.pass(line)
		case bytes.HasPrefix(line, []byte("-----BEGIN PGP MESSAGE-----")) && !strings.HasPrefix(e.mediaType, "application/"):
			m.host.Warn(m.line, errEncrypted)
			m.pass(line)
		case m.host.StartsPacked(line):
			m.host.Warn(m.line, errLoosePacked)
			m.pass(line)
		default:
			m.calendar.pass(m.walker, line)
		}
	}
	return entity{}, false
}

func (p *multipart) usualPart() entity {
	if p.isDigest {
		return entity{mediaType: "message/rfc822", isQuoted: p.isQuoted}
	}
	return entity{isQuoted: p.isQuoted}
}

// delimiterAt returns the index of the multipart whose delimiter a line is, or -1, and whether it is the last one.
func (m *mail) delimiterAt(line []byte) (depth int, isLast bool) {
	if len(line) < len("--") || line[0] != '-' || line[1] != '-' {
		return -1, false
	}
	line = trimEnd(line)
	for depth, p := range slices.Backward(m.multiparts) {
		if rest, ok := bytes.CutPrefix(line, []byte(p.delimiter)); ok && (len(rest) == 0 || string(rest) == "--") {
			return depth, len(rest) > 0
		}
	}
	return -1, false
}

// endsBody reports whether the next line is no longer a part of the body in hand.
func (m *mail) endsBody(line []byte) bool {
	if len(line) == 0 {
		return true
	}
	depth, _ := m.delimiterAt(line)
	return m.atLineStart && (depth >= 0 || isEnvelope(line))
}

const (
	errEncrypted   = readerr.Partial("a part is encrypted, or wrapped by S/MIME, so it was read in part at most")
	errUuencoded   = readerr.Partial("a uuencoded file was scanned without being decoded")
	errFragment    = readerr.Partial("the message is one fragment of a larger one, so it was scanned without being decoded")
	errLoosePacked = readerr.Partial("compressed data that is in no part was scanned without being decoded")
)

// startsUuencode reports whether a line is like "begin 644 name".
func startsUuencode(line []byte) bool {
	const modeSize = len("644 ")
	rest, startsSo := bytes.CutPrefix(line, []byte("begin "))
	return startsSo && len(rest) > modeSize && string(bytes.TrimLeft(rest[:modeSize], "01234567")) == " "
}

func startsContentField(line []byte) bool {
	return (line[0] == 'C' || line[0] == 'c') && (hasPrefixFold(line, "Content-Type:") || hasPrefixFold(line, "Content-Transfer-Encoding:"))
}

// hasHostInCharset reports whether a line has a character past ASCII in the host of a URL or an email.
// Only such a line needs its charset; any other keeps its place in the text.
func hasHostInCharset(line []byte) bool {
	const escape = 0x1b // which starts such characters in ISO-2022
	inHost := false
	for i, c := range line {
		switch {
		case c == '@' || c == '/' && bytes.HasSuffix(line[:i], []byte(":/")):
			inHost = true
		case !inHost:
		case c >= 0x80 || c == escape:
			return true
		case c <= ' ' || strings.IndexByte(`/?#"<>`, c) >= 0:
			inHost = false
		}
	}
	return false
}
