package baseline

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/textfile"
)

// A field is one of the columns that a baseline is read from.
type field int

const (
	hostField field = iota
	domainField
	suffixField
	statusField
	reasonCodeField
	sentenceField
	writtenField
	typeField
	fieldCount

	noField field = -1
)

var fieldNames = [fieldCount]string{
	hostField:       column.NormalizedHost.Name,
	domainField:     column.RegistrableDomain.Name,
	suffixField:     column.PublicSuffix.Name,
	statusField:     column.Status.Name,
	reasonCodeField: column.ReasonCode.Name,
	sentenceField:   column.RejectionReason.Name,
	writtenField:    column.FullHost.Name,
	typeField:       column.CandidateType.Name,
}

var keyFields = [...]field{host.ByHost: hostField, host.ByDomain: domainField, host.BySuffix: suffixField}

// fieldOf returns the field that a heading or a JSON name stands for, or noField.
func fieldOf(heading string) field { return field(slices.Index(fieldNames[:], columnName(heading))) }

// columnName undoes what people do to a heading, as in "Normalized Host".
func columnName(heading string) string {
	name := strings.ToLower(textfile.Cell(heading))
	name = strings.ReplaceAll(name, " ", "_")
	return strings.ReplaceAll(name, "-", "_")
}

// A row is a stored row of a table or of JSON Lines.
type row struct {
	cells     [fieldCount]string
	hasColumn [fieldCount]bool
	comment   string // made of the cells in columns that people added
}

// set stores a cell, unless f is noField.
func (r *row) set(f field, cell string) {
	if f != noField {
		r.cells[f] = cell
		r.hasColumn[f] = true
	}
}

func (r *row) hasStatus(status record.Status) bool {
	return strings.ToLower(r.cells[statusField]) == record.StatusNames[status]
}

func (r *row) hasReason(reason record.Reason) bool {
	return strings.ToLower(r.cells[reasonCodeField]) == record.Reasons[reason].Code
}
