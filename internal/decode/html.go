package decode

import (
	"bytes"
	"html"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
)

// HTML's character references.
var htmlLayer = Layer{
	Via: record.HTML,
	Openings: []Opening{
		{First: "&", Second: ascii.Letters, NeedsSemicolon: true},
		{First: "&", Second: "snq", Third: "hbu"}, // looseNames
		{First: "&", Second: "#", Third: ascii.Digits + "xX", MaySpellDelimiter: true},
		{First: "&", Second: "aAbcp", Third: "mMsoe", MaySpellDelimiter: true, NeedsSemicolon: true}, // amp bsol colon commat percnt
		{First: "&", Second: "rs", Third: "bcpo", MaySpellPrefix: true, NeedsSemicolon: true},        // rbrace rcub rpar sol
	},
	Escape: readReference,
	Odds:   oddsOfReference,
}

const (
	maxReferenceName = len("CounterClockwiseContourIntegral")
	semicolonReach   = len("&") + maxReferenceName + len(";")
)

// looseNames are the references that browsers read without a semicolon, and that are found in or before words.
var looseNames = [...]string{"shy", "nbsp", "quot"}

func readReference(edits []Edit, text []byte, at int) []Edit {
	first := at + len("&")
	if byteAt(text, first) == '#' {
		return readNumericReference(edits, text, at)
	}
	nameEnd := first + bytes.IndexByte(text[first:min(len(text), first+maxReferenceName+len(";"))], ';')
	if nameEnd > first && runEnd(text, first, maxReferenceName, ascii.IsAlnum) == nameEnd {
		if meaning, ok := meaningOf(text[at : nameEnd+len(";")]); ok {
			return append(edits, textEdit(at, nameEnd+len(";"), record.HTML, meaning))
		}
		return edits
	}
	for _, name := range &looseNames {
		if text[first] == name[0] && hasPrefix(text, first, name) {
			return append(edits, textEdit(at, first+len(name), record.HTML, html.UnescapeString("&"+name)))
		}
	}
	return edits
}

// readNumericReference reads &#46; and &#x2E;, whose semicolon is optional.
func readNumericReference(edits []Edit, text []byte, at int) []Edit {
	first, base, isBaseDigit := at+len("&#"), rune(10), ascii.IsDigit
	if byteAt(text, first)|caseBit == 'x' {
		first, base, isBaseDigit = first+len("x"), 16, ascii.IsHexDigit
	}
	end := runEnd(text, first, wordReach, isBaseDigit)
	if end == first {
		return edits
	}
	r := number(text, first, end-first, base)
	if byteAt(text, end) == ';' {
		end++
	}
	if r <= 0 || r >= utf8.RuneSelf { // some of which HTML replaces
		r, _ = utf8.DecodeRuneInString(html.UnescapeString(string(text[at:end])))
	}
	return append(edits, runeEdit(at, end, record.HTML, r))
}

// meaningOf returns what a named reference with its semicolon stands for.
func meaningOf(reference []byte) (string, bool) {
	switch string(reference) { // the commonest, without an allocation
	case "&amp;":
		return "&", true
	case "&quot;":
		return `"`, true
	case "&lt;":
		return "<", true
	case "&gt;":
		return ">", true
	}
	meaning := html.UnescapeString(string(reference))
	isWhole := meaning == ";" || !strings.HasSuffix(meaning, ";") // or only a start such as &copy was known
	return meaning, isWhole && len(meaning) <= maxEditSize
}

// oddsOfReference takes a name without its semicolon only beside a dotted word, so that &quota=1 stays a parameter.
func oddsOfReference(text []byte, edits []Edit) Odds {
	start := int(edits[0].Start)
	if text[edits[0].End-1] == ';' || text[start+1] == '#' {
		return Likely
	}
	end := wordEnd(text, start+len("&"))
	return likelyIf(byteAt(text, end) != '=' && isDotted(text, wordStart(text, start), min(end+1, len(text))))
}
