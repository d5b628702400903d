package source

import (
	"errors"
	"io"
	"io/fs"
	"os"
)

// An input is the state of one Unit while it is read.
type input struct {
	*Source
	sink    Sink
	growth  *growth
	pump    *pump // if the bytes come from something that may block
	stopped bool  // the sink wants no more
}

func (s *Source) newInput(sink Sink) *input {
	return &input{Source: s, sink: sink, growth: &growth{}}
}

func (in *input) put(c Chunk) {
	if in.stopped {
		c.Release()
		return
	}
	in.stopped = !in.sink.Put(c)
}

// fail reports that something could not be opened.
func (in *input) fail(name string, err error) {
	in.put(Chunk{Source: name, Err: &Error{Offset: -1, Cause: WithoutPath(err)}})
}

// WithoutPath takes the path out of an error, for a message that names the file itself.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (in *input) readPath(name string, info fs.FileInfo) {
	open := os.Open
	if info.Mode()&fs.ModeNamedPipe != 0 {
		open = in.openFIFO
	}
	f, err := open(name)
	if err != nil {
		in.fail(name, err)
		return
	}
	in.readFile(name, f)
	_ = f.Close() // nothing was written
	if in.pump != nil && info.Mode()&fs.ModeCharDevice == 0 {
		in.pump.wait() // closing has ended its read
	}
}

// readFile reads f from where it stands. No chunk needs f once it returns.
func (in *input) readFile(name string, f *os.File) {
	file, err := watch(f)
	switch {
	case err != nil:
		in.fail(name, err)
	case file == nil:
		in.readStream(name, f)
	default:
		in.growth.size = file.size
		in.open(name, &layer{input: in, reader: &fileReader{file: file}, file: file}, 0)
	}
}

func (in *input) readStream(name string, r io.Reader) {
	in.pump = startPump(in.ctx, r)
	defer in.pump.stop()
	in.open(name, &layer{input: in, reader: in.pump}, 0)
}
