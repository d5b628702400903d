// Package lex finds candidates in text: where each starts, and where its host is.
//
// Each candidate has an anchor, a byte that it cannot be without: the colon of "://",
// an "@", in some modes its first dot. Stage 1 (events.go) finds with vector instructions
// the few places where one may be, and stage 2 (recognize.go) reads outward from each.
// The rest of the text is never looked at byte by byte. A word with an escape
// in it is decoded first (escaped.go).
//
// # Chunks
//
// A candidate belongs to the chunk that holds its anchor. To settle overlaps the
// lexer remembers the URL that it is in, and it forgets that at every break (see
// reading.IsBreak). So a chunk starts by replaying the text since the last break. Where
// there is none for a whole block, every scan replays from the same place, the
// start of the previous block, and blocks lie at fixed offsets in the input. That
// is why the result cannot depend on how the input was cut.
package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

const (
	// MaxMatch is the longest candidate.
	MaxMatch = 16 << 10
	// Behind is how much text a Window needs before its own part, where the input has it.
	Behind = 3*BlockSize + maxHeader + 4<<10
	// Ahead is the same after it. Nothing is needed past a hard line break.
	Ahead = BlockSize + MaxMatch + 8<<10

	// BlockSize divides a text at fixed offsets, from which a scan starts again where it finds no break.
	BlockSize = 16 << 10
)

// A Lexer finds candidates. It is not safe for concurrent use.
type Lexer struct {
	// OnRepeats must be set before Remember is called. It gets them some at a time, in no order with the hits.
	OnRepeats func([]Repeat)

	config   Config
	finds    targets
	table    *table
	scanner  scanner
	ordinary ordinaryBytes
	isFast   bool // the fast recognizers apply to this configuration

	reading         reading.Text
	text            []byte // its bytes
	isLongReading   bool   // it was written with more than MaxMatch bytes
	fastLimit       int    // the fast recognizers apply before it
	hasOnlyPercents bool   // see fastAmongPercents
	fastLevel       uint8  // of the URL that they are given there
	line            int32  // of the anchor in hand
	visited         int    // the anchors before it have had their turn
	hits            []Hit
	repeats         []Repeat
	hosts           []byte // those that are not in the text
	endings         host.Endings
	scheme          [maxScheme]byte
	sides           [2][]byte // of a name, where they had escapes
	escaped         escapedWords
	utf16           utf16Runs
	overlap         overlap
	endWalker       walker // End's, so that it leaves the overlap's walkers alone
	header          headerMemo
}

// New returns a Lexer.
func New(config Config) *Lexer {
	l := newLexer(config)
	l.escaped.reader = reading.NewReader(config.Reading())
	return l
}

// newLexer returns one that takes its text as it stands.
func newLexer(config Config) *Lexer {
	l := &Lexer{
		config:   config,
		finds:    targetsOf(config.Modes),
		table:    tableOf(&config),
		ordinary: newOrdinaryBytes(!config.Portable),
		isFast:   config.Path == Fastest && suitsFastRecognizers(config.Delimiter),
	}
	l.scanner = scanner{table: l.table, findsTokens: l.finds.byTokens, shapes: simd.ShapesOf(l.finds.names, l.finds.ips)}
	l.scanner.memo.Vector = !config.Portable
	return l
}

// Scan passes the window's hits to visit, in order and a batch at a time, and
// returns the number of LFs in the window's own part. visit may call End.
func (l *Lexer) Scan(w Window, visit func([]Hit)) (lines int) {
	l.load(reading.Plain(w.Text))
	l.header = headerMemo{}
	l.escaped.word = span{}
	for from := w.From; from < w.To; {
		block, blockEnd := w.BlockAt(from)
		if blockEnd-from <= cutSlack && from >= l.cutNear(blockEnd) {
			block, blockEnd = blockEnd, blockEnd+BlockSize
		}
		l.scanner.scanAhead(l.text, from, min(blockEnd, w.To), lines) // first, since only that reads memory at full speed
		own := span{from: from, to: min(l.cutNear(blockEnd), w.To), line: lines}
		w.Pass(own.from, own.to)
		lines += l.scanBlock(own, block)
		if len(l.hits) >= leastBatch || len(l.repeats) >= mostRepeats {
			l.flush(visit)
		}
		from = own.to
	}
	l.flush(visit)
	return lines
}

