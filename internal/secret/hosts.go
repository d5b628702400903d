package secret

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// Only the host tells where a password with punctuation ends, so these say what looks like one.

var (
	hostBytes = func() *byteSet {
		set := setOf(letterBytes + digitBytes + ".-_")
		for c := utf8.RuneSelf; c < len(set); c++ {
			set[c] = true
		}
		return set
	}()
	ipv6Bytes = setOf(digitBytes + "abcdefABCDEF:.")
)

// hostAt returns the end of the name or the address at f.text[i].
func (f *Finder) hostAt(i int) (end int) {
	if f.at(i) == '[' {
		closer := f.skipAtMost(i+1, ipv6Bytes, host.MaxName)
		if f.at(closer) == ']' {
			return closer + 1
		}
	}
	return f.skipAtMost(i, hostBytes, host.MaxName)
}

// IsKnownHost reports whether a name is an address, or has a public or a local suffix.
// A piece of a password seldom is.
func (f *Finder) IsKnownHost(name []byte) bool {
	name = bytes.TrimRight(name, ".")
	if bytes.HasPrefix(name, []byte("[")) {
		return bytes.Contains(name, []byte(":"))
	}
	if !bytes.Contains(name, []byte(".")) {
		return isOneOf(name, "localhost")
	}
	f.resolver.Resolve(&f.resolved, name, host.Bare, record.NoReason)
	reason := f.resolved.Reason
	return reason == record.NoReason || reason == record.IPAddress || reason == record.LocalName
}

// portEnd returns the end of the ":8443" or ":${PORT}" at f.text[i], or i if there is none.
func (f *Finder) portEnd(i int) int {
	const mostDigits = len("65535") + 1 // one too many is still a slip and no password
	if n := host.PlaceholderLength(f.text[min(i+1, len(f.text)):]); f.at(i) == ':' && n > 0 {
		return i + 1 + n
	}
	if f.at(i) != ':' || !digits[f.at(i+1)] {
		return i
	}
	return f.skipAtMost(i+1, digits, mostDigits)
}
