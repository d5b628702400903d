package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/decode"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// A Hit is a candidate. Positions are in the window's text:
//
//	scheme://userinfo@host:port/path
//	|        |        |   |    Path
//	|        |        |   HostEnd
//	|        |        HostStart
//	Start    Authority
type Hit struct {
	// Host has its escapes undone. It is valid until the next Scan.
	Host []byte
	// Decoded is set for a hit in an encoded run, whose text as written no reader can make out.
	Decoded *Decoded

	Start, Authority, HostStart, HostEnd, Path int32
	// End is nearly always left 0, because most hits are repeats that never need it: see Lexer.End.
	End int32
	// Anchor is the byte that it was found from, which is in the window's own part.
	Anchor int32
	// Line counts the LFs from the window's From to Start. It is negative if the
	// candidate starts on a line before that.
	Line int32

	Via           record.Via
	Kind          record.Kind
	Origin        host.Origin
	ContextReason record.Reason // what the text around the host has against it
	Level         uint8         // see reading.Separator
	ends          endRule
	isUsualURL    bool // its scheme, its host and one byte on each side of those made it a hit
}

// Decoded is the text of an encoded run, and a hit as it lies in that.
type Decoded struct {
	Text []byte
	Hit  Hit
}

// Readable returns the text in which the hit's parts can be read, and the hit in that.
func (h *Hit) Readable(written []byte) ([]byte, *Hit) {
	if h.Decoded != nil {
		return h.Decoded.Text, &h.Decoded.Hit
	}
	return written, h
}

// Positions lists those of the hit's fields that are in the text.
func (h *Hit) Positions() [7]*int32 {
	return [...]*int32{&h.Start, &h.Authority, &h.HostStart, &h.HostEnd, &h.Path, &h.End, &h.Anchor}
}

// Move adds to the positions of a hit whose End is known.
func (h *Hit) Move(distance int) {
	d := int32(distance)
	h.Start, h.Authority, h.HostStart, h.HostEnd = h.Start+d, h.Authority+d, h.HostStart+d, h.HostEnd+d
	h.Path, h.End, h.Anchor = h.Path+d, h.End+d, h.Anchor+d
}

// moveOutOf makes a hit in a view one in the text as written. It returns the ways in which that is written, up to its host's end.
func (h *Hit) moveOutOf(view *decode.View) record.Via {
	if shift, isCopy := view.Shift(int(min(h.Start, h.Anchor)), int(max(h.Path, h.End, h.Anchor+1))); isCopy {
		isEndKnown := h.End != 0
		h.Move(shift)
		if !isEndKnown {
			h.End = 0
		}
		return 0
	}
	via := view.Via(int(h.Start), int(h.HostEnd))
	inView, written := h.Start, int32(view.Start(int(h.Start)))
	h.Start = written
	h.Anchor = int32(view.Start(int(h.Anchor)))
	for _, position := range [...]*int32{&h.Authority, &h.HostStart, &h.HostEnd, &h.Path, &h.End} {
		if *position > inView {
			inView, written = *position, int32(view.End(int(*position)))
		}
		if *position != 0 || position != &h.End {
			*position = written
		}
	}
	return via
}

// Lift returns a hit of an encoded run, whose End is known, as one in the text as written. text is a copy
// of the run's, which the hit keeps. It is not yet on any line.
func Lift(h Hit, run *decode.View, text []byte) Hit {
	h.Host = bytes.Clone(h.Host)
	if h.Decoded == nil {
		h.Decoded = &Decoded{Text: text, Hit: h}
	}
	h.Via |= run.OwnVia()
	h.Via |= h.moveOutOf(run)
	return h
}

// UsualReason returns the reason that nearly all hosts of the hit's kind have.
func (h *Hit) UsualReason() record.Reason {
	if h.Kind == record.IP {
		return record.IPAddress
	}
	return record.NoReason
}

// ReadsAsWritten reports whether the hit has its UsualReason if its host is the normal form of one that has.
func (h *Hit) ReadsAsWritten() bool { return host.ReadsAsWritten(h.Host, h.Origin, h.ContextReason) }

// SpanBareHost sets the positions of a hit that starts with its host.
func (h *Hit) SpanBareHost(start, end int) {
	h.Start, h.Authority, h.HostStart = int32(start), int32(start), int32(start)
	h.HostEnd, h.Path = int32(end), int32(end)
}

// ByAnchor orders hits as a scan gives them.
func ByAnchor(a, b Hit) int { return int(a.Anchor - b.Anchor) }
