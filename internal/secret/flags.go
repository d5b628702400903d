package secret

import "bytes"

// This file reads commands, whether a shell's line or a list of arguments.

var (
	flagBytes = setOf("abcdefghijklmnopqrstuvwxyz-")
	endsFlag  = setOf(" \"',")
)

// startsFlag tells -v and --dry-run from a token that starts with a dash.
func (f *Finder) startsFlag(i int) bool {
	isShort := f.at(i) == '-' && endsFlag[f.at(i+2)]
	after := f.at(f.skipAtMost(i, flagBytes, longestName))
	return isShort || f.hasPrefix(i, "--") && (endsFlag[after] || after == '=')
}

// isArgument reports whether a name is a flag, or the first string in a call.
func (f *Finder) isArgument(name Span) bool {
	opensCall := quotes[f.at(name.Start-1)] && f.at(name.Start-2) == '('
	return f.text[name.Start] == '-' || opensCall
}

// nextArgument returns where the next item of a list starts, given the end of a word in one, or none.
func (f *Finder) nextArgument(wordEnd int) int {
	i := f.skipAtMost(wordEnd, quotes, mostClosers)
	if f.at(i) == ',' {
		return f.skip(i+1, blanks)
	}
	start := f.skip(i, blanks)
	// The audit log numbers them: a1="--password" a2="…".
	numberEnd := f.skipAtMost(start+1, digits, mostClosers)
	if f.at(start) == 'a' && numberEnd > start+1 && f.at(numberEnd) == '=' {
		return numberEnd + 1
	}
	if i > wordEnd && start > i && quotes[f.at(start)] {
		return start
	}
	return none
}

// passwordFlagAt reads the flag at a mark if its value holds a password, though its name does not say so.
func (f *Finder) passwordFlagAt(mark int) (p parameter, ok bool) {
	if f.text[mark] != '-' {
		return p, false
	}
	flagOf := func(end int) parameter {
		return parameter{name: Span{mark, end}, kind: password, separator: ' ', depth: f.depthAt(end), start: f.valueAfterFlag(end)}
	}
	if f.isCommandsPasswordFlag(mark) {
		p = flagOf(mark + len("-p"))
		return p, !f.startsFlag(p.start)
	}
	end := f.userFlagEnd(mark)
	if end == none {
		return p, false
	}
	p = flagOf(end)
	divider := f.userEnd(&p)
	// Without a password, the user's name is a key. Within quotes, the value ends as they do.
	if divider != none && f.at(divider+1) != ' ' && !quotes[f.at(p.start)] {
		p.start = divider + 1
	}
	return p, divider != none
}

// passwordFlags mean a password only after their command. Elsewhere, -p is a port or a parent.
var passwordFlags = [...]struct {
	command, flag string
	isJoined      bool // a value after a space is no password
}{
	{"mysql", "-p", true}, {"mariadb", "-p", true}, {"sshpass", "-p", false}, {"login", "-p", false},
	{"mongo", "-p", false}, {"redis-cli", "-a", false}, {"sqlcmd", "-P", false},
}

func (f *Finder) isCommandsPasswordFlag(mark int) bool {
	const longestCommand = 256
	before := f.text[max(mark-longestCommand, 0):mark]
	end := mark + len("-p")
	isJoined := f.at(end) != ' ' && f.nextArgument(end) == none
	for _, c := range &passwordFlags {
		if f.hasPrefix(mark, c.flag) && (isJoined || !c.isJoined) && bytes.Contains(before, []byte(c.command)) {
			return true
		}
	}
	return false
}

// userFlagEnd returns the end of a flag such as curl's -u, whose value is a user and a password, or none.
// Short flags may be joined to each other and to the value: -su bob:pw, -ubob:pw.
func (f *Finder) userFlagEnd(mark int) int {
	nameEnd := f.skipAtMost(mark, nameBytes, longestName)
	if isOneOf(f.text[mark:nameEnd], "--user", "--proxy-user") {
		return nameEnd
	}
	shortFlags := f.text[mark:f.skipAtMost(mark+1, alphanumerics, longestName)]
	if u := bytes.IndexAny(shortFlags, "uU"); u >= 0 {
		return mark + u + 1
	}
	return none
}

// valueAfterFlag returns where the value of the flag that ends at f.text[end] starts.
func (f *Finder) valueAfterFlag(end int) int {
	if next := f.nextArgument(end); next != none {
		return next
	}
	if f.at(end) == '=' {
		return end + 1
	}
	return f.skip(end, spaces)
}

var endsUser = setOf(" :%,=")

// userEnd returns the colon after a login's user, or Samba's "%", or lftp's comma, or none.
func (f *Finder) userEnd(p *parameter) int {
	const longestUser = 256
	end := p.start
	for end < p.start+longestUser && !endsUser[f.at(end)] {
		end++
	}
	isInList := quotes[f.at(end-1)] || f.at(end+1) == ' '
	flag := string(f.text[p.name.Start:p.name.End])
	switch c := f.at(end); {
	case c == ':' && !f.isSeparator(end):
	case c == '%' && flag == "-U":
	case c == ',' && flag == "-u" && !isInList:
	default:
		return none
	}
	return end
}
