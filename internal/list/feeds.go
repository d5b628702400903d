package list

import (
	"slices"
	"strings"
)

// In a threat feed, a record's type says whether its value is a host.
var (
	hostTypes = strings.Fields(`domain hostname url uri ip-src ip-dst onion-address
		domain-name ipv4-addr ipv6-addr ip ipv4 ipv6 ip:port cidr host fqdn`)
	// In MISP and STIX any other type is none of a host. In other feeds, only these are.
	otherTypes = strings.Fields(`link comment text reference filename filepath email md5 sha1 sha256
		filehash-md5 filehash-sha1 filehash-sha256 md5_hash sha1_hash sha256_hash sha3_384_hash`)
)

// readFeedObject reports whether an object is one of MISP, STIX or abuse.ch, and reads it if so.
func (r *reader) readFeedObject(n *node) bool {
	valueType, value := strings.ToLower(n.textWith(typeRole)), n.textWith(valueRole)
	if valueType == "" {
		return false
	}
	isSTIX := valueType != "bundle" && (n.member("spec_version") != nil || n.member("pattern_type") != nil || strings.HasPrefix(n.textOf("id"), valueType+"--"))
	isOfKnownFeed := isSTIX || n.member("to_ids") != nil
	isWithdrawn := isSetTo(n, "to_ids", "false", "0") || isSetTo(n, "deleted", "true", "1") || isSetTo(n, "revoked", "true")
	types := n.member("indicator_types")
	isBenign := types != nil && types.joinedText() == "benign"
	switch {
	case valueType == "string" && n.member("matching_attributes") != nil: // a MISP warning list that is matched whole
		r.isExact = true
		return false
	case isWithdrawn, isBenign && !r.clears:
		r.passOver(withdrawnIndicators)
	case isSTIX && valueType == "indicator":
		r.readSTIXPattern(n)
	case isSTIX && n.member("objects") != nil:
		r.readObjectsOf(n.member("objects"))
	case value != "":
		return r.readTypedValue(valueType, value, isOfKnownFeed)
	default:
		return isSTIX
	}
	return true
}

func isSetTo(n *node, key string, values ...string) bool {
	return slices.Contains(values, strings.ToLower(n.textOf(key)))
}

// readObjectsOf reads the observables of STIX 2.0, which are numbered members of an object.
func (r *reader) readObjectsOf(n *node) {
	for i := range n.members {
		if m := &n.members[i]; slices.Contains(hostTypes, m.textOf("type")) {
			r.readNode(m)
		}
	}
}

// readTypedValue reports whether it knows the type. One such as domain|ip gives those of the value's parts.
func (r *reader) readTypedValue(valueType, value string, isOfKnownFeed bool) bool {
	types := strings.Split(valueType, "|")
	isHostType := func(t string) bool { return slices.Contains(hostTypes, t) }
	isPath := strings.HasPrefix(value, "/") && !strings.HasPrefix(value, "//") // as a uri may be
	if isPath || !slices.ContainsFunc(types, isHostType) {
		isKnown := isOfKnownFeed || isPath || slices.Contains(otherTypes, types[0])
		if isKnown {
			r.passOver(otherIndicators)
		}
		return isKnown
	}
	for i, part := range strings.SplitN(value, "|", len(types)) {
		if isHostType(types[i]) {
			r.readIndicator(part)
		}
	}
	return true
}

// readIndicator reads a value that is one, even if it has a comma or a space.
func (r *reader) readIndicator(value string) {
	if p, ok := r.parseAmongOthers(value); ok && !p.IsOneLabel() {
		r.add(p)
	} else {
		r.readValue(value)
	}
}

// stixPaths end the paths whose values are hosts.
var stixPaths = []string{"domain-name:value", "url:value", "ipv4-addr:value", "ipv6-addr:value", "dst_ref.value", "src_ref.value", "resolves_to_refs[*].value", "request_header.Host"}

// readSTIXPattern reads the comparisons in one such as [domain-name:value = 'a.com' OR url:value IN ('b.com', 'c.com')].
func (r *reader) readSTIXPattern(indicator *node) {
	text := indicator.member("pattern")
	if language := indicator.textOf("pattern_type"); text == nil || language != "" && language != "stix" {
		r.passOver(otherIndicators)
		return
	}
	r.origin.Line = text.line
	const quote, backslash = "\x00", "\x01" // stand-ins for those that are escaped
	parts := strings.Split(strings.NewReplacer(`\\`, backslash, `\'`, quote).Replace(text.text), "'")
	operator, isAboutHost := "", false
	for i := 1; i < len(parts); i += 2 {
		if isInPath := strings.HasSuffix(parts[i-1], "."); isInPath && i+1 < len(parts) { // as in extensions.'http-request-ext'
			parts[i+1] = parts[i-1] + parts[i] + parts[i+1]
			continue
		}
		if before := strings.TrimRight(parts[i-1], " \t\r\n("); strings.TrimSpace(before) != "," {
			operator, isAboutHost = stixOperator(before)
		}
		value := strings.NewReplacer(backslash, `\`, quote, "'").Replace(parts[i])
		switch {
		case !isAboutHost, operator == "!=", strings.HasPrefix(operator, "NOT"):
			r.passOver(otherIndicators)
		case operator == "=", operator == "IN", operator == "ISSUBSET":
			r.readIndicator(value)
		case operator == "LIKE" && !r.clears:
			r.readIndicator(strings.NewReplacer("%", "*", "_", "*").Replace(value))
		default:
			r.doubt(strings.ReplaceAll(value, `\.`, "."))
		}
	}
}

// stixOperator returns the one with which the text before a value ends, if that compares a host.
func stixOperator(before string) (operator string, isAboutHost bool) {
	for _, path := range stixPaths {
		if at := strings.LastIndex(before, path); at >= 0 && !strings.Contains(before[at+len(path):], ":") {
			return strings.TrimSpace(before[at+len(path):]), true
		}
	}
	return "", false
}
