package embedded

import (
	"bytes"

	"github.com/domscan/domscan/internal/input/charset"
)

// mime.WordDecoder is not used for these. It refuses a word with any fault, and converts each
// word alone, though mailers divide a character between two. Either would leave a piece of a host.

// takeEncodedWords returns the text of a field's encoded words, such as =?UTF-8?B?…?=, and blanks them out.
// It leaves those alone that cannot hold a host, as most subjects and names cannot.
func takeEncodedWords(field []byte) (texts []byte) {
	for rest := field; ; {
		mark := bytes.Index(rest, []byte("=?"))
		if mark < 0 {
			return bytes.TrimSuffix(texts, []byte(" "))
		}
		if _, size := wordAt(rest[mark:]); size == 0 {
			rest = rest[mark+len("=?"):]
			continue
		}
		start := bytes.LastIndexAny(rest[:mark], phraseEnds+":") + 1
		if isURL := bytes.HasPrefix(rest[start:], []byte("//")); isURL {
			start = bytes.LastIndexAny(rest[:mark], phraseEnds) + 1
		}
		text, size := decodePhrase(rest[start:])
		if mayHoldHost(text) {
			texts = append(append(texts, text...), ' ')
			blankOut(rest[start : start+size])
		}
		rest = rest[start+size:]
	}
}

const phraseEnds = " \t\r\n\"<>(),;"

// decodePhrase decodes encoded words and the plain text that touches them. White space between two words is no part of it.
func decodePhrase(text []byte) (decoded []byte, size int) {
	var pending encodedWord // the words so far that have one charset
	for size < len(text) {
		next := text[size:]
		if pending.charset != "" {
			next = bytes.TrimLeft(next, " \t\r\n")
		}
		word, wordSize := wordAt(next)
		if word.charset != pending.charset {
			decoded = pending.appendTo(decoded)
			pending = encodedWord{charset: word.charset}
		}
		switch {
		case wordSize > 0:
			pending.text = append(pending.text, word.text...)
			size = len(text) - len(next) + wordSize
		case bytes.ContainsAny(text[size:size+1], phraseEnds):
			return decoded, size
		default:
			decoded = append(decoded, text[size])
			size++
		}
	}
	return pending.appendTo(decoded), size
}

// An encodedWord is without its transfer encoding, but still in its charset.
type encodedWord struct {
	charset string
	text    []byte
}

// wordAt reads =?charset?encoding?text?= if a text starts with that. Otherwise the size is 0.
func wordAt(text []byte) (word encodedWord, size int) {
	rest, startsSo := bytes.CutPrefix(text, []byte("=?"))
	if !startsSo {
		return encodedWord{}, 0
	}
	name, rest, _ := bytes.Cut(rest, []byte("?"))
	encoding, rest, _ := bytes.Cut(rest, []byte("?"))
	written, rest, _ := bytes.Cut(rest, []byte("?"))
	name, _, _ = bytes.Cut(name, []byte("*")) // a language may follow
	if len(name) == 0 || len(encoding) != 1 || !bytes.HasPrefix(rest, []byte("=")) {
		return encodedWord{}, 0
	}
	switch encoding[0] {
	case 'B', 'b':
		var body base64Body
		word.text = body.appendRest(body.appendLetters(nil, written))
	case 'Q', 'q':
		word.text = appendUnquoted(nil, bytes.ReplaceAll(written, []byte("_"), []byte(" ")))
	default:
		return encodedWord{}, 0
	}
	word.charset = string(bytes.ToLower(name))
	return word, len(text) - len(rest) + len("=")
}

// appendTo appends the word as UTF-8. A charset that is not known is read as it stands, which keeps its ASCII.
func (w *encodedWord) appendTo(decoded []byte) []byte {
	if encoding := charset.Declared(w.charset); encoding != nil {
		if text, err := encoding.NewDecoder().Bytes(w.text); err == nil {
			return append(decoded, text...)
		}
	}
	return append(decoded, w.text...)
}

// decodeName returns a file's name, which some mailers write as encoded words.
func decodeName(name string) string {
	if decoded := takeEncodedWords([]byte(name)); len(decoded) > 0 {
		return string(decoded)
	}
	return name
}

func blankOut(text []byte) {
	for i, c := range text {
		if c != '\r' && c != '\n' {
			text[i] = ' '
		}
	}
}
