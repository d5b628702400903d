package policy

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

// readablePart returns what a baseline can know a rejected URL by: the host of example.org:${PORT}, or
// example.org of ${ENV}.example.org. It need not be the URL's host, so it counts as an ambiguous name.
// The result is valid until the next call.
func (j *Judge) readablePart(raw []byte) (h host.Host, ok bool) {
	j.partResolver.Resolve(&h, raw, host.NetworkURL, record.NoReason)
	ok = h.Reason.Status() != record.Rejected
	if !ok {
		h, ok = j.lastNameIn(raw)
	}
	if ok && j.rules.StripWWW {
		h.StripWWW()
	}
	h.Reason = record.AmbiguousName
	return h, ok
}

// lastNameIn returns the last domain or address within a faulty host.
func (j *Judge) lastNameIn(raw []byte) (h host.Host, ok bool) {
	for _, part := range slices.Backward(j.splitIntoNames(raw)) {
		part = bytes.TrimRight(part[max(len(part)-host.MaxName, 0):], ".")
		endings := endingsOf(part)
		if startsLabel := bytes.HasPrefix(raw, part); !startsLabel { // its first label may be a piece, so it comes last
			endings = append(endings[1:], endings[0])
		}
		for _, ending := range endings {
			j.partResolver.Resolve(&h, ending, host.Bare, record.NoReason)
			if namesOneOwner(&h) {
				return h, true
			}
		}
	}
	return h, false
}

// endingsOf returns a name, and what follows each of its dots.
func endingsOf(name []byte) [][]byte {
	endings := [][]byte{name}
	for i, c := range name {
		if c == '.' {
			endings = append(endings, name[i+1:])
		}
	}
	return endings
}

// namesOneOwner reports whether a host is an address, or more than a suffix or a single word.
func namesOneOwner(h *host.Host) bool {
	switch h.Reason {
	case record.NoReason, record.LocalName:
		return h.Domain >= 0
	case record.IPAddress:
		return true
	}
	return false
}

// splitIntoNames returns the runs of a rejected host that could be names, without their invisible characters.
func (j *Judge) splitIntoNames(raw []byte) [][]byte {
	if j.partReader == nil { // such a host keeps these escapes as they were written
		j.partReader = reading.NewReader(reading.Config{Escapes: reading.Escapes(record.Percent | record.JSON), Portable: true})
	}
	visible := bytes.Map(func(r rune) rune {
		if idn.IsInvisible(r) {
			return -1
		}
		return r
	}, j.partReader.Read(raw, 0, len(raw)).Bytes)
	return bytes.FieldsFunc(visible, dividesNames)
}

func dividesNames(r rune) bool {
	if r >= utf8.RuneSelf {
		return r == utf8.RuneError
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '-' && r != '_'
}
