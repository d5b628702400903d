// Package idn maps internationalized names as the WHATWG URL Standard does.
package idn

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// UnicodeVersion is the version of the mapping tables.
const UnicodeVersion = idna.UnicodeVersion

const punycodePrefix = "xn--"

// The stock profiles reject underscores and "r3---sn" labels, which browsers accept.
var profile = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.BidiRule(), idna.Transitional(false),
		idna.StrictDomainName(false), idna.CheckHyphens(false), idna.CheckJoiners(true),
		idna.VerifyDNSLength(false))
})

// ToASCII returns name in lower case and Punycode. An ASCII name is only lower-cased.
func ToASCII(name string) (string, bool) {
	if IsASCII(name) {
		return strings.ToLower(name), true
	}
	if !utf8.ValidString(name) {
		return "", false
	}
	ascii, err := profile().ToASCII(name)
	return ascii, err == nil
}

// ToUnicode decodes the valid Punycode labels of a normalized name. It returns ""
// if there is none.
func ToUnicode(name string) string {
	if !strings.Contains(name, punycodePrefix) {
		return ""
	}
	labels := strings.Split(name, ".")
	decodedAny := false
	for i, label := range labels {
		if decoded, ok := decodeLabel(label); ok {
			labels[i] = decoded
			decodedAny = true
		}
	}
	if !decodedAny {
		return ""
	}
	return strings.Join(labels, ".")
}

// decodeLabel decodes a Punycode label, if encoding the result gives the label back.
func decodeLabel(label string) (string, bool) {
	if !strings.HasPrefix(label, punycodePrefix) {
		return "", false
	}
	decoded, err := profile().ToUnicode(label)
	if err != nil {
		return "", false
	}
	encoded, ok := ToASCII(decoded)
	return decoded, ok && encoded == label
}

// IsASCII reports whether s has no byte past 0x7F.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
