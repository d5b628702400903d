package engine

import (
	"encoding/binary"

	"github.com/domscan/domscan/internal/dedupe"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/record"
)

// A keyer says what makes two occurrences the same: their host's reason, their
// host at the scan's level, and under --by their group.
type keyer struct {
	level     host.KeyLevel
	hasGroups bool
	joined    []byte
}

// textOf returns the text of a hit's key, given its host as that was judged. It is valid until the next call.
func (k *keyer) textOf(hit *lex.Hit, judged *host.Host, group []byte) []byte {
	hostPart := judged.KeyOf(hit.Host, k.level)
	if !k.hasGroups {
		return hostPart
	}
	k.joined = appendGrouped(k.joined[:0], hostPart, group)
	return k.joined
}

// appendGrouped ends the key with the group's length, so that no two pairs join to one text.
func appendGrouped(key, hostPart, group []byte) []byte {
	const mostOfHost = dedupe.MaxKey - 2*longestGroup
	key = append(key, hostPart[:min(len(hostPart), mostOfHost)]...)
	return binary.LittleEndian.AppendUint16(append(key, group...), uint16(len(group)))
}

// withoutGroup returns the host's part of a key that has a group.
func withoutGroup(key []byte) []byte {
	groupEnd := len(key) - 2
	return key[:groupEnd-int(binary.LittleEndian.Uint16(key[groupEnd:]))]
}

// setKey makes key the one for a reason and a text.
func setKey(key *dedupe.Key, reason record.Reason, text []byte) { key.Set(uint8(reason), text) }

// isKey reports whether key is the one for a reason and a text.
func isKey(key *dedupe.Key, reason record.Reason, text []byte) bool {
	return key.Is(uint8(reason), text)
}
