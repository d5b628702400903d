package decode

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/ascii"
)

// Mail, PEM and xxd wrap digits over lines. A list of tokens looks much the same, so both are
// readings, unless the lines have one of the standard widths and decode to several words.
var standardWidths = []int{60, 64, 76}

const (
	// leastWrap is the fewest digits that end a wrapped line, unless that has nothing else.
	leastWrap = 32
	// usualWrap is the width from which a line is more likely wrapped than a token.
	usualWrap = 60
	maxIndent = 32
)

// wrapping is the part of a Runs that joins lines.
type wrapping struct {
	// blocks holds the last block of lines of each layer, so that it is joined only once.
	blocks [MaxLayers]struct {
		end           int32
		isOnlyReading bool
	}
	joined View
	widths []int // of its lines
	// These are for the joined lines, and nil until there are any.
	runs          *Runs
	signs         *SignFinder
	newSignFinder func() *SignFinder

	isInner bool // this Runs is another's, and its lines are joined already
}

// isIndent takes the marks of a quoted mail and of a comment too.
func isIndent(c byte) bool { return ascii.IsBlank(c) || c == '>' || c == '#' }

// width returns how many digits end the text before an LF, up to usualWrap, and whether its line has nothing else.
func (x *radix) width(text []byte) (width int, isWholeLine bool) {
	text = withoutCR(text)
	start := runStart(text, len(text), usualWrap, x.isDigit)
	lineStart := runStart(text, start, maxIndent, isIndent)
	return len(text) - start, lineStart == 0 || text[lineStart-1] == '\n' || text[lineStart-1] == Barrier
}

// mayWrap reports whether the digits that end a text may go on after its LF.
func (x *radix) mayWrap(text []byte) bool {
	width, isWholeLine := x.width(text)
	return width >= leastWrap || isWholeLine && width >= leastRun && width%x.groupDigits == 0
}

// wrapAt returns where the digits go on after the line end at text[i], or i if they do not.
func (x *radix) wrapAt(text []byte, i int, isLikely bool) int {
	lf := i
	if byteAt(text, lf) == '\r' {
		lf++
	}
	if byteAt(text, lf) != '\n' || !x.mayWrap(text[:lf]) || !base64Radix.mayWrap(text[:lf]) {
		return i
	}
	next := runEnd(text, lf+1, maxIndent, isIndent)
	nextWidth := runEnd(text, next, usualWrap, x.isDigit) - next
	width, isWholeLine := x.width(text[:lf])
	if nextWidth == 0 || isLikely && width < usualWrap && (!isWholeLine || nextWidth > width || !x.isRegular(text, i, width, nextWidth)) {
		return i
	}
	return next
}

// isRegular reports whether the narrow line that ends at text[end] is as wide as the next or the one before it.
func (x *radix) isRegular(text []byte, end, width, nextWidth int) bool {
	lineStart := runStart(text, end-width, maxIndent, isIndent)
	widthBefore, _ := x.width(text[:max(lineStart-len("\n"), 0)])
	return width == nextWidth || width == widthBefore
}

// blockStart returns the start of the digits and wrapped lines that hold text[i].
func (x *radix) blockStart(text []byte, i int, isLikely bool) int {
	for {
		start := runStart(text, i, i, x.isDigit)
		lf := runStart(text, start, maxIndent, isIndent) - 1
		if byteAt(text, lf) != '\n' {
			return start
		}
		i = len(withoutCR(text[:lf]))
		if x.wrapAt(text, i, isLikely) != start {
			return start
		}
	}
}

// readWrapped gives the runs of the joined lines around a sign. It reports whether those are the only reading of the lines.
func (r *Runs) readWrapped(x *radix, sign Sign) (isOnlyReading bool) {
	w, text, at := &r.wrapping, r.parent.Text, int(sign.At)+int(sign.lead)
	block := &w.blocks[sign.Layer]
	if w.isInner || at < int(block.end) {
		return block.isOnlyReading
	}
	w.joined.Reset(r.parent)
	w.widths = w.widths[:0]
	block.isOnlyReading = false
	for start := x.blockStart(text, at, !r.everyReading); ; {
		end := runEnd(text, start, len(text), x.isDigit)
		next := x.wrapAt(text, end, !r.everyReading)
		block.end = int32(end)
		if next == end && len(w.widths) == 0 {
			return false
		}
		w.joined.Copy(start, end)
		w.widths = append(w.widths, end-start)
		if next == end {
			break
		}
		start = next
	}
	hasWords := r.readJoined(x, sign.Layer)
	block.isOnlyReading = !r.everyReading || hasWords && isStandardBlock(w.widths)
	return block.isOnlyReading
}

// isStandardBlock takes the widths of two lines or more. The first of three may be narrower, since the text may start within it.
func isStandardBlock(widths []int) bool {
	full := widths[min(1, len(widths)-2) : len(widths)-1]
	return slices.Contains(standardWidths, full[0]) && slices.Min(full) == full[0] && slices.Max(widths) == full[0]
}

func (r *Runs) readJoined(x *radix, layer uint8) (hasWords bool) {
	w := &r.wrapping
	if w.runs == nil {
		w.runs = &Runs{everyReading: r.everyReading, wrapping: wrapping{isInner: true}}
		w.signs = w.newSignFinder()
	}
	w.runs.start(&w.joined, func(run *View, readings int) {
		hasWords = hasWords || bytes.ContainsAny(run.Text, " \n")
		r.visit(run, 2*readings)
	})
	signs := w.signs.Find(w.joined.Text)
	sortSigns(signs)
	for _, sign := range signs {
		if sign.Layer == layer {
			x.read(w.runs, sign)
		}
	}
	return hasWords
}
