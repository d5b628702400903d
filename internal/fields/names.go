package fields

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Names returns the fields of the record in hand, for a message about one that is missing. withGuesses
// adds the cells of a line that may be a header, and may as well be data.
func (r *Reader) Names(withGuesses bool) (names []string) {
	l, message := r.layout, r.text[r.message.Start:r.message.End]
	for _, p := range r.matched {
		names = append(names, p.fieldNames()...)
	}
	if r.isInJSON && r.inner.Kind == Data {
		names = append(names, r.inner.Names(false)...)
	}
	line := r.Body
	defer func() { r.Body = line }()
	r.Body = r.message
	switch {
	case l.names != nil:
		return l.names
	case len(r.matched) > 0 && !r.matched[len(r.matched)-1].isEnvelope:
	case json.Valid(message):
		names = append(names, jsonPaths(message, nil)...)
	case r.eachEventField(func(name []byte, _ Value) { names = append(names, string(name)) }):
	case r.hasPairs:
		eachPair(r.text[:r.Body.End], r.Body.Start, func(p pair) {
			if isBase64 := p.value.Start == p.value.End || r.text[p.value.Start] == '='; !isBase64 {
				names = append(names, string(r.text[p.key.Start:p.key.End]))
			}
		})
	}
	if len(names) == 0 && withGuesses && r.Kind == Broken {
		return l.guessedNames
	}
	return names
}

// jsonPaths returns the paths of the values within the one at a path.
func jsonPaths(value json.RawMessage, path []string) (paths []string) {
	const deepestListed = 8
	var members map[string]json.RawMessage
	var elements []json.RawMessage
	switch {
	case len(path) == deepestListed:
	case json.Unmarshal(value, &members) == nil:
		for _, key := range slices.Sorted(maps.Keys(members)) {
			paths = append(paths, jsonPaths(members[key], append(slices.Clip(path), key))...)
		}
	case json.Unmarshal(value, &elements) == nil:
		for _, element := range elements {
			paths = append(paths, jsonPaths(element, path)...)
		}
	}
	if len(paths) == 0 && len(path) > 0 {
		return []string{strings.Join(path, ".")}
	}
	return paths
}
