package input

import (
	"bufio"

	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/office"
)

func memberName(archive, member string) string { return archive + "!" + member }

// firstEntrySize holds the header of a document's first part, with its name.
const firstEntrySize = 96

// readArchive reads the members from the front, until the archive ends or is damaged.
func (u *unitReader) readArchive(l *layer, br *bufio.Reader, c *container.Container, depth int) {
	var document *office.Document
	if c == container.Zip && office.MayStart(container.FirstZipEntry(peekUpTo(br, firstEntrySize))) {
		document = &office.Document{KeepsMarkup: u.source.config.ReadsMarkup}
		defer document.Close()
		defer u.finishDocument(l, document)
	}
	isInput := l.origin == storedInput && !u.isEntry && document == nil
	next := entry{archive: l.name, container: c, ledger: newLedger()}
	for member, err := range c.Members(br) {
		switch {
		case err != nil: // reported below
		case c.HasEntries && isInput: // just as an entryFile would
			next.member = member
			err = u.readEntry(next)
			next.number++
		default:
			stored := l.child(storedMember, c.Name, member.Stored)
			stored.name = memberName(l.name, member.Name)
			stored.depth = depth
			stored.sparse = member.Sparse
			stored.document = document
			err = u.readMember(stored, c, member)
		}
		if err != nil {
			u.report(l.name, l.position(br), u.explain(err, c.Name, l))
			return
		}
		if u.stopped {
			return
		}
	}
}

// readMember reads a member from the layer of its stored bytes, to their end. An error is damage to the archive.
func (u *unitReader) readMember(stored *layer, c *container.Container, member container.Member) error {
	u.readMemberContent(stored, c, member)
	return stored.drain() // a failure that the member reported is not reported again
}

func (u *unitReader) readMemberContent(stored *layer, c *container.Container, member container.Member) {
	content := stored
	if member.Decode != nil {
		decoder, err := member.Decode(stored, u.reserveWindow)
		if err != nil {
			u.report(stored.name, 0, err)
			return
		}
		defer decoder.Close() //nolint:errcheck // Read has returned any error
		content = stored.child(decodedMember, c.Name, decoder)
	}
	content.fileName, content.document = member.Name, stored.document
	u.readContent(content)
	// Refused or damaged content leaves bytes unread, and the member's checksum comes after them.
	if err := content.drain(); err != nil {
		u.report(content.name, content.count, err)
	}
}
