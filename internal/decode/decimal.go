package decode

import (
	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// Zone files and DNS logs write a byte as a backslash and three decimal digits.
var decimalLayer = Layer{
	Via:      record.DNSLabels | record.JSON, // it is Unreadable wherever the octal form is
	Openings: []Opening{{First: `\`, Second: "012", Third: ascii.Digits}},
	Escape:   readDecimal,
	Odds:     oddsOfDecimal,
}

func readDecimal(edits []Edit, text []byte, at int) []Edit {
	if value := number(text, at+1, len("046"), 10); value != notANumber && value <= 0xFF {
		return append(edits, ByteEdit(at, at+len(`\046`), record.DNSLabels, byte(value)))
	}
	return edits
}

func oddsOfDecimal(text []byte, edits []Edit) Odds {
	start := int(edits[0].Start)
	if byteAt(text, start-1) == '\\' || isInWindowsPath(text, start, 1) {
		return Unlikely
	}
	return Unreadable
}
