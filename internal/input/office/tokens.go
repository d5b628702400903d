package office

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A tokenReader gives the tokens of a part. What was not taken from them goes to the markup.
type tokenReader struct {
	decoder *xml.Decoder
	in      *bufio.Reader
	markup  *spool // nil if it is not kept
	written []byte // the token in hand, and perhaps a byte of the next
	size    int    // of that token
}

func newTokenReader(content io.Reader, markup *spool) *tokenReader {
	r := &tokenReader{in: bufio.NewReader(transform.NewReader(content, unicode.BOMOverride(transform.Nop))), markup: markup}
	r.decoder = xml.NewDecoder(r.in)
	if markup != nil {
		r.decoder = xml.NewDecoder(r)
	}
	// These formats allow only UTF-8, and UTF-16 with its mark.
	r.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return r
}

// Read is never called, since the decoder prefers ReadByte.
func (r *tokenReader) Read(p []byte) (int, error) { return r.in.Read(p) }

func (r *tokenReader) ReadByte() (byte, error) {
	c, err := r.in.ReadByte()
	if err == nil {
		r.written = append(r.written, c)
	}
	return c, err
}

func (r *tokenReader) next() (xml.Token, error) {
	if r.markup == nil {
		return r.decoder.RawToken()
	}
	r.markup.write(r.written[:r.size])
	r.written = r.written[:copy(r.written, r.written[r.size:])]
	start := r.decoder.InputOffset()
	token, err := r.decoder.RawToken()
	r.size = int(r.decoder.InputOffset() - start)
	return token, err
}

// finish gives the markup all that is left.
func (r *tokenReader) finish() {
	if r.markup != nil {
		r.markup.write(r.written)
		_, _ = io.Copy(r.markup, r.in) // the caller meets a failure again
	}
}

// takeText keeps the token in hand out of the markup, so that one place gives one row.
func (r *tokenReader) takeText() { blank(r.written[:r.size]) }

// takeAttribute does so for an attribute's value.
func (r *tokenReader) takeAttribute(name xml.Name) {
	qualified := name.Local
	if name.Space != "" {
		qualified = name.Space + ":" + name.Local
	}
	if _, rest, isThere := bytes.Cut(r.written[:r.size], []byte(" "+qualified+`="`)); isThere {
		value, _, _ := bytes.Cut(rest, []byte(`"`))
		blank(value)
	}
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}
