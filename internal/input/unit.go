package input

import (
	"io"
	"io/fs"
	"os"
	"runtime"

	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/diskfile"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/stream"
	"github.com/domscan/domscan/internal/input/walk"
)

// A unitReader is the state of one Unit while it is read.
type unitReader struct {
	source    *Source
	sink      Sink
	input     string       // the name of the file or stream in hand
	change    chunk.Change // of the text in hand
	expansion *expansion
	async     *stream.AsyncReader // if the bytes come from something that may block
	stopped   bool                // the sink wants no more
	isEntry   bool                // the reader of its archive adds to Source.BytesRead
}

func (s *Source) newUnitReader(sink Sink) *unitReader {
	return &unitReader{source: s, sink: sink, expansion: &expansion{maxRatio: s.config.MaxRatio}}
}

func (u *unitReader) readPath(file walk.File) {
	if u.isCancelled() {
		u.stopped = true
		return
	}
	if file.Err != nil {
		u.reportNotOpened(file.Path, file.Err)
		return
	}
	if file.IsStdin() {
		u.readFile(stdinName, "", os.Stdin)
		return
	}
	handle, err := u.openFile(file)
	if err != nil {
		u.reportNotOpened(file.Path, err)
		return
	}
	u.readFile(file.Path, file.Path, handle)
	_ = handle.Close() // nothing was written
	closingEndsRead := file.Info.Mode()&fs.ModeCharDevice == 0
	if u.async != nil && closingEndsRead {
		u.async.Wait()
	}
}

func (u *unitReader) openFile(file walk.File) (*os.File, error) {
	if file.Info.Mode()&fs.ModeNamedPipe != 0 {
		return diskfile.OpenFIFO(u.source.ctx, file.Path)
	}
	return diskfile.Open(file.Path)
}

// readFile reads handle from where it stands. No chunk needs it once readFile returns. The path is "" if it is not known.
func (u *unitReader) readFile(name, path string, handle *os.File) {
	file, err := diskfile.Watch(handle)
	switch {
	case err != nil:
		u.reportNotOpened(name, err)
	case file == nil:
		u.readStream(name, handle)
	default:
		u.expansion.fileSize = file.Size()
		u.readInput(&layer{name: name, path: path, reader: file.NewReader(0), file: file})
	}
}

func (u *unitReader) readStream(name string, r io.Reader) {
	u.async = stream.NewAsyncReader(u.source.ctx, r)
	defer u.async.Stop()
	u.readInput(&layer{name: name, reader: u.async})
}

// readInput completes the lowest layer of an input, and reads it.
func (u *unitReader) readInput(l *layer) {
	u.input = l.name
	l.unit = u
	l.fileName = l.name
	u.readContent(l)
}

// put reports whether to go on.
func (u *unitReader) put(c Chunk) bool {
	if u.stopped {
		c.Release()
		return false
	}
	c.Input, c.Change = u.input, u.change
	u.stopped = !u.sink.Put(c)
	return !u.stopped
}

// report names a failure that is in no text, such as in an archive's own structure.
func (u *unitReader) report(name string, offset int64, err error) {
	if cause := claimCause(err); cause != nil {
		u.put(Chunk{Source: name, Err: &chunk.Error{Offset: offset, Cause: cause}})
	}
}

func (u *unitReader) reportNotOpened(name string, err error) {
	u.report(name, chunk.NotOpened, readerr.WithoutPath(err))
}

func (u *unitReader) isCancelled() bool { return u.source.ctx.Err() != nil }

func (u *unitReader) countStored(n int64) {
	if !u.isEntry {
		u.source.bytesRead.Add(n)
	}
	u.expansion.stored.Add(n)
}

// reserveWindow is a codec.ReserveFunc. A small window only waits for room. A large one is
// reserved and released in its turn, so that timing decides neither whether it fits nor what else does.
func (u *unitReader) reserveWindow(size int64) (release func(), err error) {
	workers := u.source.workers
	if workers.IsSmallWindow(size) {
		u.sink.Borrow(size)
		return func() { u.source.config.Memory.Return(size) }, nil
	}
	u.sink.AwaitTurn()
	releaseNow, err := workers.Reserve(size)
	if err != nil {
		return nil, err
	}
	runtime.GC() // or the last large window, which is garbage, would lie beside this one
	return func() {
		u.sink.AwaitTurn()
		releaseNow()
	}, nil
}
