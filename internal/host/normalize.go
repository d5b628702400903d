package host

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// The classes of bytes. A plain byte is one of NameBytes.
const (
	plainByte = 1 << iota
	upperByte
	nonASCIIByte
	forbiddenByte
)

var byteClass = func() (class [256]uint8) {
	for c := range class {
		switch {
		case strings.IndexByte(NameBytes, byte(c)) >= 0:
			class[c] = plainByte
		case 'A' <= c && c <= 'Z':
			class[c] = upperByte
		case c >= 0x80:
			class[c] = nonASCIIByte
		default:
			class[c] = forbiddenByte
		}
	}
	return class
}()

func classesOf(name []byte) (classes uint8) {
	for _, c := range name {
		classes |= byteClass[c]
	}
	return classes
}

// normalize returns raw in lower case and Punycode without its trailing dot, and
// where the last label starts.
func (r *Resolver) normalize(raw []byte) (name []byte, lastLabel int, fault record.Reason) {
	name = raw
	switch classes := classesOf(raw); {
	case classes&(forbiddenByte|nonASCIIByte) == forbiddenByte: // else "=" may yet combine into ≠
		return nil, 0, record.InvalidHost
	case classes&nonASCIIByte != 0 && bytes.ContainsRune(raw, utf8.RuneError): // an invalid byte, or what a transcoder left for one
		return nil, 0, record.InvalidEncoding
	case classes&nonASCIIByte != 0:
		ascii, ok := idn.ToASCII(view.String(raw))
		if !ok || ascii == "" {
			return nil, 0, record.InvalidIDNA
		}
		r.buffer = append(r.buffer[:0], ascii...)
		name = r.buffer
		if classesOf(name) != plainByte { // ℀ maps to a/c
			return nil, 0, record.InvalidHost
		}
	case classes&upperByte != 0:
		r.buffer = appendLower(r.buffer[:0], raw)
		name = r.buffer
	}
	if name[len(name)-1] == '.' {
		name = name[:len(name)-1]
	}
	longest := 0
	for i, c := range name {
		if c == '.' {
			if i == lastLabel {
				return nil, 0, record.InvalidHost
			}
			longest = max(longest, i-lastLabel)
			lastLabel = i + 1
		}
	}
	switch {
	case lastLabel == len(name):
		return nil, 0, record.InvalidHost
	case len(name) > MaxName || max(longest, len(name)-lastLabel) > maxLabel:
		return nil, 0, record.TooLong
	}
	return name, lastLabel, record.NoReason
}

func appendLower(dst, name []byte) []byte {
	for _, c := range name {
		if byteClass[c] == upperByte {
			c += 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}
