package input

import (
	"bufio"
	"fmt"
	"path"
	"strings"

	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/office"
	"github.com/domscan/domscan/internal/input/stream"
)

// readContent reads a layer as whatever its first bytes say it is.
func (u *unitReader) readContent(l *layer) {
	if command := u.source.config.Pre.For(l.fileName); command != nil {
		u.readThrough(l, command)
		return
	}
	br := stream.Buffer(l)
	defer stream.Recycle(br)
	head := peekHead(br)
	switch found := formatOf(l, head); {
	case l.isExcerpt:
		u.newTextReader(l, br, nil).cut()
	case !found.isText():
		u.readPacked(l, br, found)
	case l.document != nil && l.document.HasPart(l.fileName, peekUpTo(br, maxHeadSize)):
		u.readPart(l, br)
	case office.IsFlat(l.fileName, head) && u.source.config.Diff == nil:
		l.document = &office.Document{KeepsMarkup: u.source.config.ReadsMarkup}
		defer l.document.Close()
		u.readPart(l, br)
	default:
		u.readText(l, br, head)
	}
}

func peekUpTo(br *bufio.Reader, size int) []byte {
	head, _ := br.Peek(size) // a failure is met again
	return head
}

// readPacked reads a layer that is no text.
func (u *unitReader) readPacked(l *layer, br *bufio.Reader, found format) {
	depth := l.depth
	// A .tar.gz is one level, but a stream within a stream is another.
	if found.container != nil || l.origin == decodedStream {
		depth++
	}
	switch {
	case found.refused != nil:
		u.report(l.name, 0, found.refused.refusal(l))
	case depth > u.source.config.MaxDepth:
		u.report(l.name, 0, u.source.errTooDeep())
	case found.container != nil:
		u.readArchive(l, br, found.container, depth)
	default:
		u.readCompressed(l, br, found.codec, depth)
	}
}

func (s *Source) errTooDeep() error {
	return fmt.Errorf("archives are nested more than %d deep; raise --max-depth to read it", s.config.MaxDepth)
}

func (u *unitReader) readCompressed(l *layer, br *bufio.Reader, c *codec.Codec, depth int) {
	source := codec.Source{Reader: br, Reserve: u.reserveWindow, Workers: u.source.workers}
	switch {
	case l.file != nil:
		source.File = fileCursor{layer: l, br: br}
	case l.origin == storedInput && u.async != nil:
		source.IsIdle = u.async.IsIdle
	}
	decoder := c.NewReader(source)
	defer decoder.Close() //nolint:errcheck // it only frees memory
	decoded := l.child(decodedStream, c.NameOf(decoder), decoder)
	decoded.depth = depth
	decoded.fileName = strings.TrimSuffix(l.fileName, path.Ext(l.fileName)) // report.pdf.gz holds report.pdf
	if c != l.declaredCodec && c != codec.Zlib {                            // a body may be in two encodings
		decoded.declaredCodec = l.declaredCodec
	}
	u.readContent(decoded)
}
