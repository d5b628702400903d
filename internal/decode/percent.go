package decode

import (
	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// Percent-encoding, and the %u00e9 of JavaScript's escape().
var percentLayer = Layer{
	Via: record.Percent,
	Openings: []Opening{
		{First: "%", Second: ascii.HexDigits + "u", Third: ascii.HexDigits},
		{First: "%", Second: "2", Third: "56", MaySpellDelimiter: true}, // %253A %26#58;
		{First: "%", Second: "3", Third: "aA", MaySpellDelimiter: true},
		{First: "%", Second: "4", Third: "0", MaySpellDelimiter: true},
		{First: "%", Second: "5", Third: "cC", MaySpellDelimiter: true}, // %5Cu0040
		{First: "%", Second: "2", Third: "9fF", MaySpellPrefix: true},
		{First: "%", Second: "57", Third: "7dD", MaySpellPrefix: true},
	},
	Escape: readPercent,
	Odds:   oddsOfPercent,
	Quotes: true,
}

func readPercent(edits []Edit, text []byte, at int) []Edit {
	if c, ok := hexByte(text, at+len("%")); ok {
		return append(edits, ByteEdit(at, at+len("%2F"), record.Percent, c))
	}
	if r := number(text, at+len("%u"), len("00e9"), 16); r != notANumber && text[at+1] == 'u' {
		return append(edits, runeEdit(at, at+len("%u00e9"), record.Percent, r))
	}
	return edits
}

// oddsOfPercent does not trust %u, which servers read in several ways.
func oddsOfPercent(text []byte, edits []Edit) Odds {
	if text[edits[0].Start+1] == 'u' {
		return Unreadable
	}
	return Likely
}
