package decode

import (
	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// rsyslog writes a control character as "#" and three octal digits.
var syslogLayer = Layer{
	Via:       record.Syslog,
	Openings:  []Opening{{First: "#", Second: "0", Third: "0123"}},
	Escape:    readSyslog,
	Odds:      oddsOfSyslog,
	MayVanish: true,
}

func readSyslog(edits []Edit, text []byte, at int) []Edit {
	if value := number(text, at+1, len("011"), 8); value != notANumber {
		return append(edits, ByteEdit(at, at+len("#011"), record.Syslog, byte(value)))
	}
	return edits
}

// oddsOfSyslog takes only those that logs are full of, since "#001" is as likely a fragment or a number.
func oddsOfSyslog(text []byte, edits []Edit) Odds {
	switch edits[0].First() {
	case '\r': // it ends every line of a sender that uses CRLF
		return Likely
	case 0, '\a', '\t', '\n', shiftIn, esc:
		return likelyIf(!endsAsNumber(text, int(edits[0].End)))
	}
	return Unlikely
}

// endsAsNumber reports whether only a few digits are left of the word at text[i], as in "issue #0123".
func endsAsNumber(text []byte, i int) bool {
	const mostDigits = 8
	next := byteAt(text, runEnd(text, i, mostDigits, ascii.IsDigit))
	return next <= ' ' && next != esc || next == '"'
}
