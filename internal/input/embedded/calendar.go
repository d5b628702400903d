package embedded

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/input/readerr"
)

const errCalendarAttachment = readerr.Partial("a calendar's attachment was scanned without being decoded")

func startsCalendar(line []byte) bool {
	return hasPrefixFold(line, "BEGIN:VCALENDAR") || hasPrefixFold(line, "BEGIN:VCARD")
}

func walkCalendar(w *walker) {
	var u unfolder
	for line := w.peekLine(); len(line) > 0 && !w.isClosed(); line = w.peekLine() {
		u.pass(w, line)
	}
}

// An unfolder joins the words that iCalendar and vCard divide by a line end and a space. It moves such a
// fold to the word's end, and does not take it out. So all other words keep their lines and offsets.
type unfolder struct {
	isInCalendar bool
	followsFold  bool // that is owed
}

// pass passes the next line of a text, which may hold a calendar.
func (u *unfolder) pass(w *walker, line []byte) {
	if !u.isInCalendar {
		mayStart := line[0] == 'B' || line[0] == 'b' || w.offset == 0
		u.isInCalendar = mayStart && startsCalendar(trimByteOrderMark(line))
		w.pass(line)
		return
	}
	switch {
	case hasPrefixFold(line, "END:VCALENDAR") || hasPrefixFold(line, "END:VCARD"):
		u.isInCalendar = false
		w.pass(line)
		return
	case hasPrefixFold(line, "ATTACH;") && bytes.Contains(bytes.ToUpper(line), []byte("ENCODING=BASE64")):
		w.host.Warn(w.line, errCalendarAttachment)
	}
	if u.followsFold {
		w.skip(line[:1])
		line = line[1:]
	}
	text := withoutLineEnd(line)
	lineEndSize := len(line) - len(text)
	endsInWord := len(text) > 0 && !ascii.IsBlank(text[len(text)-1]) || len(text) == 0 && u.followsFold
	wordEnd := bytes.IndexAny(text, " \t")
	if wordEnd < 0 {
		wordEnd = len(text)
	}
	w.write(text[:wordEnd]) // before any gap
	w.advance(text[:wordEnd])
	if wordEnd < len(text) {
		w.pass(text[wordEnd:])
	}
	next := w.peek(lineEndSize + 1)
	u.followsFold = endsInWord && lineEndSize > 0 && len(next) > lineEndSize && ascii.IsBlank(next[lineEndSize])
	if u.followsFold {
		w.skip(next[:lineEndSize])
	} else {
		w.pass(next[:lineEndSize])
	}
}
