package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/transform"
)

// A text is one stream of characters with a name, on its way to the sink.
type text struct {
	*input
	layer   *layer
	name    string
	decoded bool
	started bool
	passed  bool // Config.End is behind it
}

func (in *input) readText(name string, l *layer, br *bufio.Reader, head []byte) {
	t := &text{input: in, layer: l, name: name, decoded: l.parent != nil}
	var r io.Reader = br
	if encoding, unit := Detect(head, in.Encoding); encoding != nil {
		t.decoded = true
		r = transform.NewReader(readerFunc(func(p []byte) (int, error) {
			n, err := br.Read(p)
			if errors.Is(err, io.EOF) && l.count%unit != 0 {
				err = clearError("the text is truncated within a character")
			}
			return n, err
		}), encoding.NewDecoder())
	}
	var start, context int64
	if l.file != nil && !t.decoded && !in.WholeLines {
		var ok bool
		if start, ok = t.putMapped(l.file); !ok {
			return
		}
		if context = min(start, int64(in.Behind)); start > 0 {
			l.seek(start - context)
			r = l
		}
	}
	(&cutter{text: t, offset: start - context, from: int(context)}).run(r)
}

func (t *text) done() bool { return t.stopped || t.passed }

// put names a chunk, and cuts it to the range that was asked for.
func (t *text) put(c Chunk) {
	c.Source, c.Decoded = t.name, t.decoded
	if t.End > 0 {
		t.passed = c.Offset+int64(c.To) >= t.End
		if c.To = t.boundary(&c, t.End); t.passed && c.Offset+int64(c.From) >= t.End {
			c.Err = nil
		}
	}
	start := t.boundary(&c, t.Start)
	if c.Outside = start == c.To && start > c.From; start > c.From && !c.Outside {
		before := c.share()
		before.To, before.Outside, before.Err, c.From = start, true, nil, start
		t.putNext(before)
	}
	t.putNext(c)
}

func (t *text) putNext(c Chunk) {
	c.First, t.started = !t.started, true
	t.input.put(c)
}

// boundary returns where in the chunk's own part the text from offset on starts.
// A line belongs with its first byte.
func (t *text) boundary(c *Chunk, offset int64) int {
	i := int(min(max(offset-c.Offset, int64(c.From)), int64(c.To)))
	if t.WholeLines && i > c.From {
		return lineEnd(c.Text[:c.To], i-1)
	}
	return i
}

// lineEnd returns the index after the first LF from text[i] on, or len(text).
func lineEnd(text []byte, i int) int {
	if n := bytes.IndexByte(text[i:], '\n'); n >= 0 {
		return i + n + 1
	}
	return len(text)
}

// share returns a copy of the chunk that must be released too.
func (c *Chunk) share() Chunk {
	if c.buffer != nil {
		c.buffer.users.Add(1)
	}
	if c.mapping != nil {
		c.mapping.share(c.claim)
	}
	return *c
}

// settledEnd returns how much of data can be scanned whatever follows it.
func (s *Source) settledEnd(data []byte, from int) int {
	end := max(len(data)-s.Ahead, from)
	for i := len(data); i > end; {
		if i = end + bytes.LastIndexByte(data[end:i], '\n'); i >= end && s.IsBreak(data, i) {
			return i + 1
		}
	}
	if s.WholeLines {
		return from + bytes.LastIndexByte(data[from:end], '\n') + 1
	}
	return end
}

// safeEnd returns how much of data can be scanned if what followed it is lost.
func (s *Source) safeEnd(data []byte, from int) int {
	end := s.settledEnd(data, from)
	for i := len(data) - 2; i > end && !s.WholeLines; i-- { // the lexer may look at one byte after a break
		if s.IsBreak(data, i) {
			return i
		}
	}
	return end
}
