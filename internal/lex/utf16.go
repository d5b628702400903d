package lex

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
)

// Windows programs leave UTF-16 within other text: PowerShell's >> appends it to a log, and executables
// hold their strings in it. An anchor with a NUL after it shows such a run. It is
// transcoded and scanned by a second Lexer, so every escape and rule applies within it.
//
// A run is read as little-endian. In big-endian ASCII the same pairs of bytes start one byte later.

// utf16Anchors selects every anchor that is a unit of UTF-16.
var utf16Anchors = simd.Pair{First: ".:@%&\\^#[({=\"'<\x1b", Second: "\x00"}

const (
	// UnitSize is the size of a character in UTF-16.
	UnitSize = 2
	// utf16Reach is how far a run is followed on each side of a block, which is the same for every chunk size.
	utf16Reach = 6 << 10
	// leastRun is the fewest ASCII characters that a run has.
	leastRun = len("::1")
)

// UnitAt returns the character of a run whose unit starts at text[i]. Beside ASCII, a run has only letters of
// the scripts up to Arabic: their second byte is a control character, which other text does not have.
// If there is no such unit, r is the byte text[i].
func UnitAt(text []byte, i int) (r rune, ok bool) {
	const pastArabic = 0x700
	if i < 0 || i >= len(text) {
		return 0, false
	}
	r = rune(text[i])
	switch {
	case i+1 == len(text) || r == '\n' || r == 0:
		return r, false
	case text[i+1] == 0 && r < utf8.RuneSelf:
		return r, r >= ' ' || r == '\t' || r == escapeByte
	}
	if letter := r | rune(text[i+1])<<8; letter < pastArabic && isWideLetter(letter) {
		return letter, true
	}
	return r, false
}

// isUTF16At reports whether text[i] is an ASCII character within a run.
func isUTF16At(text []byte, i int) bool {
	if i+1 >= len(text) || text[i+1] != 0 {
		return false
	}
	_, follows := UnitAt(text, i-UnitSize)
	_, precedes := UnitAt(text, i+UnitSize)
	return follows || precedes
}

// isWithinUTF16 is isUTF16At for a character with others on both sides, as the anchor of a host has.
func isWithinUTF16(text []byte, i int) bool {
	if _, precedes := UnitAt(text, i+UnitSize); !precedes {
		return false
	}
	_, follows := UnitAt(text, i-UnitSize)
	return follows
}

// noteUTF16 looks at the anchor text[i].
func (l *Lexer) noteUTF16(i int) {
	if !l.config.NoDecode && isUTF16At(l.text, i) {
		l.inUTF16 = append(l.inUTF16, i)
	}
}

// A utf16Reader holds a run as UTF-8.
type utf16Reader struct {
	lexer   *Lexer
	text    []byte
	origins []int32 // of each byte of text in the outer text
}

// addUTF16Hits scans the runs of l.inUTF16, which are in s, a part of the block that starts at text[block].
// It puts their hits in order with those from l.hits[first] on.
func (l *Lexer) addUTF16Hits(s span, block, first int) {
	used := len(l.hits)
	earliest, latest := max(block-utf16Reach, 0), min(block+blockSize+utf16Reach, len(l.text))
	counted := s           // from is how far the lines are counted
	var ends [UnitSize]int // of the last runs at even and at odd positions, which may overlap
	for _, anchor := range l.inUTF16 {
		if anchor < ends[anchor%UnitSize] {
			continue
		}
		start := RunStart(l.text, anchor, earliest)
		end := RunEnd(l.text, start, latest)
		ends[anchor%UnitSize] = end
		if bytes.Count(l.text[start:end], []byte{0}) < leastRun {
			continue
		}
		if endsCString(l.text, start) {
			start += UnitSize
		}
		counted.line += linesBetween(l.text, counted.from, anchor)
		counted.from = anchor
		l.scanRun(start, end, span{from: s.from, to: s.to, line: counted.line})
	}
	if len(l.hits) > used {
		slices.SortStableFunc(l.hits[first:], func(a, b Hit) int { return cmp.Compare(a.Anchor, b.Anchor) })
	}
}

// scanRun adds the hits of the run text[start:end] whose anchors are in s. The run is on that span's line.
func (l *Lexer) scanRun(start, end int, s span) {
	if l.utf16 == nil {
		config := l.config
		config.WithinLines = true
		config.Prefilter = nil
		l.utf16 = &utf16Reader{lexer: New(config)}
	}
	u := l.utf16
	u.text, u.origins = u.text[:0], u.origins[:0]
	for i := start; i < end; i += UnitSize {
		r, _ := UnitAt(l.text, i)
		u.add(r, i)
	}
	u.add('\n', end)
	from, _ := slices.BinarySearch(u.origins, int32(s.from))
	to, _ := slices.BinarySearch(u.origins, int32(s.to))
	u.lexer.Scan(Window{Text: u.text, From: from, To: to}, func(hits []Hit) {
		for _, h := range hits {
			if u.text[h.Anchor] >= utf8.RuneSelf { // no such anchor shows a run, so another chunk size might miss it
				continue
			}
			h.End = int32(u.lexer.End(&h))
			for _, position := range h.Positions() {
				*position = u.origins[*position]
			}
			h.Line = int32(s.line)
			h.Via |= record.UTF16
			l.decoded = append(l.decoded, h.Host...)
			h.Host = l.decoded[len(l.decoded)-len(h.Host):]
			l.hits = append(l.hits, h)
		}
	})
}

func (u *utf16Reader) add(r rune, origin int) {
	u.text = utf8.AppendRune(u.text, r)
	for len(u.origins) < len(u.text) {
		u.origins = append(u.origins, int32(origin))
	}
}

// RunStart returns the start of the run that has a unit at text[i], no earlier than limit.
func RunStart(text []byte, i, limit int) int {
	for ; i-UnitSize >= limit; i -= UnitSize {
		if _, ok := UnitAt(text, i-UnitSize); !ok {
			break
		}
	}
	return i
}

// RunEnd returns the end of the run at text[start], up to limit.
func RunEnd(text []byte, start, limit int) int {
	i := start
	for ; i < limit; i += UnitSize {
		if _, ok := UnitAt(text, i); !ok {
			break
		}
	}
	// Big-endian text starts with a NUL, and its last letter has none after it.
	mayBeBigEndian := i > start && start > 0 && text[start-1] == 0
	if mayBeBigEndian && i < min(limit, len(text)) && isByte(text[i], alnum) {
		return i + 1
	}
	return i
}

// endsCString reports whether what reads as a run's first unit is the last letter and the NUL of a string
// in a binary file. Such a string follows another NUL, where a text's word follows a line's start.
func endsCString(text []byte, i int) bool {
	const reach = 256
	start := i
	for start > max(i-reach, 0) && ' ' <= text[start-1] && text[start-1] <= '~' {
		start--
	}
	followsNUL := start > 0 && text[start-1] == 0 && !bytes.HasSuffix(text[:start], []byte("\n\x00"))
	return followsNUL && i-start > 1
}
