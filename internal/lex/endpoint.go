package lex

import (
	"bytes"
	"math/bits"

	"github.com/domscan/domscan/internal/host"
)

// tcpdump and the netstat of the BSDs join a port to a host with a dot: 192.0.2.1.443, example.org.https.

// trimDottedPort takes such a port off a name. Elsewhere than in the output of those tools, the name may as well be a version or a file's.
func (l *Lexer) trimDottedPort(name *hostText) {
	port := host.LastLabel(name.name)
	dot := len(name.name) - len(port) - 1
	if dot < 0 || !isPort(port) || !l.isComplete(name.name[:dot]) {
		return
	}
	if endsEndpoint(l.text[name.end:]) || l.isInSocketTable(name.start()) {
		name.dropLast(len(".") + len(port))
	}
}

// isPort reports whether label is a port's number, or the name of a common service. None of those is a listed suffix.
func isPort(label []byte) bool {
	switch string(label) {
	case "http", "https", "http-alt", "domain", "domain-s", "ssh", "telnet", "ftp", "ftp-data", "tftp", "smtp", "smtps", "submission", "submissions",
		"imap", "imap2", "imaps", "pop3", "pop3s", "ntp", "ldap", "ldaps", "kerberos", "snmp", "syslog", "sip", "bgp", "nfs", "mdns",
		"mysql", "postgresql", "redis", "microsoft-ds", "ms-wbt-server", "isakmp", "openvpn", "rsync", "socks", "ircd", "whois":
		return true
	}
	return len(label) <= maxPortDigits && isDigits(label)
}

// endsEndpoint reports whether text starts as what tcpdump prints after a source or a destination.
func endsEndpoint(text []byte) bool {
	return bytes.HasPrefix(text, []byte(": ")) || bytes.HasPrefix(text, []byte(" > "))
}

// isInSocketTable reports whether text[i] is on a line that starts with a protocol, as netstat's do.
func (l *Lexer) isInSocketTable(i int) bool {
	const reach = 512
	i = l.reading.Start(i)
	before := l.reading.Source()[max(i-reach, 0):i]
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	if lineStart == 0 && i > reach {
		return false
	}
	line := bytes.TrimLeft(before[lineStart:], " ")
	return bytes.HasPrefix(line, []byte("tcp")) || bytes.HasPrefix(line, []byte("udp"))
}

// mayEndInPort is for the fast recognizer, which has the dots of name as a mask.
func mayEndInPort(name []byte, dots uint64) bool {
	hasOneDot := dots&(dots-1) == 0
	return (!hasOneDot || name[0]|caseBit == 'l') && isPort(name[bits.Len64(dots):]) // localhost.443
}
