package input

import "github.com/domscan/domscan/internal/input/magic"

// refusedFormats cannot be read. Scanning them as text would find nothing and say nothing.
var refusedFormats = []struct{ name, signature string }{
	{"7z", "7z\xbc\xaf\x27\x1c"},
	{"rar", "Rar!\x1a\x07"},
	{"compress (.Z)", "\x1f\x9d"},
	{"lzma", "\x5d\x00\x00??\xff\xff\xff\xff\xff"},
	{"lzip", "LZIP\x01"},
	{"lzop", "\x89LZO\x00"},
	{"snappy", "\xff\x06\x00\x00sNaPpY"},
}

// detectRefused returns the name of the refused format that starts with head, or "".
func detectRefused(head []byte) string {
	for _, refused := range refusedFormats {
		if magic.Match(head, refused.signature) {
			return refused.name
		}
	}
	return ""
}
