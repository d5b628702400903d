package chunk

// Holes are the runs of zeros in a text that can be passed over without being read.
type Holes interface {
	// Skip does nothing unless at least the last minRead bytes that were read lie in a
	// hole. It then passes over more of that hole, and returns how many bytes of text.
	Skip(minRead int) int64
}

// skipHole passes over the middle of a hole. It leaves as many zeros as a chunk has context,
// so that the text on either side is scanned just as if all of them had been there.
func (c *Cutter) skipHole() {
	// A whole record must be read, until it proves too long.
	needsEveryByte := c.splitter != nil && !c.skippingLine
	if c.Holes == nil || needsEveryByte {
		return
	}
	skipped := c.Holes.Skip(c.config.Behind + c.config.Ahead)
	if skipped == 0 {
		return
	}
	if !c.skippingLine {
		c.emitScannable(false)
		c.out.emitHole(c.offset+int64(c.from), skipped)
	}
	c.offset += skipped // what is still needed of the buffer is zeros, which now stand for later ones
}
