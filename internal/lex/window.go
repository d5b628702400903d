package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/simd"
)

// A Window is a chunk with its surroundings.
type Window struct {
	Text     []byte
	From, To int   // the chunk's own part of Text
	Offset   int64 // of Text[0] in the input
	// OnPassed, if set, is called with each part that has been scanned, while that is still in the processor's cache.
	OnPassed func(from, to int)
}

// Pass calls OnPassed.
func (w *Window) Pass(from, to int) {
	if w.OnPassed != nil {
		w.OnPassed(from, to)
	}
}

// BlockAt returns the block that holds Text[i]. It may start before the text, and end after it.
func (w *Window) BlockAt(i int) (start, end int) {
	start = i - int((w.Offset+int64(i))%BlockSize)
	return start, start + BlockSize
}

// A Stretch is one block's share of a window's own part, with the text around it that any layer may draw in.
// That text is the same for every chunk size, but for whole lines that no layer joins to the share.
type Stretch struct {
	From, To   int // the share
	Start, End int // with the text around it
}

// StretchAt returns the stretch from Text[from] on. It reaches at most MaxMatch before its block, and ahead bytes after.
func (w *Window) StretchAt(from, ahead int) Stretch {
	block, blockEnd := w.BlockAt(from)
	s := Stretch{From: from, To: min(blockEnd, w.To)}
	s.Start = LineStart(w.Text, from, max(block-MaxMatch, 0))
	s.End = LineEnd(w.Text, s.To-1, min(blockEnd+ahead, len(w.Text)))
	s.End = max(s.End, s.To)
	for at := blockEnd + BlockSize - decode.MaxMarkup; at < min(blockEnd+BlockSize+simd.Stride*4, len(w.Text)); at += simd.Stride {
		simd.PrefetchByte(&w.Text[at]) // for the next call
	}
	return s
}

// IsFinalLF reports whether no layer goes on past the LF at text[lf].
func IsFinalLF(text []byte, lf int) bool { return !decode.MaySpanLine(text, lf) }

// LineStart returns where the text before text[i] starts after a final LF, or else limit.
func LineStart(text []byte, i, limit int) int {
	const step = 256
	for i > limit {
		from := max(i-step, limit)
		lf := from + decode.LastIndexByte(text[from:i], '\n')
		if lf >= from && IsFinalLF(text, lf) {
			return lf + 1
		}
		i = max(lf, from)
	}
	return limit
}

// LineEnd returns the first final LF from text[i] on, or else limit.
func LineEnd(text []byte, i, limit int) int {
	for i < limit {
		n := bytes.IndexByte(text[i:limit], '\n')
		if n < 0 {
			break
		}
		if IsFinalLF(text, i+n) {
			return i + n
		}
		i += n + 1
	}
	return limit
}
