package list

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/view"
)

func startsAsJSON(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" || text[0] != '[' && text[0] != '{' || strings.HasPrefix(text, "{{") {
		return false
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	isSection := !strings.ContainsAny(firstLine, ",{") && strings.Contains(firstLine, "]") && strings.ContainsAny(firstLine, ascii.Letters)
	return strings.IndexAny(strings.TrimSpace(text[1:]), `"[]{}`) == 0 && (!isSection || json.Valid(view.Bytes(text)))
}

// readJSON reads one value, or a stream of them such as JSON Lines.
func (r *reader) readJSON(text string) error {
	isLooseArray := strings.HasSuffix(strings.TrimSpace(text), "]") && !strings.Contains(text, "{") // as with comments or a last comma
	if isLooseArray && !json.Valid(view.Bytes(text)) {
		return newLineReader(r, text).read(text)
	}
	p := jsonParser{Decoder: json.NewDecoder(strings.NewReader(text)), reader: r, lines: lineCounter{text: text}}
	p.UseNumber()
	for strings.TrimSpace(text[p.InputOffset():]) != "" && r.refusal == nil {
		p.start = p.InputOffset()
		root, err := p.value(0)
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			return fmt.Errorf("%s:%d: the JSON is not valid: %w", r.report.path, p.lines.lineAt(min(int(p.InputOffset())+len(",\n"), len(text)-1)), err)
		}
		r.isInRecord = p.start > 0 || strings.TrimSpace(text[p.InputOffset():]) != ""
		r.readNode(&root)
	}
	return nil
}

type jsonParser struct {
	*json.Decoder
	reader *reader
	lines  lineCounter
	start  int64 // of what is held as nodes
}

var errTooDeep = errors.New("it is nested too deeply")

// value returns the next one. It hands the members of the outermost array to the reader at once, so that they are not held.
func (p *jsonParser) value(depth int) (node, error) {
	token, err := p.Token()
	n := node{line: p.lines.lineAt(int(p.InputOffset()))}
	switch {
	case err != nil, token == nil:
		return n, err
	case depth > deepest:
		return n, errTooDeep
	case token == json.Delim('['):
		n.kind = array
	case token == json.Delim('{'):
		n.kind = object
	default:
		n.text = fmt.Sprint(token)
		return n, nil
	}
	for p.More() && p.reader.hasRoomFor(growthOfJSON*(p.InputOffset()-p.start)) {
		var key, member node
		if n.kind == object {
			key, err = p.value(depth + 1)
		}
		if err == nil {
			member, err = p.value(depth + 1)
		}
		switch {
		case err != nil:
			return n, err
		case depth == 0 && n.kind == array:
			p.reader.readElement(&member)
			p.start = p.InputOffset()
		default:
			n.add(key.text, member)
		}
	}
	_, err = p.Token()
	return n, err
}
