package baseline

import (
	"encoding/json"
	"fmt"
)

func readJSONLines(text *source, add func(*row) error) error {
	var flat flatReader
	var r row
	return text.eachLine(func(line string) (err error) {
		if line == "" {
			return nil
		}
		if flat.read(line, &r) {
			return add(&r)
		}
		r, err = decodeObject(line)
		if err != nil {
			return err
		}
		return add(&r)
	})
}

// decodeObject reads any JSON object. A value that is not a string is an empty cell.
func decodeObject(line string) (r row, err error) {
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &object); err != nil {
		return r, fmt.Errorf("it is not JSON Lines: %w", err)
	}
	for name, value := range object {
		if f := fieldOf(name); f != noField {
			var cell string
			_ = json.Unmarshal(value, &cell) // no key is a number
			r.set(f, cell)
		}
	}
	return r, nil
}