// cutSlack is how much earlier a block may end.
const cutSlack = 512

var lineFeeds = simd.NewSet("\n", simd.Enabled())

// cutNear returns where the block ends that would end at text[edge]: if possible with a line, so that no word is read for both blocks.
func (l *Lexer) cutNear(edge int) int {
	earliest := max(edge-cutSlack, 0)
	if lf := lineFeeds.LastIndex(l.text[:min(edge, len(l.text))], min(earliest, len(l.text))); lf >= earliest && reading.IsBreak(l.text, lf) {
		return lf
	}
	return edge
}

// leastBatch is how many hits are worth a visit. With fewer, their cache misses would not overlap.
const leastBatch = 64

// mostRepeats may wait for a visit, and stay in the cache.
const mostRepeats = 512

func (l *Lexer) flush(visit func([]Hit)) {
	if len(l.hits) > 0 {
		visit(l.hits)
	}
	if len(l.repeats) > 0 {
		l.OnRepeats(l.repeats)
	}
	l.hits, l.repeats = l.hits[:0], l.repeats[:0]
}

// A span is a part of the text.
type span struct {
	from, to int
	line     int // on which it starts
}

// scanBlock scans a part of the block that starts at text[block], and returns its number of LFs.
func (l *Lexer) scanBlock(own span, block int) (newlines int) {
	first := len(l.hits)
	l.escaped.enterBlock(own, block, len(l.text), first)
	if !l.readEdgeWord(own.from, own.line) {
		l.replay(own.from, own.line)
	}
	l.utf16.anchors = l.utf16.anchors[:0]
	newlines = l.recognize(own.from, own.to, own.line)
	l.readEdgeWord(own.to, own.line+newlines)
	l.addUTF16Hits(own, block, first)
	return newlines
}

// load sets the text that End reads, and frees the hosts of earlier hits.
func (l *Lexer) load(text reading.Text) {
	l.reading, l.text = text, text.Bytes
	l.hits, l.repeats = l.hits[:0], l.repeats[:0]
	l.hosts = l.hosts[:0]
	l.fastLimit = 0
	l.hasOnlyPercents = l.isFast && !text.IsSimple() && text.IsSimpleBut(record.Percent)
	if l.isFast && text.IsSimple() {
		l.fastLimit = len(l.text) - fastMargin
	}
}

// keep copies a host to where it stays until the next Scan.
func (l *Lexer) keep(name []byte) []byte {
	l.hosts = append(l.hosts, name...)
	return l.hosts[len(l.hosts)-len(name):]
}

// replay rebuilds what the lexer remembers at from, which is on the given line and in a word without escapes.
func (l *Lexer) replay(from, line int) {
	l.overlap.reset()
	hits, repeats := len(l.hits), len(l.repeats)
	start := reading.WordStart(l.text, from, l.escaped.reach.from)
	line -= bytes.Count(l.text[start:from], []byte{'\n'})
	for ; start < from; start += BlockSize {
		line += l.recognize(start, min(start+BlockSize, from), line)
	}
	l.hits, l.repeats = l.hits[:hits], l.repeats[:repeats]
}

// emit adds a hit that was found from the anchor at text[anchor], and claims its text.
func (l *Lexer) emit(h *Hit, anchor int) {
	h.Anchor = int32(anchor)
	h.Line = l.line
	l.hits = append(l.hits, *h)
	l.overlap.claim(int(h.Path))
}

// linesBetween counts the LFs from text[from] to text[to]. It is negative if to comes first.
func linesBetween(text []byte, from, to int) int {
	if to < from {
		return -bytes.Count(text[to:from], []byte{'\n'})
	}
	return bytes.Count(text[from:to], []byte{'\n'})
}

// SetLines gives each of some hits its Line, given that of text[from].
func SetLines(hits []Hit, text []byte, from, line int) {
	for i := range hits {
		line += linesBetween(text, from, int(hits[i].Start))
		from = int(hits[i].Start)
		hits[i].Line = int32(line)
	}
}
