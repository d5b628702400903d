package list

import (
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/pattern"
)

// A role is what a key or a heading says that its value holds.
type role uint8

const (
	otherRole role = iota
	nameRole
	urlRole
	addressRole
	listRole         // entries or records of any kind
	firstAddressRole // of a range
	lastAddressRole
	maskRole
	valueRole // of the type that another key gives
	typeRole
	remarkRole // never an entry
)

func (r role) holdsEntries() bool { return nameRole <= r && r <= listRole }

// roles has the keys in lower case, and without what divides their words.
var roles = func() map[string]role {
	all := map[string]role{}
	for role, keys := range map[role]string{
		nameRole:         "domain domainname host hostname fqdn pattern normalizedhost",
		urlRole:          "url",
		addressRole:      "ip ipaddress ipaddr address ipv4 ipv6 cidr network subnet iprange dstip destip destinationip",
		listRole:         "list attribute object event response",
		firstAddressRole: "startip ipstart firstip ipfrom fromip rangestart startaddress",
		lastAddressRole:  "endip ipend lastip ipto toip rangeend endaddress",
		maskRole:         "netmask mask subnetmask prefixlength",
		valueRole:        "value iocvalue ioc indicator",
		typeRole:         "type ioctype indicatortype",
		remarkRole: `reference ref externalreference urlhauslink urlhausreference tag comment description reporter
			galaxy relatedevent relatedattribute shadowattribute eventreport org orgc sharinggroup note opinion sighting`,
	} {
		for key := range strings.FieldsSeq(keys) {
			all[key], all[key+"s"], all[key+"es"] = role, role, role
		}
	}
	return all
}()

var wordDividers = strings.NewReplacer(" ", "", "_", "", "-", "")

func roleOf(key string) role { return roles[wordDividers.Replace(strings.ToLower(key))] }

// The words for a list of hosts to allow, and for one of hosts to deny.
var listKeys = map[pattern.Use][]string{
	pattern.Allow: {"allow", "white"},
	pattern.Deny:  {"deny", "denied", "black", "block", "disallow"},
}

// isOwnList reports whether a key is like "blocked" under --deny, or "whitelist" under --allow.
func (r *reader) isOwnList(key string) bool { return r.namesList(key, r.set.Use) }

// isOtherList reports whether a key names the opposite list, exceptions or remarks.
func (r *reader) isOtherList(key string) bool {
	return roleOf(key) == remarkRole || r.isOppositeList(key)
}

func (r *reader) isOppositeList(key string) bool {
	isExceptions := strings.HasPrefix(strings.ToLower(key), "except") && !r.isName(key)
	return r.set.Use == pattern.Deny && (isExceptions || r.namesList(key, pattern.Allow)) ||
		r.set.Use == pattern.Allow && (isExceptions || r.namesList(key, pattern.Deny))
}

// namesList reports whether a key is like "blocked", "deny_from" or "ip_blacklist". "Blackboard" and "White House" are not.
func (r *reader) namesList(key string, use pattern.Use) bool {
	lower := strings.ToLower(strings.TrimSpace(key))
	before, _, hasList := strings.Cut(lower, "list")
	before = strings.TrimRight(before, " _-")
	lastWord := before[strings.LastIndexAny(before, " _-")+1:]
	return slices.ContainsFunc(listKeys[use], func(word string) bool {
		rest, startsWithWord := strings.CutPrefix(lower, word)
		endsWord := rest == "" || strings.HasPrefix(rest, "ed") || strings.IndexAny(rest, "_-") == 0 || roleOf(rest).holdsEntries()
		return (startsWithWord && endsWord || hasList && lastWord == word) && !r.isName(key)
	})
}

// fieldEndings are suffixes that end dotted keys, such as threat.name.
var fieldEndings = strings.Fields("name id data date host city email link")

// isName reports whether a key is surely a pattern.
func (r *reader) isName(key string) bool {
	p, ok := r.parseAmongOthers(key)
	return ok && p.IsListed() && (p.IsURL() || !slices.Contains(fieldEndings, p.Name[strings.LastIndexByte(p.Name, '.')+1:]))
}

// hidesName reports whether a key has one among other words.
func (r *reader) hidesName(key string) bool {
	return !r.isName(key) && slices.ContainsFunc(r.namesIn(key), func(p pattern.Pattern) bool { return r.isName(p.Written) })
}
