package embedded

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/readerr"
)

func startsWARCRecord(line []byte) bool {
	return bytes.HasPrefix(line, []byte("WARC/1.")) || bytes.HasPrefix(line, []byte("WARC/0."))
}

const errCutRecord = readerr.Message("the WARC data is truncated: it ends within a record")

func walkWARC(w *walker) {
	var recordEnd int64
	for line := w.peekLine(); len(line) > 0 && !w.isClosed(); line = w.peekLine() {
		if !w.atLineStart || !startsWARCRecord(trimByteOrderMark(line)) {
			if w.atLineStart && w.offset >= recordEnd && w.host.StartsPacked(line) {
				w.host.Warn(w.line, errLoosePacked)
			}
			w.pass(line)
			continue
		}
		const longestHeader = 1 << 20
		record := passWebHeader(w, w.offset+longestHeader)
		recordEnd = w.offset + record.length
		if !openWARCBody(w, &record) {
			continue
		}
		recordEnd = 0 // its part has told of any cut
	}
	if w.offset < recordEnd && readerr.IsCleanEOF(w.end) {
		w.end = errCutRecord
	}
}

// A webHeader is what matters of the header of a WARC record, or of the HTTP message in one.
type webHeader struct {
	length               int64
	isChunked            bool
	isTruncated          bool // it says that it is, or that it is a range which ends before its file does
	isSegment, isMail    bool
	compression, charset string
	fileName             string // the end of the URL's path
}

// passWebHeader passes lines up to a blank one, or up to an offset.
func passWebHeader(w *walker, end int64) (h webHeader) {
	for line := w.peekLine(); len(line) > 0 && int64(len(line)) <= end-w.offset; line = w.peekLine() {
		name, value, _ := bytes.Cut(trimEnd(line), []byte(":"))
		isLast := w.atLineStart && len(name) == 0
		switch {
		case bytes.EqualFold(name, []byte("Content-Length")):
			length, _ := strconv.ParseUint(string(bytes.TrimSpace(value)), 10, 60) // without one, the next record ends this
			h.length = int64(length)
		case bytes.EqualFold(name, []byte("WARC-Target-URI")):
			url, _, _ := bytes.Cut(bytes.Trim(value, " <>"), []byte("?"))
			if hasPath := bytes.Count(url, []byte("/")) > len("//"); hasPath {
				h.fileName = string(url[bytes.LastIndexByte(url, '/')+1:])
			}
		case bytes.EqualFold(name, []byte("WARC-Truncated")):
			h.isTruncated = true
		case bytes.EqualFold(name, []byte("Content-Range")):
			var first, last, size int64
			_, err := fmt.Sscanf(string(value), " bytes %d-%d/%d", &first, &last, &size)
			h.isTruncated = err != nil || last+1 < size
		case bytes.EqualFold(name, []byte("WARC-Segment-Number")):
			h.isSegment = true
		case bytes.EqualFold(name, []byte("Content-Type")) && firstWord(string(value)) == "message/rfc822":
			h.isMail = true
		case bytes.EqualFold(name, []byte("Content-Type")) && bytes.IndexByte(value, '=') >= 0:
			_, parameters := parseValue(string(value))
			if charset := firstWord(parameters["charset"]); !strings.HasSuffix(charset, "ascii") && strings.ReplaceAll(charset, "-", "") != "utf8" {
				h.charset = charset
			}
		case bytes.EqualFold(name, []byte("Transfer-Encoding")):
			h.isChunked = strings.Contains(strings.ToLower(string(value)), "chunked")
		case bytes.EqualFold(name, []byte("Content-Encoding")):
			h.compression = strings.TrimPrefix(strings.ToLower(string(bytes.TrimSpace(value))), "identity")
		}
		w.pass(line)
		if isLast {
			break
		}
	}
	return h
}

