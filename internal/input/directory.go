package input

import (
	"errors"
	"io"
	"os"
	"sync/atomic"

	"github.com/domscan/domscan/internal/budget"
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
	cost      int64 // of members, in Source.directories

	handle *os.File
	users  atomic.Int32 // of handle
}

// openByDirectory returns nil for a file that is to be read from the front, which reports any error.
func (s *Source) openByDirectory(file walk.File) *listedArchive {
	if s.config.Jobs <= 1 || !isLargeRegularFile(file) {
		return nil
	}
	s.archives <- struct{}{} // those that are open have yielded all their units, so they will close
	handle, err := os.Open(file.Path)
	if err != nil {
		<-s.archives
		return nil
	}
	archive := &listedArchive{source: s, path: file.Path, handle: handle}
	archive.retain()
	info, err := handle.Stat()
	if err == nil {
		archive.list(info.Size())
		archive.expansion = &expansion{maxRatio: s.config.MaxRatio, fileSize: info.Size()}
	}
	if archive.container == nil {
		archive.release()
		return nil
	}
	return archive
}

// directoriesSize returns the memory for the directories of the open archives. An archive whose
// own directory takes more is read from the front.
func directoriesSize(memory *budget.Budget) int64 { return memory.Limit() / 8 }

// list reads the directory, and waits until earlier ones have left room for it.
func (a *listedArchive) list(fileSize int64) {
	s := a.source
	file := &meteredFile{ReaderAt: a.handle, allowed: directoriesSize(s.config.Memory)}
	a.container, a.members = container.ReadDirectory(file, fileSize)
	file.isListed = true
	if a.container != nil && s.directories.Acquire(s.ctx, file.cost) == nil {
		a.cost = file.cost
	}
}

var errLargeDirectory = errors.New("the directory is too large to hold")

// A meteredFile fails when its directory would take too much memory.
type meteredFile struct {
	io.ReaderAt
	cost, allowed int64
	isListed      bool // what is read now is members
}

func (f *meteredFile) ReadAt(p []byte, offset int64) (int, error) {
	const growth = 6 // from the bytes that are read to what is kept of them
	if !f.isListed {
		cost := f.cost + growth*int64(len(p))
		if cost > f.allowed {
			return 0, errLargeDirectory
		}
		f.cost = cost
	}
	return f.ReaderAt.ReadAt(p, offset)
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
		a.source.directories.Release(a.cost)
		<-a.source.archives
	}
}
