package scan

// A merger takes the scanned batches in source order. When it reaches one, every
// chunk before it has entered its keys, so its first-seen answers are final.
type merger struct {
	*pipeline
	texts   []Input
	line    int64 // on which the next chunk starts; 0 after damage
	damaged bool  // the current text has had its one message
}

func (m *merger) run() error {
	for b := m.queue.next(); b != nil; b = m.queue.next() {
		if b.failure != nil {
			return b.failure
		}
		m.place(b)
		if m.count {
			if err := m.counter.keep(b, m.pipeline); err != nil {
				return err
			}
		}
		m.send(b)
	}
	if m.count && m.ctx.Err() == nil {
		for findings := range m.counter.ranked(m.top) {
			b := m.newBatch()
			b.findings, b.read = append(b.findings, findings...), m.inputs.BytesRead()
			m.send(b)
		}
	}
	return nil
}

// place gives a batch its source and its first line, and words its error.
func (m *merger) place(b *batch) {
	chunk := &b.chunk
	if chunk.First {
		m.texts, m.line, m.damaged = append(m.texts, Input{Source: chunk.Source}), 1, false
	}
	b.place.Source, b.place.Number, b.place.Line, b.live = chunk.Source, int64(len(m.texts)), m.line, chunk.Live
	if m.line > 0 {
		m.line += int64(b.lines)
	}
	if chunk.To > chunk.From && !chunk.Outside {
		text := &m.texts[len(m.texts)-1]
		text.Bytes, text.Lines = text.Bytes+int64(chunk.To-chunk.From), text.Lines+int64(b.lines)
	}
	failure := chunk.Err
	if failure == nil || failure.InText && m.damaged {
		return
	}
	b.inputErr = &InputError{Source: chunk.Source, Offset: failure.Offset, Err: failure.Cause}
	switch {
	case failure.LineOnly:
		b.inputErr.Row = b.place.Line
	case failure.InText:
		// A chunk past the damage may have been scanned before it happened. Its rows
		// are true, but the lines between are lost.
		b.inputErr.Row, m.line, m.damaged = m.line, 0, true
	}
}

func (m *merger) send(b *batch) {
	if m.ctx.Err() != nil {
		return
	}
	if len(b.findings) > 0 {
		b.ready.Add(1)
		m.toRender <- b
	}
	m.toEmit <- b
}
