package stamp

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
)

const (
	nanosecondsPerSecond = 1_000_000_000
	caseBit              = 'a' - 'A'
)

func isUpper(b byte) bool        { return 'A' <= b && b <= 'Z' }
func isAlphanumeric(b byte) bool { return ascii.IsDigit(b) || isUpper(b&^caseBit) }

// A cursor is a place in a text. Its methods move it only if they report true.
type cursor struct {
	text []byte
	at   int

	readsSlashes    bool // see Parser
	takesNoZoneName bool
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
	for end < len(c.text) && ascii.IsDigit(c.text[end]) {
		end++
	}
	return end - c.at
}

// number reads a whole run of digits, if it has a length within the bounds.
func (c *cursor) number(n *int, leastDigits, mostDigits int) bool {
	value, end := 0, c.at
	for ; end < len(c.text) && ascii.IsDigit(c.text[end]); end++ {
		value = 10*value + int(c.text[end]-'0')
	}
	if end-c.at < leastDigits || end-c.at > mostDigits {
		return false
	}
	*n = value
	c.at = end
	return true
}

// unitOfDecimal holds the nanoseconds in the last of so many decimals.
var unitOfDecimal = [...]int{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}

// fraction reads the decimals of a second, and returns them as nanoseconds.
func (c *cursor) fraction() int {
	const millisecondDigits, mostDigits = 3, len(unitOfDecimal) - 1
	mark := c.peek()
	if mark != '.' && mark != ',' {
		return 0
	}
	value, digits := 0, 0
	for _, b := range c.text[c.at+1:] {
		if !ascii.IsDigit(b) {
			break
		}
		if digits < mostDigits {
			value = 10*value + int(b-'0')
		}
		digits++
	}
	// Java and Python write a comma before milliseconds. Elsewhere it more likely ends a CSV cell.
	isCell := mark == ',' && (digits != millisecondDigits || bytes.HasPrefix(c.text[c.at+1+digits:], []byte(",")))
	if digits == 0 || isCell {
		return 0
	}
	c.at += 1 + digits
	return value * unitOfDecimal[min(digits, mostDigits)]
}
