package baseline

import (
	"fmt"
	"strings"

	"github.com/domscan/domscan/internal/textfile"
)

// readList reads one key a line, perhaps after its count.
func readList(text string, add func(key string) error) error {
	return eachLine(text, func(line string) error {
		line = strings.TrimRight(line, ",;\t") // a spreadsheet's empty cells
		key := textfile.Cell(withoutCount(line))
		if key == "" || key[0] == '#' {
			return nil
		}
		return add(key)
	})
}

func withoutCount(line string) string {
	end := strings.IndexAny(line, "\t,; ")
	if end > 0 && strings.Trim(textfile.Cell(line[:end]), "0123456789") == "" {
		return line[end+1:]
	}
	return line
}

// eachLine passes read each line that is not blank, and puts the line's number in its error.
func eachLine(text string, read func(line string) error) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if err := read(line); err != nil {
			return errorAt(number, err)
		}
	}
	return nil
}

func errorAt(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }
