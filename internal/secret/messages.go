package secret

import (
	"strconv"
	"strings"
	"sync"

	"github.com/domscan/domscan/internal/view"
)

var finders = sync.Pool{New: func() any { return NewFinder() }}

// MaskLine returns a line with a Mask for all that follows its first trigger.
func MaskLine(line string) string {
	f, _ := finders.Get().(*Finder)
	defer finders.Put(f)
	return CutAt(line, f.Find(view.Bytes(line), Span{End: len(line)}, EverySecret).From)
}

// CutAt returns a text with a Mask for what it has from an index on.
func CutAt(text string, from int) string {
	if from >= len(text) {
		return text
	}
	return text[:max(from, 0)] + Mask
}

// MaskName is MaskLine for the name of a file, if that is a URL or has a query. A path such as auth/keys.go holds no secret.
func MaskName(name string) string {
	if !strings.Contains(name, ":/") && !strings.Contains(name, "?") {
		return name
	}
	return MaskLine(name)
}

// MaskMessage masks what a message quotes with %q, and the names in it. Its own words stay readable.
func MaskMessage(message string) string {
	var masked strings.Builder
	for message != "" {
		piece, err := strconv.QuotedPrefix(message)
		if isQuoted := err == nil && piece[0] == '"'; isQuoted {
			text, _ := strconv.Unquote(piece) // QuotedPrefix has checked it
			masked.WriteString(strconv.Quote(MaskLine(text)))
		} else {
			piece = message[:wordLength(message)]
			name := strings.TrimRight(piece, ": ")
			masked.WriteString(MaskName(name) + piece[len(name):])
		}
		message = message[len(piece):]
	}
	return masked.String()
}

// wordLength returns that of a text's first word, with the space after it.
func wordLength(text string) int {
	if space := strings.IndexByte(text, ' '); space >= 0 {
		return space + 1
	}
	return len(text)
}
