package lex

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/simd"
)

// An anchor with a NUL after it shows a run of UTF-16 within other text. A second Lexer scans that.

// utf16Anchors selects every anchor that is a unit of UTF-16.
var utf16Anchors = simd.Pair{First: ".:@%&\\^#[({=\"'<\x1b", Second: "\x00"}

// utf16Reach is how far a run is followed on each side of a block, which is the same for every chunk size.
const utf16Reach = 6 << 10

// utf16Runs is the part of a Lexer that does this.
type utf16Runs struct {
	anchors []int // those of the block in hand that are in such text
	signs   []decode.Sign
	// These are nil until there is such text.
	runs  *decode.Runs
	lexer *Lexer
}

// noteUTF16 looks at text[i].
func (l *Lexer) noteUTF16(i int) {
	if decode.IsUTF16At(l.text, i) {
		l.utf16.anchors = append(l.utf16.anchors, i)
	}
}

// addUTF16Hits scans the runs in a part of the block that starts at text[block]. It puts their
// hits in order with those from l.hits[first] on.
func (l *Lexer) addUTF16Hits(own span, block, first int) {
	u := &l.utf16
	for _, edge := range [...]int{own.from - 1, own.from, own.to - 2, own.to - 1} { // a run may have its events beyond one
		l.noteUTF16(edge)
	}
	if len(u.anchors) == 0 || l.config.NoDecode {
		return
	}
	if u.lexer == nil {
		u.runs, u.lexer = decode.LikeliestRuns(!l.config.Portable), New(l.config)
	}
	earliest, latest := max(block-utf16Reach, 0), min(block+BlockSize+utf16Reach, len(l.text))
	slices.Sort(u.anchors)
	u.signs = u.signs[:0]
	for _, anchor := range u.anchors {
		u.signs = append(u.signs, decode.UTF16Sign(anchor-earliest))
	}
	used := len(l.hits)
	u.runs.Read(&decode.View{Text: l.text[earliest:latest]}, u.signs, func(run *decode.View, _ int) {
		for _, h := range u.lexer.ScanRun(run) {
			if h.Move(earliest); own.from <= int(h.Anchor) && int(h.Anchor) < own.to {
				l.hits = append(l.hits, h)
			}
		}
	})
	if len(l.hits) > used {
		SetLines(l.hits[used:], l.text, own.from, own.line)
		slices.SortStableFunc(l.hits[first:], ByAnchor)
	}
}

// ScanRun returns the hits of an encoded run, as Lift gives them.
func (l *Lexer) ScanRun(run *decode.View) (lifted []Hit) {
	var text []byte
	l.Scan(Window{Text: run.Text, To: len(run.Text)}, func(hits []Hit) {
		if text == nil {
			text = bytes.Clone(run.Text)
		}
		for _, h := range hits {
			h.End = int32(l.End(&h))
			lifted = append(lifted, Lift(h, run, text))
		}
	})
	return lifted
}
