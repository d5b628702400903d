package source

import (
	"bytes"
	"errors"
	"io"
)

// maxLine is the longest line where chunks must hold whole lines.
const maxLine = 16 << 20

const errLongLine = clearError("the line is longer than 16 MiB, which is the limit under --field and --lines")

// A cutter reads a text into buffers and cuts chunks from them.
type cutter struct {
	*text
	buffer   *buffer
	offset   int64 // of the buffer in the text
	from     int   // what is before it has been put
	filled   int
	skipping bool // the rest of a line that is too long
}

func (c *cutter) run(r io.Reader) {
	c.buffer = c.newBuffer(0)
	defer func() { c.buffer.release() }()
	if c.pump != nil {
		c.pump.onIdle = func() { c.putSettled(true) }
		defer func() { c.pump.onIdle = nil }()
	}
	var err error
	for err == nil && !c.done() {
		if c.filled == len(c.buffer.bytes) {
			c.putSettled(false)
			c.slide()
		}
		var n int
		n, err = r.Read(c.buffer.bytes[c.filled:])
		if c.filled += n; c.skipping {
			c.skipLine()
		}
	}
	if c.done() {
		return
	}
	c.filled = max(c.filled, c.from)
	if errors.Is(err, io.EOF) {
		c.putUpTo(c.filled, false)
		if !c.started {
			c.put(Chunk{}) // an empty text is still an input
		}
		return
	}
	c.putUpTo(c.safeEnd(c.data(), c.from), false)
	if cause := unreported(err); cause != nil {
		c.put(Chunk{Offset: c.offset + int64(c.from), Err: &Error{Offset: c.offset + int64(c.filled), InText: true, Cause: cause}})
	}
}

func (c *cutter) data() []byte { return c.buffer.bytes[:c.filled:c.filled] }

func (c *cutter) putSettled(live bool) {
	c.putUpTo(c.settledEnd(c.data(), c.from), live)
}

func (c *cutter) putUpTo(end int, live bool) {
	data, size := c.data(), c.chunkSize(2*streamChunk)
	for c.from < end && !c.done() {
		to := min(c.from+size, end)
		if c.WholeLines {
			lastLine := c.from + bytes.LastIndexByte(data[c.from:to-1], '\n') + 1
			if to = lineEnd(data[:end], to-1); len(bytes.TrimSuffix(data[lastLine:to], []byte("\n"))) > maxLine {
				if lastLine == c.from {
					c.putLongLine()
					c.from = to
					continue
				}
				to = lastLine
			}
		}
		c.buffer.users.Add(1)
		c.put(Chunk{Text: data, From: c.from, To: to, Offset: c.offset, Live: live, buffer: c.buffer})
		c.from = to
	}
}

// putLongLine puts an empty line in the place of the one at c.from.
func (c *cutter) putLongLine() {
	start := c.offset + int64(c.from)
	c.put(Chunk{Text: []byte("\n"), To: 1, Offset: start, Err: &Error{Offset: start, InText: true, LineOnly: true, Cause: errLongLine}})
}

func (c *cutter) skipLine() {
	c.from = lineEnd(c.data(), c.from)
	c.skipping = c.from == 0 || c.buffer.bytes[c.from-1] != '\n'
}

// slide moves what is still needed to a new buffer, since chunks may be using the old one.
func (c *cutter) slide() {
	if c.filled-c.from > maxLine+c.Ahead {
		if to := lineEnd(c.data(), c.from); to-c.from > maxLine+1 {
			c.putLongLine()
			c.skipLine()
		}
	}
	keep := c.data()[max(c.from-c.Behind, 0):]
	next := c.newBuffer(2 * len(keep))
	copy(next.bytes, keep)
	c.buffer.release()
	dropped := c.filled - len(keep)
	c.buffer, c.offset, c.from, c.filled = next, c.offset+int64(dropped), c.from-dropped, len(keep)
}
