// Package rows turns a hit into a row of the table, in two steps: a Finding copies
// what is needed out of the input at once, and a Builder makes a row of it later,
// if the row turns out to be wanted.
package rows

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// A Place is where a chunk lies. Only At is known when the chunk is scanned; the
// merge fills in the rest.
type Place struct {
	At     dedupe.Position
	Source string
	Number int64 // of the source, from 1
	Offset int64 // of the chunk's text
	Line   int64 // on which it starts, from 1; 0 if damage before it hides that
}

// Row returns the number of the line that is n lines into the chunk, or an empty cell.
func (p *Place) Row(n int32) record.Cell {
	if p.Line == 0 {
		return record.Cell{}
	}
	return record.Number(p.Line + int64(n))
}

// A Finding is a hit that no longer depends on the input's memory.
type Finding struct {
	// Hit's positions are in Text, which starts Shift bytes into the chunk's text.
	lex.Hit
	Text  []byte
	Place *Place
	// Entry is unset if the key is known to have come before.
	Entry  dedupe.Entry
	Shift  int32
	Reason record.Reason
	// Normal, if set, says that the host is an accepted name in its normal form, so it need not be parsed again.
	Normal bool

	afterMailto, afterColon bool
	cutLeft, cutRight       bool // Text is only part of its line
}

// lineReach is how much of a line is kept on each side of a match.
const lineReach = 1 << 10

// NeedsMatch holds the columns that read a match's text or its end.
var NeedsMatch = record.SetOf(record.OriginalMatch, record.EndOffset, record.Line, record.Scheme, record.Userinfo,
	record.Port, record.Path, record.Query, record.Fragment, record.Relation)

// Take fills f from a hit in text, copying to the end of store, which it returns.
// The hit's End must be set if wanted meets NeedsMatch.
func (f *Finding) Take(store, text []byte, h *lex.Hit, wanted record.Columns) []byte {
	*f = Finding{} // and not one literal, which is built aside and then copied
	f.Hit = *h
	start, end := int(h.Start), int(h.Start)
	if wanted&NeedsMatch != 0 {
		end = int(h.End)
		if h.Kind == record.Email && start > 0 {
			f.afterMailto = lex.FollowsMailto(text[:start])
			f.afterColon = text[start-1] == ':' && !f.afterMailto
		}
		if wanted.Has(record.Line) {
			start, end = f.widenToLine(text, start, end)
		}
	}
	f.Shift = int32(start)
	f.Start, f.Authority, f.HostStart, f.HostEnd = f.Start-f.Shift, f.Authority-f.Shift, f.HostStart-f.Shift, f.HostEnd-f.Shift
	f.Path, f.End, f.Text = f.Path-f.Shift, f.End-f.Shift, text[start:end]
	return f.MoveTo(store)
}

// MoveTo copies the finding's bytes to the end of store, which it returns.
func (f *Finding) MoveTo(store []byte) []byte {
	used := len(store)
	store = append(append(store, f.Text...), f.Host...)
	f.Text, f.Host = store[used:][:len(f.Text)], store[used+len(f.Text):]
	return store
}

func (f *Finding) widenToLine(text []byte, matchStart, matchEnd int) (start, end int) {
	start, end = max(matchStart-lineReach, 0), min(matchEnd+lineReach, len(text))
	if i := bytes.LastIndexByte(text[max(start-1, 0):matchStart], '\n'); i >= 0 {
		start = max(start-1, 0) + i + 1
	} else if f.cutLeft = start > 0; !f.cutLeft && matchStart >= 3 && bytes.HasPrefix(text, []byte("\uFEFF")) {
		start = len("\uFEFF")
	}
	if i := bytes.IndexByte(text[matchEnd:min(end+1, len(text))], '\n'); i >= 0 {
		end = matchEnd + len(bytes.TrimSuffix(text[matchEnd:matchEnd+i], []byte("\r")))
	} else {
		f.cutRight = end < len(text)
	}
	for n := 1; f.cutLeft && n < utf8.UTFMax && !utf8.RuneStart(text[start]); n++ {
		start++
	}
	for n := 1; f.cutRight && n < utf8.UTFMax && !utf8.RuneStart(text[end]); n++ {
		end--
	}
	return start, end
}
