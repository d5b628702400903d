package stamp

import "bytes"

const (
	nanosecondsPerSecond = 1_000_000_000
	caseBit              = 'a' - 'A'
)

func isDigit(b byte) bool        { return '0' <= b && b <= '9' }
func isUpper(b byte) bool        { return 'A' <= b && b <= 'Z' }
func isAlphanumeric(b byte) bool { return isDigit(b) || isUpper(b&^caseBit) }

// A cursor is a place in a text. Its methods move it only if they report true.
type cursor struct {
	text []byte
	at   int
}

func (c *cursor) isAtEnd() bool { return c.at == len(c.text) }

// peek returns the next byte, or 0 at the end.
func (c *cursor) peek() byte {
	if c.at < len(c.text) {
		return c.text[c.at]
	}
	return 0
}

func (c *cursor) skipOneOf(set string) bool {
	next := c.peek()
	for i := range len(set) {
		if set[i] == next {
			c.at++
			return true
		}
	}
	return false
}

func (c *cursor) skipWord(word string) bool {
	rest, found := bytes.CutPrefix(c.text[c.at:], []byte(word))
	if !found || len(rest) > 0 && isAlphanumeric(rest[0]) {
		return false
	}
	c.at += len(word)
	return true
}

func (c *cursor) digitsAhead() int {
	end := c.at
	for end < len(c.text) && isDigit(c.text[end]) {
		end++
	}
	return end - c.at
}

// number reads a whole run of digits, if it has a length within the bounds.
func (c *cursor) number(n *int, leastDigits, mostDigits int) bool {
	value, end := 0, c.at
	for ; end < len(c.text) && isDigit(c.text[end]); end++ {
		value = 10*value + int(c.text[end]-'0')
	}
	if end-c.at < leastDigits || end-c.at > mostDigits {
		return false
	}
	*n = value
	c.at = end
	return true
}

// fraction reads the decimals of a second, and returns them as nanoseconds.
func (c *cursor) fraction() (nano int) {
	const millisecondDigits = 3
	next := *c
	mark := next.peek()
	if !next.skipOneOf(".,") || !isDigit(next.peek()) {
		return 0
	}
	// Java and Python write a comma before milliseconds. Elsewhere it more likely ends a CSV cell.
	if mark == ',' && next.digitsAhead() != millisecondDigits {
		return 0
	}
	for unit := nanosecondsPerSecond / 10; isDigit(next.peek()); unit /= 10 {
		nano += unit * int(next.peek()-'0')
		next.at++
	}
	*c = next
	return nano
}
