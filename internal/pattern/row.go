package pattern

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
)

var errMistakable = errors.New("it may be a word or a number")

// parseCell reads a pattern that stands beside other things.
func (r *fileReader) parseCell(cell string) (pattern, error) {
	if isWordOrNumber(cell) {
		return pattern{}, errMistakable
	}
	p, err := r.parser.parse(cell)
	if err == nil && !p.isUnmistakable() {
		err = errMistakable
	}
	return p, err
}

func (r *fileReader) isListedCell(cell string) bool {
	p, err := r.parseCell(cell)
	return err == nil && isListed(p)
}

// addRow adds the patterns of a row that has no headings, and reports whether it has any.
// All cells count if all are patterns. Otherwise the first one does and, with
// takesPartner, the address of that name or the name of that address.
func (r *fileReader) addRow(cells []string, takesPartner bool) bool {
	const usualPatterns = 4
	patterns := make([]pattern, 0, usualPatterns)
	hasBadRange := false
	for _, cell := range cells {
		p, err := r.parseCell(cell)
		if err == nil {
			patterns = append(patterns, p)
		}
		hasBadRange = hasBadRange || isRangeError(err)
	}
	if len(patterns) == 0 {
		return false
	}
	taken := patterns
	if len(patterns) < len(cells) {
		taken = r.chooseInRow(cells, patterns, takesPartner)
	}
	if slices.ContainsFunc(taken, isName) && len(taken) == 2 {
		taken = slices.DeleteFunc(slices.Clone(taken), r.isSinkhole)
	}
	for i := range taken {
		r.add(&taken[i])
	}
	if len(taken) > 0 && (hasBadRange || countListed(patterns) > countListed(taken)) {
		r.passOver(otherCells)
	}
	return len(taken) > 0
}

// chooseInRow returns the row's subject, and perhaps its partner. It prefers a listed
// name, since report.pdf and .zip are valid patterns too.
func (r *fileReader) chooseInRow(cells []string, patterns []pattern, takesPartner bool) []pattern {
	first := slices.IndexFunc(patterns, isListed)
	if first < 0 {
		if r.clears && r.coversSuffix(&patterns[0]) {
			return nil
		}
		return patterns[:1]
	}
	subject := patterns[first]
	for _, p := range patterns[first+1:] {
		if !takesPartner || !isListed(p) || p.isAddress() == subject.isAddress() {
			continue
		}
		// A URL further along is likelier the source of the report.
		isNext := cells[slices.Index(cells, subject.written)+1] == p.written
		isOwnURL := isNext && !subject.isURL() && !r.clears
		if !p.isURL() || isOwnURL {
			return []pattern{subject, p}
		}
	}
	return patterns[first : first+1]
}

func isName(p pattern) bool { return !p.isAddress() }

// isListed reports whether a pattern is an address, or a name under a listed suffix.
func isListed(p pattern) bool { return !p.isUnlisted && !p.isOneLabel() }

func countListed(patterns []pattern) (count int) {
	for _, p := range patterns {
		if isListed(p) {
			count++
		}
	}
	return count
}

// isSinkhole reports whether an address beside a name only says that the name is blocked.
func (r *fileReader) isSinkhole(p pattern) bool {
	return !r.clears && p.addresses.isSingle() && leadsNowhere(p.addresses.first)
}

// joinWords makes one word of the neighbours that together are a range, such as an
// address and its netmask. It overwrites words.
func joinWords(words []string) []string {
	const mostWords = 3 // as in "192.0.2.1 - 192.0.2.9"
	return joinRanges(words, mostWords)
}

// joinCells is joinWords for a row. There, a dash between two addresses may be an empty cell.
func (r *fileReader) joinCells(cells []string) []string {
	if r.clears {
		return joinRanges(cells, 2)
	}
	for i := 0; i+1 < len(cells); i++ {
		if areEndsOfNetwork(cells[i], cells[i+1]) {
			cells = slices.Replace(cells, i, i+2, cells[i]+"-"+cells[i+1])
		}
	}
	if len(cells) == 3 {
		return joinWords(cells)
	}
	return joinRanges(cells, 2)
}

func joinRanges(parts []string, mostParts int) []string {
	joined := parts[:0]
	for len(parts) > 0 {
		part, used := cutRange(parts[:min(mostParts, len(parts))])
		joined = append(joined, part)
		parts = parts[used:]
	}
	return joined
}

// cutRange returns the range that the first parts make up, or else the first part.
func cutRange(parts []string) (text string, used int) {
	if !mayStartAsAddress(parts[0]) {
		return parts[0], 1
	}
	for used = 2; used <= len(parts); used++ {
		if !strings.ContainsAny(parts[used-1], digits) {
			continue
		}
		text = strings.Join(parts[:used], " ")
		if _, isRange, _ := parseRange(text); isRange {
			return text, used
		}
	}
	return parts[0], 1
}

// areEndsOfNetwork reports whether two cells are like 192.0.2.0 and 192.0.3.255.
func areEndsOfNetwork(first, last string) bool {
	endsInZero := strings.HasSuffix(first, ".0") || strings.HasSuffix(first, ".000")
	if !endsInZero || !strings.HasSuffix(last, ".255") {
		return false
	}
	addresses, err := rangeBetween(first, last)
	return err == nil && addresses.first.Is4() && addresses.first.As4()[0] == addresses.last.As4()[0]
}

// leadsNowhere reports whether an address is one that blocked names are given.
func leadsNowhere(addr netip.Addr) bool { return addr.IsUnspecified() || addr.IsLoopback() }
