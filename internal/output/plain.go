package output

import (
	"slices"
	"strconv"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// Nearly every row is a plain one in the usual columns. What is here writes those without cells. It adds
// no rule: a test compares the two ways.

// A PlainBlock is the Block of an Encoder that TakesPlainRows.
type PlainBlock interface{ AddPlain(*record.PlainRow) }

// TakesPlainRows reports whether an encoder can write a record.PlainRow in its columns.
func TakesPlainRows(e Encoder) bool {
	s, isStream := e.(*stream)
	return isStream && s.takesPlainRows
}

func (b *streamBlock) AddPlain(row *record.PlainRow) {
	b.makeRoom()
	if d := b.stream.delimited; d == nil {
		b.text = appendPlainKey(b.text, row)
	} else {
		b.text = d.appendPlain(append(b.text, b.sourceCell(row.Source)...), row)
	}
}

// sourceCell encodes a source once for all of its rows.
func (b *streamBlock) sourceCell(source string) []byte {
	if source != b.source {
		b.source, b.encodedSource = source, b.stream.delimited.appendCell(b.encodedSource[:0], source)
	}
	return b.encodedSource
}

// appendPlainKey is appendListRow.
func appendPlainKey(dst []byte, row *record.PlainRow) []byte {
	if row.Count > 0 {
		dst = append(strconv.AppendInt(dst, row.Count, 10), '\t')
	}
	return append(append(dst, row.Host...), '\n')
}

// areUsual reports whether some columns are the default ones, with or without a count.
func areUsual(columns []*column.Def, counts bool) bool {
	return slices.Equal(columns, usualColumns(Scan{Counts: counts}))
}

// appendPlain is appendRow for those columns, after the source.
func (d *delimited) appendPlain(dst []byte, row *record.PlainRow) []byte {
	dst = append(dst, d.delimiter)
	if row.Line > 0 {
		dst = strconv.AppendInt(dst, row.Line, 10)
	}
	dst = append(dst, d.delimiter)
	if match := view.String(row.Match); isFormula(match) || !d.ordinary.HasAll(row.Match) {
		dst = d.appendEscaped(dst, match)
	} else {
		dst = append(dst, match...)
	}
	dst = append(dst, d.delimiter)
	dst = append(append(dst, record.KindNames[row.Kind]...), d.delimiter)
	domain := ""
	if row.Domain >= 0 {
		domain = row.Host[row.Domain:]
	}
	for _, name := range [...]string{row.Host, row.Host, domain, row.Host[row.Suffix:]} {
		if name != "" && name[0] == '-' { // which reads as a formula
			dst = d.appendEscaped(dst, name)
		} else {
			dst = append(dst, name...)
		}
		dst = append(dst, d.delimiter)
	}
	dst = append(d.appendCell(dst, idn.ToUnicode(row.Host)), d.delimiter)
	dst = append(append(dst, record.StatusNames[record.Accepted]...), d.delimiter)
	if row.Count > 0 {
		dst = strconv.AppendInt(append(dst, d.delimiter), row.Count, 10)
	}
	return append(dst, '\n')
}

func (d *delimited) appendCell(dst []byte, text string) []byte {
	if text == "" {
		return dst
	}
	return d.appendText(dst, text)
}
