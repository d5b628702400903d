package lex

import (
	"bytes"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/record"
)

// clusterSchemes are those whose URIs list several hosts, also without ports.
var clusterSchemes = []string{
	"amqp", "amqps", "cassandra", "clickhouse", "couchbase", "couchbases", "etcd", "jdbc", "kafka", "mariadb", "mongodb",
	"mysql", "mysqlx", "nats", "neo4j", "postgres", "postgresql", "pulsar", "redis", "rediss", "sentinel", "zk", "zookeeper",
}

// addFurtherHosts adds the hosts after the first of a URI such as mongodb://a.example.com:27017,b.example.com:27017/shop.
// Each is a URL without a scheme. Under any other scheme but the web's, every host must have a port.
func (l *Lexer) addFurtherHosts(first *Hit, anchor int) {
	c := l.at(int(first.Path))
	if c.R != ',' || first.ContextReason != record.NoReason {
		return
	}
	scheme := l.schemeOf(first)
	if isWebScheme(scheme) {
		return
	}
	isCluster := hasClusterScheme(string(scheme)) || hasClusterScheme(l.outerSchemesOf(first))
	if !isCluster && first.Path == first.HostEnd {
		return
	}
	for limit := l.limitAfter(int(first.Start)); c.R == ',' && c.Depth() <= first.Level; {
		start := c.End
		name := l.readHost(start, hostRules{limit: limit, level: first.Level, inURL: true})
		portEnd, isValidPort := l.readPort(name.end, limit, first.Level)
		c = l.at(portEnd)
		hasPort := portEnd > name.end && isByte(l.text[portEnd-1], digit)
		isLastWord := c.R == '/' && !isDigits(name.name) // SQL Server writes a port after a comma
		isListed := hasPort || isCluster && portEnd == name.end && (l.isCompleteOrLiteral(name.name) || isLastWord)
		if len(name.name) == 0 || name.cut || !isValidPort || !isListed || c.R == '@' {
			return
		}
		h := Hit{Host: l.hostOf(name, first.Level), Kind: record.URL, Origin: first.Origin, Via: record.MultiHost, Level: first.Level, ends: first.ends}
		h.SpanBareHost(start, name.end)
		h.Path = int32(portEnd)
		l.enter(&h, unknownLine)
		l.emit(&h, anchor)
	}
}

// schemeOf returns a URL's scheme in lower case.
func (l *Lexer) schemeOf(h *Hit) []byte {
	scheme, _, _ := bytes.Cut(l.text[h.Start:h.Authority], []byte(":"))
	return bytes.ToLower(scheme)
}

// outerSchemesOf returns the "jdbc:mysql:" of jdbc:mysql:replication://, in lower case.
func (l *Lexer) outerSchemesOf(h *Hit) string {
	end := int(h.Start)
	if l.runeBefore(end) != ':' {
		return ""
	}
	return strings.ToLower(string(l.text[l.wordStart(end, end-2*maxScheme, schemeChar|colonMark, asciiOnly):end]))
}

// hasClusterScheme reports whether a part of a compound scheme, such as mongodb+srv, is one of clusterSchemes.
func hasClusterScheme(schemes string) bool {
	parts := strings.FieldsFunc(schemes, func(r rune) bool { return is(r, schemeMark|colonMark) })
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(clusterSchemes, part) })
}
