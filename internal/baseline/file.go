package baseline

import (
	"fmt"
	"io"
	"strings"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/host"
)

// A File is a baseline whose start has been read. Its keys can be read once, so it may be a pipe.
type File struct {
	Path string
	// Settings are those of its header. They are nil for an earlier output, which has none.
	Settings *Settings

	isBlank bool
	kind    kind
	table   table // if it is one
	text    *source
	memory  *budget.Budget
}

type kind uint8

const (
	list kind = iota
	delimitedTable
	jsonLines
)

// Open tells a baseline's format from its start.
func Open(path string, text io.Reader, memory *budget.Budget) (*File, error) {
	f := &File{Path: path, text: newSource(text, memory), memory: memory}
	if err := f.detect(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

func (f *File) detect() error {
	head, err := f.text.peekLines(mostTitleLines + 1)
	if err != nil {
		return err
	}
	f.Settings, err = findHeader(head)
	trimmed := strings.TrimSpace(head)
	f.isBlank = trimmed == ""
	found, isTable := findTable(head)
	switch {
	case f.Settings != nil:
	case strings.HasPrefix(trimmed, "{"):
		f.kind = jsonLines
	case isTable:
		f.kind = delimitedTable
		f.table = found
	}
	return err
}

// IsBlank reports whether the file holds nothing but white space.
func (f *File) IsBlank() bool { return f.isBlank }

// A keeper takes what a File holds, in order.
type keeper interface {
	// addKey takes a key, which is valid only during the call, and the comment on its line.
	addKey(key []byte, comment string) error
	// addComment takes a line that is a comment, or blank.
	addComment(line string) error
}

func (f *File) read(level host.KeyLevel, resolver host.Resolver, to keeper) error {
	l := &loader{level: level, resolver: resolver, parts: PartReader{Resolver: resolver}, settings: f.Settings, to: to, hostOf: textMap{memory: f.memory}}
	defer l.hostOf.free()
	var err error
	switch f.kind {
	case jsonLines:
		err = readJSONLines(f.text, l.addRow)
	case delimitedTable:
		err = f.table.read(f.text, l.checkColumns, l.addRow)
	default:
		err = f.text.eachLine(l.addLine)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	return nil
}
