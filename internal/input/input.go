// Package input turns paths and readers into chunks of UTF-8 text.
//
// It ties its subpackages together: walk finds the files, codec and container open what
// their content says they are, charset converts each text, and chunk cuts it. What is left
// here is the stack of layers that nested formats make, the limits on its depth and
// expansion, and the rule that each failure is reported once, under its real cause.
package input

import (
	"context"
	"io"
	"iter"
	"os"
	"sync/atomic"

	"golang.org/x/text/encoding"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/pre"
	"github.com/domscan/domscan/internal/input/walk"
)

// stdinName is the name of standard input in the table.
const stdinName = "(stdin)"

// Config says how inputs are found, read and cut.
type Config struct {
	Files       walk.Filter
	Pre         pre.Commands
	Diff        *DiffConfig // nil unless the texts are diffs
	Chunks      chunk.Config
	Encoding    encoding.Encoding // of a text without a byte order mark; nil is UTF-8
	ReadsMarkup bool              // of documents too, as chunk.Markup
	MaxDepth    int               // of archives within archives
	MaxRatio    int64             // of an input's expanded bytes to its stored ones
	Jobs        int
	Memory      *budget.Budget
}

// A Chunk is a piece of one text, or only an error.
type Chunk = chunk.Chunk

// A Unit is a part of the inputs that can be read while others are: a file, some small
// files, or an entry of a zip file. Each one must be called exactly once.
type Unit func(Sink)

// A Sink takes a Unit's chunks, in order.
type Sink interface {
	// Put takes over a chunk, and must see that it is released. It reports whether to go on.
	Put(Chunk) bool
	// AwaitTurn returns once every earlier Unit has ended, and every chunk so far has been dealt with.
	AwaitTurn()
	// Borrow takes bytes from Config.Memory, once they can be spared or every earlier Unit has ended.
	Borrow(bytes int64)
}

// A Source reads the inputs of one scan.
type Source struct {
	ctx         context.Context
	config      Config
	chunker     *chunk.Chunker
	partChunker *chunk.Chunker // for the parts of a text, to which no range applies
	workers     *codec.Workers
	bytesRead   atomic.Int64

	// Half of the files that may be open are the readers', and half are archives whose entries are units.
	readers  int
	archives chan struct{} // holds a token for each that is open
}

// New returns a Source that stops reading when ctx is done.
func New(ctx context.Context, config Config) *Source {
	openFiles := budget.OpenFiles() / 2
	whole := config.Chunks
	whole.Start, whole.End = 0, 0
	return &Source{
		partChunker: chunk.New(whole),
		readers:     min(openFiles, config.Jobs),
		archives:    make(chan struct{}, openFiles),
		ctx:         ctx,
		config:      config,
		chunker:     chunk.New(config.Chunks),
		workers:     codec.NewWorkers(ctx, config.Jobs, config.Memory),
	}
}

// Readers returns how many units may be read at once.
func (s *Source) Readers() int { return s.readers }

// Cores returns those that decoders may use when they are idle. The caller counts its own work in them.
func (s *Source) Cores() *budget.Cores { return s.workers.Cores() }

// BytesRead returns how many bytes of the inputs, as they are stored, have been taken.
func (s *Source) BytesRead() int64 { return s.bytesRead.Load() }

// Paths returns the units of the files and folders, in source order. "-" is standard input.
func (s *Source) Paths(paths []string) iter.Seq[Unit] { return s.forManyCores(s.unitsOf(paths)) }

func (s *Source) forManyCores(units iter.Seq[Unit]) iter.Seq[Unit] {
	if s.config.Diff != nil {
		return regrouped(units)
	}
	return units
}

func (s *Source) unitsOf(paths []string) iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		var group fileGroup
		for file := range walk.Files(paths, s.config.Files) {
			var more bool
			if isSmall(file) && s.config.Diff == nil && s.config.Pre.For(file.Path) == nil { // commands should run side by side
				group.add(file)
				more = !group.isFull() || s.yieldGroup(&group, yield)
			} else {
				more = s.yieldGroup(&group, yield) && s.yieldUnits(file, yield)
			}
			if !more {
				return
			}
		}
		s.yieldGroup(&group, yield)
	}
}

func (s *Source) yieldUnits(file walk.File, yield func(Unit) bool) bool {
	if archive := s.openForEntries(file); archive != nil {
		return archive.yieldUnits(yield)
	}
	return yield(func(sink Sink) { s.newUnitReader(sink).readPath(file) })
}

// Reader returns the one unit that reads r.
func (s *Source) Reader(name string, r io.Reader) iter.Seq[Unit] {
	unit := func(sink Sink) {
		if handle, ok := r.(*os.File); ok {
			s.newUnitReader(sink).readFile(name, "", handle)
		} else {
			s.newUnitReader(sink).readStream(name, r)
		}
	}
	return s.forManyCores(func(yield func(Unit) bool) { yield(unit) })
}

// ReadNow reads r, which must never block, on the caller's goroutine.
func (s *Source) ReadNow(name string, r io.Reader, sink Sink) {
	s.newUnitReader(sink).readInput(&layer{name: name, reader: r})
}
