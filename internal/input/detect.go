package input

import (
	"bufio"
	"bytes"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/input/codec"
	"github.com/domscan/domscan/internal/input/container"
	"github.com/domscan/domscan/internal/input/magic"
)

const (
	maxHeadSize = 4 << 10
	// signatureSize is enough to recognize any format that starts with a signature.
	signatureSize = 10
	// minTextLine is the shortest line that cannot be a signature or UTF-16 by chance.
	minTextLine = 6
)

// A format is what a content is. At most one field is set, and none for text.
type format struct {
	container *container.Container
	codec     *codec.Codec
	refused   *opaqueFormat
}

func (f format) isText() bool { return f == format{} }

// detect tells the format of the content that starts with head.
func detect(head []byte) format {
	if found := container.Detect(head); found != nil {
		return format{container: found}
	}
	if found := codec.Detect(head); found != nil {
		return format{codec: found}
	}
	return format{refused: detectRefused(head)}
}

// formatOf is detect for a layer, whose name or header may tell of a codec without a signature.
// A name can mislead, as example.com.br does, so text stays text.
func formatOf(l *layer, head []byte) format {
	found := detect(head)
	named := l.declaredCodec
	if strings.EqualFold(path.Ext(l.fileName), ".br") {
		named = codec.Brotli
	}
	if named == nil || !found.isText() || magic.IsTextInAnyCodePage(head) {
		return found
	}
	if wide, _ := charset.Of(head, nil); wide != nil {
		return found
	}
	return format{codec: named}
}

// peekHead returns the start of the content, without waiting for more of a slow pipe than it needs.
func peekHead(br *bufio.Reader) []byte {
	for want := 1; ; want = br.Buffered() + 1 {
		_, err := br.Peek(want)
		start, _ := br.Peek(br.Buffered())
		if head, isEnough := headOf(start); isEnough || err != nil {
			return head
		}
	}
}

// headOf returns as much of a content's start as tells its format: a signature, enough for a trial, a first
// line of plain text, or else maxHeadSize. It reports whether start holds that much.
func headOf(start []byte) (head []byte, isEnough bool) {
	head = start[:min(len(start), maxHeadSize)]
	// A tar archive starts with any name, so a format that is refused waits for the rest of the head.
	if found := detect(head[:min(len(head), signatureSize)]); len(head) >= signatureSize && !found.isText() && found.refused == nil {
		return head[:signatureSize], true
	}
	if isZlib, needsMore := codec.TryZlib(head); isZlib || needsMore {
		return head[:min(len(head), codec.TrialSize)], !needsMore
	}
	if line := firstTextLine(head); line != nil {
		return line, true
	}
	return head, len(head) == maxHeadSize
}

// firstTextLine returns head up to its first LF from minTextLine on, if that is plain text.
func firstTextLine(head []byte) []byte {
	if len(head) <= minTextLine {
		return nil
	}
	i := bytes.IndexByte(head[minTextLine:], '\n')
	if i < 0 {
		return nil
	}
	line := head[:minTextLine+i+1]
	if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
		return nil
	}
	return line
}
