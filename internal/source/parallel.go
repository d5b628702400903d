package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
)

const (
	// cellSize divides a file for the search for members.
	cellSize = 1 << 20
	// barrenCells without a member's start end the search: the file is one big member.
	barrenCells = 128
	// mostAhead is how many buffers one guess may fill before its turn.
	mostAhead = 32
)

// parallelMembers decodes a file of many members on several cores.
//
// Nothing says where a member starts, so a guess is made in each cell of the file,
// at its first magic number, and decoded up to the first boundary in a later cell.
// A guess is used only if the decoding before it ended exactly at its start, which
// proves it right. Otherwise the reader decodes that stretch itself.
type parallelMembers struct {
	layer    *layer
	magic    string
	newCodec func(windowFunc) memberCodec

	own     memberRun
	br      *bufio.Reader
	current *guess       // in use instead of own
	next    *guess       // taken from guesses, and not reached yet
	piece   piece        // of current
	cell    atomic.Int64 // the one that the reader has reached
	guesses chan *guess
	cancel  context.CancelFunc
	running sync.WaitGroup
}

type guess struct {
	start  int64
	pieces chan piece
	cancel context.CancelFunc
	// These are set before pieces is closed.
	end int64
	err error
}

type piece struct {
	data   []byte
	buffer *buffer
}

var errLargeWindow = errors.New("too large a window for a guess")

func newParallelMembers(l *layer, br *bufio.Reader, magic string, newCodec func(windowFunc) memberCodec) *parallelMembers {
	p := &parallelMembers{layer: l, br: br, magic: magic, newCodec: newCodec, guesses: make(chan *guess, l.Jobs)}
	p.own = memberRun{codec: newCodec(l.reserveWindow), br: br, pause: p.takeGuess}
	var ctx context.Context
	ctx, p.cancel = context.WithCancel(l.ctx)
	p.running.Go(func() { p.plan(ctx) })
	return p
}

// plan starts a guess in each cell, as fast as tokens become free.
func (p *parallelMembers) plan(ctx context.Context) {
	file, buffer := p.layer.file, p.layer.newBuffer(cellSize)
	defer buffer.release()
	defer close(p.guesses)
	for cell, barren := int64(1), 0; cell*cellSize < file.size && barren < barrenCells && ctx.Err() == nil; cell++ {
		cell = max(cell, p.cell.Load()+1)
		start := p.findMagic(cell, buffer.bytes[:cellSize])
		if barren++; start < 0 {
			continue
		}
		select {
		case p.layer.speculated <- struct{}{}:
		case <-ctx.Done():
			return
		}
		guessCtx, cancel := context.WithCancel(ctx)
		g := &guess{start: start, pieces: make(chan piece, mostAhead), cancel: cancel}
		barren = 0
		p.running.Go(func() { p.decode(guessCtx, g) })
		p.guesses <- g // there is room for every token
	}
}

func (p *parallelMembers) findMagic(cell int64, data []byte) int64 {
	const step = 64 << 10 // members are often small, so the first read finds one
	for at := 0; at < len(data); at += step {
		n, _ := p.layer.file.ReadAt(data[:step+len(p.magic)-1], cell*cellSize+int64(at))
		if i := bytes.Index(data[:n], []byte(p.magic)); i >= 0 {
			return cell*cellSize + int64(at+i)
		}
	}
	return -1
}

func (p *parallelMembers) decode(ctx context.Context, g *guess) {
	defer close(g.pieces)
	stored := &fileReader{file: p.layer.file, offset: g.start}
	br, done := buffered(stored)
	defer done()
	codec := p.newCodec(func(size int64) (func(), error) {
		if !p.layer.isSmallWindow(size) || p.layer.Memory.Reserve(size, "") != nil {
			return func() {}, errLargeWindow
		}
		return func() { p.layer.Memory.Release(size) }, nil
	})
	defer codec.close()
	run := memberRun{codec: codec, br: br, pause: func() bool {
		g.end = stored.offset - int64(br.Buffered())
		return g.end/cellSize > g.start/cellSize || ctx.Err() != nil
	}}
	for g.err == nil && ctx.Err() == nil {
		buffer, n := p.layer.newBuffer(0), 0
		for n < len(buffer.bytes) && g.err == nil {
			var read int
			read, g.err = run.Read(buffer.bytes[n:])
			n += read
		}
		p.layer.Memory.Charge(int64(len(buffer.bytes)))
		g.pieces <- piece{buffer.bytes[:n], buffer} // whoever drops a guess drains it
		for len(g.pieces) > 1 && !p.layer.Memory.Spare() && ctx.Err() == nil {
			g.pieces <- piece{} // blocks soon, without taking memory
		}
	}
	if run.finished {
		g.end = stored.offset
	}
}

// takeGuess reports whether a guess starts where the reader's own decoding stands.
func (p *parallelMembers) takeGuess() bool {
	at := p.layer.count - int64(p.br.Buffered())
	p.cell.Store(at / cellSize)
	for {
		if p.next == nil {
			select {
			case p.next = <-p.guesses:
			default:
			}
		}
		if p.next == nil || p.next.start > at {
			return false
		}
		g := p.next
		if p.next = nil; g.start == at {
			p.current = g
			return true
		}
		p.drop(g)
	}
}

func (p *parallelMembers) Read(out []byte) (int, error) {
	for len(p.piece.data) == 0 {
		p.free(p.piece)
		if p.piece = (piece{}); p.current == nil {
			if n, err := p.own.Read(out); p.current == nil {
				return n, err
			}
		}
		var more bool
		if p.piece, more = <-p.current.pieces; more {
			continue
		}
		g := p.current
		p.current = nil
		p.drop(g)
		if g.err == nil {
			return 0, errStopped
		}
		if g.err != io.EOF && !errors.Is(g.err, errLargeWindow) { //nolint:errorlint // a wrapped EOF is a failure
			return 0, g.err
		}
		p.layer.seek(g.end)
		p.br.Reset(p.layer)
	}
	n := copy(out, p.piece.data)
	p.piece.data = p.piece.data[n:]
	return n, nil
}

func (p *parallelMembers) free(piece piece) {
	if piece.buffer != nil {
		p.layer.Memory.Release(int64(len(piece.buffer.bytes)))
		piece.buffer.release()
	}
}

// drop ends a guess and frees its token.
func (p *parallelMembers) drop(g *guess) {
	if g == nil {
		return
	}
	g.cancel()
	for piece := range g.pieces {
		p.free(piece)
	}
	<-p.layer.speculated
}

func (p *parallelMembers) Close() error {
	p.cancel()
	p.free(p.piece)
	p.drop(p.current)
	p.drop(p.next)
	for g := range p.guesses {
		p.drop(g)
	}
	p.running.Wait()
	p.own.codec.close()
	return nil
}
