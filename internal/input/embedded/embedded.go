// Package embedded finds the encoded parts within a text: those of mail, and the bodies in a web archive.
//
// Unlike an archive, such a text is scanned itself. So a Reader passes it on with each part blanked out,
// which keeps the lines and offsets of all the rest, and hands the decoded parts to its caller in their turn.
// Whatever it does not understand stays in the text.
//
// It has its own code for a message's structure, quoted-printable and encoded words, since
// net/mail, mime/multipart and the decoders in mime report no positions, and stop at the first error.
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
	walk func(*walker)
}

// The formats.
var (
	Mail        = &Format{Name: "mail", walk: walkMail}
	perhapsMail = &Format{Name: "mail", walk: walkFromHeader}
	mailWithCRs = &Format{Name: "mail", walk: walkMail}
	Calendar    = &Format{Name: "calendar", walk: walkCalendar}
	WARC        = &Format{Name: "WARC", walk: walkWARC}
)

// Detect returns the format of the text that starts with head, or nil. Unless that is enough to tell,
// it takes a text for mail whose header may yet come. The Reader then decides, as it would have here.
func Detect(head []byte, isEnough bool) *Format {
	head = bytes.TrimLeft(trimByteOrderMark(head), "\r\n")
	switch {
	case startsCalendar(head):
		return Calendar
	case startsWARCRecord(head):
		return WARC
	case hasOnlyCRs(head) && startsMail(head):
		return mailWithCRs
	}
	var search headerSearch
	for line := range bytes.Lines(head) {
		if isFound, goesOn := search.next(line); isFound {
			return perhapsMail
		} else if !goesOn && line[len(line)-1] == '\n' {
			return nil
		}
	}
	if isEnough {
		return nil
	}
	return perhapsMail
}

// hasOnlyCRs reports whether a text's first line ends as on the classic Mac.
func hasOnlyCRs(head []byte) bool {
	end := bytes.IndexAny(head, "\r\n")
	return end >= 0 && end+1 < len(head) && head[end] == '\r' && head[end+1] != '\n' && bytes.IndexByte(head, '\n') < 0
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
	// StartsPacked reports whether a line starts a compressed stream or a zip archive.
	StartsPacked(line []byte) bool
}

// A Reader reads a text with its parts blanked out. It must be closed.
type Reader struct {
	walker *walker
	resume func() (struct{}, bool)
	stop   func()
}

// NewReader returns a Reader of the text in br, which must have a buffer of at least 64 KiB.
func (f *Format) NewReader(br *bufio.Reader, host Host) *Reader {
	if f == mailWithCRs {
		br = bufio.NewReaderSize(crsAsLFs{br}, br.Size())
	}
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

type crsAsLFs struct{ io.Reader }

func (r crsAsLFs) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	for i, c := range p[:n] {
		if c == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}
