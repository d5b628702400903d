package input

import (
	"bufio"
	"io"

	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/embedded"
	"github.com/domscan/domscan/internal/input/partial"
	"github.com/domscan/domscan/internal/input/readerr"
)

// readText reads the whole of a layer as one text.
func (u *unitReader) readText(l *layer, br *bufio.Reader, head []byte) {
	if u.source.config.Diff != nil && !u.change.IsInDiff {
		u.readDiff(l, u.asUTF8(br, head))
		return
	}
	opaque := detectPartial(head)
	isWhole := u.cutText(l, br, head, nil)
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

func (u *unitReader) asUTF8(br *bufio.Reader, head []byte) io.Reader {
	if encoding, unitSize := charset.Detect(head, u.source.config.Encoding); encoding != nil {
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

// readScript reads a layer's text up to a zip archive, and returns the format of what is left in br.
func (u *unitReader) readScript(l *layer, br *bufio.Reader, head []byte) (rest format) {
	script := container.NewScript(br)
	u.cutText(l, br, head, script)
	found, err := script.SkipToZip()
	if err != nil {
		u.report(l.name, l.count, err) // unless the text has, which --range may have ended sooner
	}
	if found {
		return format{container: container.Zip}
	}
	if err == nil {
		u.reportZipAtEnd(l)
	}
	return format{}
}

// cutText cuts what br holds, or only the script if there is one. It reports whether it came to the end.
func (u *unitReader) cutText(l *layer, br *bufio.Reader, head []byte, script *container.Script) (isWhole bool) {
	named := u.source.config.Encoding
	if l.isChanged { // the diff was converted already
		named = nil
	}
	if l.encoding != nil && charset.Suits(l.encoding, head) {
		named = l.encoding
	}
	encoding, unitSize := charset.Detect(head, named)
	if l.level > 0 {
		unitSize = 1 // mailers add a line end of one byte to any text
	}
	withParts := u.formatWithParts(l, head)
	isUnpacked := l.origin != storedInput && !l.isChanged
	text := chunk.Text{
		Name: l.name, Level: l.level, Unpacked: isUnpacked,
		Decoded: isUnpacked || encoding != nil, InPieces: l.level > 0 || withParts != nil,
	}
	chunker := u.source.chunker
	if l.level > 0 {
		chunker = u.source.partChunker
	}
	cutter := chunker.NewCutter(text, u.put)
	if u.async != nil {
		outer := u.async.OnIdle
		u.async.OnIdle = cutter.Flush
		defer func() { u.async.OnIdle = outer }()
	}
	if l.sparse != nil && withParts == nil {
		cutter.Holes = newTextHoles(l, br, encoding, unitSize)
	}
	var source io.Reader = layerReader{Reader: br, layer: l}
	if script != nil {
		source = script
	}
	if withParts != nil {
		blanked := withParts.NewReader(br, &partHost{text: l, format: withParts, cutter: cutter})
		defer blanked.Close()
		source = blanked
	}
	if encoding != nil {
		source = charset.NewReader(source, encoding, unitSize)
		head, _ = encoding.NewDecoder().Bytes(head) // only to be looked at
	}
	var err error
	switch {
	case l.sparse == nil && partial.Detect(head) && !u.readsLinesAlone():
		err = cutter.Cut(partial.NewReader(source))
	case encoding != nil:
		err = cutter.Cut(source)
	case l.file != nil && script == nil && withParts == nil:
		err = cutter.CutFile(l.file, fileCursor{layer: l, br: br})
	default:
		err = cutter.Cut(source)
	}
	if cause := claimCause(err); cause != nil {
		cutter.Fail(cause)
	}
	return err == nil && !cutter.StoppedEarly()
}

// formatWithParts returns the format of a text that may hold parts, or nil.
func (u *unitReader) formatWithParts(l *layer, head []byte) *embedded.Format {
	if u.readsLinesAlone() || l.isExcerpt {
		return nil
	}
	if l.isMail {
		return embedded.Mail
	}
	return embedded.Detect(head)
}

// readsLinesAlone reports whether each line stands for itself, as under --lines.
func (u *unitReader) readsLinesAlone() bool {
	records := u.source.config.Chunks.Records
	return records != nil && records.OnlyLines
}
