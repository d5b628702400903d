package input

import "iter"

// A diff is read on one core, and its files are too small to be handed to the workers one by one.
// So its chunks are regrouped into units, as small files are, and many readers scan those.

// regrouped runs some units one after the other, and yields their chunks as other units.
func regrouped(units iter.Seq[Unit]) iter.Seq[Unit] {
	return func(yield func(Unit) bool) {
		g := &regrouper{yield: yield}
		for unit := range units {
			unit(g)
			if !g.flush(nil) {
				return
			}
		}
	}
}

// A regrouper is the Sink that does so.
type regrouper struct {
	yield   func(Unit) bool
	chunks  []Chunk
	bytes   int
	stopped bool
}

const groupChunks = 4 * groupFiles

func (g *regrouper) Put(c Chunk) bool {
	g.chunks = append(g.chunks, c)
	g.bytes += c.To - c.From
	if isFull := len(g.chunks) == groupChunks || g.bytes >= groupBytes; isFull || !c.Small {
		return g.flush(nil)
	}
	return !g.stopped
}

func (g *regrouper) AwaitTurn() { g.await(Sink.AwaitTurn) }

func (g *regrouper) Borrow(bytes int64) { g.await(func(sink Sink) { sink.Borrow(bytes) }) }

// await has the next unit's sink do something after the chunks so far.
func (g *regrouper) await(step func(Sink)) {
	if g.stopped {
		return
	}
	done := make(chan struct{})
	g.flush(func(sink Sink) {
		step(sink)
		close(done)
	})
	<-done
}

// flush yields a unit of the chunks so far, which ends with a step if there is one. It reports whether to go on.
func (g *regrouper) flush(step func(Sink)) bool {
	chunks := g.chunks
	g.chunks, g.bytes = make([]Chunk, 0, len(chunks)), 0
	if g.stopped {
		releaseAll(chunks)
		return false
	}
	g.stopped = !g.yield(func(sink Sink) {
		for i := range chunks {
			if !sink.Put(chunks[i]) {
				releaseAll(chunks[i+1:])
				break
			}
		}
		if step != nil {
			step(sink)
		}
	})
	return !g.stopped
}

func releaseAll(chunks []Chunk) {
	for i := range chunks {
		chunks[i].Release()
	}
}
