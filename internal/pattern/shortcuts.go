package pattern

import "strings"

// Nearly every line of a long list has one of a few forms. These functions read
// them several times faster than readAnyLine, and report whether they applied.

// addPlainName adds a line that is only a name or an address.
func (r *fileReader) addPlainName(line string) bool {
	if !isPlainName(line) {
		return false
	}
	p, err := r.set.parser.parse(line)
	if err != nil || !p.isUnmistakable() {
		return false
	}
	r.set.add(p)
	r.foundPattern = true
	return true
}

// addBlockedName adds the name of "||name^", "0.0.0.0 name" or "127.0.0.1 name".
func (r *fileReader) addBlockedName(line string) bool {
	name, ok := cutBlockedName(line)
	if !ok || r.column != noColumn {
		return false
	}
	if !isPlainName(name) || isOwnName(name) {
		return false
	}
	p, err := r.set.parser.parse(name)
	if err != nil || !p.isOrdinaryName() {
		return false
	}
	r.set.add(p)
	r.foundPattern = true
	return true
}

func cutBlockedName(line string) (name string, ok bool) {
	if rule, ok := strings.CutPrefix(line, "||"); ok {
		return strings.CutSuffix(rule, "^")
	}
	address, name, _ := strings.Cut(line, " ")
	return name, address == "0.0.0.0" || address == "127.0.0.1"
}

func (p *pattern) isOrdinaryName() bool { return p.isUnmistakable() && !p.isAddress() && !p.hasMark }
