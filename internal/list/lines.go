package list

import (
	"iter"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/view"
)

// A lineReader reads a file that is no tree. Lists are often joined, so it may have several formats.
type lineReader struct {
	*reader
	rest string // from the line in hand on

	adblock  *adblockReader // these three are nil unless the file has a line of theirs
	resolver *resolverReader
	zone     *zoneReader

	table              table
	isHostsFile, isP2P bool // as an earlier line has shown
	skipped            section
}

// A section is the lines under a heading, such as [allow] or "allow:".
type section struct {
	isOpen bool
	indent int // of the heading; -1 for one in brackets
}

func newLineReader(r *reader, text string) *lineReader {
	return &lineReader{reader: r, adblock: newAdblockReader(r, text), resolver: newResolverReader(r, text), zone: newZoneReader(r, text)}
}

func (r *lineReader) hasRules() bool { return r.adblock != nil || r.resolver != nil || r.zone != nil }

func (r *lineReader) read(text string) error {
	const shortestLine, longLine, growthOfLine = len("a.bc\n"), 4 << 10, 14
	r.reserve(min(strings.Count(text, "\n"), len(text)/shortestLine) + 1)
	r.origin = pattern.Origin{Line: 1, Scope: r.adblock.usualScope()}
	for r.rest = text; r.rest != "" && r.refusal == nil; {
		line, _, _ := strings.Cut(r.rest, "\n")
		if len(line) > longLine && !r.hasRoomFor(growthOfLine*int64(len(line))) {
			break
		}
		size := r.readRecord(line)
		r.origin = pattern.Origin{Line: r.origin.Line + 1 + strings.Count(r.rest[len(line):size], "\n"), Scope: r.adblock.usualScope()}
		r.rest = strings.TrimPrefix(r.rest[size:], "\n")
	}
	r.resolver.finish()
	return r.zone.fault()
}

var plainBytes = simd.NewSet("abcdefghijklmnopqrstuvwxyz"+ascii.Digits+".-", false)

// readRecord returns how much it has read: the line, or more where a record goes on.
func (r *lineReader) readRecord(whole string) (size int) {
	isPlain := plainBytes.HasAll(view.Bytes(whole)) // as nearly every line of a long list is
	if isPlain && !r.skipped.isOpen && !r.hasRules() && r.table.headings == nil && r.addAlone(whole) {
		return len(whole)
	}
	if r.resolver.read(whole) || !r.table.isKnown && r.adblock.read(whole) {
		return len(whole)
	}
	if size := r.zone.read(whole, r.rest); size > 0 {
		return size
	}
	line := withoutComment(whole)
	mayBeHeader := (!r.foundPattern || !strings.ContainsAny(whole, ".:")) && !strings.HasPrefix(line, "[")
	switch {
	case line == "" && r.isRowLikeAComment(whole):
		return r.readTableRow(whole)
	case mayBeHeader && r.readHeader(whole):
	case strings.Trim(line, delimiters+`[]" `) == "", r.readHeading(whole, line), r.skipped.isOpen:
	case r.table.isKnown:
		return r.readTableRow(whole)
	case isElementRule(line):
		r.passOver(elementRules)
	case !r.foundPattern && r.isTitle(line, r.rest[len(whole):]):
		r.report.unread(r.origin.Line, "the line is taken for the table's title")
	case r.readP2P(whole, line), r.readHosts(line), r.readSetting(line):
	default:
		r.noteValuesOfRow(whole)
		r.readPlain(withoutSemicolonComment(line))
	}
	return len(whole)
}

// cutKey divides "KEY: VALUE" or "KEY = VALUE". Otherwise key is "".
func cutKey(line string) (key, value string) {
	line = strings.TrimPrefix(strings.TrimSpace(line), "- ")
	end := strings.IndexAny(line, ":=")
	if end < 0 || line[end] == ':' && end+1 < len(line) && line[end+1] != ' ' && line[end+1] != '\t' {
		return "", ""
	}
	key = strings.Trim(line[:end], `"' `)
	if !consistsOf(key, ascii.Letters+ascii.Digits+"_-. ") {
		return "", ""
	}
	return key, strings.TrimSpace(line[end+1:])
}

// readHeading reports whether a line is a section's heading. It notes whether the lines from here on are to be skipped.
func (r *lineReader) readHeading(whole, line string) bool {
	title, value := cutKey(line)
	indent := len(whole) - len(strings.TrimLeft(whole, " \t-"))
	if inside, _, _ := strings.Cut(line, " ; "); strings.HasPrefix(inside, "[") && strings.HasSuffix(inside, "]") {
		title, value, indent = strings.Trim(inside, `[]"' `), "", -1
	}
	isTitle := consistsOf(title, ascii.Letters+ascii.Digits+"_-. ") && (!slices.ContainsFunc(r.namesIn(title), isListed) || strings.HasPrefix(line, "[["))
	if r.table.isKnown || !isTitle || r.skipped.isOpen && indent > r.skipped.indent {
		return false
	}
	r.skipped = section{isOpen: slices.ContainsFunc(strings.Split(title, "."), r.isOppositeList), indent: indent}
	if r.skipped.isOpen {
		r.passOver(otherMembers)
	}
	isHeading := value == "" || value == "["
	if !isHeading && r.skipped.isOpen && !strings.HasSuffix(value, ",") { // the list is on this line
		r.skipped.isOpen = false
		return true
	}
	return isHeading
}

