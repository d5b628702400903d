package chunk

import (
	"bytes"

	"github.com/domscan/domscan/internal/input/readerr"
)

// maxRecordSize is the longest record, without its LF, where chunks must hold whole ones.
const maxRecordSize = 16 << 20

const (
	errLongLine   = readerr.Message("the line is longer than 16 MiB, which is the limit under --lines, fields and times")
	errLongRecord = readerr.Message("a JSON record is longer than 16 MiB or is not closed, so the rest was not read")
)

func (c *Cutter) emitRecords(end int, isAll, live bool) {
	for c.from < end && !c.out.done() {
		limit := c.limitFor(c.offset, c.from, end, streamChunkSize)
		to, layout := c.splitter.Split(c.data()[:end], c.from, limit, c.offset, isAll)
		switch {
		case to == c.from:
			return
		case isTooLong(c.data()[c.from:to]): // so it is a single one
			c.skipRecord()
		default:
			c.emit(Chunk{To: to, Live: live, Layout: layout})
		}
	}
}

// limitFor returns where a chunk of records should end. It stops at the bounds of the range,
// so that a record which spans one is a chunk of its own, and goes with its first byte.
func (c *Cutter) limitFor(offset int64, from, end, usualSize int) int {
	limit := min(from+c.config.sizeOr(usualSize), end)
	for _, bound := range [...]int64{c.config.Start, c.config.End} {
		if offset+int64(from) < bound && bound < offset+int64(limit) {
			limit = int(bound - offset)
		}
	}
	return limit
}

func isTooLong(record []byte) bool {
	return len(bytes.TrimSuffix(record, []byte("\n"))) > maxRecordSize
}

// skipRecordIfTooLong keeps the buffers from growing without bound for a record that does not end.
func (c *Cutter) skipRecordIfTooLong() {
	const lookahead = 2 << 20 // more than a splitter must see past a record
	if c.splitter != nil && !c.skippingLine && c.filled-c.from > maxRecordSize+c.config.Ahead+lookahead {
		c.skipRecord()
	}
}

// skipRecord reports the record at c.from as too long, and goes on at the next line if the text has lines.
func (c *Cutter) skipRecord() {
	start := c.offset + int64(c.from)
	if !c.splitter.HasLines() {
		c.out.emit(Chunk{Offset: start, Err: &Error{Offset: start, InText: true, Cause: errLongRecord}})
		c.out.stopped = true
		return
	}
	// An empty line takes its place, so that later lines keep their numbers.
	failure := &Error{Offset: start, InText: true, LineOnly: true, Cause: errLongLine}
	c.out.emit(Chunk{Text: []byte("\n"), To: 1, Offset: start, Err: failure})
	c.skipLine()
}

func (c *Cutter) skipLine() {
	c.from = lineEnd(c.data(), c.from)
	foundEnd := c.from > 0 && c.buffer.bytes[c.from-1] == '\n'
	c.skippingLine = !foundEnd
}
