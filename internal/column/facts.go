package column

import (
	"encoding/binary"
	"strings"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/stamp"
	"github.com/domscan/domscan/internal/view"
)

// Facts are what the columns show of an occurrence's record: its time, and then the text of each
// of Schema.Fields after its length. They are one string, since a count holds them for every key.
type Facts string

const timeSize = 8

// StartFacts appends the start of Facts. AppendFact adds each field.
func StartFacts(dst []byte, t stamp.Time) []byte {
	return binary.LittleEndian.AppendUint64(dst, uint64(t))
}

// AppendFact appends the text of the next field.
func AppendFact(dst, text []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

// Time returns the record's.
func (f Facts) Time() stamp.Time {
	if f == "" {
		return stamp.None
	}
	return stamp.Time(binary.LittleEndian.Uint64(view.Bytes(string(f))))
}

// Texts yields that of each field.
func (f Facts) Texts(yield func(string) bool) {
	for rest := string(f[min(timeSize, len(f)):]); rest != ""; {
		length, size := binary.Uvarint(view.Bytes(rest))
		if !yield(rest[size:][:length]) {
			return
		}
		rest = rest[size+int(length):]
	}
}

func (f Facts) field(index int) string {
	for text := range f.Texts {
		if index == 0 {
			return text
		}
		index--
	}
	return ""
}

// fieldMark starts the name of a field's column.
const fieldMark = "."

// IsField reports whether a column's name stands for a field, as .src_ip and .3 do.
func IsField(name string) bool { return strings.HasPrefix(name, fieldMark) && name != fieldMark }

// OfField returns the column that shows a field.
func OfField(field string) *Def {
	return &Def{Name: fieldMark + field, Field: field, Display: Display{Priority: Name}}
}

// withFieldAt returns a field's column with its Fill. Under a gate, Facts come with their secrets masked.
func (def *Def) withFieldAt(index int) *Def {
	filled := *def
	filled.Fill = func(o *Occurrence) record.Cell { return text(o.Facts.field(index)) }
	filled.Gated = filled.Fill
	return &filled
}

func (o *Occurrence) timeCell(t stamp.Time) record.Cell {
	if t == stamp.None {
		return record.Cell{}
	}
	start := len(o.times)
	o.times = t.Append(o.times)
	return word(view.String(o.times[start:]))
}

func timeOfRecord(o *Occurrence) record.Cell { return o.timeCell(o.Facts.Time()) }

func hour(o *Occurrence) record.Cell { return o.timeCell(o.Facts.Time().Hour()) }

func day(o *Occurrence) record.Cell {
	cell := timeOfRecord(o)
	cell.Text, _, _ = strings.Cut(cell.Text, "T")
	return cell
}

func firstSeen(o *Occurrence) record.Cell { return o.timeCell(stamp.Time(o.Total.Times.Earliest)) }

func lastSeen(o *Occurrence) record.Cell { return o.timeCell(stamp.Time(o.Total.Times.Latest)) }
