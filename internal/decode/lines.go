package decode

import (
	"math/bits"
	"slices"
	"sync"
)

// MaySpanLine reports whether a layer may go on past the LF at text[lf], in the text or in a view
// of it. It looks only at what comes before.
func MaySpanLine(text []byte, lf int) bool {
	const reach = 512 // more than a wrapped line takes, escapes included
	lastWord := func(end int) int { return runStart(text, end, reach, func(c byte) bool { return !wordEnds[c] }) }
	start := lastWord(lf)
	if anyLayerMaySpan(text[:lf]) || maySpanOnceDecoded(text[start:lf]) {
		return true
	}
	// A line that is one word may end in another way once it is joined to the line before it.
	return byteAt(text, start-1) == '\n' && maySpanOnceDecoded(text[lastWord(start-1):start-1])
}

var wordEnds = setOf(" \n\"")

// maySpanOnceDecoded takes the last word of a line. It assumes so of one that has more than one layer.
func maySpanOnceDecoded(word []byte) bool {
	decoded, layers := decodeOnce(word)
	if layers == 0 {
		return false
	}
	_, deeperLayers := decodeOnce(decoded)
	return bits.OnesCount32(layers) > 1 || deeperLayers != 0 || anyLayerMaySpan(decoded)
}

func anyLayerMaySpan(line []byte) bool {
	return slices.ContainsFunc(lineSpanners, func(maySpan func([]byte) bool) bool { return maySpan(line) })
}

var lineSpanners = func() (all []func([]byte) bool) {
	for i := range Layers {
		if Layers[i].MaySpanLine != nil {
			all = append(all, Layers[i].MaySpanLine)
		}
	}
	return all
}()

var escapeIndex = sync.OnceValue(func() *Index {
	return NewIndex(func(l *Layer, _ *Opening) bool { return l.Escape != nil && !l.RevealsNothing })
})

// decodeOnce undoes one level of all layers at once. It returns a bit for each that it met.
func decodeOnce(text []byte) (decoded []byte, layers uint32) {
	index, copied := escapeIndex(), 0
	var edits []Edit
	for at := 0; at+1 < len(text); at++ {
		for patterns := index.Triples.At(text, at); patterns != 0; patterns &= patterns - 1 {
			layer := index.Layer(bits.TrailingZeros64(patterns))
			edits = Layers[layer].Escape(edits[:0], text, at)
			for _, e := range edits {
				layers |= 1 << layer
				if int(e.Start) >= copied {
					decoded = e.AppendTo(append(decoded, text[copied:e.Start]...))
					copied = int(e.End)
				}
			}
		}
	}
	if layers == 0 {
		return nil, 0
	}
	return append(decoded, text[copied:]...), layers
}
