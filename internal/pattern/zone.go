package pattern

import (
	"slices"
	"strings"
)

// A zoneState is what earlier lines of a response policy zone (RPZ) say about later
// ones. Its names have no final dot.
type zoneState struct {
	apex       string // the zone's own name, which ends every absolute trigger; "" if it is not known
	origin     string // what a relative name is followed by
	owner      string // of the last record, with its origin
	isAbsolute bool   // that owner was written with a final dot
	openedAt   int    // the line of a parenthesis that is still open, or 0
}

// isZone reports whether text has a line that only a zone file has.
func isZone(text string) bool {
	isDirective := func(line string) bool {
		word, _ := cutWord(line)
		return strings.EqualFold(word, "$TTL") || strings.EqualFold(word, "$ORIGIN")
	}
	isZonesOwn := func(line string) bool {
		record, ok := parseRecord(withoutZoneComment(line), false)
		return ok && !isComment(line) && (record.kind == "SOA" || record.isPolicy() || hasRPZLabel(record.owner))
	}
	return hasLine(text, "$", isDirective) || slices.ContainsFunc([]string{"SOA", "CNAME", "cname", ".rpz."}, func(mark string) bool {
		return hasLine(text, mark, isZonesOwn)
	})
}

// A zoneRecord is "OWNER [TTL] [CLASS] KIND DATA…".
type zoneRecord struct {
	owner string // "" if it is that of the record before
	kind  string // in upper case
	data  string // its first word
}

// isPolicy reports whether the record gives an action, and no data.
func (record *zoneRecord) isPolicy() bool {
	isAction := record.data == "." || record.data == "*." || strings.HasPrefix(strings.ToLower(record.data), "rpz-")
	return record.kind == "CNAME" && isAction
}

var recordKinds = strings.Fields("CNAME A AAAA SOA NS TXT MX PTR SRV DNAME HTTPS SVCB CAA DS DNSKEY RRSIG NSEC NSEC3 NSEC3PARAM ZONEMD")

// parseRecord reads a line without its comment. An indented one need not have an owner.
func parseRecord(line string, isIndented bool) (record zoneRecord, ok bool) {
	word, rest := cutWord(line)
	if !isIndented || !isTTLOrClass(word) && !slices.Contains(recordKinds, strings.ToUpper(word)) {
		record.owner = word
		word, rest = cutWord(rest)
	}
	for isTTLOrClass(word) {
		word, rest = cutWord(rest)
	}
	record.kind = strings.ToUpper(word)
	record.data, _ = cutWord(rest)
	return record, record.data != "" && slices.Contains(recordKinds, record.kind)
}

func isTTLOrClass(word string) bool {
	return strings.EqualFold(word, "IN") || consistsOf(word, digits+"smhdwSMHDW") && word[0] <= '9'
}

// withoutZoneComment returns what is before a line's comment and its first quoted string.
// The quote stays, as that string's stand-in.
func withoutZoneComment(line string) string {
	line, _, _ = strings.Cut(line, ";")
	if quote := strings.IndexByte(line, '"'); quote >= 0 {
		line = line[:quote+1]
	}
	return strings.TrimSpace(line)
}

// trackParentheses follows the parentheses outside strings, which continue a record over lines.
func (z *zoneState) trackParentheses(line string, lineNumber int) {
	quoted := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == ';', c == '#':
			return
		case c == '(':
			z.openedAt = lineNumber
		case c == ')':
			z.openedAt = 0
		}
	}
}

// readZoneLine reports whether a line is a zone's, and reads it if so.
func (r *fileReader) readZoneLine(line string) bool {
	z := r.zone
	if z.openedAt > 0 {
		z.trackParentheses(line, r.lineNumber)
		return true
	}
	content := withoutZoneComment(line)
	if content == "" || isComment(content) {
		return true
	}
	first, rest := cutWord(content)
	record, isRecord := parseRecord(content, line[0] == ' ' || line[0] == '\t')
	switch {
	case first[0] == '$':
		r.readDirective(strings.ToUpper(first), rest)
	case isRecord:
		z.trackParentheses(line, r.lineNumber)
		r.readRecord(record)
	case rest == "", looksLikeAddress(first): // a name or a hosts line of another list
		return false
	default:
		r.report.noPattern(r.lineNumber, content)
	}
	return true
}

