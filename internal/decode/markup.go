package decode

import (
	"bytes"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// The tags and comments of HTML and XML that stand within a word: exa<wbr>mple, exa<b></b>mple.
var markupLayer = Layer{
	Via:         record.Markup,
	Openings:    []Opening{{First: "<", Second: ascii.Letters + "/!"}},
	Escape:      readMarkup,
	Odds:        oddsOfMarkup,
	MaySpanLine: endsWithinMarkup,
	MayVanish:   true,
}

// MaxMarkup is the most that the tags and comments at one place in a word take.
const MaxMarkup = 1 << 10

const commentStart, commentEnd = "<!--", "-->"

// inlineElements are those that start no new line, cell or link.
var inlineElements = []string{"b", "big", "em", "font", "i", "mark", "o:p", "s", "small", "span", "strong", "u", "wbr"}

func readMarkup(edits []Edit, text []byte, at int) []Edit {
	if !mayBeInWord(byteAt(text, at-1)) {
		return edits
	}
	within := text[:min(len(text), at+MaxMarkup)]
	end := at
	for next := tagEnd(within, end); next > end; next = tagEnd(within, end) {
		end = next
	}
	endsSentence := strings.IndexByte(".,:;)", byteAt(text, end)) >= 0 && byteAt(text, end+1) <= ' '
	if end == at || !mayBeInWord(byteAt(text, end)) || endsSentence {
		return edits
	}
	return append(edits, Removal(at, end, record.Markup))
}

func mayBeInWord(c byte) bool { return c > ' ' && c != Barrier && strings.IndexByte(`"'<>`, c) < 0 }

// tagEnd returns the end of the tag or comment at text[at], or at.
func tagEnd(text []byte, at int) int {
	if hasPrefix(text, at, commentStart) {
		inside, _, isClosed := bytes.Cut(text[at+len(commentStart):], []byte(commentEnd))
		if !isClosed || bytes.IndexByte(inside, Barrier) >= 0 {
			return at
		}
		return at + len(commentStart) + len(inside) + len(commentEnd)
	}
	if !startsTag(text, at) {
		return at
	}
	end := runEnd(text, at+len("<"), MaxMarkup, func(c byte) bool { return c != '<' && c != '>' && c != Barrier })
	if byteAt(text, end) != '>' {
		return at
	}
	return end + len(">")
}

func startsTag(text []byte, at int) bool {
	next := byteAt(text, at+1)
	return byteAt(text, at) == '<' && (isLetter(next) || next == '/' && isLetter(byteAt(text, at+2)))
}

// oddsOfMarkup leaves alone what a reader sees as a new line or cell, and what may hold a host of its own.
func oddsOfMarkup(text []byte, edits []Edit) Odds {
	markup := text[edits[0].Start:edits[0].End]
	if mayHoldHost(markup) || bytes.IndexByte(markup, '\n') >= 0 {
		return Unlikely
	}
	odds := Likely
	for at := 0; at < len(markup); at = tagEnd(markup, at) {
		name := elementName(markup[at:])
		if name != "" && !slices.Contains(inlineElements, name) {
			return Unlikely
		}
		if name != "wbr" {
			odds = Joint
		}
	}
	return odds
}

// inlineStarts holds the first letters of inlineElements, and the "!" of a comment.
var inlineStarts = func() (starts [256]bool) {
	for _, name := range inlineElements {
		starts[name[0]], starts[name[0]^caseBit] = true, true
	}
	starts['!'] = true
	return starts
}()

// mayBeInline is a quick look at the tag or comment at text[at].
func mayBeInline(text []byte, at int) bool {
	if byteAt(text, at+1) == '/' {
		at++
	}
	return inlineStarts[byteAt(text, at+1)]
}

// elementName returns that of a tag in lower case, or "" for a comment.
func elementName(tag []byte) string {
	tag = bytes.TrimLeft(tag, "</")
	return strings.ToLower(string(tag[:runEnd(tag, 0, len(tag), func(c byte) bool { return ascii.IsAlnum(c) || c == ':' })]))
}

// mayHoldHost reports whether markup has more than names, numbers and styles.
func mayHoldHost(markup []byte) bool {
	for i, c := range markup {
		isBetweenNumbers := c == '.' && ascii.IsDigit(markup[i+1]) && byteAt(markup, runEnd(markup, i+1, len(markup), ascii.IsDigit)) != '.'
		isInWord := c == '.' && !isBetweenNumbers && markup[i+1] > ' ' || c == ':' && strings.IndexByte(":/"+ascii.HexDigits, markup[i+1]) >= 0 && hasColonsAfter(markup[i+1:])
		if isInWord || strings.IndexByte(`@%\&[(`, c) >= 0 || hasPrefix(markup, i, "//") {
			return true
		}
	}
	return false
}

// hasColonsAfter reports whether the text after a colon goes on as an IPv6 address would.
func hasColonsAfter(text []byte) bool {
	return byteAt(text, runEnd(text, 0, len("ffff"), ascii.IsHexDigit)) == ':'
}

func endsWithinMarkup(text []byte) bool {
	tail := text[max(len(text)-MaxMarkup, 0):]
	first := bytes.IndexByte(tail, '<')
	if first < 0 {
		return false
	}
	tail = tail[first:]
	if last := bytes.LastIndexByte(tail, '<'); startsTag(tail, last) && bytes.IndexByte(tail[last:], '>') < 0 {
		return true
	}
	comment := -1 // the last one, by its "!", which is the rarer byte
	for at := 0; ; at++ {
		n := bytes.IndexByte(tail[at:], '!')
		if n < 0 {
			break
		}
		if at += n; hasPrefix(tail, at-1, commentStart) {
			comment = at - 1
		}
	}
	return comment >= 0 && !bytes.Contains(tail[comment+len(commentStart):], []byte(commentEnd))
}

// MayBeInMarkup is a quick look at whether MarkupAround could find any.
func MayBeInMarkup(text []byte, i int) bool {
	return bytes.IndexByte(text[max(i-MaxMarkup, 0):i+1], '<') >= 0
}

var tagOrLineStarts = simd.NewSet("<\n", simd.Enabled())

// MarkupAround returns the span of the tags and comments that hold text[i], if a reader who must choose
// may pass over them. Otherwise the span is empty.
func MarkupAround(text []byte, i int) (start, end int) {
	limit := max(i-MaxMarkup, 0)
	if text[i] == '>' && !mayBeInWord(byteAt(text, i+1)) && byteAt(text, i+1) != '<' { // which settles most calls
		return i, i
	}
	start = i
	for { // to the first of the tags
		if text[start] != '<' {
			start = tagOrLineStarts.LastIndex(text[:start+1], limit)
		}
		if byteAt(text, start) != '<' {
			return i, i
		}
		if byteAt(text, start-1) != '>' || start <= limit {
			break
		}
		start--
	}
	if !mayBeInline(text, start) {
		return i, i
	}
	var room [1]Edit
	edits := readMarkup(room[:0], text, start)
	if len(edits) == 0 || int(edits[0].End) <= i || oddsOfMarkup(text, edits) == Unlikely {
		return i, i
	}
	return start, int(edits[0].End)
}
