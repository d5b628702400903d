// Package lex finds candidates in text: where each starts, and where its host is.
//
// A vector filter selects anchors, the few bytes that a candidate cannot be
// without (the colon of "://", an "@", in some modes a dot), and the lexer reads
// outward from each. The rest of the text is never looked at byte by byte.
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
	// End is left 0, because most hits are repeats that never need it: see Lexer.End.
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

// ReadsAsWritten reports whether the hit is accepted if its host is the normal form of an accepted name.
func (h *Hit) ReadsAsWritten() bool { return host.ReadsAsWritten(h.Host, h.Origin, h.ContextReason) }

// A Lexer finds candidates. It is not safe for concurrent use.
type Lexer struct {
	config            Config
	finds             targets
	decoder           escape.Decoder
	filter            *simd.Filter
	marks             []simd.Mark
	anchors, replayed []simd.Anchor
	names             *simd.Set // the bytes of a normal name
	shortcuts         bool      // they apply to this configuration
	ordinary          ordinaryBytes
	neighbours        [256]uint8

	text          []byte
	shortcutLimit int // they apply before it
	endings       host.Endings
	line          int32 // of the anchor in hand
	hits          []Hit
	decoded       []byte // holds the hosts that had escapes
	word          [maxNameText]wordChar
	scheme        [maxScheme]byte

	overlap   overlap
	endWalker walker // End's, so that it leaves the overlap's walkers alone
	header    headerMemo
}

// New returns a Lexer.
func New(config Config) *Lexer {
	finds := targetsOf(config.Modes)
	return &Lexer{
		config:     config,
		finds:      finds,
		decoder:    config.Decoder(),
		filter:     simd.NewFilter(anchorPairs(&config), !config.Portable),
		marks:      make([]simd.Mark, blockSize/simd.Stride+2),
		anchors:    make([]simd.Anchor, blockSize),
		replayed:   make([]simd.Anchor, blockSize),
		names:      simd.NewSet(host.NameBytes, !config.Portable),
		neighbours: neighbourKinds(finds),
		ordinary:   newOrdinaryBytes(!config.Portable),
		shortcuts:  !config.Naive && suitsShortcuts(config.Delimiter),
	}
}

// Scan passes the window's hits to visit, in order and a batch at a time, and
// returns the number of LFs in the window's own part. visit may call End.
func (l *Lexer) Scan(w Window, visit func([]Hit)) (lines int) {
	l.load(w.Text)
	for from := w.From; from < w.To; {
		block := from - int((w.Offset+int64(from))%blockSize)
		to := min(block+blockSize, w.To)
		anchors, newlines := l.findAnchors(from, to, lines, l.anchors)
		if len(anchors) > 0 {
			l.replay(max(block-blockSize, 0), from, lines)
			l.visitAnchors(anchors)
			visit(l.hits)
		}
		from = to
		lines += newlines
	}
	return lines
}

// load sets the text that End reads, and frees the hosts of earlier hits.
func (l *Lexer) load(text []byte) {
	l.text = text
	l.dropDecoded(0)
	l.header = headerMemo{}
	l.shortcutLimit = 0
	if l.shortcuts {
		l.shortcutLimit = len(text) - shortcutMargin
	}
}

// dropDecoded frees the hosts that were read since l.decoded had the given length.
func (l *Lexer) dropDecoded(length int) { l.decoded = l.decoded[:length] }

// replay rebuilds what the lexer remembers at from.
func (l *Lexer) replay(limit, from, lines int) {
	l.overlap.reset()
	decoded := len(l.decoded)
	start := from
	for start > limit && !IsBreak(l.text, start) {
		start--
	}
	lines -= bytes.Count(l.text[start:from], []byte{'\n'})
	for ; start < from; start += blockSize {
		anchors, newlines := l.findAnchors(start, min(start+blockSize, from), lines, l.replayed)
		l.visitAnchors(anchors)
		lines += newlines
	}
	l.hits = l.hits[:0]
	l.dropDecoded(decoded)
}

// findAnchors lists the anchors of text[from:to], a block at most, in room.
func (l *Lexer) findAnchors(from, to, line int, room []simd.Anchor) (anchors []simd.Anchor, newlines int) {
	marks, newlines := l.filter.Scan(l.text[from:], to-from, l.marks)
	return l.names.Anchors(l.text, marks, simd.Anchor{At: int32(from), Line: int32(line)}, room), newlines
}

func (l *Lexer) visitAnchors(anchors []simd.Anchor) {
	for n := 0; n < len(anchors); {
		i := int(anchors[n].At)
		taken := 0
		switch c := l.text[i]; {
		case c == ':':
			taken = l.commonURLs(anchors[n:])
		case c == '.' && l.overlap.wasTried(i): // a further dot of a name
			taken = 1
		case c == '.' && l.finds.bare:
			taken = l.commonNames(anchors[n:])
		}
		l.line = anchors[n].Line
		if taken == 0 && !l.shortcut(i) {
			l.anchor(i)
		}
		n += max(taken, 1)
	}
}

// IsBreak reports whether no candidate can span text[i], whatever the modes.
func IsBreak(text []byte, i int) bool {
	switch c := text[i]; c {
	case '\n':
		return !isSoftBreak(text, i)
	case ' ': // but "name [at] host" is one address
		mayOpenEscape := i+1 >= len(text) || isByte(text[i+1], opener)
		return !mayOpenEscape && (i == 0 || !isByte(text[i-1], closer))
	case '\r', escapeByte:
		return false
	case '"', '<', '>':
		return true
	default:
		return c < ' '
	}
}

// isSoftBreak reports whether the LF at text[i] may be quoted-printable's.
func isSoftBreak(text []byte, i int) bool {
	if i > 0 && text[i-1] == '\r' {
		i--
	}
	return i > 0 && text[i-1] == '='
}

// at returns the character at text[i].
func (l *Lexer) at(i int) escape.Char {
	if l.config.Delimiter != 0 && i < len(l.text) && l.text[i] == l.config.Delimiter {
		return escape.Char{R: escape.Stop, End: i + 1}
	}
	return l.decoder.At(l.text, i)
}

// next returns the first character from text[i] on that is not noise, and its start.
func (l *Lexer) next(i int) (escape.Char, int) {
	if i < len(l.text) && !escape.Opens[l.text[i]] && l.text[i] != l.config.Delimiter {
		return escape.Char{R: rune(l.text[i]), End: i + 1}, i
	}
	c, start := l.decoder.Next(l.text, i)
	if l.config.Delimiter != 0 && start < len(l.text) && l.text[start] == l.config.Delimiter {
		c.R = escape.Stop
	}
	return c, start
}

// nextRune is next for a caller that only looks ahead.
func (l *Lexer) nextRune(i int) rune {
	c, _ := l.next(i)
	return c.R
}

// emit adds a hit that was found from the anchor at text[anchor].
func (l *Lexer) emit(h *Hit, anchor int) {
	h.Anchor = int32(anchor)
	h.Line = l.line
	if int(h.Start) < anchor {
		h.Line -= int32(bytes.Count(l.text[h.Start:anchor], []byte{'\n'}))
	}
	l.hits = append(l.hits, *h)
	l.overlap.claim(int(h.Path))
}