func (r *fileReader) readDirective(directive, value string) {
	z := r.zone
	switch directive {
	case "$TTL":
	case "$ORIGIN":
		z.origin = z.resolve(value)
		if z.apex == "" && strings.HasSuffix(value, ".") {
			z.apex = z.origin
		}
	default: // $INCLUDE or $GENERATE
		r.passOver(settings)
	}
}

// resolve returns a name with its origin.
func (z *zoneState) resolve(name string) string {
	switch absolute, isAbsolute := strings.CutSuffix(name, "."); {
	case isAbsolute:
		return absolute
	case name == "@":
		return z.origin
	case z.origin == "":
		return name
	}
	return name + "." + z.origin
}

// trigger returns what an owner matches: its name without the zone's. For the apex, that is "".
func (z *zoneState) trigger(owner string) string {
	if strings.EqualFold(owner, z.apex) {
		return ""
	}
	dot := len(owner) - len(z.apex) - 1
	if z.apex != "" && dot > 0 && owner[dot] == '.' && strings.EqualFold(owner[dot+1:], z.apex) {
		return owner[:dot]
	}
	return owner
}

func (r *fileReader) readRecord(record zoneRecord) {
	z := r.zone
	if record.owner != "" {
		z.owner = z.resolve(record.owner)
		z.isAbsolute = strings.HasSuffix(record.owner, ".")
	}
	if record.kind == "SOA" {
		z.apex = z.owner
		return
	}
	trigger := z.trigger(z.owner)
	if trigger == "" && record.kind == "NS" { // part of the header
		return
	}
	if strings.HasPrefix(record.owner, trigger) {
		trigger = record.owner[:len(trigger)] // so that the copy with the origin is not kept
	}
	if z.apex == "" && z.origin == "" && record.kind != "NS" {
		r.readUnzonedRecord(record, trigger)
	} else {
		r.applyRecord(record, trigger)
	}
}

// applyRecord adds a trigger as the record's action says.
func (r *fileReader) applyRecord(record zoneRecord, trigger string) {
	p, ok := r.parseTrigger(trigger)
	action := ""
	if record.kind == "CNAME" {
		action = strings.ToLower(strings.TrimSuffix(record.data, "."))
	}
	isHostOfZone := p.isOneLabel() && p.reach == selfOnly && !record.isPolicy() // such as ns1
	switch {
	case !ok, isHostOfZone, record.kind == "NS", action == "rpz-tcp-only":
		r.passOver(otherTriggers)
	case action == "rpz-passthru", action != "" && action == p.name: // the second is its old form
		r.addException(&p)
	default:
		r.add(&p)
	}
}

// parseTrigger reads a name, which stands only for itself, a wildcard, or the addresses of
// an rpz-ip trigger. The other triggers are about clients and name servers.
func (r *fileReader) parseTrigger(trigger string) (p pattern, ok bool) {
	dot := strings.LastIndexByte(trigger, '.')
	switch ending := strings.ToLower(trigger[dot+1:]); {
	case ending == "rpz-ip" && dot > 0:
		p, err := r.parser.parse(networkOfTrigger(trigger[:dot]))
		return p, err == nil && p.isAddress()
	case strings.HasPrefix(ending, "rpz-"):
		return p, false
	}
	p, ok = r.parser.parseHost(trigger)
	if p.reach == selfAndBelow {
		p.reach = selfOnly
	}
	return p, ok
}

// networkOfTrigger turns 24.0.2.0.192 into 192.0.2.0/24, and 32.zz.db8.2001 into 2001:db8::/32.
func networkOfTrigger(labels string) string {
	length, reversed, _ := strings.Cut(strings.ToLower(labels), ".")
	parts := strings.Split(reversed, ".")
	slices.Reverse(parts)
	if len(parts) == 4 && !slices.Contains(parts, "zz") {
		return strings.Join(parts, ".") + "/" + length
	}
	zeros := strings.NewReplacer(":zz:", "::", ":zz", "::", "zz:", "::", "zz", "::")
	return zeros.Replace(strings.Join(parts, ":")) + "/" + length
}
