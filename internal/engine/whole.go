package engine

import (
	"bytes"

	"github.com/domscan/domscan/internal/fields"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/record"
)

// readWhole reads a value that is one candidate, and reports whether it is.
func (v *valueSearcher) readWhole(h *lex.Hit, value *fields.Value) bool {
	if !value.IsEscaped() {
		return v.readCandidate(h, v.text, value.Span, value.Slots)
	}
	const longestEscape = len(`\u00fc`)
	if value.End-value.Start > longestEscape*lex.MaxMatch {
		return false
	}
	v.plain, v.origins = value.Unescape(v.plain[:0], v.origins[:0], v.text)
	if !v.readCandidate(h, v.plain, fields.Span{End: len(v.plain)}, value.Slots) {
		return false
	}
	v.keepHost(h)
	v.moveOutOfPlain(h, value)
	return true
}

// readCandidate is readWhole for a value without escapes.
func (v *valueSearcher) readCandidate(h *lex.Hit, text []byte, value fields.Span, slots fields.Slots) bool {
	const connect = "CONNECT "
	if value.End-value.Start > len(connect) && string(text[value.Start:][:len(connect)]) == connect {
		value, _ = fields.RequestTarget(text, value)
	}
	isWhole := v.parser.Value(h, text, value.Start, value.End)
	isNamed := slots&v.named != 0
	if isWhole && isNamed && (h.Kind != record.Domain || h.Path == h.End) { // as nearly all are
		return true
	}
	// Neither the a.b of a.b/c.example.org is a host, nor a word that only a number has chosen.
	isHost := isWhole && (h.Kind == record.IP || host.IsComplete(v.list, bytes.TrimSuffix(h.Host, []byte("."))))
	if isQuestion := slots&v.questions != 0; (isQuestion || !isHost) && parse.OddName(h, text, value.Start, value.End, v.list, isQuestion) {
		return true
	}
	return isWhole && isNamed || isHost && (h.Kind == record.Domain || h.Kind == record.IP)
}

// moveOutOfPlain makes a hit in v.plain one in the text.
func (v *valueSearcher) moveOutOfPlain(h *lex.Hit, value *fields.Value) {
	switch {
	case value.IsByteValues():
		if h.Decoded == nil { // no reader could make out the numbers
			h.Decoded = &lex.Decoded{Text: bytes.Clone(v.plain), Hit: *h}
		}
		h.Via |= record.ByteArray
	case value.IsLabelled():
		h.Via |= record.DNSLabels
	case value.IsJSONEscaped():
		h.Via |= record.JSON
	}
	for _, position := range h.Positions() {
		*position = v.origins[*position]
	}
}
