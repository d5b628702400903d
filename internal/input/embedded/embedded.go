// Package embedded finds the encoded parts within a text: those of mail, and the bodies in a web archive.
//
// Unlike an archive, such a text is scanned itself. So a Reader passes it on with each part blanked out,
// which keeps the lines and offsets of all the rest, and hands the decoded parts to its caller in their turn.
// Whatever it does not understand stays in the text.
package embedded

import (
	"bufio"
	"bytes"
	"io"
	"iter"
)

// A Format is a kind of text that may hold parts.
type Format struct {
	Name string
	// match reports whether a text is of this format, by its first line.
	match func(firstLine []byte) bool
	walk  func(*walker)
}

// The formats.
var (
	Mail     = &Format{Name: "mail", match: startsMail, walk: walkMail}
	Calendar = &Format{Name: "calendar", match: startsCalendar, walk: walkCalendar}
	WARC     = &Format{Name: "WARC", match: startsWARCRecord, walk: walkWARC}
)

// Detect returns the format of the text that starts with head, or nil.
func Detect(head []byte) *Format {
	head = bytes.TrimLeft(trimByteOrderMark(head), "\r\n")
	for _, f := range [...]*Format{Calendar, WARC, Mail} {
		if f.match(head) {
			return f
		}
	}
	return nil
}

// A Part is some content that the text holds in an encoding.
type Part struct {
	Line   int64 // of the text, on which it starts
	Offset int64 // likewise
	// Content is without the transfer encoding. It need not be read to its end.
	Content io.Reader
	// These are as the text declares them, or empty.
	Charset, FileName, Compression string
	IsMail                         bool
}

// A Host is who reads a text through a Reader.
type Host interface {
	// Open is called within Read, once all the text before the part has been returned.
	Open(Part)
	// Warn tells of a part on a line that cannot be decoded.
	Warn(line int64, cause error)
	// NoteCharset tells of one that is declared on a line, which may be unknown.
	NoteCharset(line int64, name string)
	// NeedsOpening reports whether content with this name and start is more than text: compressed, an archive or the like.
	NeedsOpening(fileName string, head []byte) bool
}

// A Reader reads a text with its parts blanked out. It must be closed.
type Reader struct {
	walker *walker
	resume func() (struct{}, bool)
	stop   func()
}

// NewReader returns a Reader of the text in br, which must have a buffer of at least 64 KiB.
func (f *Format) NewReader(br *bufio.Reader, host Host) *Reader {
	w := &walker{in: br, host: host, line: 1, atLineStart: true}
	r := &Reader{walker: w}
	// The walk is written as plain loops that write, and runs as a coroutine so that it can be read from.
	r.resume, r.stop = iter.Pull(func(yield func(struct{}) bool) {
		w.yield = yield
		f.walk(w)
		w.passRest()
	})
	return r
}

func (r *Reader) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	w := r.walker
	w.out = p[:0:len(p)]
	if _, goesOn := r.resume(); goesOn || len(w.out) > 0 {
		return len(w.out), nil
	}
	return 0, w.end
}

// Close ends the walk.
func (r *Reader) Close() { r.stop() }
