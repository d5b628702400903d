package embedded

import (
	"bytes"
	"io"
	"mime"
	"strings"

	"github.com/domscan/domscan/internal/input/charset"
)

// wordDecoder reads a charset that it does not know as it stands, which keeps the ASCII in it.
var wordDecoder = mime.WordDecoder{CharsetReader: func(name string, r io.Reader) (io.Reader, error) {
	name, _, _ = strings.Cut(name, "*") // a language may follow
	if encoding := charset.Declared(name); encoding != nil {
		return encoding.NewDecoder().Reader(r), nil
	}
	return r, nil
}}

// takeEncodedWords returns the text of a field's encoded words, such as =?UTF-8?B?…?=, and blanks them out.
// It leaves those alone that cannot hold a host, as most subjects and names cannot.
func takeEncodedWords(field []byte) string {
	var texts []string
	for rest := field; ; {
		start := bytes.Index(rest, []byte("=?"))
		if start < 0 {
			return strings.Join(texts, " ")
		}
		text, size := decodeWords(rest[start:])
		if strings.ContainsAny(text, ".:@%。．｡") {
			texts = append(texts, text)
			blankOut(rest[start : start+size])
		}
		rest = rest[start+max(size, len("=?")):]
	}
}

// decodeWords decodes the encoded words with which a text starts. White space between two is no part of their text.
func decodeWords(text []byte) (decoded string, size int) {
	var all strings.Builder
	for {
		rest := bytes.TrimLeft(text[size:], " \t\r\n")
		word := wordAt(rest)
		plain, err := wordDecoder.Decode(withPadding(word))
		if err != nil {
			return all.String(), size
		}
		all.WriteString(plain)
		size = len(text) - len(rest) + len(word)
	}
}

// wordAt returns =?charset?encoding?text?= if a text starts with that.
func wordAt(text []byte) []byte {
	const marks = 4
	end := 0
	for range marks {
		n := bytes.IndexByte(text[end:], '?')
		if n < 0 {
			return nil
		}
		end += n + 1
	}
	return text[:min(end+len("="), len(text))]
}

// withPadding adds what some mailers leave out of base64.
func withPadding(word []byte) string {
	parts := strings.Split(string(word), "?")
	const encoding, text = 2, 3
	if len(parts) > text && strings.EqualFold(parts[encoding], "b") {
		parts[text] += strings.Repeat("=", -len(parts[text])&3)
	}
	return strings.Join(parts, "?")
}

func blankOut(text []byte) {
	for i, c := range text {
		if c != '\r' && c != '\n' {
			text[i] = ' '
		}
	}
}
