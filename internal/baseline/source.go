package baseline

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/domscan/domscan/internal/budget"
)

// A source is a baseline's text. It is read a row at a time, since a table is many times the size of its keys.
type source struct {
	*bufio.Reader
	meter *rowMeter
}

const readSize = 64 << 10

func newSource(r io.Reader, memory *budget.Budget) *source {
	meter := &rowMeter{reader: r, memory: memory}
	return &source{Reader: bufio.NewReaderSize(meter, readSize), meter: meter}
}

// endRow says that what has been read is no longer held.
func (s *source) endRow() { s.meter.size = 0 }

// peekLines returns the first lines, and as many more as it takes to reach one that is not blank.
func (s *source) peekLines(count int) (string, error) {
	var head strings.Builder
	for allBlank := true; allBlank || count > 0; count-- {
		line, err := s.ReadString('\n')
		head.WriteString(line)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return "", err
		}
		allBlank = allBlank && strings.TrimSpace(line) == ""
	}
	s.Reader = bufio.NewReaderSize(io.MultiReader(strings.NewReader(head.String()), s.Reader), readSize)
	return head.String(), nil
}

// eachLine passes read each line without its padding, and puts the line's number in its error.
func (s *source) eachLine(read func(line string) error) error {
	for number := 1; ; number++ {
		line, readErr := s.ReadString('\n')
		isLast := errors.Is(readErr, io.EOF)
		if readErr != nil && !isLast {
			return errorAt(number, readErr)
		}
		s.endRow()
		if err := read(strings.TrimSpace(line)); err != nil {
			return errorAt(number, err)
		}
		if isLast {
			return nil
		}
	}
}

func errorAt(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

// A rowMeter fails in a row that is too long to hold, as in a file without line ends or after a stray quote.
type rowMeter struct {
	reader io.Reader
	memory *budget.Budget
	size   int64 // of what was read since the last row ended
}

func (m *rowMeter) Read(p []byte) (int, error) {
	const copies = 4 // that are made of a row while it is collected and taken apart
	if err := m.memory.Check(copies*(m.size-readSize), "so long a row"); err != nil {
		return 0, err
	}
	n, err := m.reader.Read(p)
	m.size += int64(n)
	return n, err
}
