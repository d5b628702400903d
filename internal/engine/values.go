package engine

import (
	"bytes"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/trie"
)

// A valueSearcher finds the hits in a record's scanned fields. A value that is one candidate is
// taken whole, and in any other the lexer looks. Unlike the lexer's, its hits have their End.
type valueSearcher struct {
	scanned          fields.Slots
	named, questions fields.Slots // of those
	list             *trie.Trie
	parser           *parse.Parser
	finder           *finder
	gateFinder       *finder // for a record that a gate judges whole; nil without one
	seesMore         bool    // than the host that a value is, as --allow must
	needsLines       bool
	excuses          func(at int) bool // text that is too deep

	text    []byte
	reader  *fields.Reader
	found   func(*lex.Hit)
	freedAt int // the record before which the hosts were last freed

	tooDeep      int // where --deny first could not search to the last view, or -1
	hit          lex.Hit
	hits, merged []lex.Hit // of the span in hand
	hosts        []byte    // of the hits that were passed on, where those are not in the text
	plain        []byte    // a value without its escapes
	origins      []int32
}

func newValueSearcher(plan *Plan, filter *policy.Filter) *valueSearcher {
	query := plan.Input.Chunks.Records
	v := &valueSearcher{
		scanned: query.Scanned(), named: query.Scanned() & query.Named(), questions: query.NamesOfQuestions(), list: plan.Rules.List,
		parser: plan.Rules.NewParser(), finder: newFinder(plan, &plan.Lexer),
		seesMore: plan.Rules.Allow != nil, needsLines: plan.Schema.Needs().Has(column.NeedsLineNumber),
	}
	v.excuses = func(at int) bool { return filter != nil && filter.IsMarked(at) }
	if plan.Rules.Gated() {
		config := plan.Lexer
		config.Modes |= lex.Schemes | lex.Bare // the field would have needed no --find
		v.gateFinder = newFinder(plan, &config)
	}
	return v
}

func (v *valueSearcher) startChunk(chunk *input.Chunk, reader *fields.Reader, found func(*lex.Hit)) {
	v.text = chunk.Text
	v.finder.content = chunk.Content
	if v.gateFinder != nil {
		v.gateFinder.content = chunk.Content
	}
	v.reader = reader
	v.found = found
	v.tooDeep = -1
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
	part := v.reader.Part()
	done, gapsEnd, gapFinder := part.Start, 0, v.finder
	if reach == inWholeRecord {
		gapsEnd = part.End
		gapFinder = v.gateFinder
	}
	for i := range v.reader.Values {
		value := &v.reader.Values[i]
		if value.Slots&v.scanned == 0 || value.Shape == fields.Literal || value.Start >= part.End {
			continue
		}
		if value.Start < done {
			if value.Shape == fields.Object { // which may have begun in an earlier part
				gapsEnd = max(gapsEnd, min(value.End, part.End))
			}
			continue
		}
		if done < gapsEnd {
			v.passAll(v.discover(gapFinder, fields.Span{Start: done, End: min(value.Start, gapsEnd)}))
		}
		done = value.Start
		if value.Shape == fields.Object {
			gapsEnd = max(gapsEnd, min(value.End, part.End))
			continue
		}
		v.searchValue(value)
		done = value.End
	}
	if done < gapsEnd {
		v.passAll(v.discover(gapFinder, fields.Span{Start: done, End: gapsEnd}))
	}
}

func (v *valueSearcher) searchValue(value *fields.Value) {
	whole := &v.hit
	isWhole := v.readWhole(whole, value)
	isOnlyHost := whole.Start == whole.HostStart && whole.End == whole.HostEnd
	seesMore := v.seesMore || value.Slots&v.named == 0
	if isWhole && v.finder.gate == nil && v.finder.encoded == nil && (isOnlyHost || !seesMore) {
		v.pass(whole)
		return
	}
	found := v.discoverIn(value)
	if isWhole {
		v.merged = v.finder.appendWith(v.merged[:0], *whole, found)
		found = v.merged
	}
	v.passAll(found)
}

func (v *valueSearcher) discoverIn(value *fields.Value) []lex.Hit {
	span := value.Span
	if value.IsByteValues() {
		v.plain, v.origins = value.Unescape(v.plain[:0], v.origins[:0], v.text)
		hits := v.discoverInText(v.finder, v.plain, func(h *lex.Hit) { v.moveOutOfPlain(h, value) })
		if v.finder.tooDeep() >= 0 && v.tooDeep < 0 {
			v.tooDeep = span.Start
		}
		return hits
	}
	if isQuoted := span.Start > 0 && v.text[span.Start-1] == '"' && span.End < len(v.text) && v.text[span.End] == '"'; isQuoted {
		span = fields.Span{Start: span.Start - 1, End: span.End + 1} // escapes are judged by them
	}
	return v.discover(v.finder, span)
}

// discover returns the hits of a span alone. They are valid until the next call.
func (v *valueSearcher) discover(finder *finder, span fields.Span) []lex.Hit {
	hits := v.discoverInText(finder, v.text[span.Start:span.End], func(h *lex.Hit) { h.Move(span.Start) })
	if at := finder.tooDeep(); at >= 0 && v.tooDeep < 0 && !v.excuses(span.Start+at) {
		v.tooDeep = span.Start + at
	}
	return hits
}

// discoverInText has move bring each hit to where it is in the chunk.
func (v *valueSearcher) discoverInText(finder *finder, text []byte, move func(*lex.Hit)) []lex.Hit {
	v.hits = v.hits[:0]
	finder.scan(lex.Window{Text: text, To: len(text)}, func(hits []lex.Hit) {
		for _, h := range hits {
			h.End = finder.end(&h)
			v.keepHost(&h)
			v.hits = append(v.hits, h)
			move(&v.hits[len(v.hits)-1])
		}
	})
	return v.hits
}

func (v *valueSearcher) passAll(hits []lex.Hit) {
	for i := range hits {
		v.pass(&hits[i])
	}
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
