package pattern

import (
	"slices"
	"strings"
)

// This file judges the keys of JSON, YAML and TOML.

// isListKey reports whether a key is a heading, or the plural of one.
func isListKey(key string) bool {
	key = strings.ToLower(key)
	return slices.ContainsFunc([]string{"", "s", "es"}, func(ending string) bool {
		role := roleOf(strings.TrimSuffix(key, ending))
		return role == nameRole || role == addressRole
	})
}

// How the keys start that name a list of hosts to allow, and one of hosts to deny.
var (
	allowingKeys = []string{"allow", "white"}
	denyingKeys  = []string{"deny", "denied", "black", "block", "disallow"}
)

// isOppositeList reports whether a key is like "whitelist" under --deny, or "blocked" under --allow.
func (r *fileReader) isOppositeList(key string) bool {
	use := r.set.use
	isExceptions := startsWithAny(key, "except")
	return use == Deny && (isExceptions || namesList(key, allowingKeys)) ||
		use == Allow && (isExceptions || namesList(key, denyingKeys))
}

// isOwnList reports whether a key is like "blocked" under --deny, or "whitelist" under --allow.
func (r *fileReader) isOwnList(key string) bool {
	use := r.set.use
	return use == Deny && startsWithAny(key, denyingKeys...) || use == Allow && startsWithAny(key, allowingKeys...)
}

// namesList reports whether a key starts with one of the words, or is like ip_blacklist.
func namesList(key string, words []string) bool {
	before, _, hasList := strings.Cut(strings.ToLower(key), "list")
	before = strings.TrimRight(before, " _-")
	lastWord := before[strings.LastIndexAny(before, " _-")+1:]
	return startsWithAny(key, words...) || hasList && slices.Contains(words, lastWord)
}

func startsWithAny(key string, words ...string) bool {
	key = strings.ToLower(key)
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(key, word) })
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// A skippedKey is one whose list is passed over.
type skippedKey struct {
	isOpen      bool // later lines may belong to it
	hasBrackets bool // they end its list, and indents do not
	indent      int
}

// covers reports whether the next line is a part of the key's list.
func (k *skippedKey) covers(line string) bool {
	switch {
	case !k.isOpen, withoutComment(line) == "":
	case k.hasBrackets:
		k.isOpen = !strings.HasSuffix(strings.TrimRight(withoutComment(line), ","), "]")
		return true
	default:
		indent := indentOf(line)
		isItem := indent == k.indent && strings.HasPrefix(line[indent:], "- ")
		k.isOpen = indent > k.indent || isItem
	}
	return k.isOpen
}
