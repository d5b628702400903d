package scan

import (
	"errors"
	"reflect"

	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/record"
)

var errLeftLoop = errors.New("the loop was left")

// A recordSink is the engine.Sink of a loop over Records.
type recordSink struct {
	layout *recordLayout
	yield  func(Record, error) bool
	// finishesChunk lets the chunk in which the loop is left end as usual. A short text has no other, so its scan can be used again.
	finishesChunk bool
	isLeft        bool
}

func (s *recordSink) NewBuffer() engine.Buffer {
	return &recordBuffer{sink: s, filler: s.layout.newFiller()}
}

// Size is 0, since a scan's budget does not cover what it has handed to its caller.
func (*recordSink) Size() int64 { return 0 }

type recordBuffer struct {
	sink     *recordSink
	filler   *recordFiller
	records  []Record
	textSize int
}

func (b *recordBuffer) Add(row *record.Row) {
	b.textSize += b.filler.fill(row)
	b.records = append(b.records, b.filler.record)
}

func (b *recordBuffer) Emit(progress engine.Progress) error {
	if b.sink.isLeft {
		return errLeftLoop
	}
	b.sink.isLeft = !b.yieldAll(progress)
	clear(b.records)
	b.records = b.records[:0]
	b.textSize = 0
	if b.sink.isLeft && !b.sink.finishesChunk {
		return errLeftLoop
	}
	return nil
}

// yieldAll reports whether the loop goes on.
func (b *recordBuffer) yieldAll(progress engine.Progress) bool {
	for i := range b.records {
		if !b.sink.yield(b.records[i], nil) {
			return false
		}
	}
	for _, failure := range progress.Failures {
		if !b.sink.yield(Record{}, (*InputError)(failure)) {
			return false
		}
	}
	return true
}

var recordSize = int(reflect.TypeFor[Record]().Size())

func (b *recordBuffer) Size() int { return recordSize*cap(b.records) + b.textSize }
