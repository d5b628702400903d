package input

import (
	"io"
	"os"
	"sync/atomic"

	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/walk"
)

// An entryFile is an archive in a file, each of whose entries is a Unit. They are found by the
// same reader that a pipe gets, which here runs ahead without decoding. So the result is a pipe's.
type entryFile struct {
	source    *Source
	path      string
	container *container.Container
	expansion *expansion

	handle *os.File
	file   *diskfile.File // of handle
	users  atomic.Int32   // of handle
}

// openForEntries returns nil for a file that is to be one Unit, which reports any error.
func (s *Source) openForEntries(file walk.File) *entryFile {
	if s.config.Jobs <= 1 || !isLargeRegularFile(file) {
		return nil
	}
	s.archives <- struct{}{} // those that are open have yielded all their units, so they will close
	handle, err := os.Open(file.Path)
	if err != nil {
		<-s.archives
		return nil
	}
	archive := &entryFile{source: s, path: file.Path, handle: handle, container: containerWithEntries(handle)}
	archive.retain()
	if archive.container != nil {
		archive.file, _ = diskfile.Watch(handle) // nil if it fails
	}
	if archive.file == nil {
		archive.release()
		return nil
	}
	archive.expansion = &expansion{maxRatio: s.config.MaxRatio, fileSize: archive.file.Size()}
	return archive
}

func isLargeRegularFile(file walk.File) bool {
	return isRegular(file) && file.Info.Size() >= diskfile.SmallSize
}

// containerWithEntries returns a file's container if that has entries, or else nil.
func containerWithEntries(file io.ReaderAt) *container.Container {
	var head [signatureSize]byte
	if _, err := file.ReadAt(head[:], 0); err != nil {
		return nil
	}
	found := detect(head[:]).container
	if found == nil || !found.HasEntries {
		return nil
	}
	return found
}

// yieldUnits reports whether to go on. The file is closed once the last unit has ended.
func (a *entryFile) yieldUnits(yield func(Unit) bool) bool {
	defer a.release()
	scout := newScout(a.source.ctx, a.file)
	defer scout.close()
	for member, err := range a.container.Members(scout.br) {
		if err != nil {
			damageAt := scout.position()
			return yield(a.unit(func(u *unitReader) { a.reportDamage(u, damageAt, err) }))
		}
		stored := scout.passOver(member)
		more := yield(a.unit(func(u *unitReader) { a.readEntry(u, member, stored) }))
		if !more || stored.damage != nil {
			return more
		}
	}
	return true
}

func (a *entryFile) unit(read func(*unitReader)) Unit {
	a.retain()
	return func(sink Sink) {
		defer a.release()
		if !a.expansion.refused.Load() {
			read(&unitReader{source: a.source, sink: sink, expansion: a.expansion})
		}
	}
}

func (a *entryFile) readEntry(u *unitReader, member container.Member, stored extent) {
	l := &layer{unit: u, name: memberName(a.path, member.Name), depth: 1, reader: stored.newReader(a.file), format: a.container.Name}
	if err := u.readMember(l, a.container, member); err != nil {
		a.reportDamage(u, stored.start+l.count, err)
	}
}

func (a *entryFile) reportDamage(u *unitReader, offset int64, err error) {
	u.report(a.path, offset, u.explain(err, a.container.Name, nil))
}

func (a *entryFile) retain() { a.users.Add(1) }

func (a *entryFile) release() {
	users := a.users.Add(-1)
	if users == 0 {
		_ = a.handle.Close() // nothing was written
		<-a.source.archives
	}
}
