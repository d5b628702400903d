package idn

import (
	"strings"
	"unicode"
)

// Mappings remembers what characters become in a name. Its zero value is ready, and not safe for concurrent use.
type Mappings struct{ mayBeASCII map[rune]bool }

// MayBeASCII reports whether a name with r in it may need no Punycode, as with ｅ, 。 and a soft hyphen.
func (m *Mappings) MayBeASCII(r rune) bool {
	const mostRemembered = 1 << 14
	may, isKnown := m.mayBeASCII[r]
	if isKnown {
		return may
	}
	mapped, _ := ToASCII("a" + string(r) + "a")
	may = !strings.Contains(mapped, punycodePrefix) || unicode.Is(unicode.Cf, r)
	if m.mayBeASCII == nil || len(m.mayBeASCII) == mostRemembered {
		m.mayBeASCII = map[rune]bool{}
	}
	m.mayBeASCII[r] = may
	return may
}
