package input

import (
	"io"

	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/stream"
)

// An entry is a member of an archive that has entries and is itself an input. It may be read
// before earlier ones have ended, so it is an input of its own: only damage to the archive,
// which is found without decoding, keeps later entries from being read.
type entry struct {
	archive   string
	container *container.Container
	member    container.Member
	ledger    *ledger // of the archive
	number    int     // from 0
}

// readEntry reads an entry's stored bytes to their end. An error is damage to the archive.
func (u *unitReader) readEntry(e entry) error {
	own := u.source.newUnitReader(u.sink)
	own.input = e.archive
	own.async = u.async
	own.isEntry = true
	own.expansion.earlier = e.ledger.awaitEarlier(u.sink)

	reader := &steadyReader{reader: e.member.Stored}
	stored := &layer{unit: own, name: memberName(e.archive, e.member.Name), depth: 1, reader: reader, format: e.container.Name}
	err := own.readMember(stored, e.container, e.member)

	e.ledger.settle(e.number, own.expansion.usage())
	u.stopped = own.stopped
	if !own.expansion.refused.Load() || own.stopped {
		return err
	}
	// The refusal ended the layer, but the archive goes on after the entry.
	own.report(stored.name, stored.count, err)
	return stream.Drain(reader)
}

// A steadyReader fills each buffer, so that how far a decoder has read ahead
// does not depend on the pace of a pipe. It never returns bytes and an error together.
type steadyReader struct {
	reader io.Reader
	err    error
}

func (r *steadyReader) Read(p []byte) (int, error) {
	filled := 0
	for filled < len(p) && r.err == nil {
		var n int
		n, r.err = r.reader.Read(p[filled:])
		filled += n
	}
	if filled > 0 {
		return filled, nil
	}
	return 0, r.err
}
