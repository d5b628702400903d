package baseline

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/textfile"
)

var errNoHeader = errors.New("no header")

// headerMark is in the empty row that stands for a header, so that a table
// without rows has its columns checked too.
const headerMark = "(header)"

func readJSONLines(text string, add func(row) error) error {
	return eachLine(text, func(line string) error {
		var object map[string]json.RawMessage
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			return fmt.Errorf("it is not JSON Lines: %w", err)
		}
		r := row{}
		for name, value := range object {
			var cell string
			_ = json.Unmarshal(value, &cell) // no key is a number
			r[columnName(name)] = cell
		}
		return add(r)
	})
}

// readList reads one key a line, perhaps after its count.
func readList(text string, add func(key string) error) error {
	return eachLine(text, func(line string) error {
		line = strings.TrimRight(line, ",;\t")
		if i := strings.IndexAny(line, "\t,; "); i > 0 && strings.Trim(textfile.Cell(line[:i]), "0123456789") == "" {
			line = line[i+1:]
		}
		if key := textfile.Cell(line); key != "" && key[0] != '#' {
			return add(key)
		}
		return nil
	})
}

func eachLine(text string, read func(line string) error) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if err := read(line); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	return nil
}

func columnName(cell string) string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(textfile.Cell(cell)))
}

// findHeader returns the text from the first line that names columns, which may
// stand below a title, and the delimiter in it.
func findHeader(text string) (table string, skipped int, delimiter rune) {
	const mostTitleLines = 50
	for line := range strings.Lines(text) {
		best := 0
		for _, d := range ",\t;|" {
			known, cells := 0, strings.FieldsFunc(line, func(r rune) bool { return r == d || r == '\n' })
			for _, cell := range cells {
				if column.Named(columnName(cell)) != nil {
					known++
				}
			}
			if known > best && (known > 1 || len(cells) == 1 || strings.Contains(strings.ToLower(line), "normalized")) {
				best, delimiter = known, d
			}
		}
		if best > 0 || skipped == mostTitleLines {
			break
		}
		text, skipped = text[len(line):], skipped+1
	}
	return text, skipped, delimiter
}

func readTable(text string, add func(row) error) error {
	text, skipped, delimiter := findHeader(text)
	if delimiter == 0 {
		return errNoHeader
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, -1, true, delimiter != '\t'
	var names []string
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		r, filled := row{}, 0
		isHeader := names == nil || len(cells) == len(names) && columnName(cells[0]) == names[0] && names[0] != ""
		if isHeader { // also of a second table that was appended
			for names, r[headerMark] = nil, ""; len(cells) > 0; cells = cells[1:] {
				names = append(names, columnName(cells[0]))
			}
		}
		for i, name := range names {
			if r[name] = ""; i < len(cells) {
				r[name] = textfile.Cell(cells[i])
			}
			filled += min(len(r[name]), 1)
		}
		if filled == 0 && !isHeader {
			continue
		}
		if err := add(r); err != nil {
			line, _ := reader.FieldPos(0)
			return fmt.Errorf("line %d: %w", skipped+line, err)
		}
	}
}
