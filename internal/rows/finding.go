// Package rows turns a hit into a row of the table, in two steps: a Finding copies
// what is needed out of the input at once, and a Builder makes a row of it later,
// if the row turns out to be wanted.
package rows

import (
	"bytes"
	"cmp"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// A Finding is a hit that no longer depends on the input's memory.
type Finding struct {
	Match column.Match
	// Shift is where Match.Text starts in the text that it was taken from.
	Shift int32
	// encodedSize is how many bytes the match takes in the input, if Match.Text is decoded from those.
	encodedSize int32
	// IsNormal, if set, says that the host is an accepted name in its normal form, so it need not be parsed again.
	IsNormal bool
	Facts    column.Facts
}

// Take fills f from a hit in text. It copies to the end of store, which it returns.
// The hit's End must be set if the match is needed.
func (f *Finding) Take(store, text []byte, h *lex.Hit, needs column.Needs) []byte {
	if h.Decoded != nil {
		return f.takeDecoded(store, h, needs)
	}
	*f = Finding{} // and not one literal, which is built aside and then copied
	m := &f.Match
	m.Hit = *h
	start, end := int(h.Start), int(h.Start)
	if needs.Has(column.NeedsMatch) {
		end = int(h.End)
		if h.Kind == record.Email && start > 0 {
			m.AfterMailto = lex.FollowsMailto(text[:start])
		}
	}
	if needs.Has(column.NeedsLine) {
		start, m.CutLeft = lineStart(text, start)
		end, m.CutRight = lineEnd(text, end)
	}
	f.Shift = int32(start)
	m.Hit.Move(-start)

	textStart := len(store)
	store = append(store, text[start:end]...)
	hostStart := len(store)
	store = append(store, h.Host...)
	m.Text = store[textStart:hostStart]
	m.Hit.Host = store[hostStart:]
	return store
}

// takeDecoded is Take for a hit in an encoded run. It takes the decoded text, so that it is printed and masked like any other.
func (f *Finding) takeDecoded(store []byte, h *lex.Hit, needs column.Needs) []byte {
	inRun := h.Decoded.Hit
	inRun.Via, inRun.Line = h.Via, h.Line
	store = f.Take(store, h.Decoded.Text, &inRun, needs)
	f.Shift = h.Start - f.Match.Hit.Start // so that the offset is the input's
	f.encodedSize = h.End - h.Start
	return store
}

// sizeInInput returns how many bytes the match takes in the input.
func (f *Finding) sizeInInput() int32 {
	return cmp.Or(f.encodedSize, f.Match.Hit.End-f.Match.Hit.Start)
}

// lineReach is how much of a line is kept on each side of a match.
const lineReach = 1 << 10

const byteOrderMark = "\uFEFF"

// lineStart returns where the line around text[i] starts, or where it is cut.
func lineStart(text []byte, i int) (start int, isCut bool) {
	start = max(i-lineReach, 0)
	searched := max(start-1, 0)
	if lf := bytes.LastIndexByte(text[searched:i], '\n'); lf >= 0 {
		return searched + lf + 1, false
	}
	if start == 0 {
		return i - len(bytes.TrimPrefix(text[:i], []byte(byteOrderMark))), false
	}
	for n := 1; n < utf8.UTFMax && !utf8.RuneStart(text[start]); n++ {
		start++
	}
	return start, true
}

// lineEnd returns where the line that goes on at text[i] ends, or where it is cut.
func lineEnd(text []byte, i int) (end int, isCut bool) {
	end = min(i+lineReach, len(text))
	if rest, _, found := bytes.Cut(text[i:min(end+1, len(text))], []byte("\n")); found {
		return i + len(bytes.TrimSuffix(rest, []byte("\r"))), false
	}
	if end == len(text) {
		return i + len(bytes.TrimSuffix(text[i:], []byte("\r"))), false
	}
	for n := 1; n < utf8.UTFMax && !utf8.RuneStart(text[end]); n++ {
		end--
	}
	return end, true
}
