package lex

// escapedIPv6 reads the address around text[i] through the decoder, as 2001%3Adb8%3A%3A1 and one with a colour code in it need.
func (l *Lexer) escapedIPv6(i int) (address locatedName, ok bool) {
	const reach = 256
	w, ok := l.wordBefore(i, max(i-reach, l.overlap.claimedEnd), alnum|colonMark, asciiOnly)
	if !ok || w.before[0].r == '.' || w.before[0].r == '_' {
		return address, false
	}
	w.dropLabels()
	address.start = i
	if len(w.chars) > 0 {
		address.start = int(w.start())
	}
	used := len(l.decoded)
	address.hostText = l.readIPv6(address.start)
	after, _ := l.next(address.end)
	goesOn := after.R == '.' && is(l.nextRune(after.End), digit)
	if goesOn || address.end <= i || !isIPv6(withoutBrackets(address.name)) {
		l.dropDecoded(used)
		return address, false
	}
	return address, true
}

// dropLabels takes off the start of a word up to the colon after its last letter that is no hexadecimal digit, as in addr:2001:db8::1.
func (w *word) dropLabels() {
	length, isInLabel := 0, false
	for i, c := range w.chars {
		if c.r == ':' && isInLabel {
			length = i + 1
		}
		isInLabel = c.r != ':' && (isInLabel || !isHex(byte(c.r)))
	}
	w.dropFirst(length)
}

// readIPv6 reads the groups and colons at text[i] into l.decoded, between brackets.
func (l *Lexer) readIPv6(i int) hostText {
	used := len(l.decoded)
	address := hostText{end: i}
	l.decoded = append(l.decoded, '[')
	for c, _ := l.next(i); is(c.R, alnum|colonMark) && len(l.decoded)-used <= maxIPv6; c, _ = l.next(c.End) {
		l.decoded = append(l.decoded, byte(c.R))
		address.end = c.End
		address.via |= c.Via
	}
	l.decoded = append(l.decoded, ']')
	address.name = l.decoded[used:]
	return address
}

// lastEscapeEnd returns the end of the escape that precedes the letters and digits before text[end],
// or -1 if there is none or that is part of a word.
func (l *Lexer) lastEscapeEnd(end int) int {
	const reach = 32
	escapeEnd := -1
	for i := l.backUp(end, max(end-reach, 0), alnum); i < end; {
		c := l.at(i)
		switch {
		case c.Via != 0 && c.End <= end && !is(c.R, nameChar) && c.R != ':':
			escapeEnd = c.End
		case !is(c.R, alnum):
			escapeEnd = -1
		}
		i = c.End
	}
	return escapeEnd
}
