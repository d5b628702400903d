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
	"github.com/domscan/domscan/trie"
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

// Modes is the set of optional discovery modes.
type Modes uint8

// The modes, in the order of ModeNames.
const (
	Schemes Modes = 1 << iota
	WWW
	Bare
	IPs
	Defanged
	Relative

	nameModes   = WWW | Bare | Defanged // find names without a scheme
	ipv4Modes   = IPs | Defanged        // find IPv4 addresses without one
	dottedModes = nameModes | ipv4Modes // so a dot is an anchor
)

// ModeNames holds the spelling of each mode.
var ModeNames = [...]string{"schemes", "www", "bare", "ip", "defanged", "relative"}

// Config says what to find.
type Config struct {
	Modes     Modes
	NoDecode  bool
	Delimiter byte // if not 0, it ends a match
	HasBase   bool // relative URLs will be resolved
	List      *trie.Trie
	Portable  bool // do without the vector kernels
	Naive     bool // try every byte as an anchor and take no shortcut, for tests to compare with
}

// Decoder returns the escapes that the configuration undoes.
func (c *Config) Decoder() (d escape.Decoder) {
	if !c.NoDecode {
		d = escape.Standard
	}
	if c.Modes&Defanged != 0 {
		d |= escape.Decoder(record.Defang)
	}
	return d
}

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
	Line   int32
	Kind   record.Kind
	Origin host.Origin
	Doubt  record.Reason // what the text around the host has against it
	Via    record.Via
	Level  uint8 // see escape.Separator
	ends   endRule
}

// ReadsAsWritten reports whether the hit is accepted if its host is the normal form of an accepted name.
func (h *Hit) ReadsAsWritten() bool { return host.ReadsAsWritten(h.Host, h.Origin, h.Doubt) }

// A Lexer finds candidates. It is not safe for concurrent use.
type Lexer struct {
	Config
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
	word          [maxNameText]letter
	scheme        [maxScheme]byte

	floor        int    // the end of the last host; nothing but a scheme starts before it
	named        int    // the end of the last word that was tried as a bare name
	outer, inner walker // the URL that the lexer is in, and the last one nested in it
	ending       walker // End's
	header       headerMemo
}

// New returns a Lexer.
func New(config Config) *Lexer {
	shortcuts := !config.Naive && bytes.IndexByte([]byte("\x00,;|\t "), config.Delimiter) >= 0
	return &Lexer{
		Config:     config,
		decoder:    config.Decoder(),
		filter:     simd.NewFilter(anchorPairs(&config), !config.Portable),
		marks:      make([]simd.Mark, blockSize/simd.Stride+2),
		anchors:    make([]simd.Anchor, blockSize),
		replayed:   make([]simd.Anchor, blockSize),
		names:      simd.NewSet(host.NameBytes, !config.Portable),
		neighbours: neighbourKinds(config.Modes),
		ordinary:   newOrdinaryBytes(!config.Portable),
		shortcuts:  shortcuts,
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
		from, lines = to, lines+newlines
	}
	return lines
}

// load sets the text that End reads, and frees the hosts of earlier hits.
func (l *Lexer) load(text []byte) {
	l.text, l.decoded, l.header = text, l.decoded[:0], headerMemo{}
	if l.shortcutLimit = 0; l.shortcuts {
		l.shortcutLimit = len(text) - shortcutMargin
	}
}

// replay rebuilds what the lexer remembers at from.
func (l *Lexer) replay(limit, from, lines int) {
	l.floor, l.named = 0, 0
	l.outer.live, l.outer.end, l.inner.live = false, 0, false
	decoded := len(l.decoded)
	start := from
	for start > limit && !IsBreak(l.text, start) {
		start--
	}
	for lines -= bytes.Count(l.text[start:from], []byte{'\n'}); start < from; start += blockSize {
		anchors, newlines := l.findAnchors(start, min(start+blockSize, from), lines, l.replayed)
		l.visitAnchors(anchors)
		lines += newlines
	}
	l.hits, l.decoded = l.hits[:0], l.decoded[:decoded]
}

// findAnchors lists the anchors of text[from:to], a block at most, in room.
func (l *Lexer) findAnchors(from, to, line int, room []simd.Anchor) (anchors []simd.Anchor, newlines int) {
	marks, newlines := l.filter.Scan(l.text[from:], to-from, l.marks)
	return l.names.Anchors(l.text, marks, simd.Anchor{At: int32(from), Line: int32(line)}, room), newlines
}

func (l *Lexer) visitAnchors(anchors []simd.Anchor) {
	for n := 0; n < len(anchors); {
		i, taken := int(anchors[n].At), 0
		switch c := l.text[i]; {
		case c == ':':
			taken = l.commonURLs(anchors[n:])
		case c == '.' && i < l.named: // a further dot of a name
			taken = 1
		case c == '.' && l.Modes&Bare != 0:
			taken = l.commonNames(anchors[n:])
		}
		if l.line = anchors[n].Line; taken == 0 && !l.shortcut(i) {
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
		return i+1 < len(text) && class[text[i+1]]&opener == 0 && (i == 0 || class[text[i-1]]&closer == 0)
	case '\r', '\x1b':
		return false
	default:
		return c < ' ' || c == '"' || c == '<' || c == '>'
	}
}

// isSoftBreak reports whether the LF at text[i] may be quoted-printable's.
func isSoftBreak(text []byte, i int) bool {
	return i > 0 && (text[i-1] == '=' || text[i-1] == '\r' && i > 1 && text[i-2] == '=')
}

// at returns the character at text[i].
func (l *Lexer) at(i int) escape.Char {
	if l.Delimiter != 0 && i < len(l.text) && l.text[i] == l.Delimiter {
		return escape.Char{R: escape.Stop, End: i + 1}
	}
	return l.decoder.At(l.text, i)
}

// next returns the first character from text[i] on that is not noise, and its start.
func (l *Lexer) next(i int) (escape.Char, int) {
	if i < len(l.text) && !escape.Opens[l.text[i]] && l.text[i] != l.Delimiter {
		return escape.Char{R: rune(l.text[i]), End: i + 1}, i
	}
	c, start := l.decoder.Next(l.text, i)
	if l.Delimiter != 0 && start < len(l.text) && l.text[start] == l.Delimiter {
		c.R = escape.Stop
	}
	return c, start
}

// emit adds a hit that was found from the anchor at text[anchor].
func (l *Lexer) emit(h *Hit, anchor int) {
	h.Anchor, h.Line = int32(anchor), l.line
	if int(h.Start) < anchor {
		h.Line -= int32(bytes.Count(l.text[h.Start:anchor], []byte{'\n'}))
	}
	l.hits = append(l.hits, *h)
	l.floor = max(l.floor, int(h.Path))
}
