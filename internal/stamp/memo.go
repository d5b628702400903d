package stamp

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
)

// A Memo remembers the last value that was read, since the next stamp of a log is nearly
// always the same but for its decimals. It is not safe for concurrent use.
type Memo struct {
	parser                 Parser // that read it
	text                   []byte
	firstDecimal, decimals int   // where they are in text, and how many
	whole                  Stamp // text's time without them
}

// Value is Parser.Value.
func (m *Memo) Value(parser Parser, text []byte) Stamp {
	if parser != m.parser {
		*m = Memo{parser: parser, text: m.text[:0]}
	}
	if m.decimals == 0 && bytes.Equal(text, m.text) {
		return m.whole
	}
	if m.differsOnlyInDecimals(text) {
		if nano, ok := nanosecondsOf(text[m.firstDecimal:][:m.decimals]); ok && m.whole.Time+nano != None {
			s := m.whole
			s.Time += nano
			return s
		}
	}
	t := parser.Value(text)
	const longestKept = 64
	if len(text) <= longestKept {
		m.remember(text, t)
	}
	return t
}

func (m *Memo) differsOnlyInDecimals(text []byte) bool {
	start, end := m.firstDecimal, m.firstDecimal+m.decimals
	return m.decimals > 0 && len(text) == len(m.text) && bytes.Equal(text[:start], m.text[:start]) && bytes.Equal(text[end:], m.text[end:])
}

func (m *Memo) remember(text []byte, t Stamp) {
	m.text = append(m.text[:0], text...)
	m.whole = t
	m.decimals = 0
	point := bytes.IndexByte(text, '.')
	followsSeconds := point >= len("15:04:05") && text[point-len(":05")] == ':' && text[point-len(":04:05")] == ':'
	if !followsSeconds || t.Time == None {
		return
	}
	c := cursor{text: text, at: point + 1}
	decimals := c.digitsAhead()
	if decimals >= len(unitOfDecimal) || m.parser.Length(text) != len(text) {
		return
	}
	nano, _ := nanosecondsOf(text[c.at:][:decimals]) // they are digits
	m.firstDecimal, m.decimals = c.at, decimals
	m.whole.Time -= nano
}

func nanosecondsOf(decimals []byte) (nano Time, ok bool) {
	for _, b := range decimals {
		if !ascii.IsDigit(b) {
			return 0, false
		}
		nano = 10*nano + Time(b-'0')
	}
	return nano * Time(unitOfDecimal[len(decimals)]), true
}
