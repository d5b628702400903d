package baseline

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
)

// A PartReader finds what a baseline can know a rejected URL by. It is not safe for concurrent use.
type PartReader struct {
	Resolver host.Resolver
	escapes  *reading.Reader // nil until it is needed
}

// Read returns the host of example.org:${PORT}, or example.org of ${ENV}.example.org. That need not be
// the URL's host, so it counts as an ambiguous name. The result is valid until the next call.
func (r *PartReader) Read(raw []byte) (h host.Host, ok bool) {
	raw = []byte(host.ReplacePlaceholders(string(raw), readableOf))
	r.Resolver.Resolve(&h, raw, host.NetworkURL, record.NoReason)
	ok = h.Reason.Status() != record.Rejected
	if !ok {
		h, ok = r.lastNameIn(raw)
	}
	h.Reason = record.AmbiguousName
	return h, ok
}

// readableOf returns the default value of ${HOST:-example.org}. The variable of {{ site.id }} is no name, so it returns a divider for that.
func readableOf(placeholder string) string {
	for _, sign := range [...]string{":-", ":="} {
		if _, value, hasDefault := strings.Cut(placeholder, sign); hasDefault && strings.HasPrefix(placeholder, "${") {
			return strings.TrimSuffix(value, "}")
		}
	}
	return "$"
}

// lastNameIn returns the last domain or address within a faulty host.
func (r *PartReader) lastNameIn(raw []byte) (h host.Host, ok bool) {
	for _, part := range slices.Backward(r.splitIntoNames(raw)) {
		part = bytes.TrimRight(part[max(len(part)-host.MaxName, 0):], ".")
		endings := endingsOf(part)
		if startsLabel := bytes.HasPrefix(raw, part); !startsLabel { // its first label may be a piece, so it comes last
			endings = append(endings[1:], endings[0])
		}
		for _, ending := range endings {
			r.Resolver.Resolve(&h, ending, host.Bare, record.NoReason)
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
func (r *PartReader) splitIntoNames(raw []byte) [][]byte {
	if r.escapes == nil { // such a host keeps these escapes as they were written
		r.escapes = reading.NewReader(reading.Config{Escapes: reading.Escapes(record.Percent | record.JSON), Portable: true})
	}
	visible := bytes.Map(func(c rune) rune {
		if idn.IsInvisible(c) {
			return -1
		}
		return c
	}, r.escapes.Read(raw, 0, len(raw)).Bytes)
	return bytes.FieldsFunc(visible, dividesNames)
}

func dividesNames(r rune) bool {
	if r >= utf8.RuneSelf {
		return r == utf8.RuneError
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '-' && r != '_'
}
