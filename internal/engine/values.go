package engine

import (
	"bytes"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
)

// A valueSearcher finds the hits in a record's scanned fields. A value that is one candidate is
// taken whole, and in any other the lexer looks. Unlike the lexer's, its hits have their End.
type valueSearcher struct {
	scanned    fields.Slots
	parser     *parse.Parser
	lexer      *lex.Lexer
	gateLexer  *lex.Lexer // for a record that a gate judges whole; nil without one
	seesMore   bool       // than the host that a value is, as --deny and --allow must
	needsLines bool

	text    []byte
	reader  *fields.Reader
	found   func(*lex.Hit)
	freedAt int // the record before which the hosts were last freed

	hit     lex.Hit
	hosts   []byte // of the hits that were passed on, where those are not in the text
	plain   []byte // a value without its escapes
	origins []int32
}

func newValueSearcher(plan *Plan) *valueSearcher {
	v := &valueSearcher{
		scanned: plan.Input.Chunks.Records.Scanned(), parser: plan.Rules.NewParser(), lexer: lex.New(plan.Lexer),
		seesMore: plan.Rules.Deny != nil || plan.Rules.Allow != nil, needsLines: plan.Schema.Needs().Has(column.NeedsLineNumber),
	}
	if plan.Rules.Gated() {
		config := plan.Lexer
		config.Modes |= lex.Schemes | lex.Bare // the field would have needed no --find
		v.gateLexer = lex.New(config)
	}
	return v
}

func (v *valueSearcher) startChunk(chunk *input.Chunk, reader *fields.Reader, found func(*lex.Hit)) {
	v.text = chunk.Text
	v.reader = reader
	v.found = found
	v.freeHosts()
}

// holdsMuch reports whether it is time for freeHosts.
func (v *valueSearcher) holdsMuch() bool { return v.reader.Start-v.freedAt > 64<<10 }

// freeHosts ends the life of the hits so far.
func (v *valueSearcher) freeHosts() {
	v.hosts = v.hosts[:0]
	v.parser.Reset()
	v.freedAt = v.reader.Start
}

// search passes on the hits of the record in hand, in order.
func (v *valueSearcher) search(reach reach) {
	if reach == nowhere {
		return
	}
	// Up to gapsEnd, the text between the values is searched too.
	done, gapsEnd, gapLexer := v.reader.Body.Start, 0, v.lexer
	if reach == inWholeRecord {
		gapsEnd = v.reader.Body.End
		gapLexer = v.gateLexer
	}
	for i := range v.reader.Values {
		value := &v.reader.Values[i]
		if value.Slots&v.scanned == 0 || value.Shape == fields.Literal || value.Start < done {
			continue
		}
		if done < gapsEnd {
			v.discover(gapLexer, fields.Span{Start: done, End: min(value.Start, gapsEnd)}, nil)
		}
		done = value.Start
		if value.Shape == fields.Object {
			gapsEnd = max(gapsEnd, value.End)
			continue
		}
		v.searchValue(value)
		done = value.End
	}
	if done < gapsEnd {
		v.discover(gapLexer, fields.Span{Start: done, End: gapsEnd}, nil)
	}
}

func (v *valueSearcher) searchValue(value *fields.Value) {
	h := &v.hit
	var wholeHost []byte
	if v.readWhole(h, value) {
		wholeHost = h.Host
		isOnlyHost := h.Start == h.HostStart && h.End == h.HostEnd
		v.pass(h)
		if isOnlyHost || !v.seesMore {
			return
		}
	}
	span := value.Span
	if isQuoted := span.Start > 0 && v.text[span.Start-1] == '"' && span.End < len(v.text) && v.text[span.End] == '"'; isQuoted {
		span = fields.Span{Start: span.Start - 1, End: span.End + 1} // the lexer reads escapes by them
	}
	v.discover(v.lexer, span, wholeHost)
}

func (v *valueSearcher) readWhole(h *lex.Hit, value *fields.Value) bool {
	if !value.IsEscaped() {
		return v.parser.Value(h, v.text, value.Start, value.End)
	}
	const longestEscape = len(`\u00fc`)
	if value.End-value.Start > longestEscape*lex.MaxMatch {
		return false
	}
	v.plain, v.origins = value.Unescape(v.plain[:0], v.origins[:0], v.text)
	if !v.parser.Value(h, v.plain, 0, len(v.plain)) {
		return false
	}
	for _, position := range h.Positions() {
		*position = v.origins[*position]
	}
	if value.IsJSONEscaped() {
		h.Via |= record.JSON
	}
	v.keepHost(h)
	return true
}

// discover runs the lexer on a span alone, and leaves out the hits of a host that was passed on already.
func (v *valueSearcher) discover(lexer *lex.Lexer, span fields.Span, knownHost []byte) {
	text := v.text[span.Start:span.End]
	lexer.Scan(lex.Window{Text: text, To: len(text)}, func(hits []lex.Hit) {
		for i := range hits {
			if knownHost != nil && isSameHost(hits[i].Host, knownHost) {
				continue
			}
			h := &v.hit
			*h = hits[i]
			h.End = int32(lexer.End(h))
			for _, position := range h.Positions() {
				*position += int32(span.Start)
			}
			v.keepHost(h)
			v.pass(h)
		}
	})
}

// isSameHost allows for the final dot, which discovery leaves out.
func isSameHost(a, b []byte) bool {
	return bytes.EqualFold(bytes.TrimSuffix(a, []byte(".")), bytes.TrimSuffix(b, []byte(".")))
}

func (v *valueSearcher) keepHost(h *lex.Hit) {
	v.hosts = append(v.hosts, h.Host...)
	h.Host = v.hosts[len(v.hosts)-len(h.Host):]
}

func (v *valueSearcher) pass(h *lex.Hit) {
	if v.needsLines {
		h.Line = int32(v.reader.LineOf(int(h.Start)))
	}
	v.found(h)
}
