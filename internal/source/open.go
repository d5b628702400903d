package source

import (
	"bufio"
	"fmt"
	"io"
	"sync"
)

const readAhead = 128 << 10

var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, readAhead) }}

// buffered returns a pooled reader of r, and the function that gives it back.
func buffered(r io.Reader) (*bufio.Reader, func()) {
	br, _ := readers.Get().(*bufio.Reader)
	br.Reset(r)
	return br, func() {
		br.Reset(nil)
		readers.Put(br)
	}
}

// open reads a layer as whatever its content says it is. depth counts the
// archives around it.
func (in *input) open(name string, l *layer, depth int) {
	br, done := buffered(l)
	defer done()
	head := peekHead(br)
	f := sniff(head)
	if f == nil {
		in.readText(name, l, br, head)
		return
	}
	// A .tar.gz is one level, but a stream within a stream is another.
	if f.walk != nil || l.isStream {
		depth++
	}
	switch {
	case f.walk == nil && f.decode == nil:
		l.report(name, 0, fmt.Errorf("the %s format is not supported; unpack it first", f.name))
	case depth > in.MaxDepth:
		l.report(name, 0, fmt.Errorf("archives are nested more than %d deep; raise --max-depth to read it", in.MaxDepth))
	case f.walk != nil:
		f.walk(archive{l, name, depth}, br)
	default:
		decoder := f.decode(l, br)
		defer decoder.Close() //nolint:errcheck // it only frees memory
		decoded := l.child(f.name, decoder)
		decoded.isStream = true
		in.open(name, decoded, depth)
	}
}

// An archive is a layer that holds members.
type archive struct {
	*layer
	name  string
	depth int
}

// readMember reads one member to its end, and reports whether that was reached.
func (a archive) readMember(format, name string, r io.Reader) bool {
	member := a.child(format, r)
	name = a.name + "!" + name
	a.open(name, member, a.depth)
	_, err := io.Copy(io.Discard, member) // what a refused or damaged stream left
	if err != nil {
		a.report(name, member.count, err)
	}
	return err == nil
}

// fail reports damage between members.
func (a archive) fail(format string, br *bufio.Reader, err error) {
	a.report(a.name, a.count-int64(br.Buffered()), a.explain(format, err, a.layer))
}
