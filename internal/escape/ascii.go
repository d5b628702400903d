package escape

import "bytes"

// caseBit makes an ASCII letter lower case.
const caseBit = 0x20

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|caseBit && c|caseBit <= 'z' }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }

// hasPrefix reports whether prefix stands at text[i]. i may be past the end.
func hasPrefix(text []byte, i int, prefix string) bool {
	return i+len(prefix) <= len(text) && string(text[i:i+len(prefix)]) == prefix
}

func isLabelByte(c byte) bool { return isAlnum(c) || c == '-' || c == '_' }

// maxName is more than a DNS name has.
const maxName = 256

// nameEnd returns the end of the labels and dots at text[i].
func nameEnd(text []byte, i int) int {
	for limit := min(len(text), i+maxName); i < limit && (isLabelByte(text[i]) || text[i] == '.'); {
		i++
	}
	return i
}

// nameStart returns the start of the labels and dots that end at text[end].
func nameStart(text []byte, end int) int {
	for limit := max(end-maxName, 0); end > limit && (isLabelByte(text[end-1]) || text[end-1] == '.'); {
		end--
	}
	return end
}

// isDotted reports whether text[start:end] has a dot before its last byte.
func isDotted(text []byte, start, end int) bool {
	return end > start && bytes.IndexByte(text[start:end-1], '.') >= 0
}
