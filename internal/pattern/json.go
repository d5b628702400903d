package pattern

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/view"
)

// startsAsJSON tells an array or an object from "[Adblock Plus]", "[2001:db8::1]", "[[deny]]" and "{host}".
func startsAsJSON(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" || text[0] != '[' && text[0] != '{' {
		return false
	}
	inside := strings.TrimSpace(text[1:])
	return strings.IndexAny(inside, `"[]{}`) == 0 && !strings.HasPrefix(text, "{{") && !startsWithTableArray(text)
}

// readJSON reads one JSON value, or a stream of them such as JSON Lines.
func (r *fileReader) readJSON(text string) error {
	isOneValue := json.Valid(view.Bytes(text))
	if !isOneValue && isLooseArray(text) {
		return r.readLines(text)
	}
	r.lineNumber = 1
	if !strings.Contains(text, "{") {
		r.reserve(strings.Count(text, `"`) / 2)
	}
	j := jsonReader{file: r, text: text}
	stream := j.streamAt(0)
	for {
		token, err := stream.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = j.readValue(stream, token, place{isOutermost: isOneValue})
		}
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if err != nil {
			j.moveTo(stream.offset())
			return fmt.Errorf("%s:%d: the JSON is not valid: %w", r.report.path, r.lineNumber, err)
		}
	}
}

// isLooseArray reports whether text is an array of strings as programs have them,
// with a last comma or with comments. Its lines read well enough as rows.
func isLooseArray(text string) bool {
	return strings.HasSuffix(strings.TrimSpace(text), "]") && !strings.Contains(text, "{")
}

// A jsonReader walks a file's values without building them.
type jsonReader struct {
	file   *fileReader
	text   string
	offset int // in text, of file.lineNumber

	keys        []string // of the last record
	columns     columns  // of those
	hasHeadings bool     // an earlier record had one among its keys
}

// A jsonStream gives the tokens of the text from some offset on.
type jsonStream struct {
	*json.Decoder
	text  string
	start int
}

func (s jsonStream) offset() int { return s.start + int(s.InputOffset()) }

// A place is where a value stands.
type place struct {
	depth       int
	isOutermost bool // no array is around it, so an object may wrap the list
	isItem      bool // it is directly in an array, so an array is a row
}

// maxDepth is far more than any list needs.
const maxDepth = 16

func (j *jsonReader) streamAt(offset int) jsonStream {
	decoder := json.NewDecoder(strings.NewReader(j.text[offset:]))
	decoder.UseNumber()
	return jsonStream{decoder, j.text, offset}
}

// moveTo makes the file's line number that of an offset.
func (j *jsonReader) moveTo(offset int) {
	if offset >= j.offset {
		j.file.lineNumber += strings.Count(j.text[j.offset:offset], "\n")
	} else {
		j.file.lineNumber -= strings.Count(j.text[offset:j.offset], "\n")
	}
	j.offset = offset
}

// readValue reads the value that starts with token.
func (j *jsonReader) readValue(s jsonStream, token json.Token, at place) error {
	j.moveTo(s.offset())
	if at.depth > maxDepth {
		return errors.New("it is nested too deeply")
	}
	switch token {
	case json.Delim('['):
		return j.readArray(s, at)
	case json.Delim('{'):
		return j.readObject(s, at)
	}
	j.file.readEntry(s.textOf(token))
	return nil
}

// textOf returns the scalar that was just read: a string without the spaces around it,
// and any other as JSON writes it.
func (s jsonStream) textOf(scalar json.Token) string {
	switch value := scalar.(type) {
	case string:
		if before := s.text[:s.offset()-len(`"`)]; strings.HasSuffix(before, value) {
			value = before[len(before)-len(value):] // so that the list is held only once
		}
		return strings.TrimSpace(value)
	case nil:
		return "null"
	}
	return fmt.Sprint(scalar)
}

