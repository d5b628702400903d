package pattern

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
)

// A role is what a heading says that its column holds.
type role uint8

const (
	otherRole role = iota
	nameRole
	addressRole
	firstAddressRole // of a range
	lastAddressRole
	maskRole
)

// chiefHeadings go before the other headings of a name, wherever they stand.
var chiefHeadings = []string{"domain", "domain name", "host", "hostname", "url", "pattern", "indicator", "ioc", column.NormalizedHost.Name}

// roles has the headings in lower case, and without what divides their words.
var roles = func() map[string]role {
	all := map[string]role{}
	for role, headings := range map[role][]string{
		nameRole:         append([]string{"fqdn"}, chiefHeadings...),
		addressRole:      {"ip", "ip address", "ip addr", "address", "ipv4", "ipv6", "cidr", "network", "subnet", "ip range", "dst ip", "dest ip", "destination ip"},
		firstAddressRole: {"start ip", "ip start", "first ip", "ip from", "from ip", "range start", "start address"},
		lastAddressRole:  {"end ip", "ip end", "last ip", "ip to", "to ip", "range end", "end address"},
		maskRole:         {"netmask", "mask", "subnet mask", "prefix length"},
	} {
		for _, heading := range headings {
			all[normalHeading(heading)] = role
		}
	}
	return all
}()

var wordDividers = strings.NewReplacer(" ", "", "_", "", "-", "")

func normalHeading(heading string) string { return wordDividers.Replace(strings.ToLower(heading)) }

func roleOf(heading string) role { return roles[normalHeading(heading)] }

// columns holds the positions of a table's columns, by their role.
type columns [maskRole + 1][]int

func columnsOf(headings []string) (c columns) {
	for i, heading := range headings {
		if role := roleOf(heading); role != otherRole {
			c[role] = append(c[role], i)
		}
	}
	rank := func(i int) int {
		if slices.Contains(chiefHeadings, strings.ToLower(headings[i])) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(c[nameRole], func(a, b int) int { return rank(a) - rank(b) })
	return c
}

// found reports whether the columns can be relied on. With only an address's heading,
// the names may be under one that is not known.
func (c *columns) found() bool {
	hasRange := c[firstAddressRole] != nil && c[lastAddressRole] != nil
	return c[nameRole] != nil || hasRange || c[addressRole] != nil && c[maskRole] != nil
}

// firstCell returns the first cell at one of the positions that is not empty, or "".
func firstCell(cells []string, positions []int) string {
	for _, i := range positions {
		if i < len(cells) && cells[i] != "" {
			return cells[i]
		}
	}
	return ""
}
