package fields

// The methods here take the index at which something starts, and return the one after it, or notJSON.
// They check all of the grammar but the insides of strings and numbers, which real logs often get wrong.
const (
	notJSON = -1
	// deepestJSON keeps a text of nothing but brackets from using up the stack.
	deepestJSON = 1000
)

// parseJSON reads the record's body as one object. isWhole says that it is in no envelope, and so may have parts.
func (r *Reader) parseJSON(isWhole bool) Kind {
	if r.matchShape() {
		return Data
	}
	text, firstValue := r.text[:r.Body.End], len(r.Values)
	r.strings.reset(text)
	r.shapes.holes = r.shapes.holes[:0]
	start := skipSpace(text, r.Body.Start)
	end := notJSON
	if byteAt(text, start) == '{' {
		end = r.jsonObject(text, start, r.paths, 0)
	}
	isValid := end != notJSON && skipSpace(text, end) == len(text)
	if isValid && !r.hasParts() {
		r.shapes.learn(text, r.Body, r.Values[firstValue:], r.Has)
	}
	if !isValid || !isWhole || r.isInner || r.query.KeepsRecordsWhole {
		r.elements.reset()
	}
	if !isValid {
		return Broken
	}
	return Data
}

func (r *Reader) jsonObject(text []byte, i int, node *pathNode, depth int) int {
	i = skipSpace(text, i+1)
	if byteAt(text, i) == '}' {
		return i + 1
	}
	for byteAt(text, i) == '"' {
		end, hasEscapes := r.jsonString(text, i)
		if end == notJSON {
			return notJSON
		}
		key := text[i+1 : end-1]
		if hasEscapes {
			key = r.plain(&Value{Span: Span{i + 1, end - 1}, escapes: jsonEscapes})
		}
		i = skipSpace(text, end)
		if byteAt(text, i) != ':' {
			return notJSON
		}
		i = r.jsonValue(text, skipSpace(text, i+1), node.child(key), depth)
		if i == notJSON {
			return notJSON
		}
		next, hasMore := afterElement(text, i, '}')
		if !hasMore {
			return next
		}
		i = next
	}
	return notJSON
}

// jsonArray gives each element the array's own paths, so a path looks through it.
func (r *Reader) jsonArray(text []byte, i int, node *pathNode, depth int) int {
	i = skipSpace(text, i+1)
	if byteAt(text, i) == ']' {
		return i + 1
	}
	firstElement, firstValue := len(r.elements.list), len(r.Values)
	for hasMore := true; hasMore && i != notJSON; {
		if byteAt(text, i) != '{' {
			i, hasMore = afterElement(text, r.jsonValue(text, i, node, depth), ']')
			continue
		}
		index := r.elements.open(i, len(r.Values))
		i, hasMore = afterElement(text, r.jsonValue(text, i, node.element, depth), ']')
		r.elements.close(index, i, len(r.Values))
	}
	r.endArray(firstElement, firstValue)
	return i
}

// afterElement passes the comma or the closing bracket after an element of an object or an array.
func afterElement(text []byte, i int, closing byte) (next int, hasMore bool) {
	i = skipSpace(text, i)
	switch byteAt(text, i) {
	case ',':
		return skipSpace(text, i+1), true
	case closing:
		return i + 1, false
	}
	return notJSON, false
}

func (r *Reader) jsonValue(text []byte, start int, node *pathNode, depth int) int {
	r.Has |= node.slots
	switch first := byteAt(text, start); {
	case first == '"':
		end, hasEscapes := r.jsonString(text, start)
		if end != notJSON {
			r.noteHole(hole{Span{start + 1, end - 1}, node.slots, stringHole}, node.own, hasEscapes)
		}
		return end
	case depth == deepestJSON:
		return notJSON
	case first == '[':
		return r.jsonArray(text, start, node, depth+1)
	case first == '{':
		return r.jsonObjectValue(text, start, node, depth+1)
	}
	end := jsonLiteral(text, start)
	if end != notJSON {
		r.noteHole(hole{Span{start, end}, node.slots, literalHole}, node.own, false)
	}
	return end
}

func (r *Reader) noteHole(h hole, own Slots, hasEscapes bool) {
	if e := &r.elements; own != 0 && e.current != noElement {
		v := Value{Span: h.Span, Slots: own, escapes: escapesIf(hasEscapes, jsonEscapes)}
		e.list[e.current].own = append(e.list[e.current].own, v)
	}
	if len(r.shapes.holes) < mostHoles {
		r.shapes.holes = append(r.shapes.holes, h)
	}
	if h.slots != 0 {
		r.addHole(h, hasEscapes)
	}
}

func (r *Reader) addHole(h hole, hasEscapes bool) {
	switch {
	case h.kind == stringHole:
		r.add(Value{Span: h.Span, Slots: h.slots, escapes: escapesIf(hasEscapes, jsonEscapes)})
	case string(r.text[h.Start:h.End]) != "null":
		r.add(Value{Span: h.Span, Slots: h.slots, Shape: Literal})
	}
}

func jsonLiteral(text []byte, start int) int {
	end := start
	for end < len(text) && isInLiteral[text[end]] {
		end++
	}
	if !isLiteral(text[start:end]) {
		return notJSON
	}
	return end
}

// jsonObjectValue is jsonObject for one that may be a wanted value itself. That comes before the values within it.
func (r *Reader) jsonObjectValue(text []byte, start int, node *pathNode, depth int) int {
	if node.slots == 0 {
		return r.jsonObject(text, start, node, depth)
	}
	index := len(r.Values)
	r.Values = append(r.Values, Value{Slots: node.slots, Shape: Object})
	end := r.jsonObject(text, start, node, depth)
	r.Values[index].Span = Span{start, end}
	return end
}

func (r *Reader) jsonString(text []byte, start int) (end int, hasEscapes bool) {
	for i := r.strings.next(start + 1); i < len(text); i = r.strings.next(i + len(`\n`)) {
		if text[i] == '"' {
			return i + 1, hasEscapes
		}
		hasEscapes = true
	}
	return notJSON, false
}

var isInLiteral = func() (is [256]bool) {
	for _, c := range []byte("0123456789+-.eE" + "true" + "false" + "null" + "NaN" + "Infinity") {
		is[c] = true
	}
	return is
}()

// isLiteral also takes the words that Python writes for odd numbers.
func isLiteral(word []byte) bool {
	if len(word) > 0 && (word[0] == '-' || '0' <= word[0] && word[0] <= '9') {
		return true
	}
	switch string(word) {
	case "true", "false", "null", "NaN", "Infinity":
		return true
	}
	return false
}

// byteAt returns text[i], or 0 past the end.
func byteAt(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t') }

func skipSpace(text []byte, i int) int {
	for uint(i) < uint(len(text)) && isSpace(text[i]) {
		i++
	}
	return i
}
