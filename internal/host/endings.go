package host

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

func isPrivateUse(label string) bool {
	switch label {
	case "localhost", "local", "localdomain", "internal", "lan", "home", "corp", "test", "example", "invalid":
		return true
	}
	return false
}

func isHomeArpa(name string) bool {
	rest, ok := strings.CutSuffix(name, "home.arpa")
	return ok && (rest == "" || rest[len(rest)-1] == '.')
}

// LastLabel returns what follows the last dot of name.
func LastLabel(name []byte) []byte { return name[bytes.LastIndexByte(name, '.')+1:] }

// KnownEnding reports whether a last label, as written, is listed or for private use.
func KnownEnding(list *trie.Trie, label []byte) bool {
	if len(label) == 0 || len(label) > utf8.UTFMax*maxLabel {
		return false
	}
	var buffer [maxLabel]byte
	ending := view.String(label)
	switch classes := classesOf(label); {
	case classes&nonASCIIByte != 0:
		ending, _ = idn.ToASCII(string(label))
	case classes&upperByte != 0 && len(label) <= maxLabel:
		ending = view.String(appendLower(buffer[:0], label))
	}
	return list.Lookup(ending).Listed || isPrivateUse(ending)
}

// IsComplete reports whether a name, as written, could end here: in a known suffix, or as an address.
func IsComplete(list *trie.Trie, name []byte) bool {
	if len(name) > utf8.UTFMax*MaxName {
		return false
	}
	dot := bytes.LastIndexFunc(name, idn.IsDot)
	if dot < 0 {
		return IsLocalhost(name)
	}
	_, dotSize := utf8.DecodeRune(name[dot:])
	return IsDottedQuad(name) || KnownEnding(list, name[dot+dotSize:])
}

// IsLocalhost reports whether a name, as written, is that.
func IsLocalhost(name []byte) bool { return bytes.EqualFold(name, []byte("localhost")) }
