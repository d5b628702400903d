package scan

import (
	"iter"
	"strings"

	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/view"
)

// textName is the Source of the rows of a text in memory.
const textName = "(text)"

// Text gives what [Scanner.Reader] gives for the same bytes, with "(text)" as the Source. It runs on the
// caller's goroutine and starts none, so a short text takes microseconds. For many megabytes, Reader is faster.
func (s *Scanner) Text(text string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		result, err := s.scanText(text, yield)
		s.endLoop(&result, err, yield)
	}
}

// Bytes is [Scanner.Text] for a slice, which must not change until the loop has ended.
func (s *Scanner) Bytes(text []byte) iter.Seq2[Record, error] { return s.Text(view.String(text)) }

// A textScan is what one call of Text uses, and leaves for the next.
type textScan struct {
	inline *engine.Inline
	sink   recordSink
	reader strings.Reader
}

func (s *Scanner) scanText(text string, yield func(Record, error) bool) (engine.Summary, error) {
	t, _ := s.spareScans.Get().(*textScan)
	if t == nil {
		plan, err := s.planLoop()
		if err != nil {
			return engine.Summary{}, err
		}
		t = &textScan{sink: recordSink{layout: &s.layout, finishesChunk: true}}
		t.inline = engine.NewInline(plan, &t.sink)
	}
	isReusable := false
	defer func() { // also if the loop's body panics
		t.sink.yield = nil
		t.reader.Reset("")
		if isReusable {
			s.spareScans.Put(t)
		} else {
			t.inline.Close()
		}
	}()
	t.sink.yield = yield
	t.sink.isLeft = false
	t.reader.Reset(text)
	result, err := t.inline.Run(textName, &t.reader)
	isReusable = t.inline.Reset()
	if t.sink.isLeft {
		err = errLeftLoop
	}
	return result, err
}
