package host

import "github.com/domscan/domscan/internal/record"

// KeyLevel is what makes two accepted hosts the same.
type KeyLevel uint8

// The levels, in the order of KeyNames.
const (
	ByHost KeyLevel = iota
	ByDomain
	BySuffix
)

// KeyNames holds the spelling of each KeyLevel.
var KeyNames = [...]string{"host", "domain", "suffix"}

// Key returns the part of the name that is compared. It is all of it for a host
// that is not accepted, or that has no registrable domain to go by.
func (h *Host) Key(level KeyLevel) []byte {
	switch {
	case h.Reason != record.NoReason:
	case level == BySuffix:
		return h.Name[h.Suffix:]
	case level == ByDomain:
		return h.Name[max(h.Domain, 0):]
	}
	return h.Name
}

// KeyOf is Key for any host. One that has no name goes by how it was written.
func (h *Host) KeyOf(written []byte, level KeyLevel) []byte {
	const mostOfRejected = 255
	switch {
	case h.Reason.Status() == record.Rejected:
		return written[:min(len(written), mostOfRejected)]
	case h.Reason == record.NoBase:
		return written
	}
	return h.Key(level)
}

// RepeatSentences holds the rejection_reason of a duplicate at each KeyLevel.
var RepeatSentences = [...]string{record.Reasons[record.Repeat].Sentence, "Duplicate registrable domain", "Duplicate public suffix"}
