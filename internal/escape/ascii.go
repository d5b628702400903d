package escape

// caseBit makes an ASCII letter lower case.
const caseBit = 0x20

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|caseBit && c|caseBit <= 'z' }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }

// hasPrefix reports whether prefix stands at text[i]. i may be past the end.
func hasPrefix(text []byte, i int, prefix string) bool {
	return i+len(prefix) <= len(text) && string(text[i:i+len(prefix)]) == prefix
}