func (j *jsonReader) readArray(s jsonStream, at place) error {
	var row []string
	for s.More() {
		token, err := s.Token()
		if err != nil {
			return err
		}
		if _, isContainer := token.(json.Delim); at.isItem && !isContainer {
			row = append(row, s.textOf(token))
			continue
		}
		if err := j.readValue(s, token, place{depth: at.depth + 1, isItem: true}); err != nil {
			return err
		}
	}
	if row != nil && !j.file.addRow(row, true) {
		j.file.report.noPattern(j.file.lineNumber, strings.Join(row, ","))
	}
	_, err := s.Token()
	return err
}

// An object is what is kept of a JSON object while it is read.
type object struct {
	keys, cells []string    // of its strings and numbers
	containers  []container // its arrays and objects whose key is no heading
	hasList     bool        // one whose key is a heading was read
}

type container struct {
	key    string
	offset int
}

// readObject reads a record, whose keys are like a table's headings, or a wrapper around lists.
func (j *jsonReader) readObject(s jsonStream, at place) error {
	start := s.offset() - len("{")
	o, err := j.readMembers(s, at)
	if err != nil {
		return err
	}
	j.moveTo(start)
	if !slices.Equal(o.keys, j.keys) {
		j.keys, j.columns = o.keys, columnsOf(o.keys)
	}
	// A wrapper may give the URL of the feed itself.
	namesAHost := slices.ContainsFunc(o.keys, func(key string) bool { return roleOf(key) != otherRole && !strings.EqualFold(key, "url") })
	isWrapper := at.isOutermost && !namesAHost && (o.hasList || o.containers != nil)
	switch {
	case isWrapper && o.hasList:
	case isWrapper:
		return j.readContainers(o.containers, at)
	case j.readRecord(&o), o.hasList:
	case o.containers != nil:
		return j.readContainers(o.containers, at)
	default:
		j.file.report.noPattern(j.file.lineNumber, j.text[start:s.offset()])
	}
	if at.isOutermost {
		j.passOver(o.containers)
	}
	return nil
}

func (j *jsonReader) readMembers(s jsonStream, at place) (o object, err error) {
	for s.More() {
		keyToken, err := s.Token()
		if err != nil {
			return o, err
		}
		key := s.textOf(keyToken)
		token, err := s.Token()
		if err != nil {
			return o, err
		}
		switch _, isContainer := token.(json.Delim); {
		case token == nil:
			o.keys, o.cells = append(o.keys, key), append(o.cells, "")
		case !isContainer:
			o.keys, o.cells = append(o.keys, key), append(o.cells, s.textOf(token))
		case isListKey(key):
			o.hasList = true
			err = j.readValue(s, token, place{depth: at.depth + 1})
		default:
			o.containers = append(o.containers, container{key, s.offset() - len("[")})
			err = skipContainer(s)
		}
		if err != nil {
			return o, err
		}
	}
	_, err = s.Token()
	return o, err
}

// skipContainer goes past the end of the array or object that has just begun.
func skipContainer(s jsonStream) error {
	for depth := 1; depth > 0; {
		token, err := s.Token()
		if err != nil {
			return err
		}
		switch token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
	}
	return nil
}

// readRecord reports whether an object's scalars have a pattern, and reads them as a row.
func (j *jsonReader) readRecord(o *object) bool {
	switch {
	case j.columns.found():
		j.hasHeadings = true
		return j.file.readHeadedRow(&j.columns, o.cells)
	case j.columns[addressRole] != nil:
		j.hasHeadings = true
	case j.hasHeadings: // so this one is about the feed
		return false
	}
	return j.file.addRow(withoutEmpty(o.cells), true)
}

// readContainers looks for the list under keys that are no headings. If the hosts would
// be cleared, there must be no choice.
func (j *jsonReader) readContainers(containers []container, at place) error {
	if j.file.clears && len(containers) > 1 {
		j.passOver(containers)
		return nil
	}
	for i, c := range containers {
		if j.file.isOppositeList(c.key) {
			j.passOver(containers[i : i+1])
			continue
		}
		s := j.streamAt(c.offset)
		token, err := s.Token()
		if err == nil {
			err = j.readValue(s, token, place{depth: at.depth + 1, isOutermost: at.isOutermost})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *jsonReader) passOver(containers []container) {
	for _, c := range containers {
		j.moveTo(c.offset)
		j.file.passOver(otherMembers)
	}
}
