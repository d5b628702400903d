package input

import (
	"fmt"
	"strconv"

	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/embedded"
	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
)

// A partHost is the embedded.Host of a text. It reads each part as a member, between the text's own chunks.
type partHost struct {
	text   *layer
	format *embedded.Format
	cutter *chunk.Cutter // of text
}

func (h *partHost) Open(part embedded.Part) {
	u := h.text.unit
	if !u.isInRange(h.text, part.Offset) {
		return
	}
	h.cutter.Pause()
	name := h.nameOf(part.Line)
	if h.text.depth >= u.source.config.MaxDepth {
		u.report(name, 0, u.source.errTooDeep())
		return
	}
	// Decoding makes a part smaller, so it counts as stored.
	l := h.text.child(storedMember, h.format.Name, part.Content)
	l.name = name
	l.fileName = part.FileName
	l.depth++
	l.level++
	l.isReadWhole = true
	l.isMail = part.IsMail
	l.encoding = charset.Declared(part.Charset)
	switch part.Compression {
	case "br":
		l.declaredCodec = codec.Brotli
	case "deflate": // with zlib's header or without
		l.declaredCodec = codec.Deflate
	}
	u.readContent(l)
	if err := l.drain(); err != nil {
		u.report(name, l.count, err)
	}
}

// isInRange reports whether what starts at an offset of a text does so within --range. It is then scanned whole.
func (u *unitReader) isInRange(text *layer, offset int64) bool {
	config := &u.source.config.Chunks
	return text.isReadWhole || config.Start <= offset && (config.End == 0 || offset < config.End)
}

func (h *partHost) nameOf(line int64) string {
	return memberName(h.text.name, strconv.FormatInt(line, 10))
}

func (h *partHost) Warn(line int64, cause error) {
	h.text.unit.report(h.nameOf(line), chunk.NotOpened, cause)
}

func (h *partHost) NoteCharset(line int64, name string) {
	if name != "" && h.text.unit.source.config.Encoding == nil && charset.Declared(name) == nil {
		h.Warn(line, readerr.Partial(fmt.Sprintf("the charset %.40q is not known, so the text was scanned as it stands; name another with --encoding", name)))
	}
}

func (h *partHost) NeedsOpening(fileName string, head []byte) bool {
	return !detect(head).isText() || detectPartial(head) != nil || isMedia(head) || h.text.unit.source.config.Pre.For(fileName) != nil
}

func (*partHost) StartsPacked(line []byte) bool {
	return startsSignature[line[0]] && magic.HasPrefix(line, joinedSignatures[:]...)
}

func (u *unitReader) chunkerFor(l *layer) *chunk.Chunker {
	if l.isReadWhole {
		return u.source.partChunker
	}
	return u.source.chunker
}
