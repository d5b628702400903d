package pattern

import (
	"slices"
	"strings"
)

// This file judges the keys of JSON, YAML and TOML, and reads the lines of the last two that have one.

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
	return use == Deny && (isExceptions || startsWithAny(key, allowingKeys...)) ||
		use == Allow && (isExceptions || startsWithAny(key, denyingKeys...))
}

// isOwnList reports whether a key is like "blocked" under --deny, or "whitelist" under --allow.
func (r *fileReader) isOwnList(key string) bool {
	use := r.set.use
	return use == Deny && startsWithAny(key, denyingKeys...) || use == Allow && startsWithAny(key, allowingKeys...)
}

func startsWithAny(key string, words ...string) bool {
	key = strings.ToLower(key)
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(key, word) })
}

// readKeyLine reports whether a line has a key that says what follows it, and reads it if so.
// The items of a list are ordinary lines after a bullet.
func (r *fileReader) readKeyLine(whole, line string) bool {
	content, isItem := strings.CutPrefix(line, "- ")
	key, value, ok := cutKey(content)
	if isItem {
		r.isInRecord = false
	}
	isList := value == "" || value[0] == '['
	// A record that starts with its host may go on to say where the report came from.
	isRemark := r.isInRecord && !isList && !isItem && (!isListKey(key) || strings.EqualFold(key, "url"))
	switch {
	case !ok:
		return false
	case isList && r.isOppositeList(key):
		r.passOver(otherMembers)
		r.skippedKey = skippedKey{
			isOpen:      !strings.HasSuffix(value, "]"),
			hasBrackets: value != "",
			indent:      indentOf(whole) + len(line) - len(content),
		}
	case isRemark && indentOf(whole) > 0:
		if slices.ContainsFunc(wordsOf(value), r.isListedCell) {
			r.passOver(otherCells)
		}
	case !isListKey(key) && !r.isOwnList(key):
		return false
	case isList:
		if items := strings.Trim(value, "[] "); items != "" {
			r.readEntry(items)
		}
	default:
		r.isInRecord = r.isInRecord || isItem
		r.readEntry(value)
	}
	return true
}

// cutKey reads "KEY:", "KEY: VALUE" or "KEY = VALUE".
func cutKey(line string) (key, value string, ok bool) {
	key, value = cutWord(line)
	key, ok = strings.CutSuffix(key, ":")
	if !ok {
		value, ok = strings.CutPrefix(value, "= ")
	}
	return key, value, ok && consistsOf(strings.ToLower(key), letters+digits+"_-")
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// A skippedKey is one whose list is the opposite of what the flag asks for.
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
