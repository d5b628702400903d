package embedded

import (
	"bufio"
	"bytes"
	"errors"
)

// A flowedText reads a body with format=flowed and delsp=yes (RFC 3676). There a line that ends in a space goes on without it, even within a word.
type flowedText struct {
	in             *bufio.Reader
	buffer, unread []byte
	goesOn         bool // the last line said so
	isInLine       bool
	depth          int // of its quoting
	end            error
}

func (t *flowedText) Read(p []byte) (int, error) {
	for len(t.unread) == 0 {
		if t.end != nil {
			return 0, t.end
		}
		line, err := t.in.ReadSlice('\n')
		isLong := errors.Is(err, bufio.ErrBufferFull)
		if !isLong {
			t.end = err
		}
		t.buffer = t.appendLine(t.buffer[:0], line)
		t.unread, t.isInLine = t.buffer, isLong
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

func (t *flowedText) appendLine(dst, line []byte) []byte {
	if !t.isInLine {
		text := bytes.TrimLeft(line, ">")
		depth := len(line) - len(text)
		switch {
		case t.goesOn && depth == t.depth:
			line = bytes.TrimPrefix(text, []byte(" ")) // which any line may be stuffed with
		case t.goesOn:
			dst = append(dst, '\n')
		}
		t.depth = depth
	}
	text, isFlowed := bytes.CutSuffix(withoutLineEnd(line), []byte(" "))
	t.goesOn = isFlowed && bytes.HasSuffix(line, []byte("\n")) && !bytes.HasSuffix(text, []byte("--"))
	if t.goesOn {
		return append(dst, text...)
	}
	return append(dst, line...)
}
