package list

import (
	"slices"
	"strings"
)

// readNode reads a value that holds entries.
func (r *reader) readNode(n *node) {
	r.origin.Line = n.line
	switch n.kind {
	case scalar:
		for line := range strings.Lines(n.text) {
			r.readValue(line)
			if n.isBlock {
				r.origin.Line++
			}
		}
	case object:
		r.readObject(n)
	case array:
		for i := range n.members {
			r.readElement(&n.members[i])
		}
	}
}

// readElement is readNode for an array's member. An array of scalars there is a row.
func (r *reader) readElement(n *node) {
	wasInRecord := r.isInRecord
	r.isInRecord = true
	if n.kind == array && !slices.ContainsFunc(n.members, isContainer) {
		r.readUnnamed(n, func(*node) bool { return true })
	} else {
		r.readNode(n)
	}
	r.isInRecord = wasInRecord
}

func isContainer(n node) bool { return n.kind != scalar }

// readUnnamed reads some scalars of a node as a row without headings.
func (r *reader) readUnnamed(n *node, isWanted func(*node) bool) {
	var texts []string
	for i := range n.members {
		if m := &n.members[i]; m.kind == scalar && m.text != "" && isWanted(m) {
			texts = append(texts, m.text)
		}
	}
	r.origin.Line = n.line
	if row := strings.Join(texts, ", "); len(texts) == 1 {
		r.readValue(texts[0])
	} else if len(texts) > 1 {
		r.readRow(row, texts, true)
	}
}

// readObject reads a record, or what is around a list. Its fields hold for all that is within it.
func (r *reader) readObject(n *node) {
	outer, wasExact := r.origin.Values, r.isExact
	r.origin.Line = n.line
	r.noteValues(n)
	if !r.readFeedObject(n) {
		hasKeys := r.readKnownKeys(n)
		r.readOtherKeys(n, hasKeys)
	}
	r.origin.Values, r.isExact = outer, wasExact
}

// noteValues takes the fields that were asked for from an object.
func (r *reader) noteValues(n *node) {
	for i, field := range r.Fields {
		if member := n.member(field); member != nil {
			values := make([]string, len(r.Fields))
			copy(values, r.origin.Values)
			values[i] = strings.Clone(member.joinedText())
			r.origin.Values, r.seenFields[i] = values, true
		}
	}
}

// joinedText returns a scalar's, or those of an array's members with commas between them. An object's is its name, as MISP's tags have one.
func (n *node) joinedText() string {
	if n.kind != array {
		return n.text + n.textOf("name")
	}
	texts := make([]string, len(n.members))
	for i := range n.members {
		texts[i] = n.members[i].joinedText()
	}
	return strings.Join(texts, ",")
}

func (r *reader) holdsEntries(m *node) bool {
	isList := m.kind != scalar || strings.Contains(m.text, ".")
	return (m.role.holdsEntries() || m.role == valueRole) && (m.role != listRole || m.kind != scalar) || isList && r.isOwnList(m.key)
}

// readKnownKeys reads the members whose keys say that they hold entries, and reports whether there are any.
func (r *reader) readKnownKeys(n *node) (hasKeys bool) {
	has := func(test func(*node) bool) bool {
		return slices.ContainsFunc(n.members, func(m node) bool { return test(&m) })
	}
	hasList := !r.isInRecord && has(func(m *node) bool {
		isSure := r.holdsEntries(m) || r.holdsRecords(m)
		return m.kind != scalar && !r.isOtherList(m.key) && r.holdsNames(m) && (isSure || r.clears)
	})
	hasName := has(func(m *node) bool { return m.role == nameRole && m.kind == scalar })
	namesRead, hasValue := 0, false
	for i := range n.members {
		m := &n.members[i]
		r.origin.Line = m.line
		isOneName := m.kind == scalar && (m.role == nameRole || m.role == urlRole || m.role == valueRole)
		switch {
		case m.role == firstAddressRole:
			r.readValue(m.text + "-" + n.textWith(lastAddressRole))
		case !r.holdsEntries(m):
			continue
		case m.kind == scalar && m.text == "":
		// A URL beside a list is where that is from. Where a name too many does harm, further ones may be about another host.
		case isOneName && (m.role == urlRole && (hasList || r.clears && hasName) || r.clears && namesRead > 0):
			r.passOver(otherCells)
		case m.role == addressRole && m.kind == scalar:
			r.readAddresses(m.text, n)
		default:
			r.readNode(m)
		}
		hasKeys, hasValue = true, hasValue || m.text != "" || m.kind != scalar
		if isOneName && m.role != urlRole {
			namesRead++
		}
	}
	if hasKeys && !hasValue { // the cells may have shifted
		r.doubtAll(n)
	}
	r.hasReadKeys = r.hasReadKeys || hasKeys && r.isInRecord
	return hasKeys
}

