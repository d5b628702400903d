package diff

import (
	"bytes"
	"io"
	"strconv"
	"strings"
)

// hunks is the state of those of one file.
type hunks struct {
	isOpen bool

	// The hunk in hand.
	columns          int   // of signs before each line: one, or in a merge one for each parent
	oldLeft, newLeft int64 // its lines that are still to come
	line             int64 // the number of the next one in the new file
	inLongLine       bool
	hasChange        bool
	isAdded          bool // the line that was read last

	// What Read has given, and has yet to give.
	lineInText  int64 // the number of the line that it is on
	lineEnds    int64
	unread      []byte
	owesLineEnd bool // of the last added line
}

// openHunks starts on those of a file, if any follow. It reports whether the file had no lines before.
func (r *Reader) openHunks() (isNew bool) {
	r.hunks = hunks{lineInText: 1}
	if !r.nextStartsWith("@@") {
		return false
	}
	r.hunks.isOpen = true
	return r.readHunkHeader()
}

// readHunkHeader reads "@@ -1,5 +1,6 @@", and reports whether it says "-0,0".
func (r *Reader) readHunkHeader() (isNew bool) {
	h := &r.hunks
	line, _ := r.readLine()
	marks, ranges, _ := strings.Cut(line, " ")
	oldRanges, ranges, _ := strings.Cut(ranges, " +")
	newRange, _, hasEnd := strings.Cut(ranges, " "+marks)
	firstOld, _, _ := strings.Cut(oldRanges, " ")
	_, oldCount, isOld := parseRange(strings.TrimPrefix(firstOld, "-"))
	newStart, newCount, isRange := parseRange(newRange)
	if !hasEnd || !isOld || !isRange || newCount > 0 && newStart < h.line {
		r.fail("the hunk's header cannot be read, or is out of order")
		return false
	}
	h.columns, h.oldLeft, h.newLeft = len(marks)-1, oldCount, newCount
	h.line, h.hasChange = max(newStart, h.line), false
	return oldRanges == "-0,0"
}

func parseRange(text string) (start, count int64, ok bool) {
	first, second, hasCount := strings.Cut(text, ",")
	if !hasCount {
		second = "1"
	}
	startNumber, startErr := strconv.ParseUint(first, 10, 31)
	countNumber, countErr := strconv.ParseUint(second, 10, 31)
	return int64(startNumber), int64(countNumber), startErr == nil && countErr == nil
}

func (r *Reader) Read(p []byte) (n int, err error) {
	h := &r.hunks
	for n < len(p) {
		switch {
		case h.lineEnds == 1:
			p[n], h.lineEnds = '\n', 0
			n++
		case h.lineEnds > 0:
			copied := copy(p[n:], lineFeeds[:min(h.lineEnds, int64(len(lineFeeds)))])
			h.lineEnds -= int64(copied)
			n += copied
		case len(h.unread) > 0:
			copied := copy(p[n:], h.unread)
			h.unread = h.unread[copied:]
			n += copied
		case r.err != nil:
			return n, r.err
		case !h.isOpen:
			return n, io.EOF
		default:
			r.skipOtherLines()
			r.advance()
		}
	}
	return n, nil
}

var lineFeeds = bytes.Repeat([]byte{'\n'}, 4<<10)

// skipOtherLines is the short way past a hunk's removed and unchanged lines, which are most.
func (r *Reader) skipOtherLines() {
	h := &r.hunks
	for h.columns == 1 && !h.inLongLine && h.oldLeft > 0 && h.newLeft > 0 {
		size := bytes.IndexByte(r.ahead, '\n') + 1
		if size == 0 || r.ahead[0] != ' ' && r.ahead[0] != '-' {
			return
		}
		if r.ahead[0] == ' ' {
			h.newLeft--
			h.line++
		} else {
			h.hasChange = true
		}
		h.oldLeft--
		h.isAdded = false
		r.ahead = r.ahead[size:]
		r.number++
	}
}

// advance reads one line of the file's hunks, or closes them.
func (r *Reader) advance() {
	h := &r.hunks
	isMerge := h.columns > 1 // whose counts for the parents are not always right
	switch {
	case h.inLongLine:
		r.takePiece(r.readPiece())
	case h.newLeft > 0 || h.oldLeft > 0 && !isMerge, r.nextStartsWith(`\`), isMerge && (r.nextStartsWith("-") || r.nextStartsWith(" ")):
		r.readHunkLine()
	case !h.hasChange:
		r.fail("the hunk adds and removes nothing, as under --word-diff; " + advice)
	case r.nextStartsWith("@@"):
		r.readHunkHeader()
	default:
		h.isOpen = false
		if h.owesLineEnd {
			h.lineEnds++
		}
	}
}

func (r *Reader) readHunkLine() {
	h := &r.hunks
	piece, endsLine := r.readPiece()
	if len(piece) == 0 {
		if r.err == nil {
			r.fail("it ends within a hunk, so the diff is truncated")
		}
		return
	}
	r.number++
	if piece[0] == '\\' { // "No newline at end of file"
		h.owesLineEnd = h.owesLineEnd && !h.isAdded
		return
	}
	sign := h.signOf(piece)
	h.isAdded, h.hasChange = sign == '+', h.hasChange || sign != ' '
	if sign != '+' {
		h.oldLeft--
	}
	if h.isAdded {
		h.lineEnds, h.lineInText, h.owesLineEnd = h.line-h.lineInText, h.line, true
	}
	if sign != '-' {
		h.newLeft--
		h.line++
	}
	if sign == 0 || h.newLeft < 0 || h.oldLeft < 0 && h.columns == 1 {
		r.fail("the hunk has other lines than its header says; " + advice)
		return
	}
	r.takePiece(piece[min(h.columns, len(piece)):], endsLine)
}

// signOf returns '+', '-' or ' ' for a line of a hunk, and 0 for any other. In a merge, a line is added if any parent lacks it.
func (h *hunks) signOf(line []byte) byte {
	sign := byte(' ')
	for _, c := range line[:min(h.columns, len(line))] {
		switch c {
		case '+', '-':
			sign = c
		case '\r', '\n': // an editor has trimmed an empty line's spaces
			return sign
		case ' ':
		default:
			return 0
		}
	}
	return sign
}

func (r *Reader) takePiece(piece []byte, endsLine bool) {
	h := &r.hunks
	h.inLongLine = !endsLine
	if !h.isAdded {
		return
	}
	text, hasLineEnd := bytes.CutSuffix(piece, []byte("\n"))
	if endsLine && !hasLineEnd { // its last word may be a piece of a host
		r.fail("it ends within an added line, so the diff is truncated")
		return
	}
	h.unread = text
}
