package pattern

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/textfile"
)

// AddFile adds the patterns in a file's text. warn gets each line that has none.
func (s *Set) AddFile(path, text string, warn func(error)) error {
	var warnings []error
	found, number, column := false, 0, -1
	if len(s.below) == 0 {
		lines := strings.Count(text, "\n")
		s.exact, s.below = withRoom(s.exact, lines), withRoom(s.below, lines)
	}
	for line := range strings.Lines(text) {
		number++
		if name := strings.TrimSuffix(line, "\n"); isOnlyAName(name) { // most lines of a long list, and much quicker
			if p, err := s.parse(name); err == nil && isUnmistakable(p) {
				s.add(p)
				found = true
				continue
			}
		}
		if line = withoutComment(line); strings.Trim(line, ",;|\t\" ") == "" {
			continue
		}
		if cells := splitCells(line); column >= 0 && len(cells) > 1 {
			line = append(cells, "")[min(column, len(cells))]
		} else if !found && len(cells) > 1 && slices.ContainsFunc(cells, isHeading) {
			column = slices.IndexFunc(cells, isHeading)
			continue
		}
		patterns, understood := s.parseLine(line, found)
		for _, p := range patterns {
			s.add(p)
			if s.literals != nil && !p.isPlain {
				s.literals[strings.ToLower(p.written)] = true
			}
		}
		if found = found || len(patterns) > 0; understood {
			continue
		}
		if s.literals != nil && strings.ContainsAny(line, "${%*") && s.Add(line) == nil {
			found = true
		} else {
			warnings = append(warnings, fmt.Errorf("%s:%d: no pattern in %.60q; the line is ignored", path, number, line))
		}
	}
	if !found {
		return fmt.Errorf("%s holds no pattern", path)
	}
	for _, warning := range warnings {
		warn(warning)
	}
	return nil
}

func withRoom(m map[string]string, more int) map[string]string {
	larger := make(map[string]string, len(m)+more)
	maps.Copy(larger, m)
	return larger
}

func isOnlyAName(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '.' && r != '-' })
}

func withoutComment(line string) string {
	line = strings.Trim(line, " \n")                                                               // a leading tab is an empty cell
	for _, failed := range [...]string{"#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!"} { // a spreadsheet's, and no comment
		line = strings.ReplaceAll(line, failed, "?")
	}
	for _, mark := range [...]string{"#", `"#`, "// ", "! ", "; ", "sep="} {
		if strings.HasPrefix(strings.TrimSpace(line)+" ", mark) {
			return ""
		}
	}
	for _, mark := range [...]string{" #", "\t#", " // "} {
		line, _, _ = strings.Cut(line, mark)
	}
	return strings.TrimRight(line, " \t")
}

// parseLine returns the patterns of a line: the names of a hosts-file line, every
// cell if all are patterns, and else the first cell that is one.
func (s *Set) parseLine(line string, pastHeader bool) (patterns []pattern, understood bool) {
	if rule, ok := strings.CutPrefix(line, "||"); ok { // an ad blocker's
		line = strings.TrimSuffix(rule, "^")
	}
	if before, _, ok := strings.Cut(line, " ; "); ok && strings.Contains(before, ".") { // a comment, not a cell
		line = before
	}
	cells := slices.DeleteFunc(splitCells(line), func(cell string) bool { return cell == "" })
	if len(cells) == 1 {
		p, err := s.parse(cells[0])
		if err == nil && (isUnmistakable(p) || s.isLoneLabel(p, pastHeader)) {
			return []pattern{p}, true
		}
	}
	if words := strings.Fields(line); len(words) > 1 && !strings.ContainsAny(line, ",;|") {
		if names, ok := s.hostsFileNames(words); ok {
			return names, true
		}
		// A title may mention a name, so with spaces only a leading one counts, perhaps after a rank.
		if len(cells) == 1 {
			if cells = words; strings.Trim(words[0], "0123456789.)-*") != "" || len(words) > 2 {
				if _, err := s.parse(words[0]); err != nil || !strings.ContainsAny(words[0], ".:") {
					return nil, false
				}
			}
		}
	}
	for _, cell := range cells {
		if p, err := s.parse(cell); err == nil && isUnmistakable(p) {
			patterns = append(patterns, p)
		}
	}
	if len(patterns) > 1 && len(patterns) < len(cells) {
		first := max(slices.IndexFunc(patterns, func(p pattern) bool { return p.reason != record.UnlistedSuffix }), 0)
		patterns = patterns[first : first+1]
	}
	return patterns, len(patterns) > 0
}

// splitCells splits at any usual delimiter outside quotes.
func splitCells(line string) (cells []string) {
	quoted, start := false, 0
	for i, r := range line {
		if quoted = quoted != (r == '"'); !quoted && (r == ',' || r == ';' || r == '\t' || r == '|') {
			cells, start = append(cells, textfile.Cell(line[start:i])), i+1
		}
	}
	return append(cells, textfile.Cell(line[start:]))
}

// isHeading reports whether a cell heads the column of patterns.
func isHeading(cell string) bool {
	return slices.Contains([]string{"domain", "domain name", "host", "hostname", "normalized_host", "url", "pattern", "indicator", "ioc"}, strings.ToLower(cell))
}

// isUnmistakable reports whether a pattern cannot be a rank, a date or a word.
func isUnmistakable(p pattern) bool {
	if p.prefix.IsValid() {
		return strings.ContainsAny(p.written, ".:xX")
	}
	return strings.Contains(p.name, ".") || !p.isPlain || strings.Contains(p.written, "://")
}

// isLoneLabel reports whether a line of one word is a suffix, and not a column's heading.
func (s *Set) isLoneLabel(p pattern, pastHeader bool) bool {
	headings := []string{"host", "name", "domains", "site", "website", "link", "email", "data", "id", "info"}
	return host.KnownEnding(s.resolver.List, []byte(p.name)) && (pastHeader || !slices.Contains(headings, p.name))
}

// hostsFileNames reads "0.0.0.0 name…". The machine's own names are no part of the list.
func (s *Set) hostsFileNames(words []string) (names []pattern, ok bool) {
	if first, err := s.parse(words[0]); err != nil || !first.prefix.IsSingleIP() || !isUnmistakable(first) {
		return nil, false
	}
	for _, word := range words[1:] {
		p, err := s.parse(word)
		switch {
		case word == "localhost" || word == "localhost.localdomain" || word == "local" || word == "broadcasthost" ||
			strings.HasPrefix(word, "ip6-") || word == words[0]:
		case err != nil || p.prefix.IsValid() || len(names) == 0 && !isUnmistakable(p):
			return nil, false
		case isUnmistakable(p):
			names = append(names, p)
		}
	}
	return names, true
}
