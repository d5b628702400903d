package diff

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// lines reads those of a diff. It takes them from a view of the buffer, since a call of bufio's for each would double the time.
type lines struct {
	in     *bufio.Reader
	ahead  []byte // what has not been read of the buffer
	number int64  // of the lines that were read
	ended  bool
	err    error // that ended the diff
}

const bufferSize = 256 << 10

// readMore adds to what is ahead. It reports false if that fills the buffer, or the text has ended.
func (l *lines) readMore() bool {
	if l.ended || len(l.ahead) == bufferSize {
		return false
	}
	_, _ = l.in.Discard(l.in.Buffered() - len(l.ahead)) // they are there
	_, err := l.in.Peek(len(l.ahead) + 1)
	l.ahead, _ = l.in.Peek(l.in.Buffered())
	l.ended = err != nil
	if l.ended && !errors.Is(err, io.EOF) {
		l.ahead, l.err = nil, err // its last line may be cut
	}
	return !l.ended
}

// readPiece returns the next line, or a piece of a long one. It is valid until the next read, and empty at the end.
func (l *lines) readPiece() (piece []byte, endsLine bool) {
	size := bytes.IndexByte(l.ahead, '\n') + 1
	for size == 0 && l.readMore() {
		size = bytes.IndexByte(l.ahead, '\n') + 1
	}
	endsLine = size > 0 || l.ended
	if size == 0 {
		size = len(l.ahead)
	}
	piece, l.ahead = l.ahead[:size], l.ahead[size:]
	return piece, endsLine
}

func (l *lines) skipRestOfLine() {
	for endsLine := false; !endsLine; {
		_, endsLine = l.readPiece()
	}
}

// readLine returns one that is in no hunk, without its end. Only the start of a long one matters.
func (l *lines) readLine() (line string, ok bool) {
	piece, endsLine := l.readPiece()
	if len(piece) == 0 {
		return "", false
	}
	if l.number == 0 {
		piece = bytes.TrimPrefix(piece, []byte("\uFEFF"))
	}
	l.number++
	line = string(bytes.TrimSuffix(bytes.TrimSuffix(piece, []byte("\n")), []byte("\r")))
	if !endsLine {
		l.skipRestOfLine()
	}
	return line, true
}

// nextStartsWith looks at the line that will be read next.
func (l *lines) nextStartsWith(prefix string) bool {
	for len(l.ahead) < len(prefix) {
		if !l.readMore() {
			return false
		}
	}
	return l.ahead[0] == prefix[0] && string(l.ahead[:len(prefix)]) == prefix
}
