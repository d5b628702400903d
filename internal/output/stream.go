package output

import (
	"bufio"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

// A stream is the Encoder of a format that is a header and then a line for each row.
type stream struct {
	columns        []*column.Def
	header         string
	appendRow      func(dst []byte, row *record.Row) []byte
	takesPlainRows bool
	delimited      *delimited // nil for a list
}

func (s *stream) Columns() []*column.Def { return s.columns }

func (s *stream) NewBlock() Block { return &streamBlock{stream: s} }

func (s *stream) Begin(w *bufio.Writer) { write(w, s.header) }

func (*stream) End(*bufio.Writer, *record.Totals) {}

func (*stream) Size() int64 { return 0 }

type streamBlock struct {
	stream *stream
	text   []byte

	// That of the last plain row.
	source        string
	encodedSource []byte
}

func (b *streamBlock) Add(row *record.Row) {
	b.makeRoom()
	b.text = b.stream.appendRow(b.text, row)
}

func (b *streamBlock) makeRoom() {
	const rowRoom = 1 << 10                // enough for nearly every row
	if cap(b.text)-len(b.text) < rowRoom { // doubled, since the garbage of append's smaller steps costs more
		b.text = append(make([]byte, 0, 2*len(b.text)+rowRoom), b.text...)
	}
}

func (b *streamBlock) Write(w *bufio.Writer, _ bool) {
	_, _ = w.Write(b.text)
	b.text = b.text[:0]
}

func (b *streamBlock) Size() int { return cap(b.text) }
