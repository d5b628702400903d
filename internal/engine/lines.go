package engine

import (
	"bytes"

	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
)

// scanLinesAndSearch is --lines under --deny. A line may hold a denied host although it does not
// parse as that host, so what else the gate finds there follows the line's own hit.
func (f *finder) scanLinesAndSearch(parser *parse.Parser, w lex.Window, visit func([]lex.Hit)) (lines int) {
	found := f.findOthers(w)
	return parser.Lines(w.Text, w.From, w.To, func(wholeLines []lex.Hit) {
		f.merged = f.merged[:0]
		for i, whole := range wholeLines {
			inLine := 0
			for inLine < len(found) && found[inLine].Anchor < lineEndOf(w.Text, &wholeLines[i]) {
				inLine++
			}
			f.merged = f.appendWith(f.merged, whole, found[:inLine])
			found = found[inLine:]
		}
		visit(f.merged)
	})
}

// lineEndOf returns the end of the line that a hit is, with its LF.
func lineEndOf(text []byte, whole *lex.Hit) int32 {
	if n := bytes.IndexByte(text[whole.Anchor:], '\n'); n >= 0 {
		return whole.Anchor + int32(n) + 1
	}
	return int32(len(text))
}
