package column

import "github.com/domscan/domscan/internal/record"

// Masking says what a scan's rows must not show.
type Masking uint8

// The ways of masking.
const (
	MaskNothing Masking = iota
	MaskSecrets         // under a gate
	MaskInput           // under --redact
)

// A Schema is the columns of one scan. It is safe for concurrent use.
type Schema struct {
	fills []Fill
	// hiddenHostFills take their place in a row whose host is hidden.
	hiddenHostFills []Fill
	needs           Needs
	fields          []string
	masking         Masking
}

// NewSchema returns the schema whose rows have a cell for each of the columns.
func NewSchema(columns []*Def, masking Masking) *Schema {
	s := &Schema{masking: masking}
	for _, def := range columns {
		if def.Field != "" {
			s.fields = append(s.fields, def.Field)
			def = def.withFieldAt(len(s.fields) - 1)
		}
		fill := def.fillUnder(masking)
		s.fills = append(s.fills, fill)
		if def.OfHost {
			fill = onlyWhatWasDenied(fill)
		}
		s.hiddenHostFills = append(s.hiddenHostFills, fill)
		s.needs |= def.Needs
		if masking == MaskSecrets && def.IsText {
			s.needs |= NeedsTrigger
		}
		if masking != MaskNothing && def == OriginalMatch {
			s.needs |= NeedsParts // it is rebuilt from its scheme
		}
	}
	if masking != MaskNothing {
		s.needs |= NeedsSecrets
	}
	return s
}

func (def *Def) fillUnder(masking Masking) Fill {
	switch {
	case masking == MaskNothing || def.Safe:
		return def.Fill
	case masking == MaskSecrets && def.Gated != nil:
		return def.Gated
	case masking == MaskInput && def.Redacted != nil:
		return def.Redacted
	}
	return masked(def.Fill)
}

// Needs returns what the columns need of an Occurrence.
func (s *Schema) Needs() Needs { return s.needs }

// Fields returns those of a record that the columns show, in the order of an Occurrence's Facts.
func (s *Schema) Fields() []string { return s.fields }

// NeedsFacts reports whether the columns show anything of an occurrence's record.
func (s *Schema) NeedsFacts() bool {
	return len(s.fields) > 0 || s.needs.Has(NeedsTime) || s.needs.Has(NeedsFieldsDigest)
}

// Masking returns what the rows must not show.
func (s *Schema) Masking() Masking { return s.masking }

// NewCells returns room for one row.
func (s *Schema) NewCells() []record.Cell { return make([]record.Cell, len(s.fills)) }

// Fill sets the cells of an occurrence's row.
func (s *Schema) Fill(cells []record.Cell, o *Occurrence) {
	o.times = o.times[:0]
	fills := s.fills
	if o.IsHostHidden {
		fills = s.hiddenHostFills
	}
	cells = cells[:len(fills)]
	for i, fill := range fills {
		cells[i] = fill(o)
	}
}
