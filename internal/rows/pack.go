package rows

import (
	"encoding/binary"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// A count holds a finding for each key until the scan ends, so it holds them packed: the
// small fields as bytes, the numbers as varints, and then the texts. A finding without
// text has no use for its positions in that, and a normal host is the finding's key.

const smallFields = 5

// The flags of a packed finding.
const (
	isNormal = 1 << iota
	afterMailto
	isHostSecret
	cutLeft
	cutRight
	hasText
	hasFacts
)

func flagIf(condition bool, flag byte) byte {
	if condition {
		return flag
	}
	return 0
}

// Pack appends the finding to dst.
func (f *Finding) Pack(dst []byte) []byte {
	m, h := &f.Match, &f.Match.Hit
	flags := flagIf(f.IsNormal, isNormal) | flagIf(m.AfterMailto, afterMailto) | flagIf(m.IsHostSecret, isHostSecret) |
		flagIf(m.CutLeft, cutLeft) | flagIf(m.CutRight, cutRight) | flagIf(len(m.Text) > 0, hasText) | flagIf(f.Facts != "", hasFacts)
	dst = append(dst, flags, byte(h.Kind), byte(h.Origin), byte(h.ContextReason), h.Level)
	dst = binary.AppendVarint(dst, int64(h.Via))
	dst = binary.AppendVarint(dst, int64(f.Shift))
	dst = binary.AppendVarint(dst, int64(h.Line))
	if h.Via&record.Encoded != 0 {
		dst = binary.AppendVarint(dst, int64(f.encodedSize))
	}
	if flags&hasText != 0 {
		for _, position := range h.Positions() {
			dst = binary.AppendVarint(dst, int64(*position))
		}
		dst = binary.AppendVarint(dst, int64(m.MaskFrom))
		dst = binary.AppendVarint(dst, int64(len(m.Text)))
		dst = append(dst, m.Text...)
	}
	if flags&hasFacts != 0 {
		dst = binary.AppendVarint(dst, int64(len(f.Facts)))
		dst = append(dst, f.Facts...)
	}
	if !f.IsNormal {
		dst = append(dst, h.Host...)
	}
	return dst
}

// Unpack sets f to exactly one packed finding, whose memory it shares.
func (f *Finding) Unpack(packed, keyHost []byte) {
	small, rest := [smallFields]byte(packed), packed[smallFields:]
	nextNumber := func() int32 {
		n, size := binary.Varint(rest)
		rest = rest[size:]
		return int32(n)
	}
	*f = Finding{}
	m, h, flags := &f.Match, &f.Match.Hit, small[0]
	f.IsNormal = flags&isNormal != 0
	m.AfterMailto = flags&afterMailto != 0
	m.IsHostSecret = flags&isHostSecret != 0
	m.CutLeft = flags&cutLeft != 0
	m.CutRight = flags&cutRight != 0
	h.Kind = record.Kind(small[1])
	h.Origin = host.Origin(small[2])
	h.ContextReason = record.Reason(small[3])
	h.Level = small[4]
	h.Via = record.Via(nextNumber())
	f.Shift = nextNumber()
	h.Line = nextNumber()
	if h.Via&record.Encoded != 0 {
		f.encodedSize = nextNumber()
	}
	if flags&hasText != 0 {
		for _, position := range h.Positions() {
			*position = nextNumber()
		}
		m.MaskFrom = nextNumber()
		length := nextNumber()
		m.Text = rest[:length]
		rest = rest[length:]
	}
	if flags&hasFacts != 0 {
		length := nextNumber()
		f.Facts = column.Facts(view.String(rest[:length]))
		rest = rest[length:]
	}
	h.Host = rest
	if f.IsNormal {
		h.Host = keyHost
	}
}
