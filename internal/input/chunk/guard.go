package chunk

import (
	"errors"
	"io"
	"runtime/debug"

	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/readerr"
)

// Guard calls read, which may read the chunk's text, and reports whether that was
// sound. It is not if a mapped file changed meanwhile, or its text proved to end sooner. The chunk has then been
// replaced by what is left of it, so the caller undoes its work and calls Guard again.
func (c *Chunk) Guard(read func()) bool {
	if c.mapped == nil {
		read()
		return true
	}
	faulted := catchFault(read)
	intact, _ := c.mapped.file.Intact() // replaceByCopy finds the cause
	if !faulted && intact >= c.textEnd() {
		return !c.cutAtJoin()
	}
	c.replaceByCopy()
	return false
}

// A memoryFault is the panic of an access to a page that the file no longer has.
type memoryFault interface{ Addr() uintptr }

// catchFault reports whether read ended in a memoryFault.
func catchFault(read func()) (faulted bool) {
	previous := debug.SetPanicOnFault(true)
	defer debug.SetPanicOnFault(previous)
	defer func() {
		failure := recover()
		_, faulted = failure.(memoryFault)
		if failure != nil && !faulted {
			panic(failure)
		}
	}()
	read()
	return false
}

// replaceByCopy reads a mapped chunk again, into memory of its own, as far as the file still has it.
func (c *Chunk) replaceByCopy() {
	mapped := c.mapped
	data := make([]byte, len(c.Text))
	n, cause := readIntact(mapped.file, data, c.Offset)
	c.Text = data[:max(n, c.From)]
	c.mapped = nil
	safeEnd := mapped.config.endBeforeDamage(c.Text, c.From)
	if cause != nil && safeEnd < c.To {
		c.To = safeEnd
		c.Err = &Error{Offset: c.textEnd(), InText: true, Cause: readerr.WithoutPath(cause)}
		mapped.markDamaged()
	}
	mapped.release(c.mappedStart)
}

// readIntact is ReadAt that counts only the bytes that can still be trusted.
func readIntact(file *diskfile.File, p []byte, offset int64) (int, error) {
	n, err := file.ReadAt(p, offset)
	intact, damage := file.Intact()
	if damage != nil && intact < offset+int64(len(p)) {
		return min(n, int(max(intact-offset, 0))), damage
	}
	if errors.Is(err, io.EOF) {
		return n, diskfile.ErrTruncated
	}
	return n, err
}
