package list

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/textfile"
)

// delimiters may divide the cells of a row.
const delimiters = ",;\t|"

// readValue reads a value that its key has chosen. It may have several lines.
func (r *reader) readValue(value string) {
	for line := range strings.Lines(value) {
		if line = strings.TrimSpace(withoutComment(line)); line != "" {
			r.readPlain(line)
		}
	}
}

// readPlain reads a text without keys: one pattern, or several cells or words.
func (r *reader) readPlain(text string) {
	if !strings.ContainsAny(text, delimiters+" ") {
		if !r.addAlone(unquoted(text)) {
			r.doubt(text)
		}
		return
	}
	cells := partsOf(text, func(c rune) bool { return strings.ContainsRune(delimiters, c) })
	if len(cells) != 1 {
		r.readRow(text, r.joinNetworkEnds(cells), true)
		return
	}
	words := partsOf(cells[0], func(c rune) bool { return c == ' ' })
	if len(words) > 1 && isRankOrBullet(words[0]) {
		words = words[1:]
	}
	if len(words) != 1 || !r.addAlone(words[0]) {
		r.readRow(text, words, false)
	}
}

func isRankOrBullet(word string) bool {
	return word == "•" || strings.Trim(word, ascii.Digits+".)-*+") == "" && strings.Count(word, ".") < 2
}

// addAlone adds a pattern that has its line to itself, and reports whether it is one. There, a single word may be a suffix.
func (r *reader) addAlone(text string) bool {
	p, err := r.parser.Parse(text)
	_, port, _ := strings.Cut(text, ":")
	switch {
	case err != nil:
		isPlaceholder := strings.ContainsAny(text, "${%*") && r.set.AddLiteral(text)
		r.foundPattern = r.foundPattern || isPlaceholder
		return isPlaceholder
	case p.IsWord():
		return r.holdSuffixWord(p)
	case p.IsUnmistakable(), p.Name == "localhost":
	case r.parser.IsSuffix(p.Name) && consistsOf(port, ascii.Digits): // wiki:8080 is one machine
		p.Reach = pattern.SelfOnly
	default:
		return false
	}
	r.add(p)
	return true
}

// readRow reads parts that have no headings. It understands them if all are patterns, or if the others are
// labels of one name, of one address, or of a name and its address. Unlike a cell, a word is a label only if it is the last of two.
func (r *reader) readRow(text string, parts []string, areCells bool) {
	var patterns []pattern.Pattern
	hidesName, mayBePath := false, false
	for _, part := range parts {
		p, ok := r.parseAmongOthers(part)
		if ok && !strings.Contains(part, " ") || ok && p.IsAddress() {
			mayBePath = mayBePath || areCells && !p.IsURL() && slices.ContainsFunc(patterns, hasPath)
			patterns = append(patterns, p)
		} else {
			hidesName = hidesName || slices.ContainsFunc(r.namesIn(part), isListed)
		}
	}
	isAll := len(patterns) == len(parts)
	if !isAll && slices.ContainsFunc(patterns, isListed) { // report.pdf and .zip are patterns too
		patterns = slices.DeleteFunc(patterns, func(p pattern.Pattern) bool { return !p.IsListed() })
	}
	isPair := len(patterns) == 2 && patterns[0].IsAddress() != patterns[1].IsAddress()
	isOne := len(patterns) == 1 && !patterns[0].IsOneLabel()
	isLabelled := areCells && (isOne || isPair && !patterns[1].IsURL()) || isOne && len(parts) == 2 && patterns[0].Written == parts[0]
	if len(patterns) == 0 || hidesName || mayBePath || !isAll && !isLabelled {
		r.doubt(text)
		return
	}
	for _, p := range patterns {
		if isSinkhole := isPair && !r.clears && p.LeadsNowhere(); !isSinkhole {
			r.add(p)
		}
	}
}

func isListed(p pattern.Pattern) bool { return p.IsListed() }

func hasPath(p pattern.Pattern) bool { return p.IsURL() && strings.Count(p.Written, "/") > len("//") }

// partsOf divides a text, and leaves out the empty parts. Neighbours that together are a range stay one.
func partsOf(text string, divides func(rune) bool) []string {
	const mostInRange = 3 // as in "192.0.2.1 - 192.0.2.9"
	parts := strings.FieldsFunc(text, divides)
	for i := range parts {
		parts[i] = unquoted(parts[i])
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	for i := 0; i < len(parts); i++ {
		longest := min(mostInRange, len(parts)-i)
		if !divides(' ') && len(parts) > mostInRange { // where a dash may be an empty cell
			longest = min(longest, 2)
		}
		for size := 2; size <= longest && pattern.LooksLikeAddress(parts[i]); size++ {
			if joined := strings.Join(parts[i:i+size], " "); strings.ContainsAny(parts[i+size-1], ascii.Digits) && pattern.IsRange(joined) {
				parts = slices.Replace(parts, i, i+size, joined)
				break
			}
		}
	}
	return parts
}

// joinNetworkEnds makes a range of cells such as 192.0.2.0 and 192.0.3.255, where too many addresses do no harm.
func (r *reader) joinNetworkEnds(cells []string) []string {
	for i := 0; i+1 < len(cells) && !r.clears; i++ {
		firstByte, _, _ := strings.Cut(cells[i], ".")
		startsNetwork := strings.HasSuffix(cells[i], ".0") || strings.HasSuffix(cells[i], ".000")
		if startsNetwork && strings.HasSuffix(cells[i+1], ".255") && strings.HasPrefix(cells[i+1], firstByte+".") {
			cells = slices.Replace(cells, i, i+2, cells[i]+"-"+cells[i+1])
		}
	}
	return cells
}

// unquoted also takes off Markdown's backticks, and the brackets of a list such as ['a.com', 'b.com'].
func unquoted(part string) string {
	part = strings.TrimSpace(part)
	if strings.HasPrefix(part, `["`) || strings.HasPrefix(part, "['") || strings.HasPrefix(part, "[") && !strings.Contains(part, "]") {
		part = part[len("["):]
	}
	if !strings.Contains(part, "[") {
		part = strings.TrimSuffix(part, "]")
	}
	return strings.Trim(textfile.Cell(part), "`")
}

// consistsOf reports whether text has one or more of the characters, and no other.
func consistsOf(text, characters string) bool {
	return text != "" && strings.Trim(text, characters) == ""
}
