package oracle

import "strings"

// A via is a set of the ways in which a candidate was hidden.
type via uint16

const (
	viaJSON via = 1 << iota
	viaPercent
	viaHTML
	viaQP
	viaANSI
	viaDefang
	viaNested
	viaSyslog
	viaBackslash
	viaDNS
	viaProofpoint
	viaMultihost
	viaUTF16
)

// ViaNames are the words of the via column, in the order in which it joins them.
var ViaNames = []string{
	"json", "percent", "html", "qp", "ansi", "defang", "nested",
	"syslog", "backslash", "dns", "proofpoint", "multihost", "utf16",
}

func (v via) String() string {
	var names []string
	for bit, name := range ViaNames {
		if v&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}
