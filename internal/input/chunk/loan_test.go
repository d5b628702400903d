package chunk

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/domscan/domscan/internal/input/stream"
	kit "github.com/domscan/domscan/internal/testkit"
)

// A fitfulLender lends its next bytes or has them read, at random. It wipes what is returned.
type fitfulLender struct {
	*bytes.Buffer
	rng            *rand.Rand
	lent, returned int
}

func (l *fitfulLender) Read(p []byte) (int, error) { return l.Buffer.Read(p[:min(len(p), 50)]) }

func (l *fitfulLender) Lend(headroom int) stream.Loan {
	room := l.rng.IntN(60)
	if l.Len() == 0 || room < headroom {
		return stream.Loan{}
	}
	l.lent++
	buffer := append(make([]byte, room), l.Next(1+l.rng.IntN(100))...)
	return stream.Loan{Buffer: buffer, From: room, Return: func() {
		l.returned++
		clear(buffer)
	}}
}

func TestLentTextIsCutWithItsContextAndReturned(t *testing.T) {
	text := kit.HostLines(0, 500)
	for _, config := range []Config{{}, {Size: 7}, {Records: lines}} {
		var chunks []Chunk
		lender := &fitfulLender{Buffer: bytes.NewBuffer(text), rng: rand.New(rand.NewPCG(1, 1))}
		kit.Must(t, newCutter(config, func(c Chunk) bool {
			chunks = append(chunks, c)
			return true
		}).Cut(lender))

		var own []byte
		for _, c := range chunks {
			hasBehind := c.From >= testContext || c.Offset == 0
			hasAhead := len(c.Text)-c.To >= testContext || bytes.Contains(c.Text[c.To-1:], []byte("\n"))
			if !hasBehind || !hasAhead || !bytes.HasPrefix(text[c.Offset:], c.Text) {
				t.Fatalf("%+v: the chunk at %d is %q, from %d to %d", config, c.Offset, c.Text, c.From, c.To)
			}
			own = append(own, c.Text[c.From:c.To]...)
			c.Release()
		}
		if !bytes.Equal(own, text) || lender.lent == 0 || lender.returned != lender.lent {
			t.Errorf("%+v: %d of %d bytes, and %d of %d loans returned", config, len(own), len(text), lender.returned, lender.lent)
		}
	}
}
