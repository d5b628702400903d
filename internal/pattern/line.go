package pattern

import "strings"

// readEntry reads a line that is in no table, a cell that a heading chose, or a JSON string.
func (r *fileReader) readEntry(entry string) {
	if !r.addEntry(entry) && !r.addPlaceholder(entry) {
		r.report.noPattern(r.lineNumber, entry)
	}
}

// addEntry reports whether it understood an entry. One can be understood and give no
// pattern, as "127.0.0.1 localhost" is.
func (r *fileReader) addEntry(entry string) bool {
	if r.addPlainName(entry) {
		return true
	}
	if isElementRule(entry) {
		r.passOver(elementRules)
		return true
	}
	entry = withoutBrackets(withoutSemicolonComment(entry))
	if r.readHostsLine(entry) {
		return true
	}
	r.cells = appendCells(r.cells[:0], entry, anyDelimiter)
	cells := r.joinCells(withoutEmpty(r.cells))
	if len(cells) != 1 {
		return r.addRow(cells, true)
	}
	if r.addOnlyCell(withoutMarkup(cells[0])) {
		return true
	}
	words := joinWords(wordsOf(cells[0]))
	if len(words) < 2 || r.isProse(words) {
		return false
	}
	// The words after a pattern may be a remark on it, which must clear nothing.
	return r.addRow(words, !r.clears)
}

// withoutBrackets returns the items of a list such as ['a.com', 'b.com'], and any other entry as it is.
func withoutBrackets(entry string) string {
	if strings.HasPrefix(entry, `["`) || strings.HasPrefix(entry, `['`) {
		return strings.TrimRight(entry[len("["):], "],")
	}
	return entry
}

// addOnlyCell reads a cell that has its line to itself. There, a single word may be a suffix.
func (r *fileReader) addOnlyCell(cell string) bool {
	p, err := r.parser.parse(cell)
	endsInWords := p.isURL() && strings.Contains(cell, " ") // a path would hide them
	switch {
	case err != nil, endsInWords && r.hasPatternAfterSpace(cell):
		return false
	case p.hasMark: // .ru says what it means
		r.addAsMeant(r.group, &p)
	case p.isWord():
		return r.holdSuffixWord(&p)
	case p.isUnmistakable(), p.name == "localhost":
		r.add(&p)
	case r.parser.isSuffix(p.name) && endsInPort(cell): // wiki:8080 is one machine
		p.reach = selfOnly
		r.add(&p)
	default:
		return false
	}
	return true
}

func endsInPort(text string) bool {
	_, port, _ := strings.Cut(text, ":")
	return consistsOf(port, digits)
}

// hasPatternAfterSpace tells two URLs on a line from one URL with a space in its path.
func (r *fileReader) hasPatternAfterSpace(cell string) bool {
	for _, word := range strings.Fields(cell)[1:] {
		if p, err := r.parseCell(word); err == nil && !p.isUnlisted {
			return true
		}
	}
	return false
}

// isProse reports whether words are a title or a sentence. Those may mention a
// name, so only a leading name counts, or one that follows a rank or a bullet.
func (r *fileReader) isProse(words []string) bool {
	isRankOrBullet := consistsOf(words[0], digits+".)-*+") || words[0] == "•"
	if isRankOrBullet && len(words) == 2 {
		return false
	}
	_, err := r.parser.parse(words[0])
	return err != nil || !strings.ContainsAny(words[0], ".:")
}

// addPlaceholder adds an entry such as ${HOST} or %s as a literal, and reports whether it did.
func (r *fileReader) addPlaceholder(entry string) bool {
	if !strings.ContainsAny(entry, "${%*") || !r.set.addLiteral(entry) {
		return false
	}
	r.foundPattern = true
	return true
}
