package fields

import "bytes"

// A Splitter says where one text may be cut into chunks, and what their layout is.
// It is serial, so it looks at as little as it can: a chunk's end, or else only the quotes, brackets or headers.
type Splitter struct {
	query    *Query
	layout   *Layout // nil until the text's start has shown it
	brackets bracketFinder
	years    yearKeeper
}

// NewSplitter returns the Splitter of a new text.
func (q *Query) NewSplitter() *Splitter { return &Splitter{query: q, brackets: newBracketFinder()} }

// Split returns the end of the records in text[from:limit], or of the first one if that is longer.
// It returns from if it must see more text. Each call must start where the last one ended, or repeat it.
//
// text is at an offset in its source, and isAll says that nothing follows it.
func (s *Splitter) Split(text []byte, from, limit int, offset int64, isAll bool) (to int, layout *Layout) {
	if s.layout == nil {
		s.layout = detect(s.query, text[from:], offset+int64(from), isAll)
	}
	l := s.layout
	if l == nil {
		return from, nil
	}
	first, isComplete := l.recordEnd(&s.brackets, text, from, isAll)
	if !isComplete && !isAll {
		return from, l
	}
	if hasDirectives := l.format == zeek || l.format == w3c; hasDirectives {
		body := bodyOf(text, Span{from, first})
		if byteAt(text[:body.End], body.Start) == '#' {
			s.layout = l.withDirective(s.query, text[body.Start:body.End])
			return first, s.layout
		}
		limit = l.nextDirective(text[:limit], min(first, limit))
	}
	if l.format == delimited && l.names != nil && s.query.named != 0 {
		if later := s.afterRow(text, Span{from, first}, offset); later != nil {
			s.layout = later
			return first, later
		}
		limit = l.nextName(text[:limit], min(first, limit))
	}
	to = limit
	if limit < len(text) || !isAll {
		to = l.lastStart(&s.brackets, text, first, max(limit, first), isAll)
	}
	if l.year != 0 {
		return s.splitAtNewYear(text, from, to)
	}
	return to, l
}

// splitAtNewYear is Split for lines that end at an index.
func (s *Splitter) splitAtNewYear(text []byte, from, limit int) (to int, layout *Layout) {
	to, years := s.years.nextTurn(s.layout, text, from, limit)
	if years != 0 {
		next := *s.layout
		next.year += years
		s.layout = &next
	}
	return to, s.layout
}

// HasLines reports whether the text can be read on from its next LF, after a record that is too long.
func (s *Splitter) HasLines() bool { return s.layout == nil || s.layout.format != jsonDocument }

// recordEnd returns the index after the record at text[start]. It is len(text) if the record may go on.
func (l *Layout) recordEnd(f *bracketFinder, text []byte, start int, isAll bool) (end int, isComplete bool) {
	switch l.format {
	case jsonDocument:
		return l.objectEnd(f, text, start)
	case delimited:
		return l.rowEnd(text, start, isAll)
	}
	return l.endOfLine(text, start)
}

func (l *Layout) endOfLine(text []byte, start int) (end int, isComplete bool) {
	n := bytes.IndexByte(text[start:], l.lineEnd)
	if n < 0 {
		return len(text), false
	}
	return start + n + 1, true
}

// lastStart returns the last start of a record up to limit, given an earlier one.
func (l *Layout) lastStart(f *bracketFinder, text []byte, start, limit int, isAll bool) int {
	for {
		if l.format != jsonDocument {
			plainEnd := limit // of the lines that are surely records
			if l.format == delimited {
				plainEnd = indexOrEnd(text[:limit], start, '"')
			}
			start += bytes.LastIndexByte(text[start:plainEnd], l.lineEnd) + 1
			if plainEnd == limit {
				return start
			}
		}
		end, isComplete := l.recordEnd(f, text, start, isAll)
		if !isComplete || end > limit {
			return start
		}
		start = end
	}
}

// nextDirective returns the start of the first line from text[start] on that is one, or len(text).
func (l *Layout) nextDirective(text []byte, start int) int {
	for i := indexOrEnd(text, start, '#'); i < len(text); i = indexOrEnd(text, i+1, '#') {
		before := bytes.TrimSuffix(text[:i], []byte(byteOrderMark))
		if len(before) > 0 && before[len(before)-1] == l.lineEnd {
			return len(before)
		}
	}
	return len(text)
}

func indexOrEnd(text []byte, start int, c byte) int {
	if n := bytes.IndexByte(text[start:], c); n >= 0 {
		return start + n
	}
	return len(text)
}
