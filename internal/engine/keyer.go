package engine

import (
	"encoding/binary"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// A KeyPart appends to a key something about a hit in a text.
type KeyPart func(key, text []byte, h *lex.Hit) []byte

// A keyer says what makes two occurrences the same: their host's reason, their
// host at the scan's level, and any further parts.
type keyer struct {
	level  host.KeyLevel
	parts  []KeyPart
	joined []byte
}

// dependsOnlyOnHost reports whether hits with one verdict have one key.
func (k *keyer) dependsOnlyOnHost() bool { return len(k.parts) == 0 }

// textOf returns the text of a hit's key, given its host as that was judged. It is valid until the next call.
func (k *keyer) textOf(text []byte, hit *lex.Hit, judged *host.Host) []byte {
	hostPart := k.hostPart(hit, judged)
	if k.dependsOnlyOnHost() {
		return hostPart
	}
	// Each part is followed by where it starts, so that no two lists of parts join to one text.
	k.joined = append(k.joined[:0], hostPart...)
	for _, appendPart := range k.parts {
		start := len(k.joined)
		k.joined = binary.LittleEndian.AppendUint16(appendPart(k.joined, text, hit), uint16(start))
	}
	return k.joined
}

func (k *keyer) hostPart(hit *lex.Hit, judged *host.Host) []byte {
	const mostOfRejected = 255
	switch {
	case judged.Reason.Status() == record.Rejected:
		return hit.Host[:min(len(hit.Host), mostOfRejected)]
	case judged.Reason == record.NoBase:
		return hit.Host
	}
	return judged.Key(k.level)
}

// setKey makes key the one for a reason and a text.
func setKey(key *dedupe.Key, reason record.Reason, text []byte) { key.Set(uint8(reason), text) }

// isKey reports whether key is the one for a reason and a text.
func isKey(key *dedupe.Key, reason record.Reason, text []byte) bool {
	return key.Is(uint8(reason), text)
}
