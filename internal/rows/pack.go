package rows

import (
	"encoding/binary"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// A count holds a finding for each key until the scan ends, so it holds them packed:
// the small fields as bytes, the positions as varints, and then the texts.

// flags lists the booleans in the order of their bits.
func (f *Finding) flags() [5]*bool {
	m := &f.Match
	return [...]*bool{&f.IsNormal, &m.AfterMailto, &m.AfterColon, &m.CutLeft, &m.CutRight}
}

// positions lists the numbers in the order in which they are packed.
func (f *Finding) positions() [9]*int32 {
	h := &f.Match.Hit
	return [...]*int32{&f.Shift, &h.Line, &h.Start, &h.Authority, &h.HostStart, &h.HostEnd, &h.Path, &h.End, &h.Anchor}
}

// Pack appends the finding to dst. A normal host is left out, since it is the finding's key.
func (f *Finding) Pack(dst []byte) []byte {
	var flags byte
	for bit, flag := range f.flags() {
		if *flag {
			flags |= 1 << bit
		}
	}
	h := &f.Match.Hit
	dst = append(dst, flags, byte(h.Kind), byte(h.Origin), byte(h.ContextReason), byte(h.Via), h.Level)
	for _, position := range f.positions() {
		dst = binary.AppendVarint(dst, int64(*position))
	}
	dst = binary.AppendVarint(dst, int64(len(f.Match.Text)))
	dst = append(dst, f.Match.Text...)
	if !f.IsNormal {
		dst = append(dst, h.Host...)
	}
	return dst
}

// Unpack sets f to exactly one packed finding, whose memory it shares.
func (f *Finding) Unpack(packed, key []byte) {
	nextByte := func() byte {
		b := packed[0]
		packed = packed[1:]
		return b
	}
	nextNumber := func() int32 {
		n, size := binary.Varint(packed)
		packed = packed[size:]
		return int32(n)
	}
	*f = Finding{}
	flags := nextByte()
	for bit, flag := range f.flags() {
		*flag = flags&(1<<bit) != 0
	}
	h := &f.Match.Hit
	h.Kind = record.Kind(nextByte())
	h.Origin = host.Origin(nextByte())
	h.ContextReason = record.Reason(nextByte())
	h.Via = record.Via(nextByte())
	h.Level = nextByte()
	for _, position := range f.positions() {
		*position = nextNumber()
	}
	textLength := nextNumber()
	f.Match.Text = packed[:textLength]
	h.Host = packed[textLength:]
	if f.IsNormal {
		h.Host = key
	}
}
