package chunk

// An emitter labels the chunks of one text, trims them to the range from Config.Start
// to Config.End, and hands them over.
type emitter struct {
	config *Config
	text   Text
	put    func(Chunk) bool

	started   bool // a chunk has been put
	wasLive   bool // the last one
	stopped   bool // put wants no more
	pastRange bool // Config.End has been reached
}

const smallPiece = 16 << 10

func (e *emitter) done() bool { return e.stopped || e.pastRange }

func (e *emitter) emit(c Chunk) {
	c.Source = e.text.Name
	c.Decoded = e.text.Decoded
	c.Unpacked = e.text.Unpacked
	c.Level = e.text.Level
	c.Content = e.text.Content
	c.Small = e.text.Small || e.text.InPieces && !c.Live && c.To-c.From < smallPiece
	if e.config.End > 0 {
		e.trimToEnd(&c)
	}
	start := e.indexOf(&c, e.config.Start)
	switch start {
	case c.From: // none of it is before the range
	case c.To:
		c.Outside = true
	default:
		before := c.share()
		before.To = start
		before.Outside = true
		before.Err = nil
		e.send(before)
		c.From = start
	}
	e.send(c)
}

func (e *emitter) trimToEnd(c *Chunk) {
	end := e.config.End
	e.pastRange = c.Offset+int64(c.To) >= end
	c.To = e.indexOf(c, end)
	if c.Offset+int64(c.From) >= end {
		c.Err = nil // damage after the range does not concern this scan
	}
}

// indexOf returns where in the chunk's own part the text from offset on starts.
// A record belongs with its first byte.
func (e *emitter) indexOf(c *Chunk, offset int64) int {
	i := int(min(max(offset-c.Offset, int64(c.From)), int64(c.To)))
	if e.config.Records != nil && i > c.From {
		return c.To
	}
	return i
}

func (e *emitter) send(c Chunk) {
	c.First = !e.started
	e.started = true
	e.wasLive = c.Live
	if e.stopped {
		c.Release()
		return
	}
	e.stopped = !e.put(c)
}

// emitHole emits the part of a hole that is in the range.
func (e *emitter) emitHole(offset, size int64) {
	start, end := max(offset, e.config.Start), offset+size
	if e.config.End > 0 {
		end = min(end, e.config.End)
	}
	if start < end {
		e.emit(Chunk{Offset: start, Hole: end - start})
	}
}
