package input

import (
	"bufio"
	"fmt"

	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/office"
	"github.com/domscan/domscan/internal/input/readerr"
)

// readPart reads a part of an office document as its texts.
func (u *unitReader) readPart(l *layer, br *bufio.Reader) {
	err := l.document.ReadPart(l.fileName, br, func(text office.Text) { u.readTextOfPart(l, l.name, text) })
	if err != nil && !isOfLayer(err) {
		err = readerr.Message(fmt.Sprintf("the part is damaged, so only its start was read: %v", err))
	}
	if err != nil {
		u.report(l.name, l.position(br), err)
	}
}

// finishDocument reads the texts that waited for later parts.
func (u *unitReader) finishDocument(archive *layer, document *office.Document) {
	err := document.Finish(func(text office.Text) { u.readTextOfPart(archive, memberName(archive.name, text.Part), text) })
	if err != nil {
		u.report(archive.name, chunk.NotOpened, err)
	}
}

func (u *unitReader) readTextOfPart(l *layer, partName string, text office.Text) {
	labels := chunk.Text{Name: partName, Level: l.level, Unpacked: true, Decoded: true, InPieces: true}
	if text.Name != "" {
		labels.Name = memberName(partName, text.Name)
	}
	if text.IsMarkup {
		labels.Content = chunk.Markup
	}
	cutter := u.chunkerFor(l).NewCutter(labels, u.put)
	if err := cutter.Cut(text.Content); err != nil {
		cutter.Fail(err)
	}
}
