package engine

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
	"github.com/domscan/domscan/internal/view"
)

// A recordCollector gives a row for each record, with a copy of it and the cells of its first host.
// It has no keys, so its findings come from copyRecords and not from the sifter.
type recordCollector struct {
	noCells []record.Cell
	// These are of the first table: the name of its format, which may also be given, and its header.
	format, header string
}

// A copiedRecord stands beside a finding, which is unused unless the record has a host.
type copiedRecord struct {
	record.Copy
	hasHost, isAboveHeader, isLeftOut bool
}

// merge sees that the output is one table. Of later ones it leaves out the header, and the title.
func (c *recordCollector) merge(b *batch) error {
	for i := range b.copies {
		copied := &b.copies[i]
		format := formatWith(copied.Delimiter)
		if c.format = cmp.Or(c.format, format); format != c.format {
			return fmt.Errorf("%s: --append keeps its input's format, which is %s here, but the output is %s", b.chunk.Source, format, c.format)
		}
		header := strings.TrimPrefix(copied.Head, "\uFEFF")
		switch {
		case copied.isAboveHeader && c.header != "", copied.Gets == record.GetsNames && header == c.header:
			copied.isLeftOut = true
		case copied.Gets != record.GetsNames:
		case c.header == "":
			c.header = strings.Clone(header)
		default:
			return fmt.Errorf("%s: --append writes one table, but this header differs from the first; scan each kind of table alone", b.chunk.Source)
		}
	}
	return nil
}

// formatWith returns the name of the format that has a delimiter.
func formatWith(delimiter byte) string {
	switch delimiter {
	case 0:
		return "jsonl"
	case '\t':
		return "tsv"
	}
	return "csv"
}

func (*recordCollector) heldRows() iter.Seq[[]heldRow] { return func(func([]heldRow) bool) {} }

func (c *recordCollector) render(b *batch, from, to int, builder *rows.Builder) {
	hostless := record.Row{Cells: c.noCells}
	for i := from; i < to; i++ {
		row, copied := &hostless, &b.copies[i]
		if copied.isLeftOut {
			continue
		}
		if copied.hasHost {
			row = builder.Build(&b.full[i], &b.place, false)
			b.occurrences[row.Reason]++
			b.acceptedFirsts = b.occurrences[record.NoReason]
		}
		row.Copy = &copied.Copy
		b.output.Add(row)
		if copied.Gets == record.GetsCells {
			b.rows++
		}
	}
}

var errCannotAppend = errors.New("--append needs JSON Lines, or CSV or TSV with the field's name in its header or with --delimiter")

// copyRecords gives the batch a finding and a copy for each record that is kept. It returns the number of lines.
func (r *recordStage) copyRecords() (lines int) {
	b, layout := r.batch, r.reader.Layout()
	if b.chunk.Layout == nil { // it has no text of the input
		return r.plan.linesBefore(&b.chunk, b.chunk.To)
	}
	if !layout.IsJSONLines() && layout.Delimiter() == 0 {
		b.failText(errCannotAppend)
		return 0
	}
	b.shared = append(b.shared, b.chunk.Text[b.chunk.From:b.chunk.To]...)
	r.values.startChunk(&b.chunk, r.reader, r.takeIfFirst)
	for r.reader.Next() {
		r.enterRecord()
		isRecord := r.reader.Kind == fields.Data || r.reader.Kind == fields.Broken
		if isRecord && r.reach == nowhere {
			continue
		}
		b.newFullFinding(noKey, record.NoReason)
		b.copies = append(b.copies, copiedRecord{Copy: r.copyOfRecord(), isAboveHeader: r.reader.IsAboveHeader()})
		r.values.freeHosts()
		r.values.search(r.reach)
		if layout.IsJSONLines() && r.reader.Has&r.plan.Records.Appended != 0 {
			r.note(&b.census.repeatedKeys)
		}
	}
	r.plan.noteTooDeep(b, r.values.tooDeep)
	return r.reader.LineOf(r.reader.End)
}

func (r *recordStage) takeIfFirst(h *lex.Hit) {
	b := r.batch
	copied, f := &b.copies[len(b.copies)-1], &b.full[len(b.full)-1]
	if copied.hasHost {
		return
	}
	if _, isKept := r.screen(h); !isKept {
		return
	}
	copied.hasHost = true
	b.store = f.Take(b.store, b.chunk.Text, h, r.plan.Schema.Needs())
	r.addFacts(h)
	f.Facts = b.keepFacts(&r.facts.ofHits[0])
	r.facts.leaveRecord()
	r.facts.forgetHits()
}

// copyOfRecord divides the record in hand where the new columns go.
func (r *recordStage) copyOfRecord() record.Copy {
	reader, from := r.reader, r.batch.chunk.From
	text := r.batch.shared[reader.Start-from : reader.End-from]
	c := record.Copy{Delimiter: reader.Layout().Delimiter(), MissingCells: reader.MissingCells}
	head := text[:reader.CellsEnd-reader.Start]
	switch reader.Kind {
	case fields.Header:
		c.Gets = record.GetsNames
	case fields.Data:
		c.Gets = record.GetsCells
	}
	if reader.Layout().IsJSONLines() && c.Gets == record.GetsCells {
		head = bytes.TrimRight(head[:bytes.LastIndexByte(head, '}')], " \t\r")
	}
	c.Head = view.String(head)
	c.Tail = view.String(text[len(head):])
	return c
}
