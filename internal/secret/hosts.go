package secret

import (
	"bytes"
	"unicode/utf8"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
)

// Only the host tells where a password with punctuation ends, so these say what looks like one.

const afterHost = "/?#\\,;|&'\"<>)]} \n"

var (
	hostBytes = func() *byteSet {
		set := setOf(letterBytes + digitBytes + ".-_")
		for c := utf8.RuneSelf; c < len(set); c++ {
			set[c] = true
		}
		return set
	}()
	followsHost = setOf(afterHost)
	followsPort = setOf(afterHost + ".*`")
	ipv6Bytes   = setOf(digitBytes + "abcdefABCDEF:.")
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

// isKnownHost reports whether a name is an address, or has a public or a local suffix.
// A piece of a password seldom is.
func (f *Finder) isKnownHost(name []byte) bool {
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

func (f *Finder) startsKnownHost(i int) bool { return f.isKnownHost(f.text[i:f.hostAt(i)]) }

// startsServer reports whether f.text[i] starts a known host, or any name with a port.
func (f *Finder) startsServer(i int) bool {
	end := f.hostAt(i)
	hasPort := end > i && f.at(end) == ':' && digits[f.at(f.portEnd(end)-1)] && !alphanumerics[f.at(f.portEnd(end))]
	return hasPort || f.startsKnownHost(i)
}

// startsVersion reports whether f.text[i] starts as what follows the "@" of pkg@1.2, action@v4 or logo@2x.png.
func (f *Finder) startsVersion(i int) bool {
	first := i
	if c := f.at(i); c == 'v' || c == '^' || c == '~' {
		first++
	}
	isNumbered := digits[f.at(first)] || f.hasPrefix(i, "latest") || f.hasPrefix(i, "sha256:")
	return isNumbered && !f.startsKnownHost(i)
}

// portEnd returns the end of the ":8443" at f.text[i], or i if there is none.
func (f *Finder) portEnd(i int) int {
	const mostDigits = len("65535") + 1 // one too many is still a slip and no password
	if f.at(i) != ':' || !digits[f.at(i+1)] {
		return i
	}
	return f.skipAtMost(i+1, digits, mostDigits)
}
