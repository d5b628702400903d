package pattern

import (
	"slices"
	"strings"
)

// This file reads the lines of YAML and TOML that have a key.

// A keyLine is "KEY:", "KEY: VALUE" or "KEY = VALUE", perhaps after the dash of an item.
type keyLine struct {
	key, value string
	column     int // of the key
	startsItem bool
}

// parseKeyLine reads a line, which is whole without its comment.
func parseKeyLine(whole, line string) (k keyLine, ok bool) {
	line = strings.TrimLeft(line, "\t")
	content, startsItem := strings.CutPrefix(line, "- ")
	content = strings.TrimLeft(content, " ")
	k = keyLine{column: indentOf(whole) + len(line) - len(content), startsItem: startsItem}
	end := strings.IndexAny(content, ":=")
	if end <= 0 {
		return k, false
	}
	after := content[end+1:]
	k.key = strings.Trim(content[:end], "\"' \t")
	k.value = strings.TrimLeft(after, " \t")
	isDivided := after != k.value || after == ""
	if content[end] == '=' {
		isDivided = k.value != "" && (isDivided || strings.IndexAny(after, `["'`) == 0)
	}
	keyBytes := letters + digits + "_-"
	if content[end] == '=' && strings.HasPrefix(k.value, "[") { // elsewhere, a dotted key is likelier a host
		keyBytes += "."
	}
	return k, isDivided && consistsOf(strings.ToLower(k.key), keyBytes)
}

// hasBlock reports whether the value is a list, or stands on the next lines.
func (k *keyLine) hasBlock() bool { return k.value == "" || strings.IndexAny(k.value, "[|>") == 0 }

// inlineItems returns what a block has on the key's own line.
func (k *keyLine) inlineItems() string { return strings.Trim(k.value, "[]|> ") }

func (k *keyLine) hasInlineList() bool {
	return strings.HasPrefix(k.value, "[") && k.inlineItems() != ""
}

func (k *keyLine) isURL() bool { return strings.EqualFold(k.key, "url") }

// A mapping is the keys that stand side by side, as those of a JSON object do.
type mapping struct {
	column int
	isItem bool

	hasName, hasAddress, hasURL bool // as the single value of a key that says so
	hasList                     bool // under a key that says so
	otherLists                  int

	hasReadHost bool // on an earlier line
}

func (m *mapping) hasSingleHost() bool { return m.hasName || m.hasAddress || m.hasURL }

func (m *mapping) hasHosts() bool { return m.hasSingleHost() || m.hasList }

// isRecord reports whether a mapping is about the hosts that it names, so that its other keys are remarks.
func (m *mapping) isRecord() bool {
	return m.isItem && m.hasHosts() || m.column > 0 && (m.hasName || m.hasAddress)
}

// mappingOf returns the mapping of the current line. It looks ahead, since keys come in any order.
func (r *fileReader) mappingOf(k *keyLine) *mapping {
	for last := len(r.mappings) - 1; last >= 0; last-- {
		m := &r.mappings[last]
		if m.column < k.column {
			break
		}
		if m.column == k.column && !k.startsItem {
			return m
		}
		r.mappings = r.mappings[:last]
	}
	m := mapping{column: k.column, isItem: k.startsItem}
	r.noteKey(&m, k)
	for whole := range strings.SplitSeq(r.laterLines, "\n") {
		line := withoutComment(whole)
		if line == "" {
			continue
		}
		if _, isSection := cutSection(line); isSection || indentOf(whole) < m.column {
			break
		}
		if sibling, ok := parseKeyLine(whole, line); ok && sibling.column == m.column {
			r.noteKey(&m, &sibling)
		}
	}
	r.mappings = append(r.mappings, m)
	return &r.mappings[len(r.mappings)-1]
}

func (r *fileReader) noteKey(m *mapping, k *keyLine) {
	switch {
	case r.hasOppositeKey(k.key):
	case k.hasBlock() && r.hasListKey(k.key):
		m.hasList = true
	case k.hasBlock():
		m.otherLists++
	case !isListKey(k.key) || !r.hasPattern(k.value):
	case k.isURL():
		m.hasURL = true
	case roleOf(k.key) == addressRole:
		m.hasAddress = true
	default:
		m.hasName = true
	}
}

// hasListKey reports whether a key, or the last of a path such as lists.hosts, names the list.
func (r *fileReader) hasListKey(path string) bool {
	last := path[strings.LastIndexByte(path, '.')+1:]
	return isListKey(last) || r.isOwnList(last) || r.isOwnList(path)
}

func (r *fileReader) hasPattern(value string) bool {
	return slices.ContainsFunc(wordsOf(strings.ReplaceAll(value, ",", " ")), func(word string) bool {
		_, err := r.parseCell(word)
		return err == nil
	})
}

// readKeyLine reports whether a line has a key that says what follows it, and reads it if so.
// The items of a list are ordinary lines after a bullet.
func (r *fileReader) readKeyLine(whole, line string) bool {
	k, ok := parseKeyLine(whole, line)
	if !ok {
		return false
	}
	m := r.mappingOf(&k)
	switch {
	case r.hasOppositeKey(k.key):
		r.skipValue(&k)
	case r.givesHosts(m, &k):
		m.hasReadHost = true
		if k.hasBlock() {
			k.value = k.inlineItems()
		}
		if k.value != "" {
			r.readEntry(k.value)
		}
	case m.isRecord(), r.clears && m.hasHosts() && !k.hasBlock():
		r.skipValue(&k)
	case k.hasInlineList() && (r.clears || !r.hasPattern(k.inlineItems())): // a guess must clear nothing
		return false
	case k.hasInlineList():
		r.readEntry(k.inlineItems())
		r.report.unknownKey(r.lineNumber, k.key)
	case k.hasBlock():
		if m.hasHosts() || r.clears && m.otherLists > 1 {
			r.report.unknownKey(r.lineNumber, k.key)
		}
		return false
	case !r.hasPattern(k.value):
		return false
	case k.isURL():
		r.readEntry(k.value)
		r.report.unknownKey(r.lineNumber, k.key)
	case r.addEntry(line):
		r.report.unknownKey(r.lineNumber, k.key)
	default:
		return false
	}
	return true
}

// givesHosts reports whether a key says that its value belongs to the list.
func (r *fileReader) givesHosts(m *mapping, k *keyLine) bool {
	switch {
	case k.hasBlock():
		return r.hasListKey(k.key)
	case k.isURL(): // beside other hosts, it may say where they came from
		isSource := m.isRecord() && m.hasReadHost || r.clears && m.hasName && (m.isRecord() || r.isInSection)
		return !m.hasList && !isSource
	}
	return isListKey(k.key) || r.isOwnList(k.key) && !m.isRecord() // allowed_by is a remark
}

// skipValue passes over a key's value, with the later lines that belong to it.
func (r *fileReader) skipValue(k *keyLine) {
	switch {
	case k.hasBlock():
		r.passOver(otherMembers)
	case r.hasPattern(k.value):
		r.passOver(otherCells)
	}
	hasBrackets := strings.HasPrefix(k.value, "[")
	r.skippedKey = skippedKey{
		isOpen:      k.hasBlock() && !strings.HasSuffix(k.value, "]"),
		hasBrackets: hasBrackets,
		indent:      k.column,
	}
}
