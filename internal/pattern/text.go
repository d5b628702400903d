package pattern

import (
	"strings"
)

const (
	letters = "abcdefghijklmnopqrstuvwxyz"
)

// consistsOf reports whether text has one or more of the characters, and no other.
func consistsOf(text, characters string) bool {
	for i := range len(text) {
		if strings.IndexByte(characters, text[i]) < 0 {
			return false
		}
	}
	return text != ""
}

// cutWord divides text at its first spaces or tabs.
func cutWord(text string) (word, rest string) {
	for i := range len(text) {
		if text[i] == ' ' || text[i] == '\t' {
			return text[:i], strings.TrimLeft(text[i:], " \t")
		}
	}
	return text, ""
}
