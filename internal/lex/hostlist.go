package lex

import (
	"bytes"
	"slices"

	"github.com/domscan/domscan/internal/record"
)

// clusterSchemes are those whose URIs list several hosts, also without ports.
var clusterSchemes = []string{
	"amqp", "amqps", "cassandra", "clickhouse", "couchbase", "couchbases", "etcd", "kafka", "mariadb", "mongodb", "mysql",
	"mysqlx", "nats", "neo4j", "postgres", "postgresql", "pulsar", "redis", "rediss", "sentinel", "zk", "zookeeper",
}

// addFurtherHosts adds the hosts after the first of a URI such as mongodb://a.example.com:27017,b.example.com:27017/shop.
// Each is a URL without a scheme. Under any other scheme but the web's, every host must have a port.
func (l *Lexer) addFurtherHosts(first *Hit, anchor int) {
	c, _ := l.next(int(first.Path))
	if c.R != ',' || first.ContextReason != record.NoReason {
		return
	}
	scheme := l.schemeOf(first)
	isCluster := slices.ContainsFunc(bytes.FieldsFunc(scheme, isSchemeMark), func(part []byte) bool { return slices.Contains(clusterSchemes, string(part)) })
	if isWebScheme(scheme) || !isCluster && first.Path == first.HostEnd {
		return
	}
	for limit := int(first.Start) + MaxMatch; c.R == ',' && c.Depth <= first.Level; {
		_, start := l.next(c.End)
		name := l.readHost(start, hostRules{limit: limit, level: first.Level, inURL: true})
		portEnd, isValidPort := l.readPort(name.end, limit, first.Level)
		c, _ = l.next(portEnd)
		hasPort := portEnd > name.end && isByte(l.text[portEnd-1], digit)
		isListed := hasPort || isCluster && portEnd == name.end && (l.isComplete(name.name) || c.R == '/')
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

func isSchemeMark(r rune) bool { return is(r, schemeMark) }
