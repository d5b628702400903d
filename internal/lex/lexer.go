// Package lex finds candidates in text: where each starts, and where its host is.
//
// Each candidate has an anchor, a byte that it cannot be without: the colon of "://",
// an "@", in some modes its first dot. Stage 1 (events.go) finds with vector instructions
// the few places where one may be, and stage 2 (recognize.go) reads outward from each.
// The rest of the text is never looked at byte by byte.
//
// # Chunks
//
// A candidate belongs to the chunk that holds its anchor. To settle overlaps the
// lexer remembers the URL that it is in, and it forgets that at every break (see
// IsBreak). So a chunk starts by replaying the text since the last break. Where
// there is none for a whole block, every scan replays from the same place, the
// start of the previous block, and blocks lie at fixed offsets in the input. That
// is why the result cannot depend on how the input was cut.
package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

const (
	// MaxMatch is the longest candidate.
	MaxMatch = 16 << 10
	// Behind is how much text a Window needs before its own part, where the input has it.
	Behind = 2*blockSize + maxHeader + 2<<10
	// Ahead is the same after it. Nothing is needed past a hard line break.
	Ahead = MaxMatch + 8<<10

	blockSize = 16 << 10
)

// A Window is a chunk with its surroundings.
type Window struct {
	Text     []byte
	From, To int   // the chunk's own part of Text
	Offset   int64 // of Text[0] in the input
}

// A Hit is a candidate. Positions are in the window's text:
//
//	scheme://userinfo@host:port/path
//	|        |        |   |    Path
//	|        |        |   HostEnd
//	|        |        HostStart
//	Start    Authority
type Hit struct {
	// Host has its escapes undone. It is valid until the next Scan.
	Host []byte

	Start, Authority, HostStart, HostEnd, Path int32
	// End is nearly always left 0, because most hits are repeats that never need it: see Lexer.End.
	End int32
	// Anchor is the byte that it was found from, which is in the window's own part.
	Anchor int32
	// Line counts the LFs from the window's From to Start. It is negative if the
	// candidate starts on a line before that.
	Line          int32
	Kind          record.Kind
	Origin        host.Origin
	ContextReason record.Reason // what the text around the host has against it
	Via           record.Via
	Level         uint8 // see escape.Separator
	ends          endRule
}

// Positions lists those of the hit's fields that are in the text.
func (h *Hit) Positions() [7]*int32 {
	return [...]*int32{&h.Start, &h.Authority, &h.HostStart, &h.HostEnd, &h.Path, &h.End, &h.Anchor}
}

// IsReadLike reports whether two hits would have one reason if they had one host.
func (h *Hit) IsReadLike(other *Hit) bool {
	return h.Kind == other.Kind && h.Origin == other.Origin && h.ContextReason == other.ContextReason
}

// UsualReason returns the reason that nearly all hosts of the hit's kind have.
func (h *Hit) UsualReason() record.Reason {
	if h.Kind == record.IP {
		return record.IPAddress
	}
	return record.NoReason
}

// ReadsAsWritten reports whether the hit has its UsualReason if its host is the normal form of one that has.
func (h *Hit) ReadsAsWritten() bool { return host.ReadsAsWritten(h.Host, h.Origin, h.ContextReason) }

// A Lexer finds candidates. It is not safe for concurrent use.
type Lexer struct {
	config   Config
	finds    targets
	decoder  escape.Decoder
	table    table
	scanner  scanner
	names    *simd.Set // the bytes of a normal name
	ordinary ordinaryBytes
	isFast   bool // the fast recognizers apply to this configuration
	suspects *suspectFinder

	text       []byte
	fastLimit  int   // the fast recognizers apply before it
	line       int32 // of the anchor in hand
	visited    int   // the anchors before it have had their turn
	escapedEnd int   // where the last escape ends, in dotted modes
	inUTF16    []int // the anchors of the block in hand that are in such text
	hits       []Hit
	decoded    []byte // holds the hosts that had escapes
	endings    host.Endings
	word       [maxNameText]wordChar
	scheme     [maxScheme]byte
	nearby     nearbyReader

	flip       flip
	utf16      *utf16Reader // nil until there is such text
	overlap    overlap
	endWalker  walker // End's, so that it leaves the overlap's walkers alone
	header     headerMemo
	softBreaks *softBreakMemo // nil until the text has one
}

