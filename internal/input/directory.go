package input

import (
	"os"
	"sync/atomic"

	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/walk"
)

// A listedArchive is a file whose directory lists its members, so each can be a Unit.
type listedArchive struct {
	source    *Source
	path      string
	container *container.Container
	members   []container.Member
	expansion *expansion

	handle *os.File
	users  atomic.Int32 // of handle
}

// openByDirectory returns nil for a file that is to be read from the front, which reports any error.
func (s *Source) openByDirectory(file walk.File) *listedArchive {
	if s.config.Jobs <= 1 || !isLargeRegularFile(file) {
		return nil
	}
	handle, err := os.Open(file.Path)
	if err != nil {
		return nil
	}
	archive := &listedArchive{source: s, path: file.Path, handle: handle}
	archive.retain()
	info, err := handle.Stat()
	if err == nil {
		archive.container, archive.members = container.ReadDirectory(handle, info.Size())
		archive.expansion = &expansion{maxRatio: s.config.MaxRatio, fileSize: info.Size()}
	}
	if archive.container == nil {
		archive.release()
		return nil
	}
	return archive
}

func isLargeRegularFile(file walk.File) bool {
	return isRegular(file) && file.Info.Size() >= diskfile.SmallSize
}

// yieldUnits reports whether to go on. The file is closed once the last unit has ended.
func (a *listedArchive) yieldUnits(yield func(Unit) bool) bool {
	defer a.release()
	for _, member := range a.members {
		a.retain()
		unit := func(sink Sink) {
			defer a.release()
			a.readMember(member, sink)
		}
		if !yield(unit) {
			return false
		}
	}
	return true
}

func (a *listedArchive) readMember(member container.Member, sink Sink) {
	if a.expansion.refused.Load() {
		return
	}
	u := &unitReader{source: a.source, sink: sink, expansion: a.expansion}
	stored := &layer{unit: u, name: memberName(a.path, member.Name), depth: 1, reader: member.Stored}
	u.readMember(stored, a.container, member)
}

func (a *listedArchive) retain() { a.users.Add(1) }

func (a *listedArchive) release() {
	users := a.users.Add(-1)
	if users == 0 {
		_ = a.handle.Close() // nothing was written
	}
}
