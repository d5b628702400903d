// Package reading picks the likeliest reading of a text, which is the one that the table reports. It
// undoes the escapes that package decode calls Likely, again and again, so that they compose.
package reading

import (
	"bytes"
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/trie"
)

// Escapes is the set of those to undo.
type Escapes record.Via

// Standard is the escapes that any text may have. Defanging and DNS labels are not among them.
const Standard = Escapes(record.JSON | record.Percent | record.HTML | record.QuotedPrintable | record.ANSI | record.Syslog |
	record.Backslash | record.Markup | record.Spreadsheet | record.Proofpoint)

// Has reports whether any of the escapes in via is in the set.
func (e Escapes) Has(via record.Via) bool { return record.Via(e)&via != 0 }

// Uses reports whether a reading with these escapes undoes some of a layer's.
func (e Escapes) Uses(l *decode.Layer) bool {
	return l.Escape != nil && !l.IsLeftAlone && (l.IsAlwaysUndone || e.Has(l.Via))
}

// MaxDepth is how many layers deep a Reader goes.
const MaxDepth = int(depthMask)

// Config says how to read.
type Config struct {
	Escapes   Escapes
	Delimiter byte       // if not 0, it opens no escape
	List      *trie.Trie // tells a whole host from half of one; nil is the built-in list
	Portable  bool       // do without the vector kernels
	// IsOneWord says that every joint is within a word, as it is in a candidate that was found.
	IsOneWord bool
	// JoinsDigits says that an "=" at the end of a full line is a soft break before more digits, and not their padding.
	JoinsDigits bool
	// AssumesLikely are the layers whose odds were settled where the text was found.
	AssumesLikely record.Via
}

// A Reader is not safe for concurrent use.
type Reader struct {
	config   Config
	index    *decode.Index
	openings *decode.OpeningFinder

	text     Text
	written  decode.View
	views    [MaxDepth]decode.View
	marks    [2][]mark // of the last view, and of the one before
	edits    []decode.Edit
	added    []mark // by each edit
	chain    chain
	hasJoint bool // the last search passed over one
}

// A catalog is what the Readers of one set of escapes share.
type catalog struct {
	index  *decode.Index
	filter *simd.Filter
}

type catalogKey struct {
	escapes  Escapes
	portable bool
}

var catalogs = struct {
	sync.Mutex
	byKey map[catalogKey]catalog
}{byKey: map[catalogKey]catalog{}}

func catalogOf(key catalogKey) catalog {
	catalogs.Lock()
	defer catalogs.Unlock()
	c, isKnown := catalogs.byKey[key]
	if !isKnown {
		c.index = decode.NewIndex(func(l *decode.Layer, _ *decode.Opening) bool { return key.escapes.Uses(l) })
		c.filter = c.index.Filter(!key.portable)
		catalogs.byKey[key] = c
	}
	return c
}

// NewReader returns a Reader.
func NewReader(config Config) *Reader {
	config.List = cmp.Or(config.List, trie.Default())
	c := catalogOf(catalogKey{config.Escapes, config.Portable})
	return &Reader{config: config, index: c.index, openings: decode.NewOpeningFinder(c.index, c.filter)}
}

// Index returns the openings of the reader's escapes.
func (r *Reader) Index() *decode.Index { return r.index }

// Read returns the reading of text[from:to]. The text around that helps to judge its escapes.
// The result is valid until the next call.
func (r *Reader) Read(text []byte, from, to int) *Text {
	return r.ReadToDepth(text, from, to, MaxDepth)
}

// ReadToDepth is Read that leaves percent-encoding which is deeper than a level as it is.
func (r *Reader) ReadToDepth(text []byte, from, to, level int) *Text {
	r.written.Text = text
	t := &r.text
	*t = Text{Bytes: text, written: text, view: &r.written}
	for depth := range r.views {
		r.findEdits(from, to, level, false)
		if len(r.edits) == 0 && r.hasJoint { // they are judged last, by the words that the rest has given
			r.findEdits(from, to, level, true)
		}
		if len(r.edits) == 0 && depth > 0 {
			break
		}
		r.apply(depth, from, to)
		if len(r.edits) == 0 {
			break
		}
		from, to = 0, len(t.Bytes)
	}
	return t
}

// Pad adds some LFs to the last reading, for a caller that looks past its end. They have no place in the written text.
func (r *Reader) Pad(count int) {
	t := &r.text
	t.view.Text = append(t.view.Text, lineFeeds[:count]...)
	t.Bytes = t.view.Text
}

// MaxPad is the most that Pad adds.
const MaxPad = 1 << 10

var lineFeeds = bytes.Repeat([]byte{'\n'}, MaxPad)

// HasEscape reports whether an escape that Read may undo opens in text[from:to].
func (r *Reader) HasEscape(text []byte, from, to int) bool {
	for _, found := range r.openings.Find(text, from, to) {
		if _, ok := r.escapeAt(text, found); ok {
			return true
		}
	}
	return false
}

// EscapeAt returns the first edit of the escape that opens at text[at], if Read may undo one.
func (r *Reader) EscapeAt(text []byte, at int) (*decode.Edit, bool) {
	if at+1 >= len(text) {
		return nil, false
	}
	return r.escapeAt(text, decode.Found{At: at, Patterns: r.index.Triples.At(text, at)})
}

