package pattern

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/host"
)

// parseLine returns the patterns of a line: the names of a hosts-file line, every
// cell if all are patterns, and else the first cell that is one. A line can be
// understood and have none, as "127.0.0.1 localhost" is.
func (ps *parser) parseLine(line string, pastHeader bool) (patterns []pattern, understood bool) {
	line = withoutSemicolonComment(withoutAdblockMarks(line))
	cells := slices.DeleteFunc(splitCells(line), func(cell string) bool { return cell == "" })
	if len(cells) == 1 {
		if p, ok := ps.parseOnlyCell(cells[0], pastHeader); ok {
			return []pattern{p}, true
		}
	}
	if words := splitWords(line); len(words) > 1 {
		if names, ok := ps.parseHostsLine(words); ok {
			return names, true
		}
		if len(cells) == 1 { // only spaces divide the line
			if ps.isProse(words) {
				return nil, false
			}
			cells = words
		}
	}
	patterns = ps.parseCells(cells)
	return patterns, len(patterns) > 0
}

// withoutAdblockMarks returns the name of a "||name^" rule, and any other line as it is.
func withoutAdblockMarks(line string) string {
	if rule, ok := strings.CutPrefix(line, "||"); ok {
		return strings.TrimSuffix(rule, "^")
	}
	return line
}

// splitWords splits a line at white space, unless it has another delimiter.
func splitWords(line string) []string {
	if strings.ContainsAny(line, ",;|") {
		return nil
	}
	return strings.Fields(line)
}

// suffixHeadings are suffixes that, before a file's first pattern, are likelier a column's heading.
var suffixHeadings = []string{"host", "name", "domains", "site", "website", "link", "email", "data", "id", "info"}

// parseOnlyCell reads a cell that has its line to itself. There, a single word counts if it is a suffix.
func (ps *parser) parseOnlyCell(cell string, pastHeader bool) (pattern, bool) {
	p, err := ps.parse(cell)
	switch {
	case err != nil:
		return p, false
	case p.isUnmistakable():
		return p, true
	case !pastHeader && slices.Contains(suffixHeadings, p.name):
		return p, false
	}
	return p, host.KnownEnding(ps.resolver.List, []byte(p.name))
}

// isProse reports whether words are a title or a sentence. Those may mention a
// name, so only a leading name counts, or one that follows a rank or a bullet.
func (ps *parser) isProse(words []string) bool {
	if len(words) == 2 && consistsOf(words[0], digits+".)-*") {
		return false
	}
	_, err := ps.parse(words[0])
	return err != nil || !strings.ContainsAny(words[0], ".:")
}

// parseCells returns every cell if all are patterns. Otherwise it returns the first
// that is one, and prefers a listed suffix, since a file name is a valid pattern too.
func (ps *parser) parseCells(cells []string) (patterns []pattern) {
	for _, cell := range cells {
		if p, err := ps.parse(cell); err == nil && p.isUnmistakable() {
			patterns = append(patterns, p)
		}
	}
	if len(patterns) == 0 || len(patterns) == len(cells) {
		return patterns
	}
	for i, p := range patterns {
		if !p.isUnlisted {
			return patterns[i : i+1]
		}
	}
	return patterns[:1]
}

// parseHostsLine reads "0.0.0.0 name…". The machine's own names are no part of the list.
func (ps *parser) parseHostsLine(words []string) (names []pattern, ok bool) {
	address, err := ps.parse(words[0])
	if err != nil || !address.addresses.isSingle() || !address.isUnmistakable() {
		return nil, false
	}
	for _, word := range words[1:] {
		if isOwnName(word) || word == address.written {
			continue
		}
		p, err := ps.parse(word)
		switch {
		case err != nil || p.isAddress():
			return nil, false
		case p.isUnmistakable():
			names = append(names, p)
		case len(names) == 0: // a short alias may only follow a full name
			return nil, false
		}
	}
	return names, true
}

// isOwnName reports whether every hosts file has the name.
func isOwnName(name string) bool {
	switch name {
	case "localhost", "localhost.localdomain", "local", "broadcasthost":
		return true
	}
	return strings.HasPrefix(name, "ip6-")
}
