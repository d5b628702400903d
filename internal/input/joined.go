package input

import (
	"bytes"
	"io"
	"slices"
	"unicode"

	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/magic"
	"github.com/domscan/domscan/internal/input/stream"
	"github.com/domscan/domscan/internal/simd"
)

// A text may go on as a compressed stream or a zip archive, as after `cat a.log b.log.gz`, or in an executable jar.
// Each of those has a NUL soon after its signature, and a text has none. So the first NUL decides, and is all that is looked for.
// The zeros that a crash leaves in a log are a hole, and do not count. Only a text in UTF-16 is searched for the signatures themselves.

// joinReach is how far before that NUL a signature may be.
const joinReach = 4 << 10

// joinedSignatures are long enough not to occur in a text.
var joinedSignatures = [...]string{"\x1f\x8b\x08", "\x28\xb5\x2f\xfd", "BZh?1AY&SY", "\xfd7zXZ\x00", "\x04\x22\x4d\x18", "PK\x03\x04"}

var startsSignature = func() (starts [256]bool) {
	for _, signature := range joinedSignatures {
		starts[signature[0]] = true
	}
	return starts
}()

// indexOfSignature returns where the first one in data[from:to] starts, or to. One that data ends within counts too.
func indexOfSignature(data []byte, from, to int) int {
	for i := from; i < to; i++ {
		if startsSignature[data[i]] && magic.MayStartWith(data[i:], joinedSignatures[:]...) {
			return i
		}
	}
	return to
}

// textBeforeHole is how much of it tells a hole from the zeros of a binary file.
const textBeforeHole = 16

// decidingNUL returns the first one in data[from:] that is in no hole, or -1. before holds the last bytes before data.
func decidingNUL(before, data []byte, from int) int {
	for lastHole := 0; ; lastHole = from {
		at := simd.IndexNUL(data[from:])
		if at < 0 {
			return -1
		}
		nul := from + at
		last := data[:nul]
		if nul < textBeforeHole {
			last = slices.Concat(before, last)
		}
		last = lastBytes(last, textBeforeHole)
		followsText := len(last) == textBeforeHole && !bytes.ContainsFunc(last, func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) })
		goesOnHole := bytes.HasSuffix(last, []byte{0})
		if !goesOnHole && (!followsText || indexOfSignature(data, max(nul-joinReach, lastHole), nul) < nul) {
			return nul
		}
		from = len(data) - len(bytes.TrimLeft(data[nul:], "\x00"))
	}
}

// mayGoOnPacked reports whether a whole text must be read by a joinedText.
func mayGoOnPacked(text []byte) bool {
	text = bytes.TrimLeft(text, "\x00")
	nul := decidingNUL(nil, text, 0)
	return nul >= 0 && indexOfSignature(text, max(nul-joinReach, 0), nul) < nul
}

// A joinedText reads a text, and ends where it goes on packed. It is a stream.Lender.
type joinedText struct {
	reader io.Reader
	held   []byte // from a signature on
	end    error  // of reader, after held
	last   []byte // of what has been passed on

	isWide   bool // it is in UTF-16 or UTF-32, whose NULs decide nothing
	hasText  bool // beside the zeros with which a log starts that was truncated while it was open
	isBinary bool // its deciding NUL has passed
	isJoined bool // held is where it goes on packed
}

func (t *joinedText) Read(p []byte) (int, error) {
	if len(t.held) == 0 && t.end == nil {
		var n int
		n, t.end = t.reader.Read(p)
		if n = t.passable(p[:n]); n > 0 {
			return n, nil
		}
	}
	if len(t.held) == 0 {
		return 0, t.end
	}
	if t.isJoined = t.holdsPacked(); t.isJoined {
		return 0, io.EOF
	}
	next := t.held[:min(len(p), len(t.held))]
	rest := t.held[len(next):]
	n := copy(p, next)
	t.held, t.last = nil, append(t.last, p[0])
	n = 1 + t.passable(p[1:n])
	t.held = append(t.held, rest...)
	return n, nil
}

// passable returns how much of some data is surely text, and holds the rest.
func (t *joinedText) passable(data []byte) int {
	if t.isBinary {
		return len(data)
	}
	start := 0
	if !t.hasText {
		start = len(data) - len(bytes.TrimLeft(data, "\x00"))
		t.hasText = start < len(data)
	}
	end := len(data)
	if !t.isWide {
		if nul := decidingNUL(t.last, data, start); nul >= 0 {
			end = nul
		}
		start = max(end-joinReach, start)
	}
	if at := indexOfSignature(data, start, end); at < end {
		t.held = bytes.Clone(data[at:])
		data = data[:at]
	} else {
		t.isBinary = end < len(data)
	}
	t.last = lastBytes(append(t.last, lastBytes(data, textBeforeHole)...), textBeforeHole)
	return len(data)
}

// holdsPacked reads on until that is plain. It waits for a slow pipe only while what has come could be a signature.
func (t *joinedText) holdsPacked() bool {
	const enoughOfZip = 30
	if t.isBinary {
		return false
	}
	for magic.MayStartWith(t.held, joinedSignatures[:]...) {
		head := t.held[:min(len(t.held), joinReach+1)]
		hasNUL := bytes.IndexByte(head, 0) >= 0
		if hasNUL && len(head) >= enoughOfZip || len(head) > joinReach || t.end != nil {
			return hasNUL && (codec.Detect(head) != nil || container.IsLikelyZipHeader(head))
		}
		var more [512]byte
		var n int
		n, t.end = t.reader.Read(more[:])
		t.held = append(t.held, more[:n]...)
	}
	return false
}

// Lend is part of stream.Lender.
func (t *joinedText) Lend(headroom int) stream.Loan {
	if len(t.held) > 0 || t.end != nil {
		return stream.Loan{}
	}
	loan := stream.Borrow(t.reader, headroom)
	if loan.Size() > 0 {
		loan.Keep(t.passable(loan.Buffer[loan.From:]))
	}
	return loan
}

// rest returns what follows the text.
func (t *joinedText) rest() io.Reader { return io.MultiReader(bytes.NewReader(t.held), t.reader) }

// A joinedCursor is a joinedText of a file. It is a chunk.JoinedCursor.
type joinedCursor struct {
	*joinedText
	file fileCursor
}

func (c joinedCursor) MoveTo(offset int64) { c.file.MoveTo(offset) }

func (c joinedCursor) PassNUL() { c.isBinary = true }

func (joinedCursor) DecidingNUL(data []byte, from int) int { return decidingNUL(nil, data, from) }

func (joinedCursor) TextEnd(data []byte, nul int) int {
	start := max(nul-joinReach, 0)
	start += bytes.LastIndexByte(data[start:nul], 0) + 1 // past any hole
	text := joinedText{reader: bytes.NewReader(data[start:]), hasText: true}
	size, _ := io.CopyN(io.Discard, &text, int64(nul-start)) // it ends early, if it ends
	if !text.isJoined {
		return -1
	}
	return start + int(size)
}