func (r *Reader) escapeAt(text []byte, found decode.Found) (*decode.Edit, bool) {
	tried := -1
	for patterns := found.Patterns; patterns != 0; patterns &= patterns - 1 {
		layer := r.index.Layer(bits.TrailingZeros64(patterns))
		if layer == tried {
			continue
		}
		tried = layer
		r.edits = decode.Layers[layer].Escape(r.edits[:0], text, found.At)
		if len(r.edits) > 0 && r.oddsOf(&decode.Layers[layer], text, r.edits) != decode.Unlikely {
			return &r.edits[0], true
		}
	}
	return nil, false
}

func (r *Reader) oddsOf(layer *decode.Layer, text []byte, edits []decode.Edit) decode.Odds {
	if layer.Odds == nil || layer.Via&r.config.AssumesLikely != 0 {
		return decode.Likely
	}
	return layer.Odds(text, edits)
}

// findEdits lists the edits of one pass over the text in hand: those of the joints, or of all other escapes.
func (r *Reader) findEdits(from, to, level int, ofJoints bool) {
	text := r.text.Bytes
	r.edits, r.added, r.hasJoint = r.edits[:0], r.added[:0], false
	r.chain.forget()
	var readUpTo [decode.MaxLayers]int32 // an escape that is left as it is still hides those of its layer within it
	for _, found := range r.openings.Find(text, from, to) {
		opener := r.text.At(found.At)
		if text[found.At] == r.config.Delimiter && !opener.IsEscaped() {
			continue
		}
		for patterns := found.Patterns; patterns != 0 && found.At >= from; patterns &= patterns - 1 {
			index := r.index.Layer(bits.TrailingZeros64(patterns))
			layer, first := &decode.Layers[index], len(r.edits)
			isBarred := layer.IsOutermost && opener.IsEscaped() || layer.Quotes && int(opener.Depth()) >= level
			if isBarred || found.At < int(readUpTo[index]) {
				continue
			}
			readUpTo[index] = int32(found.At + 1)
			r.edits = layer.Escape(r.edits, text, found.At)
			if len(r.edits) == first {
				continue
			}
			start, end := int(r.edits[first].Start), int(r.edits[len(r.edits)-1].End)
			readUpTo[index] = int32(end)
			if start < from || end > to || r.coversBreak(start, end) || !r.take(layer, first, ofJoints) {
				r.edits = r.edits[:first]
				continue
			}
			from = end
		}
	}
}

// coversBreak reports whether an escape that decoding gave has a break in it. Undoing it would make one word of two.
func (r *Reader) coversBreak(start, end int) bool {
	t := &r.text
	for i := start; i < end && !t.IsPlain() && !r.config.IsOneWord; i++ {
		if mayBreak[t.Bytes[i]] && !t.At(i).IsEscaped() && IsBreak(t.written, t.Start(i)) {
			return true
		}
	}
	return false
}

// take judges the escape whose edits start at an index, and reports whether it is to be undone.
func (r *Reader) take(layer *decode.Layer, first int, ofJoints bool) bool {
	edits := r.edits[first:]
	added := mark(0)
	switch odds := r.oddsOf(layer, r.text.Bytes, edits); {
	case odds == decode.Joint && !ofJoints:
		r.hasJoint = true
		return false
	case odds == decode.Unlikely, odds == decode.Joint && !r.config.IsOneWord && !r.joinsWord(&edits[0]):
		return false
	case odds == decode.Dividing:
		edits[0] = decode.ByteEdit(int(edits[0].Start), int(edits[0].End), edits[0].Via, decode.Divider)
	case odds == decode.Unreadable:
		edits[0] = decode.ByteEdit(int(edits[0].Start), int(edits[0].End), 0, decode.Unknown)
		added = unreadable
	}
	if layer.Quotes {
		added++
	}
	for i := range edits {
		r.added = append(r.added, markOf(edits[i].Via)|added)
	}
	return true
}

// apply makes the next view from Bytes[from:to] of the text in hand, with the edits.
func (r *Reader) apply(depth, from, to int) {
	t, next := &r.text, &r.views[depth]
	next.Reset(t.view)
	next.Decode(from, to, r.edits)
	if len(r.edits) == 0 && from == to {
		next.Put(decode.Removal(from, to, 0)) // so that an empty reading has a place
	}
	if len(r.edits) > 0 {
		r.marks[depth%2] = r.marksAfterEdits(r.marks[depth%2][:0], from, len(next.Text))
		t.marks = r.marks[depth%2]
	}
	t.Bytes, t.view = next.Text, next
}

// marksAfterEdits returns the marks of the next view, which has the given size.
func (r *Reader) marksAfterEdits(marks []mark, from, size int) []mark {
	marks = slices.Grow(marks, size+1)[:size] // never nil
	clear(marks)
	old, at := r.text.marks, 0
	for i := range r.edits {
		e, inherited := &r.edits[i], mark(0)
		if old != nil {
			copy(marks[at:], old[from:e.Start])
			inherited = max(old[e.Start]&depthMask, old[e.End-1]&depthMask)
		}
		at += int(e.Start) - from
		r.text.undone |= e.Via
		r.text.hasUnreadable = r.text.hasUnreadable || e.Via == 0
		for range e.Size() {
			marks[at] = r.added[i] + inherited
			at++
		}
		from = int(e.End)
	}
	if old != nil {
		copy(marks[at:], old[from:])
	}
	return marks
}
