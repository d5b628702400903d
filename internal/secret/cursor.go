package secret

import "bytes"

// These look around in the decoded text.

// none is the position of what was not found.
const none = -1

// at returns f.text[i], or endOfText.
func (f *Finder) at(i int) byte {
	if i < 0 || i >= len(f.text) {
		return endOfText
	}
	return f.text[i]
}

func (f *Finder) depthAt(i int) uint8 { return f.spellings[min(i, len(f.text))].depth }

func (f *Finder) hasPrefix(i int, prefix string) bool {
	return i+len(prefix) <= len(f.text) && string(f.text[i:i+len(prefix)]) == prefix
}

// skip returns the end of the run of a set's bytes at f.text[i].
func (f *Finder) skip(i int, set *byteSet) int { return f.skipAtMost(i, set, len(f.text)) }

// skipAtMost is skip for a look ahead, which must be bounded to keep the cost linear.
func (f *Finder) skipAtMost(i int, set *byteSet, most int) int {
	text := f.text[:min(i+most, len(f.text))]
	for i < len(text) && set[text[i]] {
		i++
	}
	return i
}

// skipBack returns the start of the run of a set's bytes before f.text[i], or of its last bytes if it is long.
func (f *Finder) skipBack(i int, set *byteSet, most int) int {
	floor := max(i-most, 0)
	for i > floor && set[f.text[i-1]] {
		i--
	}
	return i
}

// firstOf returns the first c in f.text[start:end], or end.
func (f *Finder) firstOf(c byte, start, end int) int {
	if start >= end {
		return end
	}
	if n := bytes.IndexByte(f.text[start:end], c); n >= 0 {
		return start + n
	}
	return end
}

// lastAt returns the last "@" in f.text[start:end], or none.
func (f *Finder) lastAt(start, end int) int {
	if bytes.IndexByte(f.text[start:end], '@') < 0 { // which is far faster than the search from the end
		return none
	}
	return start + bytes.LastIndexByte(f.text[start:end], '@')
}

type byteSet [256]bool

func setOf(members string) *byteSet {
	var set byteSet
	for _, c := range []byte(members) {
		set[c] = true
	}
	return &set
}

func (s *byteSet) inverse() *byteSet {
	var inverse byteSet
	for c, isMember := range s {
		inverse[c] = !isMember
	}
	return &inverse
}

const (
	digitBytes  = "0123456789"
	letterBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var (
	digits  = setOf(digitBytes)
	letters = setOf(letterBytes)
	blanks  = setOf(" " + string(escapedBreak))
	quotes  = setOf("\"'`")
)

func isOneOf(word []byte, choices ...string) bool {
	for _, choice := range choices {
		if len(word) == len(choice) && bytes.EqualFold(word, []byte(choice)) {
			return true
		}
	}
	return false
}
