package policy

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/escape"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// An all-clear must be true, so --deny looks further than the other rules.

// deniedBy returns the pattern that denies the host in hand, which was written as raw.
func (j *Judge) deniedBy(raw []byte) (denied string, ok bool) {
	switch reason := j.Written.Reason; {
	case j.rules.Deny == nil:
		return "", false
	case reason.Status() == record.Rejected:
		return j.deniedPart(raw)
	case gatesOf(reason) == record.NoGates:
		return "", false
	}
	return j.deniedHost(&j.Written)
}

// deniedHost also sees the address that a name in a reverse lookup stands for.
func (j *Judge) deniedHost(h *host.Host) (denied string, ok bool) {
	if denied, ok := j.rules.Deny.Match(h); ok {
		return denied, true
	}
	if address, ok := host.ReverseLookup(h.Name); ok {
		var asked host.Host
		j.partResolver.Resolve(&asked, address, host.Bare, record.NoReason)
		return j.rules.Deny.Match(&asked)
	}
	return "", false
}

// deniedPart looks for a denied name in a rejected host, such as *.example.org or that of example.org:${PORT}.
func (j *Judge) deniedPart(raw []byte) (denied string, ok bool) {
	var h host.Host
	for _, part := range append([][]byte{raw}, splitIntoNames(raw)...) {
		j.partResolver.Resolve(&h, bytes.Trim(part, "."), host.Bare, record.NoReason)
		denied, ok = j.deniedHost(&h)
		if lacksFirstLabel := h.Reason.Status() == record.Rejected || part[0] == '.'; !ok && lacksFirstLabel {
			denied, ok = j.deniedParent(part)
		}
		if ok {
			return denied, true
		}
	}
	return "", false
}

// deniedParent judges a name whose first labels are faulty or missing as any name under its longest sound parent.
func (j *Judge) deniedParent(name []byte) (denied string, ok bool) {
	const anyLabel = "_unread" // which no pattern names
	name = name[max(len(name)-host.MaxName, 0):]
	var h host.Host
	for dot := range name {
		if name[dot] != '.' {
			continue
		}
		j.partResolver.Resolve(&h, append([]byte(anyLabel), name[dot:]...), host.Bare, record.NoReason)
		if h.Reason.Status() != record.Rejected {
			return j.rules.Deny.Match(&h)
		}
	}
	return "", false
}

// splitIntoNames returns the runs of a rejected host that could be names, without their invisible characters.
func splitIntoNames(raw []byte) [][]byte {
	var names []byte
	for i := 0; i < len(raw); {
		c := escape.InRejectedHosts.At(raw, i)
		switch {
		case escape.HidesNameStart(raw, i):
			c.End = escape.UnknownEnd(raw, i)
			names = append(names, ' ')
		case dividesNames(c.R):
			names = append(names, ' ')
		case !unicode.Is(unicode.Cf, c.R):
			names = utf8.AppendRune(names, c.R)
		}
		i = c.End
	}
	return bytes.Fields(names)
}

func dividesNames(r rune) bool {
	if r >= utf8.RuneSelf {
		return r == utf8.RuneError
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '.' && r != '-' && r != '_'
}