// New returns a Lexer.
func New(config Config) *Lexer {
	l := &Lexer{
		config:   config,
		finds:    targetsOf(config.Modes),
		flip:     noFlip,
		decoder:  config.Decoder(),
		table:    newTable(&config),
		names:    simd.NewSet(host.NameBytes, !config.Portable),
		ordinary: newOrdinaryBytes(!config.Portable),
		nearby:   newNearbyReader(&config),
		isFast:   config.Path == Fastest && suitsFastRecognizers(config.Delimiter),
	}
	l.scanner = newScanner(&l.table, l.names, l.finds.dotted)
	if config.Prefilter != nil {
		l.suspects = newSuspectFinder(&config)
	}
	return l
}

// Scan passes the window's hits to visit, in order and a batch at a time, and
// returns the number of LFs in the window's own part. visit may call End.
func (l *Lexer) Scan(w Window, visit func([]Hit)) (lines int) {
	l.load(w.Text)
	if l.suspects == nil {
		lines = l.scanSpan(&w, span{from: w.From, to: w.To}, visit)
	} else {
		lines = l.suspects.find(&w, func(s span) { l.scanSpan(&w, s, visit) })
	}
	l.flush(visit)
	return lines
}

// leastBatch is how many hits are worth a visit. With fewer, their cache misses would not overlap.
const leastBatch = 64

func (l *Lexer) flush(visit func([]Hit)) {
	if len(l.hits) > 0 {
		visit(l.hits)
	}
	l.hits = l.hits[:0]
}

// A span is a part of a window's own part.
type span struct {
	from, to int
	line     int // on which it starts
}

// scanSpan scans a span, a block at a time, and returns the line on which it ends.
func (l *Lexer) scanSpan(w *Window, s span, visit func([]Hit)) (line int) {
	line = s.line
	for from := s.from; from < s.to; {
		block := from - int((w.Offset+int64(from))%blockSize)
		to := min(block+blockSize, s.to)
		l.replay(max(block-blockSize, 0), from, line)
		first := len(l.hits)
		l.inUTF16 = l.inUTF16[:0]
		newlines := l.recognize(from, to, line)
		if len(l.inUTF16) > 0 {
			l.addUTF16Hits(span{from: from, to: to, line: line}, block, first)
		}
		line += newlines
		if len(l.hits) >= leastBatch {
			l.flush(visit)
		}
		from = to
	}
	return line
}

// load sets the text that End reads, and frees the hosts of earlier hits.
func (l *Lexer) load(text []byte) {
	l.text = text
	l.hits = l.hits[:0]
	l.dropDecoded(0)
	l.header = headerMemo{}
	l.softBreaks = nil
	l.fastLimit = 0
	if l.isFast {
		l.fastLimit = len(text) - fastMargin
	}
}

// dropDecoded frees the hosts that were read since l.decoded had the given length.
func (l *Lexer) dropDecoded(length int) { l.decoded = l.decoded[:length] }

// replay rebuilds what the lexer remembers at from, which is on the given line.
func (l *Lexer) replay(limit, from, line int) {
	l.overlap.reset()
	hits, decoded := len(l.hits), len(l.decoded)
	start := lastBreak(l.text, limit, from)
	l.escapedEnd = 0
	if start == limit && limit > 0 { // it may be within an escape
		l.escapedEnd = start + escape.MaxLength
	}
	line -= bytes.Count(l.text[start:from], []byte{'\n'})
	for ; start < from; start += blockSize {
		line += l.recognize(start, min(start+blockSize, from), line)
	}
	l.hits = l.hits[:hits]
	l.dropDecoded(decoded)
}

// emit adds a hit that was found from the anchor at text[anchor], and claims its text.
func (l *Lexer) emit(h *Hit, anchor int) {
	l.addHit(h, anchor)
	l.overlap.claim(int(h.Path))
}

func (l *Lexer) addHit(h *Hit, anchor int) {
	h.Anchor = int32(anchor)
	h.Line = l.line + int32(linesBetween(l.text, anchor, int(h.Start)))
	l.hits = append(l.hits, *h)
}

// linesBetween counts the LFs from text[from] to text[to]. It is negative if to comes first.
func linesBetween(text []byte, from, to int) int {
	if to < from {
		return -bytes.Count(text[to:from], []byte{'\n'})
	}
	return bytes.Count(text[from:to], []byte{'\n'})
}
