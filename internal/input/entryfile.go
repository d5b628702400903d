package input

import (
	"io"
	"os"
	"sync/atomic"

	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/office"
	"github.com/domscan/domscan/internal/input/walk"
)

// An entryFile is an archive in a file, each of whose entries is a Unit. They are found by the
// same reader that a pipe gets, which here runs ahead without decoding. So the result is a pipe's.
type entryFile struct {
	source    *Source
	path      string
	container *container.Container

	handle *os.File
	file   *diskfile.File // of handle
	users  atomic.Int32   // of handle
}

// openForEntries returns nil for a file that is to be one Unit, which reports any error.
func (s *Source) openForEntries(file walk.File) *entryFile {
	if s.config.Jobs <= 1 || !isLargeRegularFile(file) || s.config.Pre.For(file.Path) != nil {
		return nil
	}
	s.archives <- struct{}{} // those that are open have yielded all their units, so they will close
	handle, err := diskfile.Open(file.Path)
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
	return archive
}

func isLargeRegularFile(file walk.File) bool {
	return isRegular(file) && file.Info.Size() >= diskfile.SmallSize
}

// containerWithEntries returns a file's container if that has entries, or else nil.
func containerWithEntries(file io.ReaderAt) *container.Container {
	var head [firstEntrySize]byte
	if _, err := file.ReadAt(head[:], 0); err != nil {
		return nil
	}
	found := detect(head[:]).container
	if found == nil || !found.HasEntries || office.MayStart(container.FirstZipEntry(head[:])) {
		return nil
	}
	return found
}

// yieldUnits reports whether to go on. The file is closed once the last unit has ended.
func (a *entryFile) yieldUnits(yield func(Unit) bool) bool {
	defer a.release()
	scout := newScout(a.source.ctx, a.file)
	defer scout.close()
	var inEntries int64 // which their units count as read
	defer func() { a.source.bytesRead.Add(scout.position() - inEntries) }()
	next := entry{archive: a.path, container: a.container, ledger: newLedger()}
	for member, err := range a.container.Members(scout.br) {
		if err != nil {
			return yield(a.damageUnit(scout.position(), err))
		}
		stored := scout.passOver(member)
		inEntries += stored.size
		next.member = member
		more := yield(a.entryUnit(next, stored))
		if !more || stored.damage != nil {
			return more
		}
		next.number++
	}
	return true
}

func (a *entryFile) entryUnit(e entry, stored extent) Unit {
	a.retain()
	return func(sink Sink) {
		defer a.release()
		e.member.Stored = &progressReader{reader: stored.newReader(a.file), source: a.source}
		u := a.source.newUnitReader(sink)
		if err := u.readEntry(e); err != nil {
			a.reportDamage(u, stored.start+stored.size, err)
		}
	}
}

func (a *entryFile) damageUnit(offset int64, err error) Unit {
	return func(sink Sink) { a.reportDamage(a.source.newUnitReader(sink), offset, err) }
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

// A progressReader adds what it reads to Source.BytesRead.
type progressReader struct {
	reader io.Reader
	source *Source
}

func (r *progressReader) Read(p []byte) (int, error) {
	n, err := r.reader.Read(p)
	r.source.bytesRead.Add(int64(n))
	return n, err
}
