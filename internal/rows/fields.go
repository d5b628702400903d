package rows

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/secret"
)

// A FieldMasker gives the fields of a Reader's record without their secrets. It is not safe for concurrent use.
type FieldMasker struct {
	reader *fields.Reader
	finder *secret.Finder

	text     []byte
	layout   *fields.Layout
	hints    []secret.Hint // of its columns; nil if none has any
	searched fields.Span   // the record that secrets are of
	secrets  []secret.Span // in text
	spans    []secret.Span
	pair     []byte
}

// NewFieldMasker returns a FieldMasker. Reset gives it its text.
func NewFieldMasker(reader *fields.Reader) *FieldMasker {
	return &FieldMasker{reader: reader, finder: secret.NewFinder()}
}

// Reset starts on the chunk that the reader was reset to.
func (m *FieldMasker) Reset(text []byte) {
	m.text = text
	m.searched = fields.Span{}
	if m.layout == m.reader.Layout() {
		return
	}
	m.layout = m.reader.Layout()
	m.hints = nil
	for _, name := range m.layout.ColumnNames() {
		m.hints = append(m.hints, secret.HintOf(name))
	}
	if !slices.ContainsFunc(m.hints, func(h secret.Hint) bool { return h != secret.NoHint }) {
		m.hints = nil
	}
}

// SecretCells returns the cells of the record in hand that are secrets by their column's name.
func (m *FieldMasker) SecretCells() (spans []secret.Span) {
	if m.hints == nil {
		return nil
	}
	for i, cell := range m.reader.NamedCells {
		isSecret := m.hints[i] == secret.Surely
		if m.hints[i] == secret.Perhaps {
			m.pair = append(append(m.pair[:0], m.layout.ColumnNames()[i]...), '=')
			m.pair = append(m.pair, m.text[cell.Start:cell.End]...)
			isSecret = len(m.finder.Find(m.pair)) > 0
		}
		if isSecret && cell.Start < cell.End {
			spans = append(spans, secret.Span(cell))
		}
	}
	return spans
}

// AppendField is Reader.AppendField with a mask for what the field's name, the rest of its record
// or its own text shows to be a secret.
func (m *FieldMasker) AppendField(dst []byte, slot fields.Slot) []byte {
	name := m.reader.NameOf(slot)
	m.pair = append(append(m.pair[:0], name...), '=')
	nameEnd := len(m.pair)
	for i := range m.reader.Values {
		if v := &m.reader.Values[i]; v.Slots.Has(slot) {
			if len(m.pair) > nameEnd {
				m.pair = append(m.pair, ',')
			}
			m.pair = m.appendValue(m.pair, v)
		}
	}
	if len(m.pair) == nameEnd {
		return dst
	}
	start := len(dst)
	dst = secret.AppendMasked(dst, m.pair, m.finder.Find(m.pair))
	value, hasName := bytes.CutPrefix(dst[start:], m.pair[:nameEnd])
	if !hasName || secret.HintOf(name) == secret.Surely {
		return append(dst[:start], secret.Mask...)
	}
	return append(dst[:start], value...)
}

func (m *FieldMasker) appendValue(dst []byte, v *fields.Value) []byte {
	if body := m.reader.Body; body != m.searched {
		m.searched = body
		m.secrets = m.secrets[:0]
		for _, s := range m.finder.Find(m.text[body.Start:body.End]) {
			m.secrets = append(m.secrets, secret.Span{Start: body.Start + s.Start, End: body.Start + s.End})
		}
	}
	first, _ := slices.BinarySearchFunc(m.secrets, v.Start, func(s secret.Span, start int) int { return s.End - 1 - start })
	m.spans = m.spans[:0]
	for _, s := range m.secrets[first:] {
		if s.Start >= v.End {
			break
		}
		m.spans = append(m.spans, secret.Span{Start: max(s.Start, v.Start) - v.Start, End: min(s.End, v.End) - v.Start})
	}
	if len(m.spans) == 0 {
		return v.AppendTo(dst, m.text)
	}
	return secret.AppendMasked(dst, m.text[v.Start:v.End], m.spans)
}
