package baseline

import (
	"slices"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/host"
)

// Stored is a baseline as it was before an update, with what people wrote in it. Its zero value is a file that does not exist.
type Stored struct {
	keys  []string        // sorted
	notes map[string]note // of the keys that have one
	// top are the lines that a blank one divides from the first key, and bottom those after the last key.
	top, bottom []string
	memory      *budget.Budget
}

// A note is what people wrote about a key.
type note struct {
	above   []string // the comments and blank lines since the key before
	comment string   // after the key, on its line
}

// entrySize is what a key or a comment takes beside its text.
const entrySize = 112

// ReadStored reads a baseline of any format. An earlier output must have been made with the given key.
func ReadStored(file *File, level host.KeyLevel, resolver host.Resolver) (*Stored, error) {
	s := &Stored{notes: map[string]note{}, memory: file.memory}
	if err := file.read(level, resolver, s); err != nil {
		return nil, err
	}
	if !s.HasKeys() {
		s.top, s.bottom = s.bottom, nil
	}
	slices.Sort(s.keys)
	s.keys = slices.Compact(s.keys)
	return s, nil
}

// HasKeys reports whether the file had any.
func (s *Stored) HasKeys() bool { return len(s.keys) > 0 }

func (s *Stored) has(key string) bool {
	_, exists := slices.BinarySearch(s.keys, key)
	return exists
}

func (s *Stored) addComment(line string) error {
	s.bottom = append(s.bottom, line)
	return s.memory.Reserve(int64(entrySize+len(line)), memoryPurpose)
}

func (s *Stored) addKey(key []byte, comment string) error {
	above := s.bottom
	s.bottom = nil
	if isFirst := !s.HasKeys(); isFirst {
		topEnd := len(above)
		for topEnd > 0 && !isBlank(above[topEnd-1]) {
			topEnd--
		}
		s.top, above = above[:topEnd], above[topEnd:]
	}
	s.keys = append(s.keys, string(key))
	if comment != "" || hasComment(above) {
		s.addNote(string(key), above, comment)
	}
	return s.memory.Reserve(int64(entrySize+len(key)+len(comment)), memoryPurpose)
}

// addNote also joins the notes of a key that is listed twice.
func (s *Stored) addNote(key string, above []string, comment string) {
	n := s.notes[key]
	switch {
	case n.comment == "":
		n.comment = comment
	case comment != "" && comment != n.comment:
		above = append(above, comment)
	}
	if hasComment(above) {
		n.above = append(n.above, above...)
	}
	s.notes[key] = n
}

func isBlank(line string) bool { return line == "" }

func hasComment(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return !isBlank(line) })
}
