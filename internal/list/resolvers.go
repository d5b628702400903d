package list

import (
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/pattern"
)

// A resolverReader reads the configuration of dnsmasq or Unbound.
type resolverReader struct {
	*reader
	isDnsmasq, isUnbound bool
	exceptions           *pattern.Exceptions
	scope                pattern.Scope
	routed               []heldPattern // names that the resolver treats apart, but does not block
}

// newResolverReader returns nil for a text that blocks or routes no name in their way.
func newResolverReader(file *reader, text string) *resolverReader {
	isDnsmasqRule := func(line string) bool {
		option, _ := cutDnsmasqRule(line)
		return option != ""
	}
	isUnboundRule := func(line string) bool {
		words := unboundWords(line)
		return slices.Contains(words, "local-zone:") || slices.Contains(words, "local-data:")
	}
	r := &resolverReader{reader: file, isUnbound: hasLine(text, "local-", isUnboundRule)}
	r.isDnsmasq = hasLine(text, "=/", isDnsmasqRule) || hasLine(text, "= /", isDnsmasqRule) || hasLine(text, `="/`, isDnsmasqRule)
	if !r.isDnsmasq && !r.isUnbound {
		return nil
	}
	r.exceptions = r.set.NewExceptions(false)
	r.scope = r.set.NewScope(r.exceptions)
	return r
}

// read reports whether a line is the resolver's, and reads it if so.
func (r *resolverReader) read(line string) bool {
	if r == nil {
		return false
	}
	outer := r.origin.Scope
	r.origin.Scope = r.scope
	isRead := r.isDnsmasq && r.readDnsmasq(withoutComment(line)) || r.isUnbound && r.readUnbound(unboundWords(line))
	r.origin.Scope = outer
	return isRead
}

// cutDnsmasqRule reads "address=/NAME/…/TARGET", or the same with "server" or "local". Otherwise option is "".
func cutDnsmasqRule(line string) (option, value string) {
	option, value, _ = strings.Cut(line, "=")
	option = strings.TrimPrefix(strings.TrimSpace(option), "--")
	value, hasNames := strings.CutPrefix(strings.Trim(value, " \t\""), "/")
	if !hasNames || option != "address" && option != "server" && option != "local" {
		return "", ""
	}
	return option, value
}

func (r *resolverReader) readDnsmasq(line string) bool {
	option, value := cutDnsmasqRule(line)
	end := strings.LastIndexByte(value, '/')
	switch key, _, _ := strings.Cut(line, "="); {
	case option == "" && consistsOf(strings.TrimSpace(key), ascii.Letters+ascii.Digits+"-"):
		r.passOver(settings)
		return true
	case option == "":
		return false
	case end < 0:
		r.doubt(line)
		return true
	}
	target := value[end+1:]
	for name := range strings.SplitSeq(value[:end], "/") {
		switch p, ok := r.parseZone(name); {
		case !ok:
			r.doubt(name)
		case option == "address", target == "":
			r.addRule(&p)
		case target == "#": // the usual servers
			r.addException(&p)
		default:
			r.route(p)
		}
	}
	return true
}

// parseZone also reads dnsmasq's "#" and Unbound's ".", which stand for every name. Nobody means to allow them all.
func (r *resolverReader) parseZone(name string) (pattern.Pattern, bool) {
	if name == "#" || name == "." {
		return pattern.EveryName(), !r.clears
	}
	return r.parseHost(name)
}

// unboundWords divides a line as Unbound does. A keyword ends in a colon, and a line may have several.
func unboundWords(line string) []string {
	line = withoutComment(line)
	for _, keyword := range [...]string{"server:", "local-zone:", "local-data:"} {
		line = strings.ReplaceAll(line, keyword, keyword+" ")
	}
	words, _ := shellquote.Split(line) // a line with an open quote has none, and so is not understood
	return words
}

// The types of Unbound's local zones.
var (
	blockingZones = strings.Fields(`deny refuse static redirect inform_deny inform_redirect block_a
		always_refuse always_nxdomain always_nodata always_deny always_null`)
	transparentZones = strings.Fields("transparent typetransparent always_transparent")
)

func isKeyword(word string) bool {
	return strings.HasSuffix(word, ":") && consistsOf(word[:len(word)-len(":")], ascii.Letters+ascii.Digits+"-")
}

func (r *resolverReader) readUnbound(words []string) bool {
	if len(words) == 0 || !isKeyword(words[0]) {
		return false
	}
	for len(words) > 0 {
		keyword, values := words[0], words[1:]
		if next := slices.IndexFunc(values, isKeyword); next >= 0 {
			values = values[:next]
		}
		words = words[1+len(values):]
		switch keyword {
		case "server:": // a heading
		case "local-zone:", "local-data:":
			r.readLocal(keyword == "local-data:", strings.Fields(strings.Join(values, " ")))
		default:
			r.passOver(settings)
		}
	}
	return true
}

// readLocal reads a zone's name and type, or a record.
func (r *resolverReader) readLocal(isRecord bool, words []string) {
	if len(words) < 2 {
		r.doubt(strings.Join(words, " "))
		return
	}
	p, ok := r.parseZone(words[0])
	switch zoneType := strings.ToLower(words[1]); {
	case !ok:
		r.doubt(words[0])
	case isOwnName(p.Name), zoneType == "nodefault": // which only takes away a zone that Unbound has by default
		r.passOver(settings)
	case isRecord:
		p.Reach = pattern.SelfOnly
		r.addRule(&p)
	case slices.Contains(blockingZones, zoneType):
		r.addRule(&p)
	case slices.Contains(transparentZones, zoneType):
		r.addException(&p)
	case zoneType == "inform": // its queries are logged
		r.route(p)
	default:
		r.doubt(strings.Join(words, " "))
	}
}

func (r *resolverReader) addException(p *pattern.Pattern) {
	r.exceptions.Add(p)
	r.passOver(exceptions)
}

func (r *resolverReader) route(p pattern.Pattern) {
	isDefaultRoute := p.Name == pattern.EveryName().Name
	if !isDefaultRoute && r.hasRoomFor(int64(cap(r.routed))*heldPatternBytes) {
		r.routed = append(r.routed, heldPattern{p, r.origin})
	}
}

// finish makes the routed names exceptions in a file that blocks names. In any other, they are the list.
func (r *resolverReader) finish() {
	if r == nil {
		return
	}
	blocksNames := r.foundPattern
	for _, name := range r.routed {
		r.origin = name.origin
		if blocksNames {
			r.addException(&name.Pattern)
		} else {
			r.addRule(&name.Pattern)
		}
	}
}
