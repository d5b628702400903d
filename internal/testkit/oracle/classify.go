package oracle

import (
	"slices"
	"strconv"
	"strings"
)

// A verdict is what a candidate turns out to be.
type verdict struct {
	reason Reason
	host   string // as the row prints it
	// filtered is the host that filters see: a URL with a bad port still has one.
	filtered string
	doubt    doubt
	// written is the host as the text has it, by which --exclude may name a rejected one.
	written string
}

func classify(c *candidate) verdict {
	if c.kind == TypeRelative {
		return verdict{reason: NoBase}
	}
	if c.manyAts {
		return verdict{reason: MultipleAt}
	}
	if c.isMessageID {
		return verdict{reason: NotAnAddress}
	}
	host, reason := parseHost(c.host)
	v := verdict{reason: reason, host: host, filtered: host}
	switch {
	case c.kind == TypeEmail && !isMailHost(c.host, reason):
		return verdict{reason: NotAnAddress}
	case host != "" && !isValidPort(c.port):
		v.reason = InvalidPort
		v.host = ""
	case slices.Contains(opaqueSchemes, c.scheme):
		v.reason = OpaqueHost
	case host != "" && (c.kind == TypeDomain || c.kind == TypeIP):
		if v.doubt = doubtOf(c, host); v.doubt != noDoubt {
			v.reason = AmbiguousName
		}
	}
	return v
}

// opaqueSchemes name a part of a program where others name a machine.
var opaqueSchemes = []string{"resource", "chrome"}

// isMailHost tells bob@example.com and bob@[192.0.2.1] from logo@2x.png and pkg@1.2.3.
func isMailHost(written string, reason Reason) bool {
	if reason == IPAddress {
		return strings.HasPrefix(written, "[") || ipv4Form.MatchString(written)
	}
	return reason != UnlistedSuffix
}

func isValidPort(port string) bool {
	_, err := strconv.ParseUint(port, 10, 16)
	return port == "" || err == nil
}
