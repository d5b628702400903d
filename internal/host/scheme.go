package host

import "strings"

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

// defangedSchemes are each as long as the scheme that they stand for.
var defangedSchemes = [...]struct{ defanged, scheme string }{
	{"hxxp", "http"}, {"hxxps", "https"},
	{"hxtp", "http"}, {"hxtps", "https"},
	{"htxp", "http"}, {"htxps", "https"},
	{"fxp", "ftp"},
}

// RefangScheme returns the scheme that a lower-case word ends in, if that is a
// defanged one such as hxxps. It rewrites the word.
func RefangScheme(word []byte) ([]byte, bool) {
	for _, form := range &defangedSchemes {
		start := len(word) - len(form.defanged)
		if start >= 0 && string(word[start:]) == form.defanged {
			copy(word[start:], form.scheme)
			return word[start:], true
		}
	}
	return word, false
}
