package embedded

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/input/stream"
)

// longestLine is the most of a line that is looked at in one piece.
const longestLine = 64 << 10

// mostKept bounds the memory of a part's kept lines, each of which takes keptLineSize beside its text.
const mostKept, keptLineSize = 4 << 20, 64

var errClosed = errors.New("the reader was closed")

// A walker moves through a text. Each piece is either passed on, or skipped and replaced by blanks.
type walker struct {
	in    *bufio.Reader
	host  Host
	yield func(struct{}) bool // returns from Reader.Read
	out   []byte              // what that returns, with the rest of its buffer as capacity

	line        int64 // of the next byte of in
	offset      int64
	atLineStart bool
	peeked      []byte // the line in hand
	owed        gap
	kept        []keptLine // come before that
	keptSize    int
	end         error // of in, once its buffer holds the last of it
}

// A gap is skipped text that has yet to be replaced.
type gap struct{ size, lineFeeds int64 }

// A keptLine is one of a part that also stays in the text. It waits, with the gap before it, until the part has ended.
type keptLine struct {
	before gap
	text   []byte
}

// peekLine returns the next line with its LF, or longestLine of it. It is empty at the end.
// The line is valid until the walker has moved and peeks again.
func (w *walker) peekLine() []byte {
	for searched := 0; len(w.peeked) == 0; {
		data := w.buffered()
		data = data[:min(len(data), longestLine)]
		if n := bytes.IndexByte(data[searched:], '\n'); n >= 0 {
			w.peeked = data[:searched+n+1]
			break
		}
		if len(data) == longestLine || !w.fill() {
			w.peeked = w.buffered()[:len(data)]
			break
		}
		searched = len(data)
	}
	return w.peeked
}

// peek returns the next size bytes, or as many as there are. It is not for more than longestLine.
func (w *walker) peek(size int) []byte {
	for w.in.Buffered() < size && w.fill() { //nolint:revive // fill does the work
	}
	data := w.buffered()
	return data[:min(size, len(data))]
}

// peekSome returns at most limit bytes, and none only at the end.
func (w *walker) peekSome(limit int64) []byte {
	w.peek(1)
	data := w.buffered()
	return data[:min(int64(len(data)), limit)]
}

func (w *walker) buffered() []byte {
	data, _ := w.in.Peek(w.in.Buffered()) // cannot fail
	return data
}

// fill reads more, and reports whether there was any. The text so far goes first, since a pipe may keep it waiting.
func (w *walker) fill() bool {
	w.flush()
	if w.end == nil {
		w.peeked = nil
		_, w.end = w.in.Peek(w.in.Buffered() + 1)
	}
	return w.end == nil
}

// flush returns the text so far from Reader.Read.
func (w *walker) flush() {
	if len(w.out) > 0 && !w.yield(struct{}{}) {
		w.end = errClosed
		w.out = w.out[:0]
	}
}

// advance moves past some bytes that were peeked, and returns the number of their LFs.
func (w *walker) advance(data []byte) (count int64) {
	if len(data) == 0 {
		return 0
	}
	w.atLineStart = data[len(data)-1] == '\n'
	switch isLine := len(data) == len(w.peeked); { // both start at the next byte
	case !isLine:
		count = int64(bytes.Count(data, []byte{'\n'}))
	case w.atLineStart:
		count = 1
	}
	_, _ = w.in.Discard(len(data)) // they are buffered
	w.peeked = nil
	w.line += count
	w.offset += int64(len(data))
	return count
}

// pass moves past peeked bytes that stay in the text.
func (w *walker) pass(data []byte) {
	w.fillGap()
	w.write(data)
	w.advance(data)
}

// skip moves past peeked bytes that belong to a part.
func (w *walker) skip(data []byte) {
	w.owed.size += int64(len(data))
	w.owed.lineFeeds += w.advance(data)
}

// keep is skip for a line that stays in the text if it could hold a host.
func (w *walker) keep(line []byte) {
	if !mayHoldHost(line) {
		w.skip(line)
		return
	}
	w.kept = append(w.kept, keptLine{w.owed, bytes.Clone(line)})
	w.keptSize += len(line) + keptLineSize
	w.owed = gap{}
	w.advance(line)
}

func (w *walker) canKeep() bool { return w.keptSize < mostKept }

func mayHoldHost(text []byte) bool { return bytes.ContainsAny(text, ".:@%。．｡") }

func (w *walker) passRest() {
	for data := w.peekSome(longestLine); len(data) > 0; data = w.peekSome(longestLine) {
		w.pass(data)
	}
	w.fillGap()
}

func (w *walker) write(text []byte) {
	for len(text) > 0 && !w.isClosed() {
		if len(w.out) == cap(w.out) {
			w.flush()
		}
		n := min(len(text), cap(w.out)-len(w.out))
		w.out = append(w.out, text[:n]...)
		text = text[n:]
	}
}

func (w *walker) isClosed() bool { return w.end == errClosed } //nolint:errorlint // it is never wrapped

var spaces, lineFeeds = bytes.Repeat([]byte{' '}, 4<<10), bytes.Repeat([]byte{'\n'}, 1<<10)

// fillGap writes all that is owed for the text that was skipped or kept.
func (w *walker) fillGap() {
	for _, line := range w.kept {
		w.writeBlanks(line.before)
		w.write(line.text)
	}
	w.kept = w.kept[:0]
	w.keptSize = 0
	w.writeBlanks(w.owed)
	w.owed = gap{}
}

// writeBlanks writes as many bytes and LFs as a gap has. It ends with an LF, and no line is long unless one was.
func (w *walker) writeBlanks(g gap) {
	for blanks := g.size - g.lineFeeds; blanks > 0; {
		size := min(blanks, int64(len(spaces)))
		w.write(spaces[:size])
		blanks -= size
		if blanks > 0 && g.lineFeeds > 1 {
			w.write(lineFeeds[:1])
			g.lineFeeds--
		}
	}
	for ; g.lineFeeds > 0; g.lineFeeds -= int64(len(lineFeeds)) {
		w.write(lineFeeds[:min(g.lineFeeds, int64(len(lineFeeds)))])
	}
}

// open hands the host a part, after the text before it.
func (w *walker) open(part Part) {
	w.fillGap()
	w.flush()
	if !w.isClosed() {
		w.host.Open(part)
		_ = stream.Drain(part.Content) // a failure of the text is met again, and one of the part has been reported
	}
}

// partHere returns a part that starts at the next byte.
func (w *walker) partHere(content io.Reader) Part {
	return Part{Line: w.line, Offset: w.offset, Content: content}
}

// endOfPart returns what a part's reader ends with when the text has no more for it.
func (w *walker) endOfPart() error {
	if len(w.peekLine()) == 0 {
		return w.end
	}
	return io.EOF
}

func trimByteOrderMark(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\uFEFF")) }

// trimEnd takes the line end and the blanks before it off a line.
func trimEnd(line []byte) []byte {
	end := len(line)
	for end > 0 && (line[end-1] == '\n' || line[end-1] == '\r' || ascii.IsBlank(line[end-1])) {
		end--
	}
	return line[:end]
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}

// containsFold reports whether a name is one of some ASCII names, in any letter case.
func containsFold(names []string, name []byte) bool {
	return slices.ContainsFunc(names, func(known string) bool { return len(name) == len(known) && hasPrefixFold(name, known) })
}
