package parse

import (
	"strings"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// Mask stands in for what must not be shown.
const Mask = "***"

// MaskPasswords hides the passwords in any text: in the userinfo of each URL in
// it, however escaped, and in parameters such as password=. In doubt it hides more.
func MaskPasswords(text string) string {
	m := masker{text: text, passwordStart: notFound, lastAt: notFound}
	for i := 0; i <= len(text); { // the end of the text is read too, as it ends a password
		i = m.step(i)
	}
	if m.copied == 0 {
		return text
	}
	return m.masked.String() + text[m.copied:]
}

// A masker walks a text once. What follows a colon is only known to be a password
// when an "@" comes, and it runs to the last one.
type masker struct {
	text   string
	masked strings.Builder // text[:copied], with its secrets hidden
	copied int

	wordStart     int   // of the current userinfo or parameter name
	passwordStart int   // or notFound
	lastAt        int   // or notFound
	inAuthority   bool  // after "://", and before the path
	mayBePort     bool  // only digits have followed the colon
	level         uint8 // how often the last "://" was percent-encoded
}

// step reads the character at text[i], and returns where to go on.
func (m *masker) step(i int) (next int) {
	const decoder = escape.Standard | escape.Decoder(record.Defang)
	text := view.Bytes(m.text)
	if separator, _ := decoder.SeparatorAt(text, i, 2); separator.Slashes >= 2 {
		m.startAuthority(separator)
		return separator.End
	}
	c := decoder.At(text, i)
	switch {
	case c.R == escape.Noise || m.isEncodedData(c):
	case endsWord(c.R):
		m.endUserinfo()
		m.wordStart = c.End
	case c.R == ':' && m.mayStartPassword(i):
		m.readColon(i, c.End)
	case c.R == '@':
		m.readAt(i)
	case c.R == '=' && m.startsSecretValue(i):
		m.endUserinfo()
		return m.hideValue(c.End)
	case startsPathOrLater(c.R):
		// A password may hold these by mistake, but a host or a port before them is no password.
		if !m.inOpenPassword() || m.mayBePort {
			m.endUserinfo()
		}
	case !isDigit(c.R):
		m.mayBePort = false
	}
	return c.End
}

func (m *masker) startAuthority(separator escape.Separator) {
	m.endUserinfo()
	m.inAuthority = true
	m.level = separator.Level
	m.wordStart = separator.End
}

// endUserinfo hides the password, if an "@" has confirmed one.
func (m *masker) endUserinfo() {
	if m.hasPassword() {
		m.hide(m.passwordStart, m.lastAt)
	}
	m.passwordStart = notFound
	m.lastAt = notFound
	m.inAuthority = false
}

func (m *masker) readColon(start, end int) {
	if m.followsToken(start) {
		m.passwordStart = m.wordStart
		m.mayBePort = false
		return
	}
	m.passwordStart = end
	m.mayBePort = true
}

func (m *masker) readAt(i int) {
	m.lastAt = i
	if !m.hasPassword() && m.followsToken(i) {
		m.passwordStart = m.wordStart
	}
}

// hideValue hides the parameter's value at text[start], and returns its end.
func (m *masker) hideValue(start int) (end int) {
	end = len(m.text)
	if length := strings.IndexAny(m.text[start:], "&# \t\""); length >= 0 {
		end = start + length
	}
	m.hide(start, end)
	return end
}

func (m *masker) hide(start, end int) {
	if start < m.copied || end <= start {
		return
	}
	m.masked.WriteString(m.text[m.copied:start])
	m.masked.WriteString(Mask)
	m.copied = end
}

func (m *masker) hasPassword() bool { return m.passwordStart != notFound }

// inOpenPassword reports whether a URL's password may have begun, and no "@" has come yet.
func (m *masker) inOpenPassword() bool {
	return m.inAuthority && m.hasPassword() && m.lastAt == notFound
}

// isEncodedData reports whether c is encoded more often than its URL, and so
// delimits nothing. An "@" or a colon counts however it is encoded, to hide more.
func (m *masker) isEncodedData(c escape.Char) bool {
	if c.R == '@' || c.R == ':' {
		return false
	}
	return c.Depth > m.level && (m.inAuthority || m.hasPassword())
}

func (m *masker) wordBefore(i int) string { return m.text[m.wordStart:i] }

func (m *masker) mayStartPassword(colon int) bool {
	return !m.hasPassword() && !strings.EqualFold(m.wordBefore(colon), "mailto")
}

func (m *masker) followsToken(i int) bool { return m.inAuthority && isToken(m.wordBefore(i)) }

func (m *masker) startsSecretValue(equals int) bool {
	return !m.inOpenPassword() && endsInSecretName(m.wordBefore(equals))
}

// endsWord reports whether r cannot be in a URL. That includes escape.Stop.
func endsWord(r rune) bool { return r <= ' ' || strings.ContainsRune(`"<>`, r) }