func (n *node) textWith(role role) string {
	if i := slices.IndexFunc(n.members, func(m node) bool { return m.role == role && m.text != "" }); i >= 0 {
		return n.members[i].text
	}
	return ""
}

// readAddresses reads a record's value under a key such as "ip".
func (r *reader) readAddresses(value string, record *node) {
	if mask := record.textWith(maskRole); mask != "" && !strings.Contains(value, "/") {
		value += "/" + strings.TrimPrefix(mask, "/")
	}
	hasName := record.textWith(nameRole) != "" || record.textWith(urlRole) != ""
	p, ok := r.parseAmongOthers(value)
	switch {
	case hasName && ok && p.LeadsNowhere() && !r.clears: // it only says that the name is blocked
	case hasName && len(r.namesIn(value)) == 0: // such as a postal address
		r.passOver(otherCells)
	default:
		r.readValue(value)
	}
}

// readOtherKeys reads the members whose keys say nothing. In a record with known keys, they are about its entries.
func (r *reader) readOtherKeys(n *node, hasKeys bool) {
	containers, hasNames := 0, false
	for i := range n.members {
		if m := &n.members[i]; m.kind != scalar && !r.isName(m.key) && !r.isOtherList(m.key) {
			containers++
		}
	}
	isRow := !hasKeys && containers == 0 && !r.hasReadKeys
	onlyAddresses := hasKeys && !slices.ContainsFunc(n.members, func(m node) bool { return m.role != addressRole && r.holdsEntries(&m) })
	for i := range n.members {
		m := &n.members[i]
		r.origin.Line = m.line
		if strings.Contains(m.key, ".") && (hasKeys && r.isName(m.key) || r.hidesName(m.key)) {
			r.doubt(m.key)
		}
		isOnlyList := !hasKeys && (!r.clears || containers == 1)
		mayBeMetadata := hasKeys && r.clears && !holdsArray(*m)
		switch {
		case !hasKeys && r.isName(m.key) && r.clears && m.text == "false":
			r.doubt(m.key)
		case !hasKeys && r.isName(m.key): // as in {"a.com": {"threat": "spam"}}
			outer := r.origin.Values
			r.noteValues(m)
			r.readValue(m.key)
			r.origin.Values, hasNames = outer, true
		case r.holdsEntries(m), m.role != otherRole && m.role != remarkRole:
		case m.kind != scalar && !r.isOtherList(m.key) && (isOnlyList || r.holdsRecords(m) && !mayBeMetadata):
			r.readNode(m)
		case !r.holdsNames(m), isRow && !r.isOtherList(m.key):
		case r.isOtherList(m.key):
			r.passOver(otherMembers)
		case m.kind != scalar && (!r.isInRecord || !hasKeys), (onlyAddresses || !hasKeys) && !strings.ContainsAny(m.text, "/ "): // it may be the list
			r.doubtAll(m)
		default:
			r.passOver(otherMembers)
		}
	}
	if isRow && !hasNames {
		r.readUnnamed(n, func(m *node) bool { return m.role == otherRole && !r.isOtherList(m.key) })
	}
}

// holdsNames reports whether a value has a name under a listed suffix, or an address, at any depth and also as a key.
func (r *reader) holdsNames(n *node) bool {
	return slices.ContainsFunc(r.namesIn(n.text), isListed) || slices.ContainsFunc(n.members, func(m node) bool { return r.isName(m.key) || r.holdsNames(&m) })
}

func holdsArray(n node) bool { return n.kind == array || slices.ContainsFunc(n.members, holdsArray) }

// holdsRecords reports whether a value has an object with a key for entries, at any depth.
func (r *reader) holdsRecords(n *node) bool {
	return slices.ContainsFunc(n.members, func(m node) bool {
		return r.holdsEntries(&m) && (m.role != urlRole || !r.clears) || !r.isOtherList(m.key) && r.holdsRecords(&m)
	})
}

// doubtAll doubts the scalars in a value that hold a name.
func (r *reader) doubtAll(n *node) {
	if n.kind == scalar && r.holdsNames(n) {
		r.origin.Line = n.line
		r.doubt(n.text)
	}
	for i := range n.members {
		m := &n.members[i]
		if r.isName(m.key) {
			r.origin.Line = m.line
			r.doubt(m.key)
		}
		if !r.isOtherList(m.key) {
			r.doubtAll(m)
		}
	}
}
