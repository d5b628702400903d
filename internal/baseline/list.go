package baseline

import (
	"strings"

	"github.com/domscan/domscan/internal/textfile"
)

// readList reads one key a line, perhaps after its count and before the columns of --by.
func readList(text *source, add func(key string) error) error {
	return text.eachLine(func(line string) error {
		line = strings.TrimRight(line, ",;\t") // a spreadsheet's empty cells
		key, _, _ := strings.Cut(strings.TrimLeft(withoutCount(line), " \t"), "\t")
		key = textfile.Cell(key)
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
