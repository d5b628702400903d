package host

import (
	"bytes"
	"strings"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/view"
	"github.com/domscan/domscan/trie"
)

func isPrivateUse(label string) bool {
	switch label {
	case "localhost", "local", "localdomain", "internal", "lan", "home", "corp", "test", "example", "invalid":
		return true
	}
	return false
}

func isHomeArpa(name string) bool {
	rest, ok := strings.CutSuffix(name, "home.arpa")
	return ok && (rest == "" || rest[len(rest)-1] == '.')
}

// LastLabel returns what follows the last dot of name.
func LastLabel(name []byte) []byte { return name[bytes.LastIndexByte(name, '.')+1:] }

// KnownEnding reports whether a last label, as written, is listed or for private use.
func KnownEnding(list *trie.Trie, label []byte) bool {
	if len(label) == 0 || len(label) > 4*maxLabel {
		return false
	}
	var buffer [maxLabel]byte
	ending := view.String(label)
	switch classes := classesOf(label); {
	case classes&wideByte != 0:
		ending, _ = idn.ToASCII(string(label))
	case classes&upperByte != 0 && len(label) <= maxLabel:
		ending = view.String(appendLower(buffer[:0], label))
	}
	return list.Lookup(ending).Listed || isPrivateUse(ending)
}

// WWWLength returns the length of a leading "www." or "www0." to "www9.", or 0.
func WWWLength(name []byte) int {
	if len(name) < 5 || name[0]|0x20 != 'w' || name[1]|0x20 != 'w' || name[2]|0x20 != 'w' {
		return 0
	}
	if name[3] == '.' {
		return 4
	}
	if '0' <= name[3] && name[3] <= '9' && name[4] == '.' {
		return 5
	}
	return 0
}

// SchemeOrigin says whether a lower-case scheme's authority names a machine.
// Of a compound such as git+ssh, one part is enough.
func SchemeOrigin(scheme string) Origin {
	for part := range strings.SplitSeq(scheme, "+") {
		switch part {
		case "http", "https", "ws", "wss", "ftp", "ftps", "sftp", "tftp", "file", "ssh", "scp", "git", "svn", "rsync",
			"telnet", "gopher", "irc", "ircs", "nntp", "smb", "cifs", "nfs", "afp", "dav", "davs", "webdav",
			"ldap", "ldaps", "smtp", "smtps", "imap", "imaps", "pop", "pop3", "pop3s", "sip", "sips", "xmpp",
			"rtsp", "rtsps", "rtmp", "rtmps", "mms", "rdp", "vnc", "tcp", "udp", "tls", "ssl", "quic", "grpc", "grpcs",
			"socks", "socks4", "socks4a", "socks5", "socks5h", "postgres", "postgresql", "mysql", "mariadb",
			"sqlserver", "mssql", "oracle", "mongodb", "redis", "rediss", "memcached", "cassandra", "clickhouse",
			"amqp", "amqps", "mqtt", "mqtts", "nats", "kafka", "stomp", "coap", "coaps", "hdfs", "spark", "ipp", "ipps",
			"snmp", "syslog", "dns", "ntp", "stun", "turn":
			return NetworkURL
		}
	}
	return OtherURL
}
