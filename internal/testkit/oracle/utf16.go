package oracle

import (
	"encoding/binary"
	"unicode"
)

const (
	unitSize    = 2
	lastArabic  = 0x6FF
	shortestRun = 4 // units, as in a.io
)

// narrow returns source with its runs of UTF-16 in UTF-8.
func narrow(source string, o *Options) *decoded {
	d := newBuilder(len(source))
	for at := 0; at < len(source); {
		run := leadingUnits(source[at:])
		if o.NoDecode || len(run) < shortestRun {
			d.add(source[at:at+1], origin{start: at, end: at + 1})
			at++
			continue
		}
		for _, r := range run {
			d.add(string(r), origin{start: at, end: at + unitSize, via: viaUTF16})
			at += unitSize
		}
	}
	return d.decoded()
}

// leadingUnits returns the characters with which s starts, if it is read as little-endian UTF-16.
func leadingUnits(s string) []rune {
	var run []rune
	for ; len(s) >= unitSize; s = s[unitSize:] {
		r := rune(binary.LittleEndian.Uint16([]byte(s[:unitSize])))
		if r > lastArabic || !unicode.IsGraphic(r) && !unicode.IsSpace(r) {
			break
		}
		run = append(run, r)
	}
	return run
}
