package pattern

import (
	"fmt"
	"strings"
)

// AddFile adds the patterns in a file's text, and keeps the text. warn is told of
// whatever else the file holds, apart from comments and headers.
func (s *Set) AddFile(path, text string, warn func(error)) error {
	r := newFileReader(s, path, text)
	r.room.textSize = len(text)
	err := r.read(text)
	if !r.hasRoomNow(0) {
		return fmt.Errorf("%s: %w", path, r.room.refusal)
	}
	s.textBytes += len(text)
	s.common().update()
	if r.group != s.common() {
		r.group.update()
		s.groups = append(s.groups, r.group)
	}
	switch {
	case err != nil:
		return err
	case !r.foundPattern && r.report.summary() != "":
		return fmt.Errorf("%s holds no pattern; %s", path, r.report.summary())
	case !r.foundPattern:
		return fmt.Errorf("%s holds no pattern", path)
	}
	for _, warning := range r.report.warnings() {
		warn(warning)
	}
	return nil
}

// A fileReader adds the lines of one file to a Set. It holds what the file as a
// whole, and its earlier lines, say about a line.
type fileReader struct {
	set        *Set
	parser     *parser
	group      *group
	clears     bool // see Use.clears
	lineNumber int
	report     report
	room       room

	// The formats that the file shows. Lists are often joined, so there may be several.
	adblock   adblockList
	zone      *zoneState // nil unless it is a response policy zone
	isDnsmasq bool
	isUnbound bool

	columns      columns
	delimiters   string // those of the header
	headingCount int
	isTable      bool // it has a header, even if that gave no columns
	isHostsFile  bool // an earlier line could only be a hosts file's

	isP2P bool // an earlier line was a label and a range

	laterLines          string    // the text after the current line
	mappings            []mapping // those that are open, the innermost last
	skippedKey          skippedKey
	isInSection         bool
	isInOppositeSection bool

	foundPattern bool
	// What these mean depends on the rest of the file.
	suffixWords, routedNames []heldPattern

	cells []string // reused from line to line
}

// A heldPattern waits for the end of the file.
type heldPattern struct {
	pattern
	lineNumber int
}

func newFileReader(s *Set, path, text string) *fileReader {
	r := &fileReader{set: s, parser: &s.parser, group: s.common(), clears: s.use.clears(), report: report{path: path}}
	if startsAsJSON(text) {
		return r
	}
	r.adblock = surveyAdblock(text)
	if isZone(text) {
		r.zone = &zoneState{}
	}
	r.isDnsmasq = isDnsmasq(text)
	r.isUnbound = isUnbound(text)
	if r.hasRules() {
		r.group = &group{exceptionsAlwaysWin: r.adblock.purity != noAdblock}
	}
	return r
}

// hasRules reports whether the file is a blocker's or a resolver's, and so may have exceptions.
func (r *fileReader) hasRules() bool {
	return r.adblock.purity != noAdblock || r.zone != nil || r.isDnsmasq || r.isUnbound
}

func (r *fileReader) read(text string) (err error) {
	if startsAsJSON(text) {
		err = r.readJSON(text)
	} else {
		err = r.readLines(text)
	}
	r.settleRoutedNames()
	r.settleSuffixWords()
	return err
}

func (r *fileReader) readLines(text string) error {
	const shortestLine = len("a.bc\n")
	r.reserve(min(strings.Count(text, "\n"), len(text)/shortestLine) + 1)
	for text != "" {
		line, _, _ := strings.Cut(text, "\n")
		breaksInCells := 0
		if r.columns.found() && strings.Count(line, `"`)%2 == 1 && !isComment(line) {
			line = text[:rowEnd(text, len(line), r.delimiters)]
			breaksInCells = strings.Count(line, "\n")
		}
		if !r.hasRoomForLine(line) {
			break
		}
		r.lineNumber++
		text = strings.TrimPrefix(text[len(line):], "\n")
		r.laterLines = text
		r.readLine(line)
		r.lineNumber += breaksInCells
	}
	if r.zone != nil && r.zone.openedAt > 0 {
		return fmt.Errorf("%s:%d: the parenthesis is never closed", r.report.path, r.zone.openedAt)
	}
	return nil
}

func (r *fileReader) readLine(line string) {
	if r.skippedKey.covers(line) || r.readSection(line) || r.isInOppositeSection {
		return
	}
	if r.hasRules() && r.readRule(line) {
		return
	}
	if !r.addPlainName(line) && !r.addPlainURL(line) && !r.addBlockedName(line) {
		r.readAnyLine(line)
	}
}

// readRule reports whether the line belongs to one of the file's formats, and reads it if so.
func (r *fileReader) readRule(line string) bool {
	switch {
	case r.isDnsmasq && r.readDnsmasqLine(line):
	case r.isUnbound && r.readUnboundLine(line):
	case r.adblock.purity != noAdblock && r.readAdblockLine(line):
	case r.zone != nil && r.readZoneLine(line):
	default:
		return false
	}
	return true
}

func (r *fileReader) readAnyLine(whole string) {
	line := withoutComment(whole)
	switch {
	case isBlankRow(line):
	case r.columns.found():
		r.readHeadedLine(whole, line)
	case r.readP2PLine(whole, line), r.readKeyLine(whole, line):
	case !r.isTable && !r.foundPattern && r.readHeader(line):
	default:
		r.readEntry(line)
	}
}

// add adds a pattern, and owns up to one that is a whole top-level suffix.
func (r *fileReader) add(p *pattern) { r.addTo(r.group, p) }

func (r *fileReader) addTo(g *group, p *pattern) {
	if r.coversSuffix(p) {
		r.report.wholeSuffix(r.lineNumber, p.name)
	}
	r.addAsMeant(g, p)
}

// addAsMeant adds a pattern without a word.
func (r *fileReader) addAsMeant(g *group, p *pattern) {
	if !r.hasRoomIn(g) {
		return
	}
	g.add(p)
	if p.hasMark { // a URL may have *.example.com as its host
		r.set.addLiteral(p.written)
	}
	r.foundPattern = true
}

func (r *fileReader) addException(p *pattern) {
	r.group.addException(p)
	r.passOver(exceptions)
}

func (r *fileReader) passOver(what omission) { r.report.passOver(r.lineNumber, what) }
