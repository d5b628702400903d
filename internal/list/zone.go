package list

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/miekg/dns"

	"github.com/domscan/domscan/internal/pattern"
)

// A zoneReader reads a response policy zone (RPZ). It gives the library one record at a
// time, since that tells no lines, and stops at the first that it cannot read.
type zoneReader struct {
	*reader
	exceptions *pattern.Exceptions
	scope      pattern.Scope

	// These names are absolute.
	apex, base string // the zone's own name, and what a relative name is followed by
	owner      string // of the last record
	openedAt   int    // the line of a parenthesis that is never closed, or 0
}

// unnamedZone stands for the name that a server's configuration gives the zone.
const unnamedZone = "unnamed.zone.invalid."

// newZoneReader returns nil unless a text has a line that only such a zone has.
func newZoneReader(file *reader, text string) *zoneReader {
	r := &zoneReader{reader: file, apex: unnamedZone, base: unnamedZone, owner: unnamedZone}
	isZonesOwn := func(line string) bool {
		record := r.parse(line + strings.Repeat(")", strings.Count(line, "(")-min(strings.Count(line, "("), strings.Count(line, ")"))))
		isSOA := slices.Contains(strings.Fields(withoutComment(line)), "SOA") && strings.Contains(line, "(")
		return isSOA || withoutComment(line) != "" && record != nil &&
			(record.Header().Rrtype == dns.TypeSOA || isAction(targetOf(record)) || hasRPZLabel(record.Header().Name))
	}
	isDirective := func(line string) bool { return directiveOf(line) == "$TTL" || directiveOf(line) == "$ORIGIN" }
	hasRecord := func(mark string) bool { return hasLine(text, mark, isZonesOwn) }
	if !hasLine(text, "$", isDirective) && !slices.ContainsFunc([]string{"SOA", "CNAME", "cname", ".rpz."}, hasRecord) {
		return nil
	}
	r.exceptions = r.set.NewExceptions(false)
	r.scope = r.set.NewScope(r.exceptions)
	return r
}

func directiveOf(line string) string {
	if !strings.HasPrefix(line, "$") {
		return ""
	}
	return strings.ToUpper(strings.Fields(line)[0])
}

// parse returns the record in a text, or nil.
func (r *zoneReader) parse(text string) dns.RR {
	records := dns.NewZoneParser(strings.NewReader(text+"\n"), r.base, "")
	records.SetDefaultTTL(0)
	if record, ok := records.Next(); ok && len(strings.Fields(text)) > 2 && directiveOf(text) == "" {
		return record
	}
	return nil
}

// read returns the size of the record that starts with a line, or 0 if the line is not the zone's.
func (r *zoneReader) read(line, rest string) (size int) {
	if r == nil {
		return 0
	}
	content, _, _ := strings.Cut(line, ";")
	words := strings.Fields(content)
	switch directive := directiveOf(strings.TrimSpace(content)); {
	case len(words) == 0, directive == "$TTL":
		return len(line)
	case directive == "$ORIGIN" && len(words) > 1:
		r.setOrigin(words[1])
		return len(line)
	case directive != "":
		r.passOver(settings)
		return len(line)
	case len(words) == 1, withoutComment(line) == "", pattern.LooksLikeAddress(words[0]): // of another list
		return 0
	}
	text := line
	if unquoted, _, _ := strings.Cut(content, `"`); strings.Contains(unquoted, "(") {
		text = r.upToClosingParenthesis(rest)
	}
	record := r.parse(text)
	if isIndented := line[0] == ' ' || line[0] == '\t'; isIndented {
		record = cmp.Or(r.parse(r.owner+text), r.parse(strings.TrimSpace(text)))
	}
	if record == nil {
		r.doubt(content)
	} else {
		r.origin.Scope = r.scope
		r.readRecord(record)
	}
	return len(text)
}

func (r *zoneReader) upToClosingParenthesis(text string) string {
	size := 0
	for line := range strings.Lines(text) {
		size += len(line)
		if content, _, _ := strings.Cut(line, ";"); strings.Contains(content, ")") {
			return strings.TrimSuffix(text[:size], "\n")
		}
	}
	r.openedAt = r.origin.Line
	return text
}

func (r *zoneReader) fault() error {
	if r == nil || r.openedAt == 0 {
		return nil
	}
	return fmt.Errorf("%s:%d: the parenthesis is never closed", r.report.path, r.openedAt)
}

func (r *zoneReader) setOrigin(name string) {
	record := r.parse(name + " NS .")
	if record == nil {
		r.doubt(name)
		return
	}
	r.base = record.Header().Name
	if r.apex == unnamedZone && dns.IsFqdn(name) && name != "." && !r.foundPattern {
		r.apex = r.base
	}
}

// targetOf returns that of a CNAME in lower case, and "" for any other record.
func targetOf(record dns.RR) string {
	if alias, ok := record.(*dns.CNAME); ok {
		return strings.ToLower(alias.Target)
	}
	return ""
}

