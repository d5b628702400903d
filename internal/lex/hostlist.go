package lex

import (
	"bytes"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

// clusterSchemes are those whose URIs list several hosts, also without ports.
var clusterSchemes = []string{
	"amqp", "amqps", "cassandra", "clickhouse", "couchbase", "couchbases", "etcd", "jdbc", "kafka", "mariadb", "mongodb",
	"mysql", "mysqlx", "nats", "neo4j", "postgres", "postgresql", "pulsar", "redis", "rediss", "sentinel", "zk", "zookeeper",
}

// addFurtherHosts adds the hosts after the first of a URI such as mongodb://a.example.com:27017,b.example.com:27017/shop.
// Each is a URL without a scheme. Under any other scheme but the web's, every host must have a port.
func (l *Lexer) addFurtherHosts(first *Hit, anchor int) {
	c, _ := l.next(int(first.Path))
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
	for limit := int(first.Start) + MaxMatch; c.R == ',' && c.Depth <= first.Level; {
		_, start := l.next(c.End)
		name := l.readHost(start, hostRules{limit: limit, level: first.Level, inURL: true})
		portEnd, isValidPort := l.readPort(name.end, limit, first.Level)
		c, _ = l.next(portEnd)
		hasPort := portEnd > name.end && isByte(l.text[portEnd-1], digit)
		isLastWord := c.R == '/' && !isDigits(view.String(name.name)) // SQL Server writes a port after a comma
		isListed := hasPort || isCluster && portEnd == name.end && (l.isCompleteOrLiteral(name.name) || isLastWord)
		if len(name.name) == 0 || name.cut || !isValidPort || !isListed || c.R == '@' {
			return
		}
		h := Hit{Host: name.name, Kind: record.URL, Origin: first.Origin, Via: name.via | record.MultiHost, Level: first.Level, ends: first.ends}
		h.spanBareHost(start, name.end)
		h.Path = int32(portEnd)
		l.overlap.enter(&h, unknownLine)
		l.emit(&h, anchor)
	}
}

// schemeOf returns a URL's scheme in lower case.
func (l *Lexer) schemeOf(h *Hit) []byte {
	opening := l.decoder.Append(l.scheme[:0], l.text[h.Start:h.Authority], anyLevel)
	scheme, _, _ := bytes.Cut(opening, []byte(":"))
	return bytes.ToLower(scheme)
}

// outerSchemesOf returns the "jdbc:mysql:" of jdbc:mysql:replication://, in lower case.
func (l *Lexer) outerSchemesOf(h *Hit) string {
	before := l.nearby.read(l.text, int(h.Start), int(h.Start)).before
	if !endsInAny(before, ":") {
		return ""
	}
	_, schemes := cutLast(before, schemeChar|colonMark)
	return strings.ToLower(schemes)
}

// hasClusterScheme reports whether a part of a compound scheme, such as mongodb+srv, is one of clusterSchemes.
func hasClusterScheme(schemes string) bool {
	parts := strings.FieldsFunc(schemes, func(r rune) bool { return is(r, schemeMark|colonMark) })
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(clusterSchemes, part) })
}
