package rows

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// takeUTF16 is Take for a hit in a run of UTF-16. Its text is transcoded, so that it is printed and masked like any other.
func (f *Finding) takeUTF16(store, text []byte, h *lex.Hit, needs column.Needs) []byte {
	run, inRun := transcodeAround(text, h)
	store = f.Take(store, run, &inRun, needs)
	f.Match.Hit.Via = h.Via
	f.Shift = h.Start - f.Match.Hit.Start // so that the offset is the input's
	return store
}

// sizeInInput returns how many bytes the match takes in the input.
func (f *Finding) sizeInInput() int {
	h := &f.Match.Hit
	if h.Via&record.UTF16 != 0 {
		return lex.UnitSize * utf8.RuneCount(f.Match.Text[h.Start:h.End])
	}
	return int(h.End - h.Start)
}

// transcodeAround returns the UTF-16 around a hit as UTF-8, and the hit in that.
func transcodeAround(text []byte, h *lex.Hit) (run []byte, inRun lex.Hit) {
	const reach = lex.UnitSize * (lineReach + 1) // more than Take keeps, so that it sees where it cuts
	start := lex.RunStart(text, int(h.Start), int(h.Start)-reach)
	end := lex.RunEnd(text, start, int(h.End)+reach)

	inRun = *h
	inRun.Via &^= record.UTF16
	for i := start; i < end; i += lex.UnitSize {
		r, _ := lex.UnitAt(text, i)
		run = utf8.AppendRune(run, r)
	}
	for _, position := range inRun.Positions() {
		*position = runeOffset(run, (int(*position)-start+1)/lex.UnitSize)
	}
	return run, inRun
}

// runeOffset returns where the character of text starts that has n before it.
func runeOffset(text []byte, n int) int32 {
	offset := 0
	for ; n > 0; n-- {
		_, size := utf8.DecodeRune(text[offset:])
		offset += size
	}
	return int32(offset)
}