// readSetting reports whether a line is like "hosts = a.com, b.com", and reads it if so.
func (r *lineReader) readSetting(line string) bool {
	key, value := cutKey(line)
	if key == "" || !r.isOwnList(key) && !roleOf(key).holdsEntries() {
		return false
	}
	r.readValue(value)
	return true
}

// readP2P reports whether a line is PeerGuardian's "LABEL:FIRST-LAST", and reads it if so.
// A label is free text, so once the format is known, it may hold a name or a comment's mark.
func (r *lineReader) readP2P(whole, line string) bool {
	if r.isP2P && strings.LastIndexByte(whole, ':') >= len(line) {
		line = whole
	}
	colon := strings.LastIndexByte(line, ':')
	addresses := strings.TrimSpace(line[colon+1:])
	if colon < 0 || !strings.Contains(addresses, "-") || !pattern.IsRange(addresses) || !r.isP2P && slices.ContainsFunc(r.namesIn(line[:colon]), isListed) {
		return false
	}
	r.isP2P = true
	r.readPlain(addresses)
	return true
}

// readHosts reports whether a line is "ADDRESS NAME…", and reads it if so.
func (r *lineReader) readHosts(line string) bool {
	if end := strings.IndexAny(line, "#;"); end >= 0 && (line[end] == '#' || strings.HasSuffix(line[:end], " ")) {
		line = line[:end]
	}
	words := strings.Fields(line)
	if len(words) < 2 || !pattern.LooksLikeAddress(words[0]) || strings.ContainsAny(line, ";|") {
		return false
	}
	address, _ := r.parser.Parse(words[0]) // one that does not parse leads somewhere
	names := slices.DeleteFunc(strings.Fields(strings.ReplaceAll(line, ",", " "))[1:], func(word string) bool { return isOwnName(word) || word == words[0] })
	hasAddresses := slices.ContainsFunc(names, pattern.LooksLikeAddress)
	switch {
	case len(names) == 0, address.LeadsNowhere() && (!hasAddresses || (r.isHostsFile || words[0] == "0.0.0.0") && !pattern.IsRange(line)):
		r.isHostsFile = true
	case hasAddresses, strings.Contains(line, ","), r.table.headings != nil:
		return false
	case r.isHostsFile && r.areNames(names):
	case r.isHostsFile: // a machine with a short name, or an address with a remark
		r.doubt(line)
		return true
	case !r.areNames(names), strings.Contains(line, "\t") && !r.clears: // that is likelier a table's row
		return false
	case !r.clears:
		r.passOver(hostsAddresses)
	}
	for i, name := range names {
		p, ok := r.parseAmongOthers(name)
		if r.clears && !p.HasMark { // the format cannot say "and all below it"
			p.Reach = pattern.SelfOnly
		}
		if ok && !p.IsOneLabel() {
			r.add(p)
		} else if isAlias := i > 0 && consistsOf(name, ascii.Letters+ascii.Digits+"-_"); !isAlias {
			r.doubt(name)
		}
	}
	return true
}

// areNames reports whether words are a full name, and then others or aliases.
func (r *reader) areNames(words []string) bool {
	return strings.Contains(words[0], ".") && !slices.ContainsFunc(words, func(word string) bool {
		_, ok := r.parseHost(word)
		return !ok
	})
}

// ownNames are in the hosts file that a system comes with.
var ownNames = strings.Fields(`localhost localhost.localdomain local broadcasthost loopback localhost4 localhost4.localdomain4 localhost6
	localhost6.localdomain6 ip6-localhost ip6-loopback ip6-localnet ip6-mcastprefix ip6-allnodes ip6-allrouters ip6-allhosts`)

func isOwnName(name string) bool { return slices.Contains(ownNames, strings.ToLower(name)) }

// spreadsheetErrors start as comments do, but the rest of their row counts.
var spreadsheetErrors = strings.NewReplacer("#N/A", "?", "#VALUE!", "?", "#REF!", "?", "#DIV/0!", "?", "#NAME?", "?", "#NUM!", "?")

// withoutComment returns a line without its comment and the spaces around it. "sep=" tells Excel the delimiter.
func withoutComment(line string) string {
	line = strings.TrimSpace(line)
	if strings.Contains(line, "#") {
		line = spreadsheetErrors.Replace(line)
	}
	for _, mark := range [...]string{"#", `"#`, "// ", "! ", "; ", "sep="} {
		if strings.HasPrefix(line, mark) || line == strings.TrimSuffix(mark, " ") {
			return ""
		}
	}
	for _, mark := range [...]string{" #", "\t#", " // "} {
		line, _, _ = strings.Cut(line, mark)
	}
	return strings.TrimSpace(line)
}

// withoutSemicolonComment cuts one such as that of "192.0.2.0/24 ; SBL1". Before the first name or address, a semicolon only divides cells.
func withoutSemicolonComment(line string) string {
	if before, _, ok := strings.Cut(line, " ; "); ok && strings.Contains(before, ".") {
		return before
	}
	return line
}

// linesWith yields the lines that hold a mark, without the spaces around them. It skips the others at the speed of a search.
func linesWith(text, mark string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := strings.Index(text, mark); at >= 0; at = strings.Index(text, mark) {
			var line string
			line, text, _ = strings.Cut(text[strings.LastIndexByte(text[:at], '\n')+1:], "\n")
			if !yield(strings.TrimSpace(line)) {
				return
			}
		}
	}
}

// hasLine reports whether a line that holds a mark passes a test.
func hasLine(text, mark string, test func(line string) bool) bool {
	for line := range linesWith(text, mark) {
		if test(line) {
			return true
		}
	}
	return false
}