// openWARCBody opens the body of a record's content unless it can be scanned in place, and reports whether it did.
func openWARCBody(w *walker, record *webHeader) bool {
	end, fileName := w.offset+record.length, record.fileName
	http := webHeader{charset: record.charset, isMail: record.isMail}
	for isInterim := true; isInterim && startsHTTPHeader(w.peekLine()); {
		isInterim = bytes.HasPrefix(w.peekLine(), []byte("HTTP/1.1 1")) && int64(len(w.peekLine())) <= end-w.offset
		http = passWebHeader(w, end)
	}
	if w.offset == end {
		return false
	}
	// Some crawlers store the decoded body under the header that it came with.
	const headSize = 512
	head := w.peek(int(min(end-w.offset, headSize)))
	firstLine, _, hasCRLF := bytes.Cut(head, []byte("\r\n"))
	_, startsWithChunk := chunkSize(firstLine)
	isChunked := http.isChunked && hasCRLF && startsWithChunk
	isCompressed := http.compression != "" && !magic.IsTextInAnyCodePage(head)
	body := &webBody{walker: w, end: end, isChunked: isChunked}
	switch isAsSent := !http.isChunked && (isCompressed || http.compression == ""); {
	case record.isTruncated, http.isTruncated:
		body.cut = readerr.ErrDeclaredCut
	case record.isSegment, isAsSent && http.length > end-w.offset:
		body.cut = errCutPart
	}
	isPlain := !isChunked && !isCompressed && body.cut == nil && http.charset == "" && !http.isMail
	if isPlain && !startsCalendar(trimByteOrderMark(head)) && !w.host.NeedsOpening(fileName, head) {
		return false
	}
	w.host.NoteCharset(w.line, http.charset)
	part := w.partHere(body)
	part.FileName, part.Charset, part.IsMail = fileName, http.charset, http.isMail
	for name := range strings.FieldsSeq(strings.ReplaceAll(http.compression, ",", " ")) {
		switch name {
		case "br", "deflate":
			part.Compression = name
		case "gzip", "x-gzip", "zstd", "identity", "none", "utf-8": // the content tells, and some servers write a charset here
		default:
			w.host.Warn(part.Line, readerr.Partial(fmt.Sprintf("a body in the encoding %.40q was scanned without being decoded", name)))
		}
	}
	w.open(part)
	return true
}

func startsHTTPHeader(line []byte) bool {
	return bytes.HasPrefix(line, []byte("HTTP/")) || bytes.Contains(line, []byte(" HTTP/1."))
}

func chunkSize(line []byte) (size int64, ok bool) {
	digits, _, _ := bytes.Cut(trimEnd(line), []byte(";"))
	n, err := strconv.ParseUint(string(digits), 16, 60)
	return int64(n), err == nil
}

var errChunk = errors.New("a chunk of the body does not start with its size")

// A webBody reads an HTTP body up to an offset. What follows its last chunk, or a fault, stays in the text.
type webBody struct {
	walker    *walker
	end       int64
	isChunked bool
	cut       error // what it ends with, if it is known to be cut short
	inChunk   int64 // the bytes that are left of one
	err       error
}

func (b *webBody) Read(p []byte) (int, error) {
	w := b.walker
	if b.err == nil && b.isChunked && b.inChunk == 0 {
		b.err = b.startChunk()
	}
	if b.err != nil {
		return 0, b.err
	}
	limit := min(int64(len(p)), b.end-w.offset)
	switch {
	case w.offset == b.end && b.isChunked:
		return 0, cmp.Or(b.cut, io.ErrUnexpectedEOF)
	case w.offset == b.end:
		return 0, cmp.Or(b.cut, io.EOF)
	case b.isChunked:
		limit = min(limit, b.inChunk)
	}
	data := w.peekSome(limit)
	if len(data) == 0 {
		return 0, readerr.NoEOF(w.end)
	}
	n := copy(p, data)
	w.skip(data)
	b.inChunk -= int64(n)
	return n, nil
}

// startChunk moves past the line end after a chunk and the size of the next. It returns io.EOF after the last.
func (b *webBody) startChunk() error {
	for w := b.walker; ; {
		line := w.peekLine()
		switch {
		case len(line) == 0:
			return readerr.NoEOF(w.end)
		case int64(len(line)) > b.end-w.offset:
			return cmp.Or(b.cut, io.ErrUnexpectedEOF)
		case len(trimEnd(line)) == 0:
			w.skip(line)
			continue
		}
		size, ok := chunkSize(line)
		if !ok {
			return readerr.Withheld{Cause: errChunk}
		}
		w.skip(line)
		b.inChunk = size
		if size == 0 {
			return io.EOF
		}
		return nil
	}
}
