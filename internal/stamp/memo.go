package stamp

import "bytes"

// A Memo remembers the last value that was read, since the next stamp of a log is nearly
// always the same but for its decimals. It is not safe for concurrent use.
type Memo struct {
	parser   Parser // that read it
	text     []byte
	decimals int   // how many of them text has, from firstDecimal on
	whole    Stamp // text's time without them
}

// firstDecimal is where RFC 3339 has it.
const firstDecimal = len("2006-01-02T15:04:05.")

// Value is Parser.Value.
func (m *Memo) Value(parser Parser, text []byte) Stamp {
	if parser != m.parser {
		*m = Memo{parser: parser, text: m.text[:0]}
	}
	if m.decimals == 0 && bytes.Equal(text, m.text) {
		return m.whole
	}
	if m.differsOnlyInDecimals(text) {
		if nano, ok := nanosecondsOf(text[firstDecimal:][:m.decimals]); ok && m.whole.Time+nano != None {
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
	end := firstDecimal + m.decimals
	return m.decimals > 0 && len(text) == len(m.text) &&
		[firstDecimal]byte(text) == [firstDecimal]byte(m.text) && bytes.Equal(text[end:], m.text[end:])
}

func (m *Memo) remember(text []byte, t Stamp) {
	m.text = append(m.text[:0], text...)
	m.whole = t
	m.decimals = 0
	c, read := cursor{text: text}, parts{}
	if !c.usualStamp(&read) || !c.isAtEnd() || text[firstDecimal-1] != '.' || t.Time == None {
		return
	}
	c.at = firstDecimal
	if decimals := c.digitsAhead(); decimals < len(unitOfDecimal) {
		m.decimals = decimals
		m.whole.Time -= Time(read.nano)
	}
}

func nanosecondsOf(decimals []byte) (nano Time, ok bool) {
	for _, b := range decimals {
		if !isDigit(b) {
			return 0, false
		}
		nano = 10*nano + Time(b-'0')
	}
	return nano * Time(unitOfDecimal[len(decimals)]), true
}
