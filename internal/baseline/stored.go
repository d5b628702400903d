package baseline

import (
	"slices"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/host"
)

// Stored is a baseline as it was before an update, with what people wrote in it. Its zero value is a file that does not exist.
type Stored struct {
	entries map[string]*storedEntry
	// top are the lines that a blank one divides from the first key, and bottom those after the last key.
	top, bottom []string
	memory      *budget.Budget
}

type storedEntry struct {
	above   []string // the comments and blank lines since the key before
	comment string   // after the key, on its line
}

// entrySize is what a key or a comment takes beside its text.
const entrySize = 112

// ReadStored reads a baseline of any format. An earlier output must have been made with the given key.
func ReadStored(file *File, level host.KeyLevel, resolver host.Resolver) (*Stored, error) {
	s := &Stored{entries: map[string]*storedEntry{}, memory: file.memory}
	if err := file.read(level, resolver, s); err != nil {
		return nil, err
	}
	if len(s.entries) == 0 {
		s.top, s.bottom = s.bottom, nil
	}
	return s, nil
}

// HasKeys reports whether the file had any.
func (s *Stored) HasKeys() bool { return len(s.entries) > 0 }

func (s *Stored) addComment(line string) error {
	s.bottom = append(s.bottom, line)
	return s.memory.Reserve(int64(entrySize+len(line)), memoryPurpose)
}

func (s *Stored) addKey(key []byte, comment string) error {
	above := s.bottom
	s.bottom = nil
	if isFirst := len(s.entries) == 0; isFirst {
		topEnd := len(above)
		for topEnd > 0 && !isBlank(above[topEnd-1]) {
			topEnd--
		}
		s.top, above = above[:topEnd], above[topEnd:]
	}
	entry, isRepeat := s.entries[string(key)]
	if !isRepeat {
		entry = &storedEntry{}
		s.entries[string(key)] = entry
		if err := s.memory.Reserve(int64(entrySize+len(key)), memoryPurpose); err != nil {
			return err
		}
	}
	switch {
	case entry.comment == "":
		entry.comment = comment
	case comment != "" && comment != entry.comment:
		above = append(above, comment)
	}
	if hasComment(above) {
		entry.above = append(entry.above, above...)
	}
	return s.memory.Reserve(int64(len(comment)), memoryPurpose)
}

func isBlank(line string) bool { return line == "" }

func hasComment(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return !isBlank(line) })
}
