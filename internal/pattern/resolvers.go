package pattern

import (
	"slices"
	"strings"
)

// This file reads the configuration of two DNS resolvers, dnsmasq and Unbound.

func isDnsmasq(text string) bool {
	isRule := func(line string) bool {
		_, _, ok := cutDnsmasqRule(line)
		return ok
	}
	return hasLine(text, "=/", isRule) || hasLine(text, "= /", isRule)
}

// cutDnsmasqRule reads "address=/NAME/…/TARGET", or the same with "server" or "local".
func cutDnsmasqRule(line string) (option, value string, ok bool) {
	option, value, _ = strings.Cut(line, "=")
	option = strings.TrimPrefix(strings.TrimSpace(option), "--")
	value, ok = strings.CutPrefix(strings.Trim(value, " \t\""), "/")
	return option, value, ok && (option == "address" || option == "server" || option == "local")
}

// readDnsmasqLine reports whether a line is dnsmasq's, and reads it if so.
func (r *fileReader) readDnsmasqLine(line string) bool {
	line = strings.TrimSpace(withoutComment(line))
	option, value, isRule := cutDnsmasqRule(line)
	if !isRule {
		key, _, _ := strings.Cut(line, "=")
		return r.passOverSetting(strings.TrimSpace(key))
	}
	end := strings.LastIndexByte(value, '/')
	if end < 0 {
		r.report.noPattern(r.lineNumber, line)
		return true
	}
	target := value[end+1:]
	for name := range strings.SplitSeq(value[:end], "/") {
		p, ok := r.parser.parseHost(name)
		switch {
		case !ok:
			r.passOver(oddNames)
		case option == "address", target == "":
			r.add(&p)
		case target == "#": // the usual servers
			r.addException(&p)
		default:
			r.holdRoutedName(&p)
		}
	}
	return true
}

// passOverSetting reports whether key is the name of a setting, and counts it if so.
func (r *fileReader) passOverSetting(key string) bool {
	if !consistsOf(key, letters+digits+"-") {
		return false
	}
	r.passOver(settings)
	return true
}

func isUnbound(text string) bool {
	return hasLine(text, "local-", func(line string) bool {
		key, _ := cutUnboundSetting(line)
		return key == "local-zone" || key == "local-data"
	})
}

// cutUnboundSetting reads "KEY: VALUE", which may follow "server:" on its line. Otherwise key is "".
func cutUnboundSetting(line string) (key, value string) {
	line = strings.TrimSpace(line)
	if rest := strings.TrimPrefix(line, "server:"); rest != "" {
		line = strings.TrimSpace(rest)
	}
	key, value, ok := strings.Cut(line, ":")
	first, _ := cutWord(line)
	isURLOrAddress := strings.HasPrefix(value, "//") || strings.Count(first, ":") > 1
	if !ok || isURLOrAddress {
		return "", ""
	}
	return key, strings.TrimSpace(value)
}

// The types of Unbound's local zones. With any other, a name resolves as usual.
var (
	blockingZones = []string{
		"deny", "refuse", "static", "redirect", "inform_deny", "inform_redirect",
		"always_refuse", "always_nxdomain", "always_nodata", "always_deny", "always_null",
	}
	transparentZones = []string{"transparent", "typetransparent", "always_transparent", "nodefault"}
)

// readUnboundLine reports whether a line is Unbound's, and reads it if so.
func (r *fileReader) readUnboundLine(line string) bool {
	key, value := cutUnboundSetting(withoutComment(line))
	switch key {
	case "server": // a heading
	case "local-zone":
		r.readLocalZone(value)
	case "local-data":
		name, _ := cutWord(strings.Trim(value, `"' `))
		if p, ok := r.parser.parseHost(name); ok && !p.hasMark {
			p.reach = selfOnly
			r.addUnlessOwn(&p)
		} else {
			r.passOver(oddNames)
		}
	default:
		return r.passOverSetting(key)
	}
	return true
}

func (r *fileReader) readLocalZone(value string) {
	name, zoneType := cutWord(value)
	zoneType = strings.ToLower(strings.Trim(zoneType, `"'`))
	p, ok := r.parser.parseHost(strings.Trim(name, `"'`))
	switch {
	case !ok:
		r.passOver(oddNames)
	case slices.Contains(blockingZones, zoneType):
		r.addUnlessOwn(&p)
	case slices.Contains(transparentZones, zoneType):
		r.addException(&p)
	case zoneType == "inform": // its queries are logged
		r.holdRoutedName(&p)
	default:
		r.passOver(otherTriggers)
	}
}

// addUnlessOwn adds a name unless it is the machine's own, which is no part of a list.
func (r *fileReader) addUnlessOwn(p *pattern) {
	if isOwnName(p.name) {
		r.passOver(settings)
	} else {
		r.add(p)
	}
}

// holdRoutedName keeps a name that the resolver treats apart, but does not block.
func (r *fileReader) holdRoutedName(p *pattern) {
	if r.foundPattern {
		r.addException(p)
	} else {
		r.routedNames = append(r.routedNames, heldPattern{*p, r.lineNumber})
	}
}

// settleRoutedNames makes them exceptions in a file that blocks names. In any other, they are the list.
func (r *fileReader) settleRoutedNames() {
	blocksNames := r.foundPattern
	for _, name := range r.routedNames {
		r.lineNumber = name.lineNumber
		if blocksNames {
			r.addException(&name.pattern)
		} else {
			r.add(&name.pattern)
		}
	}
}
