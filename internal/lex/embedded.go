package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/host"
)

// A word that is no host may hold one: example.org.png, example.org_access, client-192.0.2.1.
// No table shows such a piece, but under Config.AllReadings it is a hit.

// addEmbeddedHosts adds the hosts within a word that is not one itself, and reports whether there were any.
func (l *Lexer) addEmbeddedHosts(n *foundName) bool {
	word := n.text.name
	if !l.holdsHost(word) || l.isComplete(word) || l.isLocalPartOrScheme(n.text.end) {
		return false
	}
	add := func(start, end int) {
		piece := locatedName{n.text, n.start} // where there are escapes, the piece's place is the word's
		piece.name = word[start:end]
		if n.text.via == 0 {
			piece.start, piece.end = n.start+start, n.start+end
		}
		l.addDoubtful(piece, host.Bare, n.dot)
	}
	if end := l.embeddedNameEnd(word); end > 0 {
		add(0, end)
	}
	for start, end := l.embeddedAddress(word, 0); end > 0; start, end = l.embeddedAddress(word, end) {
		add(start, end)
	}
	return true
}

// holdsHost reports whether a part of word is a host that is looked for.
func (l *Lexer) holdsHost(word []byte) bool {
	if !l.config.AllReadings {
		return false
	}
	_, addressEnd := l.embeddedAddress(word, 0)
	return addressEnd > 0 || l.embeddedNameEnd(word) > 0
}

// embeddedNameEnd returns the end of the longest name with which word starts, or 0. A further label
// may follow the name only in a file's name, since java.io.File does not mention java.io.
func (l *Lexer) embeddedNameEnd(word []byte) int {
	if !l.finds.bare {
		return 0
	}
	isFileName := isFileExtension(host.LastLabel(word))
	for end := len(word) - 1; end > 0; end-- {
		mayEndHere := word[end] == '_' || word[end] == '-' || word[end] == '.' && isFileName
		if mayEndHere && l.isKnownEnding(endingOf(word[:end])) {
			return end
		}
	}
	return 0
}

// isFileExtension knows the files that get named after a host, and the number of a rotated log.
func isFileExtension(label []byte) bool {
	switch string(label) {
	case "log", "txt", "csv", "tsv", "json", "jsonl", "xml", "yaml", "yml", "toml", "ini", "conf", "cfg", "vhost", "hosts", "db", "sql", "bak", "old",
		"crt", "cer", "csr", "der", "pem", "key", "pfx", "p12", "jks", "html", "htm", "php", "js", "css", "pdf", "eml", "har", "pcap", "warc",
		"png", "jpg", "jpeg", "gif", "svg", "ico", "webp", "gz", "tgz", "tar", "bz2", "xz", "zst", "7z", "rar":
		return true
	}
	return len(label) > 0 && len(bytes.TrimLeft(label, digits)) == 0
}

// embeddedAddress returns the span of the first IPv4 address in word[from:] that no letter or further number touches.
// end is 0 if there is none.
func (l *Lexer) embeddedAddress(word []byte, from int) (start, end int) {
	const numbers = digits + "."
	for l.finds.ips && from < len(word) {
		if !isByte(word[from], digit) {
			from++
			continue
		}
		run := word[from : len(word)-len(bytes.TrimLeft(word[from:], numbers))]
		start, end = from, from+len(bytes.TrimRight(run, "."))
		touchesLetter := start > 0 && isByte(word[start-1], alpha) || end < len(word) && isByte(word[end], alpha)
		if !touchesLetter && isIPv4(word[start:end]) {
			return start, end
		}
		from = end
	}
	return 0, 0
}

// isAddressInLocalPart reports whether a name in a local part is the domain of another address, as SRS,
// VERP and Kerberos keep one: SRS0=HH=TT=example.org=bob@, bounce+bob=example.org@, HTTP/example.org@.
func (l *Lexer) isAddressInLocalPart(n *foundName) bool {
	switch l.nextRune(n.text.end) {
	case '=':
		return true
	case '@':
		return n.before[0].r == '=' || n.before[0].r == '/' || n.before[0].r == '%'
	}
	return false
}
