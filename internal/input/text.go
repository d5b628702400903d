package input

import (
	"bufio"
	"fmt"
	"io"

	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
)

// readText reads a layer as one text, and then what is packed after that.
func (u *unitReader) readText(l *layer, br *bufio.Reader, head []byte) {
	if u.source.config.Diff != nil && !u.change.IsInDiff {
		u.readDiff(l, u.asUTF8(br, head))
		return
	}
	opaque := detectPartial(head)
	t := u.newTextReader(l, br, head)
	t.mayGoOnPacked = t.mayGoOnPacked && opaque == nil
	isWhole := t.cut()
	if t.joined != nil && t.joined.isJoined {
		if offset := l.position(br) - int64(len(t.joined.held)); u.isInRange(l, offset) {
			u.readPackedRest(l, t.joined.rest(), offset)
		}
		return
	}
	if opaque == nil && isWhole && endsAsPDF(l.tail.bytes()) {
		opaque = &pdf
	}
	if opaque != nil {
		u.report(l.name, chunk.NotOpened, opaque.warning(l))
	}
	if isWhole {
		u.reportZipAtEnd(l)
	}
}

// readPackedRest reads what follows a text from an offset on. A stream is named by that, and an archive's members by their own names.
func (u *unitReader) readPackedRest(l *layer, rest io.Reader, offset int64) {
	packed := l.child(storedMember, "", rest)
	packed.isReadWhole = true
	br := stream.Buffer(packed)
	defer stream.Recycle(br)
	found := detect(peekHead(br))
	if found.codec != nil {
		packed.name = memberName(l.name, fmt.Sprintf("(from byte %d)", offset))
		packed.depth++
	}
	u.readPacked(packed, br, found)
}

func (u *unitReader) asUTF8(br *bufio.Reader, head []byte) io.Reader {
	if encoding, unitSize := charset.Of(head, u.source.config.Encoding); encoding != nil {
		return charset.NewReader(br, encoding, unitSize)
	}
	return br
}

// reportZipAtEnd is for a layer that was read to its end as text.
func (u *unitReader) reportZipAtEnd(l *layer) {
	switch {
	case container.IsLastZipPart(l.tail.bytes(), l.count):
		u.report(l.name, 0, container.ErrLastZipPart)
	case container.EndsInZip(l.tail.bytes()):
		u.report(l.name, chunk.NotOpened, errZipAtEnd)
	}
}

const errZipAtEnd = readerr.Partial("it ends in a zip archive, which was not unpacked; read that with --pre 'GLOB=unzip -p {}'")

// readsLinesAlone reports whether each line stands for itself, as under --lines.
func (u *unitReader) readsLinesAlone() bool {
	records := u.source.config.Chunks.Records
	return records != nil && records.OnlyLines
}
