package decode

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// The characters that IDNA maps to ASCII, such as ｅ and 。, and those that it ignores or that take no room.
// Normalizing a host maps them too, so only a search of the whole text needs this layer.
var idnaLayer = Layer{
	Via: record.IDNA,
	Openings: []Opening{
		{First: "\xc2\xc4\xc5\xc7\xca\xcb\xcd\xd8\xdb\xdc\xe1\xe2\xef\xf0\xf3", Second: continuationBytes},
		{First: "\xe0\xea", Second: "\x9f\xa2\xa3"},
		{First: "\xe3", Second: "\x80\x85\x88\x89\x8a\x8b\x8d\x8e\x8f"},
	},
	Escape:      readIDNA,
	IsLeftAlone: true,
}

var continuationBytes = byteRange(0x80, 0xBF)

func readIDNA(edits []Edit, text []byte, at int) []Edit {
	r, size := utf8.DecodeRune(text[at:])
	end := at + size
	switch {
	case idn.IsWideDot(r):
		return append(edits, ByteEdit(at, end, record.IDNA, '.'))
	case r == 'ẞ':
		return append(edits, textEdit(at, end, record.IDNA, "ss"))
	case idn.IsInvisible(r):
		return append(edits, Removal(at, end, record.IDNA))
	}
	mapped := view.String(norm.NFKD.Properties(text[at:end]).Decomposition())
	if mapped == "" || len(mapped) > maxEditSize || !idn.IsASCII(mapped) {
		return edits
	}
	return append(edits, textEdit(at, end, record.IDNA, mapped))
}

// IsMappedByIDNA reports whether the layer changes a character past ASCII.
func IsMappedByIDNA(r rune) bool {
	var encoded [utf8.UTFMax]byte
	var room [1]Edit
	return len(readIDNA(room[:0], utf8.AppendRune(encoded[:0], r), 0)) > 0
}
