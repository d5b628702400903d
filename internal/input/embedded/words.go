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
	var pending charsetText // the words so far that have one charset
	for size < len(text) {
		next := text[size:]
		if pending.charset != "" {
			next = bytes.TrimLeft(next, " \t\r\n")
		}
		word, wordSize := wordAt(next)
		if word.charset != pending.charset {
			decoded = pending.appendTo(decoded)
			pending = charsetText{charset: word.charset}
		}
		switch {
		case wordSize > 0:
			pending.text = append(pending.text, word.decode()...)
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

// An encodedWord holds its text as it is written.
type encodedWord struct {
	charset  string
	isBase64 bool
	written  []byte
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
	isKnownEncoding := len(encoding) == 1 && bytes.ContainsAny(encoding, "BbQq")
	if len(name) == 0 || !isKnownEncoding || !bytes.HasPrefix(rest, []byte("=")) {
		return encodedWord{}, 0
	}
	word = encodedWord{charset: string(bytes.ToLower(name)), isBase64: bytes.ContainsAny(encoding, "Bb"), written: written}
	return word, len(text) - len(rest) + len("=")
}

// decode undoes the word's transfer encoding.
func (w *encodedWord) decode() []byte {
	if w.isBase64 {
		var body base64Body
		return body.appendRest(body.appendLetters(nil, w.written))
	}
	return appendUnquoted(nil, bytes.ReplaceAll(w.written, []byte("_"), []byte(" ")))
}

// A charsetText is without its transfer encoding, but still in its charset.
type charsetText struct {
	charset string
	text    []byte
}

// appendTo appends the text as UTF-8. A charset that is not known is read as it stands, which keeps its ASCII.
func (t *charsetText) appendTo(decoded []byte) []byte {
	if encoding := charset.Declared(t.charset); encoding != nil {
		if text, err := encoding.NewDecoder().Bytes(t.text); err == nil {
			return append(decoded, text...)
		}
	}
	return append(decoded, t.text...)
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

// firstUnknownCharset returns that of a field's encoded words, or "".
func firstUnknownCharset(field []byte) string {
	for mark := bytes.Index(field, []byte("=?")); mark >= 0; mark = bytes.Index(field, []byte("=?")) {
		if word, size := wordAt(field[mark:]); size > 0 && charset.Declared(word.charset) == nil {
			return word.charset
		}
		field = field[mark+len("=?"):]
	}
	return ""
}