func isAction(target string) bool {
	return target == "." || target == "*." || strings.HasPrefix(target, "rpz-")
}

func (r *zoneReader) readRecord(record dns.RR) {
	r.owner = record.Header().Name
	kind := record.Header().Rrtype
	switch {
	case kind == dns.TypeSOA:
		r.apex = r.owner
	case strings.EqualFold(r.owner, r.apex): // part of the header
	case kind == dns.TypeNS:
		r.passOver(otherTriggers)
	case dns.IsSubDomain(r.apex, r.owner) && r.apex != ".":
		r.apply(r.owner[:len(r.owner)-len(r.apex)-len(".")], record, false)
	default:
		r.apply(strings.TrimSuffix(strings.TrimSuffix(r.owner, "."+unnamedZone), "."), record, r.apex == unnamedZone)
	}
}

// apply adds a trigger as the record's action says. mayHaveZone says that it is from an excerpt, and may end in the zone's name.
func (r *zoneReader) apply(trigger string, record dns.RR, mayHaveZone bool) {
	if short, zoneName := r.guessZoneName(trigger); zoneName != "" && (mayHaveZone || r.apex == unnamedZone && hasRPZLabel(zoneName)) {
		ending := zoneName[strings.LastIndexByte(zoneName, '.')+1:]
		isSure := mayHaveZone && hasRPZLabel(zoneName)
		isLikely := hasRPZLabel(zoneName) || !r.parser.IsSuffix(ending) || slices.Contains(privateSuffixes, ending)
		if isSure || isLikely && !r.clears {
			r.applyWhole(short, record)
			r.report.unnamedZone(r.origin.Line, trigger, short)
		}
		r.report.unnamedZone(r.origin.Line, trigger, trigger)
		if isSure {
			return
		}
	}
	r.applyWhole(trigger, record)
}

func (r *zoneReader) applyWhole(trigger string, record dns.RR) {
	p, ok := r.parseTrigger(strings.Clone(trigger)) // without the zone's name
	target := targetOf(record)
	isHostOfZone := p.IsOneLabel() && p.Reach == pattern.SelfOnly && !isAction(target) // such as ns1
	switch {
	case !ok, isHostOfZone, strings.HasPrefix(target, "rpz-tcp-only."):
		r.passOver(otherTriggers)
	case strings.HasPrefix(target, "rpz-passthru."), target == p.Name+"." && !p.IsAddress(): // the second is its old form
		r.exceptions.Add(&p)
		r.passOver(exceptions)
	default:
		r.addRule(&p)
	}
}

// guessZoneName divides a.com.rpz.example.net after the last suffix, or kind of trigger, that
// is followed by a label that is none. Without such a place, zoneName is "".
func (r *zoneReader) guessZoneName(owner string) (trigger, zoneName string) {
	labels, isInZoneName := strings.Split(strings.ToLower(owner), "."), false
	for i := len(labels) - 1; i > 0; i-- {
		endsTrigger := strings.HasPrefix(labels[i], "rpz-") || r.parser.IsSuffix(labels[i])
		if endsTrigger && isInZoneName {
			return strings.Join(labels[:i+1], "."), strings.Join(labels[i+1:], ".")
		}
		isInZoneName = isInZoneName || !endsTrigger
	}
	return owner, ""
}

func hasRPZLabel(name string) bool {
	name = "." + strings.ToLower(name) + "."
	return strings.Contains(name, ".rpz.") || strings.Contains(name, "-rpz.")
}

// parseTrigger reads a name, which stands only for itself, a wildcard, or the addresses of
// an rpz-ip trigger. The other triggers are about clients and name servers.
func (r *zoneReader) parseTrigger(trigger string) (pattern.Pattern, bool) {
	lower := strings.ToLower(trigger)
	if labels, isAddress := strings.CutSuffix(lower, ".rpz-ip"); isAddress {
		p, err := r.parser.Parse(networkOfTrigger(labels))
		return p, err == nil && p.IsAddress()
	}
	p, ok := r.parseHost(trigger)
	if p.Reach == pattern.SelfAndBelow {
		p.Reach = pattern.SelfOnly
	}
	return p, ok && !strings.HasPrefix(lower[strings.LastIndexByte(lower, '.')+1:], "rpz-")
}

// networkOfTrigger turns 24.0.2.0.192 into 192.0.2.0/24, and 32.zz.db8.2001 into 2001:db8::/32.
func networkOfTrigger(labels string) string {
	length, reversed, _ := strings.Cut(labels, ".")
	parts := strings.Split(reversed, ".")
	slices.Reverse(parts)
	if len(parts) == 4 && !slices.Contains(parts, "zz") {
		return strings.Join(parts, ".") + "/" + length
	}
	zeros := strings.NewReplacer(":zz:", "::", ":zz", "::", "zz:", "::", "zz", "::")
	return zeros.Replace(strings.Join(parts, ":")) + "/" + length
}
