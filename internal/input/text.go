package input

import (
	"bufio"
	"io"

	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/container"
)

// readText reads the whole of a layer as one text.
func (u *unitReader) readText(l *layer, br *bufio.Reader, head []byte) {
	isWhole := u.cutText(l, br, head, nil)
	if isWhole && container.IsLastZipPart(l.tail.bytes(), l.count) {
		u.report(l.name, 0, container.ErrLastZipPart)
	}
}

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
	return format{}
}

// cutText cuts what br holds, or only the script if there is one. It reports whether it came to the end.
func (u *unitReader) cutText(l *layer, br *bufio.Reader, head []byte, script *container.Script) (isWhole bool) {
	encoding, unitSize := charset.Detect(head, u.source.config.Encoding)
	text := chunk.Text{Name: l.name, Decoded: l.origin != storedInput || encoding != nil}
	cutter := u.source.chunker.NewCutter(text, u.put)
	if u.async != nil {
		u.async.OnIdle = cutter.Flush
		defer func() { u.async.OnIdle = nil }()
	}
	if l.sparse != nil {
		cutter.Holes = newTextHoles(l, br, encoding, unitSize)
	}
	var source io.Reader = layerReader{Reader: br, layer: l}
	if script != nil {
		source = script
	}
	var err error
	switch {
	case encoding != nil:
		err = cutter.Cut(charset.NewReader(source, encoding, unitSize))
	case l.file != nil && script == nil:
		err = cutter.CutFile(l.file, fileCursor{layer: l, br: br})
	default:
		err = cutter.Cut(source)
	}
	if cause := claimCause(err); cause != nil {
		cutter.Fail(cause)
	}
	return err == nil && !cutter.StoppedEarly()
}
