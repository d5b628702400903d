package decode

import (
	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// Office files write a character that XML cannot hold as _x000D_, and what is exported from them keeps that.
var spreadsheetLayer = Layer{
	Via:      record.Spreadsheet,
	Openings: []Opening{{First: "_", Second: "x", Third: ascii.HexDigits}},
	Escape:   readSpreadsheet,
	Odds:     oddsOfSpreadsheet,
}

func readSpreadsheet(edits []Edit, text []byte, at int) []Edit {
	end := at + len("_x000D_")
	if r := number(text, at+len("_x"), len("000D"), 16); r != notANumber && byteAt(text, end-1) == '_' {
		return append(edits, runeEdit(at, end, record.Spreadsheet, r))
	}
	return edits
}

// oddsOfSpreadsheet takes only what spreadsheets write this way.
func oddsOfSpreadsheet(_ []byte, edits []Edit) Odds {
	if edits[0].First() <= ' ' {
		return Dividing
	}
	return Unlikely
}
