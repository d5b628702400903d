// Package partial joins the lines that a container's runtime has cut in its log: CRI's and Docker's.
//
// The joined line stands where its first piece did. Each later piece leaves a line of spaces, so all other lines keep their numbers.
package partial

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
)

// A piece is a line of such a log.
type piece struct {
	text      []byte
	from, to  int // the message in text
	stream    byte
	isPartial bool
}

// parse reports false for any other line.
func parse(line []byte) (p piece, ok bool) {
	p.text = line
	if bytes.HasPrefix(line, []byte(dockerStart)) {
		p.from, p.to = len(dockerStart), bytes.LastIndex(line, []byte(dockerStream))
		if p.to < p.from || len(line) <= p.to+len(dockerStream) {
			return p, false
		}
		message := line[p.from:p.to]
		beforeN, endsInN := bytes.CutSuffix(message, []byte("n"))
		backslashes := len(beforeN) - len(bytes.TrimRight(beforeN, `\`))
		p.stream, p.isPartial = line[p.to+len(dockerStream)], !endsInN || backslashes%2 == 0
		return p, true
	}
	const shortestTime, longestTime = len("2006-01-02T15:04:05Z"), len("2006-01-02T15:04:05.999999999+07:00")
	space := bytes.IndexByte(line[:min(len(line), longestTime+1)], ' ')
	if space < shortestTime || len(line) < space+len(" stdout F") || line[len("2006-01-02")] != 'T' {
		return p, false
	}
	stream, tag := string(line[space:][:len(" stdout ")]), line[space+len(" stdout ")]
	p.to = len(bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r")))
	p.from = min(space+len(" stdout F "), p.to)
	p.stream, p.isPartial = stream[len(" std")], tag == 'P'
	return p, (stream == " stdout " || stream == " stderr ") && (tag == 'P' || tag == 'F')
}

const dockerStart, dockerStream = `{"log":"`, `","stream":"std`

// Detect reports whether a text that starts with head is such a log.
func Detect(head []byte) bool {
	line, _, isWhole := bytes.Cut(bytes.TrimPrefix(head, []byte("\uFEFF")), []byte("\n"))
	_, isPiece := parse(line)
	return isPiece || !isWhole && bytes.HasPrefix(line, []byte(dockerStart))
}

// A line is given up on after so many bytes. Log shippers write Docker's JSON with no line end in any message. So a piece
// that is shorter than Docker cuts them must find its last within a few lines.
const (
	mostHeld        = 16 << 20
	dockerCut       = 16 << 10
	mostShortPieces = 8
)

// A Reader gives the joined text.
type Reader struct {
	in       *bufio.Reader
	held     []piece // from the first partial one on
	heldSize int
	out      bytes.Buffer
	err      error
}

// NewReader returns a Reader of a text in UTF-8.
func NewReader(text io.Reader) *Reader { return &Reader{in: bufio.NewReaderSize(text, 256<<10)} }

func (r *Reader) Read(p []byte) (int, error) {
	for r.err == nil && r.out.Len() < len(p) && (r.out.Len() == 0 || r.hasLine()) { // so a pipe is not waited for
		r.readLine()
	}
	if r.out.Len() == 0 {
		return 0, r.err
	}
	return r.out.Read(p)
}

func (r *Reader) hasLine() bool {
	ahead, _ := r.in.Peek(r.in.Buffered()) // they are there
	return bytes.IndexByte(ahead, '\n') >= 0
}

func (r *Reader) readLine() {
	line, err := r.in.ReadSlice('\n')
	isLong := errors.Is(err, bufio.ErrBufferFull) // and so no piece
	if !isLong {
		r.err = err
	}
	p, isPiece := parse(bytes.TrimPrefix(line, []byte("\uFEFF")))
	if !isPiece || isLong {
		p = piece{}
	}
	if len(r.held) == 0 && !p.isPartial {
		r.out.Write(line)
		return
	}
	if mark := len(line) - len(p.text); isPiece {
		p.from, p.to = p.from+mark, p.to+mark
	}
	p.text = bytes.Clone(line)
	r.held, r.heldSize = append(r.held, p), r.heldSize+len(line)
	for hasPassed := true; hasPassed && len(r.held) > 0; {
		hasPassed = r.passFirst()
	}
}

// passFirst writes the first line that is held, joined with its other pieces. It reports false if those may yet come.
func (r *Reader) passFirst() bool {
	first := r.held[0]
	last := slices.IndexFunc(r.held, func(p piece) bool { return p.stream == first.stream && !p.isPartial })
	isDoubtful := first.from == len(dockerStart) && first.to-first.from < dockerCut
	isGivenUp := r.err != nil || r.heldSize > mostHeld || len(r.held) > mostPieces || isDoubtful && len(r.held) >= mostShortPieces
	switch {
	case last >= 0:
	case !isGivenUp:
		return false
	case !isDoubtful:
		last = len(r.held) - 1
	}
	if isCRI := first.from > 0 && first.text[first.from-1] == ' '; isCRI && last > 0 {
		first.text[first.from-len("F ")] = 'F'
	}
	r.out.Write(first.text[:first.to])
	for i := 1; i <= last; i++ {
		if p := &r.held[i]; p.stream == first.stream {
			r.out.Write(p.text[p.from:p.to])
			r.heldSize -= p.to - p.from
			*p = piece{text: blankFor(p)}
		}
	}
	r.out.Write(first.text[first.to:])
	r.held, r.heldSize = r.held[1:], r.heldSize-len(first.text)
	return true
}

// mostPieces keeps the search among them short.
const mostPieces = 1 << 10

// blankFor returns the line that is left of a piece.
func blankFor(p *piece) []byte {
	blank := bytes.Repeat([]byte(" "), len(p.text)-(p.to-p.from))
	if bytes.HasSuffix(p.text, []byte("\n")) {
		blank[len(blank)-1] = '\n'
	}
	return blank
}
