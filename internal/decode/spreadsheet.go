package decode

import "github.com/domscan/domscan/internal/record"

// Office files write a character that XML cannot hold as _x000D_, and what is exported from them keeps that.
var spreadsheetLayer = Layer{
	Via:      record.Spreadsheet,
	Openings: []Opening{{First: "_", Second: "x", Third: hexDigits}},
	Escape:   readSpreadsheet,
	Odds:     func(_ []byte, edits []Edit) Odds { return likelyIf(edits[0].bytes[0] <= ' ') },
}

func readSpreadsheet(edits []Edit, text []byte, at int) []Edit {
	end := at + len("_x000D_")
	if r := number(text, at+len("_x"), len("000D"), 16); r != notANumber && byteAt(text, end-1) == '_' {
		return append(edits, runeEdit(at, end, record.Spreadsheet, r))
	}
	return edits
}
