package oracle

import (
	"strings"
	"unicode/utf8"
)

// An origin says where and how one decoded byte was written.
type origin struct {
	start, end int
	via        via
	skipped    via   // the escapes just before it that stand for nothing
	layers     uint8 // of percent-encoding
}

// decoded is a text with its escapes undone. It has an origin for each byte.
type decoded struct {
	text    string
	origins []origin
}

// A builder makes a decoded text.
type builder struct {
	text    strings.Builder
	origins []origin
	skipped via
}

func newBuilder(size int) *builder { return &builder{origins: make([]origin, 0, size)} }

func (b *builder) add(meaning string, from origin) {
	if meaning == "" {
		b.skipped |= from.via
	}
	b.text.WriteString(meaning)
	for range len(meaning) {
		from.skipped = b.skipped
		b.origins = append(b.origins, from)
		b.skipped = 0
	}
}

func (b *builder) decoded() *decoded { return &decoded{b.text.String(), b.origins} }

// decode undoes the escapes of source.
func decode(source *decoded, o *Options) *decoded {
	b := newBuilder(len(source.text))
	for at := 0; at < len(source.text); {
		e, written, chance := escapeAt(source.text, at, b.text.String(), o)
		from := source.origins[at]
		from.end = source.origins[at+len(written)-1].end
		switch {
		case chance == likely:
			from.via |= e.via
			from.layers = e.layers
			b.add(e.meaning(written), from)
		case e != nil && e.otherwise != "":
			b.add(e.otherwise, from)
		default:
			_, size := utf8.DecodeRuneInString(written)
			written = written[:size]
			from.end = source.origins[at+size-1].end
			b.add(written, from)
		}
		at += len(written)
	}
	return b.decoded()
}

// escapeAt returns the escape that may start at source[at], or else the character
// there. read is what the text before it was decoded to.
func escapeAt(source string, at int, read string, o *Options) (e *escape, written string, chance odds) {
	if strings.IndexByte(escapeStarts, source[at]) >= 0 || source[at] >= utf8.RuneSelf {
		ahead := source[at:min(at+longestEscape, len(source))]
		for i := range escapes {
			e = &escapes[i]
			written = e.form.FindString(ahead)
			if written == "" || !e.isOn(o) {
				continue
			}
			if e.odds == nil {
				return e, written, likely
			}
			p := spot{before: afterLast(source[:at], "\n"), read: afterLast(read, " \t\n"), written: written}
			p.after, _, _ = strings.Cut(source[at+len(written):], "\n")
			chance = e.odds(p)
			if chance != impossible {
				return e, written, chance
			}
		}
	}
	_, size := utf8.DecodeRuneInString(source[at:])
	return nil, source[at : at+size], impossible
}

func afterLast(s, separators string) string { return s[strings.LastIndexAny(s, separators)+1:] }

// viaOf returns how text[start:end] was hidden.
func (d *decoded) viaOf(start, end int) via {
	var all via
	for i := start; i < end; i++ {
		all |= d.origins[i].via
		if i > start {
			all |= d.origins[i].skipped
		}
	}
	return all
}

// layersOf returns how often the most encoded byte of text[start:end] was percent-encoded.
func (d *decoded) layersOf(start, end int) uint8 {
	var most uint8
	for _, from := range d.origins[start:end] {
		most = max(most, from.layers)
	}
	return most
}
