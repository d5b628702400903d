package input

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding"

	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/embedded"
	"github.com/domscan/domscan/internal/input/partial"
	"github.com/domscan/domscan/internal/input/stream"
)

// A textReader stacks the readers that make chunks of one text, as its start calls for them.
type textReader struct {
	*unitReader
	layer *layer
	br    *bufio.Reader // of layer
	head  []byte        // in UTF-8

	encoding encoding.Encoding // nil for UTF-8
	unitSize int64
	// isMarked says that a byte order mark gave the encoding. So it holds for a mail's headers too, and not only for its text.
	isMarked      bool
	content       chunk.Content
	withParts     *embedded.Format
	mayGoOnPacked bool
	joined        *joinedText // once it is read, if it may
}

func (u *unitReader) newTextReader(l *layer, br *bufio.Reader, head []byte) *textReader {
	t := &textReader{unitReader: u, layer: l, br: br, head: head}
	named := u.source.config.Encoding
	if l.isChanged { // the diff was converted already
		named = nil
	}
	if l.encoding != nil && charset.Suits(l.encoding, head) {
		named = l.encoding
	}
	t.encoding, t.unitSize = charset.Of(head, named)
	t.isMarked = t.unitSize > 1
	if l.level > 0 {
		t.unitSize = 1 // mailers add a line end of one byte to any text
	}
	start, _ := br.Peek(min(br.Buffered(), maxHeadSize)) // more than head, if that needs no waiting
	t.mayGoOnPacked = !l.isExcerpt && l.sparse == nil && l.level == 0 && u.source.config.Diff == nil
	if t.encoding != nil { // only to be looked at
		t.head, _ = t.encoding.NewDecoder().Bytes(head)
		start, _ = t.encoding.NewDecoder().Bytes(start)
	}
	switch {
	case l.isExcerpt:
	case isMedia(head), l.document != nil && l.document.HasMedia(l.fileName):
		t.content, t.mayGoOnPacked = chunk.Media, false
	case u.readsLinesAlone():
	case l.isMail:
		t.withParts = embedded.Mail
	default:
		t.withParts = embedded.Detect(start, len(start) >= maxHeadSize/2 || u.async == nil && l.end != nil)
	}
	// Mail and web archives have packed parts of their own.
	format := embedded.Detect(start, true)
	t.mayGoOnPacked = t.mayGoOnPacked && (format == nil || format == embedded.Calendar)
	return t
}

// cut reports whether it came to the text's end.
func (t *textReader) cut() (isWhole bool) {
	l, cutter := t.layer, t.newCutter()
	if t.async != nil {
		outer := t.async.OnIdle
		t.async.OnIdle = cutter.Flush
		defer func() { t.async.OnIdle = outer }()
	}
	if l.sparse != nil && t.withParts == nil {
		cutter.Holes = newTextHoles(l, t.br, t.encoding, t.unitSize)
	}
	var source io.Reader = layerReader{Reader: t.br, layer: l}
	if t.mayGoOnPacked {
		t.joined = &joinedText{reader: source, isWide: t.isMarked}
		source = t.joined
	}
	if t.isMarked {
		source = charset.NewReader(source, t.encoding, t.unitSize)
	}
	if t.withParts != nil {
		buffered := stream.Buffer(source)
		defer stream.Recycle(buffered)
		blanked := t.withParts.NewReader(buffered, &partHost{text: l, format: t.withParts, cutter: cutter})
		defer blanked.Close()
		source = blanked
	}
	if t.encoding != nil && !t.isMarked {
		source = charset.NewReader(source, t.encoding, t.unitSize)
	}
	var err error
	switch {
	case l.sparse == nil && partial.Detect(t.head) && !t.readsLinesAlone():
		err = cutter.Cut(partial.NewReader(source))
	case l.file != nil && t.encoding == nil && t.withParts == nil:
		err = t.cutFile(cutter)
	default:
		err = cutter.Cut(source)
	}
	if cause := claimCause(err); cause != nil {
		cutter.Fail(cause)
	}
	return err == nil && !cutter.StoppedEarly()
}

func (t *textReader) newCutter() *chunk.Cutter {
	l := t.layer
	isUnpacked := l.origin != storedInput && !l.isChanged
	return t.chunkerFor(l).NewCutter(chunk.Text{
		Name: l.name, Level: l.level, Content: t.content, Unpacked: isUnpacked,
		Decoded: isUnpacked || t.encoding != nil, InPieces: l.level > 0 || t.withParts != nil,
	}, t.put)
}

func (t *textReader) cutFile(cutter *chunk.Cutter) error {
	cursor := fileCursor{layer: t.layer, br: t.br}
	switch {
	case t.joined == nil:
		return cutter.CutFile(t.layer.file, cursor)
	case bytes.HasPrefix(t.head, []byte{0}): // the search of a mapped file would stop at these
		return cutter.Cut(t.joined)
	}
	return cutter.CutFile(t.layer.file, joinedCursor{t.joined, cursor})
}
