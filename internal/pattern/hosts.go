package pattern

import (
	"slices"
	"strings"
)

// readHostsLine reports whether a line is "ADDRESS NAME…", and reads it if so.
func (r *fileReader) readHostsLine(line string) bool {
	first, rest := cutWord(strings.TrimLeft(line, "\t"))
	if rest == "" || !looksLikeAddress(first) {
		return false
	}
	addr, err := parseAddress(first)
	if err != nil || startsWithRange(line) {
		return false
	}
	rest, _, _ = strings.Cut(rest, ";")
	words := strings.FieldsFunc(rest, func(c rune) bool { return c == ' ' || c == '\t' || c == ',' })
	names := slices.DeleteFunc(words, func(word string) bool { return isOwnName(word) || word == first && leadsNowhere(addr) })
	switch {
	case len(words) == 0:
		return false
	case len(names) == 0, addr.IsUnspecified():
		r.isHostsFile = true
	case addr.IsLoopback() && (r.isHostsFile || !slices.ContainsFunc(names, mayStartAsAddress)):
		r.isHostsFile = true
	case !r.isHostsEntry(line, names):
		return false
	case !r.isHostsFile && !r.clears:
		r.passOver(hostsAddresses)
	}
	r.addHostsNames(names)
	return true
}

// isHostsEntry tells a hosts file's line with a real address from a table's row,
// and from an address with a remark.
func (r *fileReader) isHostsEntry(line string, names []string) bool {
	if strings.ContainsAny(line, ",;|") || r.isTable || slices.ContainsFunc(names, looksLikeAddress) {
		return false
	}
	if r.isHostsFile {
		return true
	}
	if strings.Contains(line, "\t") && !r.clears {
		return false
	}
	for i, name := range names {
		p, err := r.parser.parse(name)
		if err != nil || p.isAddress() || i == 0 && p.isOneLabel() { // a short alias may only follow a full name
			return false
		}
	}
	return true
}

func startsWithRange(line string) bool {
	words := strings.Fields(line)
	first := words[0]
	return joinWords(words)[0] != first
}

func (r *fileReader) addHostsNames(names []string) {
	hasFullName := false
	for _, name := range names {
		p, err := r.parser.parse(name)
		switch {
		case err == nil && p.isUnmistakable() && !p.isOneLabel():
			r.addHostsName(&p)
			hasFullName = true
		case err == nil && p.isWord() && hasFullName: // an alias
		default:
			r.passOver(oddNames)
		}
	}
}

// addHostsName adds a name of a hosts file. That format cannot say "and all below
// it", so a name stands for those too unless it would clear them.
func (r *fileReader) addHostsName(p *pattern) {
	if r.clears && !p.hasMark {
		p.reach = selfOnly
	}
	r.add(p)
}

// ownNames are in the hosts file that a system comes with.
var ownNames = []string{
	"localhost", "localhost.localdomain", "local", "broadcasthost", "loopback",
	"localhost4", "localhost4.localdomain4", "localhost6", "localhost6.localdomain6",
	"ip6-localhost", "ip6-loopback", "ip6-localnet", "ip6-mcastprefix", "ip6-allnodes", "ip6-allrouters", "ip6-allhosts",
}

func isOwnName(name string) bool { return slices.Contains(ownNames, strings.ToLower(name)) }
