package secret

import (
	"bytes"
	"strings"
)

// findNames looks at each name for a trigger.
func (f *Finder) findNames() {
	f.lastValueEnd = 0
	option := "" // by which the last command takes a password
	for end := 0; end < len(f.text); {
		name := Span{Start: f.skip(end, notNameBytes)}
		name.End = f.skip(name.Start, nameBytes)
		end = name.End
		text := f.text[name.Start:name.End]
		if len(text) < len("-p") {
			continue
		}
		if optionEnd := f.passwordOptionEnd(name, option); optionEnd != none {
			end = max(end, f.addValue(optionEnd))
		} else if triggerEnd := f.triggerEnd(name); triggerEnd != none {
			end = max(end, f.addValue(triggerEnd))
		} else if its, isCommand := passwordOptions[string(text)]; isCommand {
			option = its
		}
	}
}

// triggerEnd returns where a name that suggests a secret stops being safe to show, or none.
func (f *Finder) triggerEnd(name Span) int {
	text := f.text[name.Start:name.End]
	kind, wordEnd := kindOfName(text)
	if isOneOf(text, "code") && (f.at(name.Start-1) == '?' || f.at(name.Start-1) == '&') { // OAuth's
		kind = perhapsSecret
	}
	if kind == noSecret {
		return none
	}
	sign := f.at(f.skipAtMost(f.skipAtMost(name.End, closesName, mostSigns), blanks, mostSigns))
	isAssigned := sign == '=' || sign == ':' || sign == '>' || text[0] == '-' || quotes[f.at(name.End)] && sign == ','
	switch {
	case sign != '=' && bytes.IndexByte(text, '.') >= 0 && f.IsKnownHost(text):
		return none
	case isAssigned:
		return name.End
	case kind == sureSecret: // the rest of the name may be the secret itself
		return name.Start + wordEnd
	}
	return none
}

// passwordOptions says how commands take a password. Elsewhere, -p is a port or a parent.
var passwordOptions = map[string]string{
	"mysql": "-p", "mysqldump": "-p", "mysqladmin": "-p", "mariadb": "-p", "mariadb-dump": "-p",
	"mongo": "-p", "mongosh": "-p", "mongodump": "-p", "mongorestore": "-p", "sshpass": "-p", "login": "-p",
	"redis-cli": "-a", "sqlcmd": "-P", "ipmitool": "-P",
	"ldapsearch": "-w", "ldapmodify": "-w", "smbclient": "-U", "lftp": "-u",
}

// passwordOptionEnd returns the end of the option that a name starts with, if that takes a password, or none.
func (f *Finder) passwordOptionEnd(name Span, option string) int {
	text := bytes.TrimPrefix(f.text[name.Start:name.End], []byte("["))
	start := name.End - len(text)
	if len(text) == 0 || text[0] != '-' {
		return none
	}
	if option != "" && bytes.HasPrefix(text, []byte(option)) {
		return start + len(option)
	}
	// Many commands take -u USER:PASSWORD, as curl does.
	end := name.End
	if isLong := bytes.HasPrefix(text, []byte("--")); !isLong {
		end = start + bytes.IndexAny(text, "uU") + 1
	} else if !bytes.HasSuffix(text, []byte("user")) {
		return none
	}
	const longestUser = 256
	user := f.skipAtMost(end, glue, mostSigns)
	colon := f.firstOf(':', user, f.firstOf(' ', user, min(user+longestUser, len(f.text))))
	if end == start || f.at(colon) != ':' || f.isSeparator(colon) {
		return none
	}
	return end
}

// mostSigns bounds a run of punctuation.
const mostSigns = 8

var (
	closesName = setOf("\"'`]\\?")
	// glue is what stands between a name and its value, in any syntax.
	glue = setOf("\"'`\\?=:>,()[]{ \n")
)

// addValue masks the line from a trigger's end, and notes the value that follows. It returns where that starts.
func (f *Finder) addValue(triggerEnd int) (start int) {
	shown := f.skipAtMost(triggerEnd, quotes, 1)
	if c := f.at(shown); c == '=' || c == ':' || c == '>' || c == ' ' {
		triggerEnd = shown + 1
	}
	f.maskFrom(min(triggerEnd, len(f.text)))

	start = f.skipAtMost(shown, glue, longestName)
	for range mostSigns { // name="password" value="…", or Bearer …
		next := f.skipAtMost(start, letters, longestName)
		if !glue[f.at(next)] || !isOneOf(f.text[start:next], fillers...) {
			break
		}
		start = f.skipAtMost(next, glue, longestName)
	}
	if isPastLast := start >= f.lastValueEnd; isPastLast {
		f.lastValueEnd = f.valueEnd(Span{shown, start})
		f.found.values = append(f.found.values, Span{start, f.lastValueEnd})
	}
	return start
}

// fillers are the words that may come between a name and its value.
var fillers = strings.Fields("value content is as basic digest bearer token string str text")

// valueEnd returns the end of the value that follows some glue.
func (f *Finder) valueEnd(before Span) int {
	start, depth := before.End, f.depthAt(before.Start)
	signs := f.text[before.Start:start]
	// A header's or YAML's value, an element's text and a call's arguments may have spaces.
	mayHaveSpaces := bytes.Contains(signs, []byte(": ")) || bytes.ContainsAny(signs, ">([{")
	quote := byte(0)
	if len(signs) > 1 && quotes[f.at(start-1)] && !bytes.ContainsAny(signs, "([{") {
		quote = f.at(start - 1)
	}
	if startsOtherField := bytes.IndexByte(signs, ' ') >= 0 && !bytes.ContainsAny(signs, "=:") && f.startsField(start); startsOtherField {
		return start
	}
	for i := start; i < len(f.text); i++ {
		c := f.text[i]
		switch {
		case f.depthAt(i) > depth: // data, whatever it decodes to
		case quote != 0:
			if c == quote && f.at(i-1) != '\\' && followsString[f.at(i+1)] {
				return i
			}
		case c == ' ' && !mayHaveSpaces && !f.hasPrefix(i, " = "), f.hasPrefix(i, "</"), c == '"' && f.endsWord(i) && !mayHaveSpaces:
			return i
		case endsField[c] && f.startsField(i+1):
			return i
		}
		mayHaveSpaces = mayHaveSpaces || f.hasPrefix(i, " = ") || c == '('
	}
	return len(f.text)
}

var (
	followsString = setOf(" ,;)]}>/\n")
	endsField     = setOf(" &;,")
)

// startsField reports whether a name and its sign stand at f.text[i].
func (f *Finder) startsField(i int) bool {
	start := f.skipAtMost(i, quotes, 1)
	end := f.skipAtMost(start, nameBytes, longestName)
	sign := f.skipAtMost(end, quotes, 1)
	isSigned := f.at(sign) == '=' || f.at(sign) == ':' && (sign > end || f.at(sign+1) == ' ')
	return letters[f.at(start)] && isSigned
}
