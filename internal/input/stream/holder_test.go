package stream

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"testing/iotest"

	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

// readHeld reads a part through a Holder, in pieces of the given size.
func readHeld(part io.Reader, pieceSize int) (text []byte, err error) {
	var h Holder
	h.Reset(part)
	piece := make([]byte, pieceSize)
	for err == nil {
		var n int
		n, err = h.Read(piece)
		text = append(text, piece[:n]...)
	}
	return text, err
}

func TestHolder(t *testing.T) {
	const unsupported = readerr.Message("not supported")
	noise := kit.Noise(1, 2*MaxHeld)
	for name, c := range map[string]struct {
		size, wantSize int
		end, want      error
	}{
		"sound":             {100, 100, io.EOF, io.EOF},
		"corrupt":           {100, 0, readerr.ErrChecksum, readerr.Withheld{Cause: readerr.ErrChecksum}},
		"corrupt, largest":  {MaxHeld, 0, readerr.ErrChecksum, readerr.Withheld{Cause: readerr.ErrChecksum}},
		"corrupt, too long": {MaxHeld + 1, MaxHeld + 1, readerr.ErrChecksum, readerr.ErrChecksum},
		"cut":               {100, 100, io.ErrUnexpectedEOF, readerr.Unverified{Cause: io.ErrUnexpectedEOF}},
		"cut, long":         {len(noise), len(noise), io.ErrUnexpectedEOF, readerr.Unverified{Cause: io.ErrUnexpectedEOF}},
		"cut before text":   {0, 0, io.ErrUnexpectedEOF, io.ErrUnexpectedEOF},
		"unsupported":       {100, 100, unsupported, unsupported},
	} {
		for _, pieceSize := range []int{7, 100, MaxHeld, MaxHeld + 1, 3 * MaxHeld} {
			part := io.MultiReader(bytes.NewReader(noise[:c.size]), iotest.ErrReader(c.end))
			text, err := readHeld(iotest.DataErrReader(part), pieceSize)
			if !bytes.Equal(text, noise[:c.wantSize]) || err != c.want { //nolint:errorlint // the wrapping is what is tested
				t.Errorf("%s in pieces of %d: %d bytes and %#v", name, pieceSize, len(text), err)
			}
		}
	}
}

// A flushedPart is flushed after its first Read.
type flushedPart struct {
	io.Reader
	reads int
}

func (f *flushedPart) Read(p []byte) (int, error) {
	f.reads++
	return f.Reader.Read(p)
}

func (f *flushedPart) IsUrgent() bool { return f.reads > 0 }

func TestAFlushEndsTheWait(t *testing.T) {
	part := &flushedPart{Reader: io.MultiReader(bytes.NewReader([]byte("live")), iotest.ErrReader(readerr.ErrChecksum))}
	var h Holder
	h.Reset(part)
	if n, err := h.Read(make([]byte, 100)); n != len("live") || err != nil || part.reads != 1 {
		t.Errorf("%d bytes and %v after %d reads", n, err, part.reads)
	}
	_, err := h.Read(make([]byte, 100))
	if _, isWithheld := errors.AsType[readerr.Withheld](err); isWithheld || !errors.Is(err, readerr.ErrChecksum) {
		t.Errorf("then %#v", err)
	}
}
