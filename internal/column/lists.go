package column

import (
	"strings"

	"github.com/domscan/domscan/internal/record"
)

// ListFieldOf returns the field that a column such as list.threat shows, and reports whether it is one.
func ListFieldOf(name string) (field string, isOfList bool) {
	field, isOfList = strings.CutPrefix(name, "list.")
	return field, isOfList && field != ""
}

// WithListFieldAt returns a list field's column with its Fill, given where the lists' entries keep that field.
func (def *Def) WithListFieldAt(index int) *Def {
	filled := *def
	filled.Fill = func(o *Occurrence) record.Cell { return text(o.Pattern.Value(index)) }
	filled.Gated, filled.Redacted = maskedName(filled.Fill), maskedName(filled.Fill)
	return &filled
}

func patternText(o *Occurrence) record.Cell { return text(o.Pattern.Written()) }

func briefPattern(o *Occurrence) record.Cell { return text(o.Pattern.Brief()) }

func patternSource(o *Occurrence) record.Cell { return text(o.Pattern.Source()) }

func likeness(o *Occurrence) record.Cell { return word(string(o.Pattern.Likeness)) }
