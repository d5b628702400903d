package lex

import (
	"bytes"
	"iter"
	"strings"
	"unicode"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/view"
)

// A file's name or a label may hold a host: example.org.png, visit_example.org, client-192.0.2.1.
// No table shows such a piece, but under Config.AllReadings it is a hit.

// addEmbeddedHosts adds the hosts within a word, and reports whether there were any.
func (l *Lexer) addEmbeddedHosts(n *foundName) bool {
	word := n.text.name
	if !l.holdsHost(word) || l.isLocalPartOrScheme(n.text.end) {
		return false
	}
	for start, end := range l.embeddedHosts(word) {
		piece := locatedName{n.text, n.start} // where there are escapes, the piece's place is the word's
		piece.name = word[start:end]
		if n.text.via == 0 {
			piece.start, piece.end = n.start+start, n.start+end
		}
		l.addDoubtful(piece, host.Bare, n.dot)
	}
	return true
}

// holdsHost reports whether a part of word is a host that is looked for.
func (l *Lexer) holdsHost(word []byte) bool {
	return l.config.AllReadings && l.hasEmbeddedHost(word)
}

// mayHoldHost is a quick holdsHost for a word that is a name itself.
func (l *Lexer) mayHoldHost(name []byte) bool {
	return l.config.AllReadings && (bytes.IndexByte(name, '_') >= 0 || isFileExtension(host.LastLabel(name)))
}

func (l *Lexer) hasEmbeddedHost(word []byte) bool {
	for range l.embeddedHosts(word) {
		return true
	}
	return false
}

// embeddedHosts yields the spans of the hosts that are parts of word.
func (l *Lexer) embeddedHosts(word []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		isHost := l.isComplete(word) && !isFileExtension(host.LastLabel(word))
		end := len(word)
		if !isHost {
			end = l.embeddedNameEnd(word)
		}
		start := l.startAfterUnderscore(word[:end])
		if isPart := end-start < len(word); l.finds.bare && isPart && end > 0 && !yield(start, end) {
			return
		}
		if isHost || !l.finds.ips {
			return
		}
		for start, end = embeddedAddress(word, 0); end > 0 && yield(start, end); {
			start, end = embeddedAddress(word, end)
		}
	}
}

// embeddedNameEnd returns the end of the longest name with which word starts, or 0. Code is full of
// java.io.File and df.to_csv, so that takes a file's extension, or an ending that code seldom has before "_" or "-".
func (l *Lexer) embeddedNameEnd(word []byte) int {
	isFileName := false
	for end := len(word) - 1; end > 0; end-- {
		if !isByte(word[end], nameMark) {
			continue
		}
		if word[end] == '.' && isFileExtension(word[end+1:alnumEnd(word, end+1)]) {
			isFileName = true
		}
		label := endingOf(word[:end])
		if len(label) == 0 {
			continue
		}
		if isFileName && l.isKnownEnding(label) || word[end] != '.' && l.endings.Of(l.config.List, label, len(label)).IsEstablished() {
			return end
		}
	}
	return 0
}

// startAfterUnderscore returns what follows the last underscore in a name's registrable domain, or 0. No domain
// can be registered with one, so it stands for a space, as it does in a file's name and in a mail's subject.
func (l *Lexer) startAfterUnderscore(name []byte) int {
	start := bytes.LastIndexByte(name, '_') + 1
	if start == 0 {
		return 0
	}
	rest := strings.ToLower(string(name[start:]))
	if isWholeDomain := l.config.List.Lookup(rest).Private.Domain == 0; !isWholeDomain || rest == "" || !isByte(rest[0], alnum) {
		return 0
	}
	return start
}

// isFileExtension knows the files that get named after a host, and the number of a rotated log.
func isFileExtension(label []byte) bool {
	if !bytes.ContainsFunc(label, unicode.IsLower) {
		label = bytes.ToLower(label)
	}
	switch string(label) {
	case "log", "txt", "md", "csv", "tsv", "json", "jsonl", "xml", "yaml", "yml", "toml", "ini", "conf", "cfg", "vhost", "hosts", "sh", "db", "sql", "bak", "old",
		"crt", "cer", "csr", "der", "pem", "key", "pfx", "p12", "jks", "html", "htm", "php", "js", "css", "pdf", "docx", "xlsx", "eml", "har", "pcap", "pcapng", "warc",
		"png", "jpg", "jpeg", "gif", "svg", "ico", "webp", "zip", "gz", "tgz", "tar", "bz2", "xz", "zst", "7z", "rar":
		return true
	}
	return isDigits(view.String(label))
}

// embeddedAddress returns the span of the first IPv4 address in word[from:] that no letter touches. One
// more number may follow it, as a port or a year does. end is 0 if there is none.
func embeddedAddress(word []byte, from int) (start, end int) {
	const numbers = digits + "."
	for from < len(word) {
		if !isByte(word[from], digit) {
			from++
			continue
		}
		start = from
		run := bytes.TrimRight(word[start:len(word)-len(bytes.TrimLeft(word[start:], numbers))], ".")
		from += len(run)
		if hasFifthNumber := bytes.Count(run, []byte(".")) == len("...."); hasFifthNumber && len(run) < len(word) {
			run = run[:bytes.LastIndexByte(run, '.')]
		}
		end = start + len(run)
		touchesLetter := start > 0 && isByte(word[start-1], alpha) || end < len(word) && isByte(word[end], alpha)
		if !touchesLetter && len(run) < len(word) && isIPv4(run) {
			return start, end
		}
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
