package rows

import (
	"slices"

	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/secret"
)

// A FieldMasker gives the fields of a Reader's record, masked from its first trigger on. It is not safe for concurrent use.
type FieldMasker struct {
	reader *fields.Reader
	finder *secret.Finder

	text          []byte
	layout        *fields.Layout
	secretColumns []int       // those whose names are triggers
	searched      fields.Span // the record that secrets are of
	secrets       *secret.Secrets
	from          int // where that record's mask starts
}

// NewFieldMasker returns a FieldMasker. Reset gives it its text.
func NewFieldMasker(reader *fields.Reader) *FieldMasker {
	return &FieldMasker{reader: reader, finder: secret.NewFinder()}
}

// Reset starts on the chunk that the reader was reset to.
func (m *FieldMasker) Reset(text []byte) {
	m.text = text
	m.secrets = nil
	if m.layout == m.reader.Layout() {
		return
	}
	m.layout = m.reader.Layout()
	m.secretColumns = nil
	for i, name := range m.layout.ColumnNames() {
		if secret.IsTrigger(name) {
			m.secretColumns = append(m.secretColumns, i)
		}
	}
}

// SecretCells returns the cells of the record in hand that are secrets by their column's name.
func (m *FieldMasker) SecretCells() (spans []secret.Span) {
	if m.secretColumns == nil {
		return nil
	}
	for i, cell := range m.reader.NamedCells {
		if cell.Start < cell.End && slices.Contains(m.secretColumns, i) {
			spans = append(spans, secret.Span(cell))
		}
	}
	return spans
}

// AppendField is Reader.AppendField with a mask for what follows a trigger. A value that is just a host stays, unless it is a secret's.
func (m *FieldMasker) AppendField(dst []byte, slot fields.Slot) []byte {
	start := len(dst)
	for i := range m.reader.Values {
		v := &m.reader.Values[i]
		if !v.Slots.Has(slot) {
			continue
		}
		if secret.IsTrigger(m.reader.NameOf(slot)) {
			return append(dst[:start], secret.Mask...)
		}
		if len(dst) > start {
			dst = append(dst, ',')
		}
		dst = m.appendValue(dst, v)
	}
	return dst
}

func (m *FieldMasker) appendValue(dst []byte, v *fields.Value) []byte {
	m.searchRecord()
	if v.End <= m.from || m.finder.IsKnownHost(m.text[v.Start:v.End]) && !m.secrets.HoldHost(secret.Span(v.Span), true) {
		return v.AppendTo(dst, m.text)
	}
	open := *v
	open.End = max(m.from, v.Start)
	return append(open.AppendTo(dst, m.text), secret.Mask...)
}

func (m *FieldMasker) searchRecord() {
	body := m.reader.Body
	if m.secrets != nil && body == m.searched {
		return
	}
	m.searched = body
	m.secrets = m.finder.Find(m.text, secret.Span(body), secret.EverySecret)
	m.from = m.secrets.From
	if cells := m.SecretCells(); len(cells) > 0 {
		m.from = min(m.from, cells[0].Start)
	}
}
