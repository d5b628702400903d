package fields

import "bytes"

// The fields of a web server's common and combined logs:
//
//	[vhost] client - user [time] "request" status bytes ["referrer" "agent"]
const (
	vhostField = iota
	clientField
	userField
	timeField
	requestField
	statusField
	bytesField
	referrerField
	agentField
)

var accessNames = [...]string{"vhost", "client", "user", "time", "request", "status", "bytes", "referrer", "agent"}

// accessSlots are the slots that want each of them.
type accessSlots [len(accessNames)]Slots

func newAccessSlots(q *Query) (slots accessSlots) {
	for i, name := range accessNames {
		slots[i] = q.slotsOfColumn(name)
	}
	slots[referrerField] |= q.slotsOfColumn("referer") // as HTTP spells it
	return slots
}

// longestParties is far more than the words before the time ever take.
const longestParties = 1 << 10

func (r *Reader) parseAccessLine() Kind {
	line := r.text[:r.Body.End]
	beforeTime, _, hasTime := bytes.Cut(line[r.Body.Start:], []byte(" ["))
	timeStart := r.Body.Start + len(beforeTime) + 1
	if !hasTime || len(beforeTime) > longestParties || !r.addAccessParties(line[:timeStart-1]) {
		return Broken
	}
	word := Span{End: timeStart}
	for field := timeField; field <= agentField; field++ {
		word = nextWord(line, word.End)
		text := line[word.Start:word.End]
		if field > bytesField && byteAt(text, 0) != '"' { // the common format ends here
			break
		}
		if !fitsAccessField(field, text) {
			return Broken
		}
		if slots := r.access[field]; slots != 0 {
			r.add(wordValue(line, word, slots))
		}
	}
	return Data
}

func fitsAccessField(field int, word []byte) bool {
	switch field {
	case timeField:
		return len(word) > len("[]") && word[len(word)-1] == ']'
	case statusField, bytesField:
		return string(word) == "-" || isNumber(word)
	}
	return len(word) >= len(`""`) && word[0] == '"' && word[len(word)-1] == '"'
}

func isNumber(word []byte) bool {
	for _, c := range word {
		if c < '0' || c > '9' {
			return false
		}
	}
	return len(word) > 0
}

// addAccessParties reads the words before the time. A user's name may hold spaces.
func (r *Reader) addAccessParties(line []byte) bool {
	isDash := func(word Span) bool { return string(line[word.Start:word.End]) == "-" }
	client := nextWord(line, afterPrefix(line, r.Body.Start))
	identity := nextWord(line, client.End)
	for last := client; last.Start < last.End && line[last.End-1] == ','; { // the proxies of X-Forwarded-For
		last = identity
		identity = nextWord(line, identity.End)
	}
	user := nextWord(line, identity.End)
	if hasVirtualHost := !isDash(identity) && isDash(user) && user.End < len(line); hasVirtualHost {
		r.add(Value{Span: client, Slots: r.access[vhostField]})
		client = identity
		identity = user
		user = nextWord(line, user.End)
	}
	if hasMoreWords := user.End < len(line); user.Start == len(line) || hasMoreWords && !isDash(identity) {
		return false
	}
	client.End = len(bytes.TrimSuffix(line[:client.End], []byte(",")))
	r.add(Value{Span: client, Slots: r.access[clientField]})
	r.add(escapedValue(line, Span{user.Start, len(line)}, r.access[userField]))
	return true
}

// afterPrefix returns where a line starts without what syslog or Docker Compose has put before it.
func afterPrefix(line []byte, start int) int {
	for word := nextWord(line, start); word.Start < len(line); word = nextWord(line, word.End) {
		text := line[word.Start:word.End]
		isTag := bytes.HasSuffix(text, []byte(":")) && !bytes.HasSuffix(text, []byte("::"))
		if isTag || string(text) == "|" {
			return word.End
		}
	}
	return start
}
