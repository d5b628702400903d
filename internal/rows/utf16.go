package rows

import (
	"unicode/utf8"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// takeUTF16 is Take for a hit in a run of UTF-16. Its text is transcoded, so that it is printed and masked like any other.
func (f *Finding) takeUTF16(store, text []byte, h *lex.Hit, needs column.Needs) []byte {
	const reach = lex.UnitSize * (lineReach + 1) // more than Take keeps, so that it sees where it cuts
	start := int(h.Start)
	for start > int(h.Start)-reach {
		if _, ok := lex.UnitAt(text, start-lex.UnitSize); !ok {
			break
		}
		start -= lex.UnitSize
	}
	end := lex.RunEnd(text, start, int(h.End)+reach)

	var run []byte
	inRun := *h
	inRun.Via &^= record.UTF16
	for i := start; i < end; i += lex.UnitSize {
		r, _ := lex.UnitAt(text, i)
		run = utf8.AppendRune(run, r)
	}
	for _, position := range inRun.Positions() {
		*position = runeOffset(run, (int(*position)-start+1)/lex.UnitSize)
	}
	store = f.Take(store, run, &inRun, needs)
	f.Match.Hit.Via = h.Via
	f.Shift = h.Start - f.Match.Hit.Start // so that the offset is the input's
	return store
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
