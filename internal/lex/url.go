package lex

import (
	"bytes"

	"github.com/domscan/domscan/internal/ascii"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/view"
)

const (
	maxScheme        = 32
	authoritySlashes = len("//")
	maxSlashes       = 16
)

// url adds the URL whose scheme ends at text[colon], if there is one.
func (l *Lexer) url(colon int) bool {
	h, ok := l.schemeAt(colon)
	if !ok {
		return false
	}
	l.readAuthority(&h)
	l.openURL(&h, unknownLine)
	l.emit(&h, colon)
	if l.mayHaveTemplate(&h) {
		l.readTemplate(&l.hits[len(l.hits)-1])
	}
	l.addFurtherHosts(&h, colon)
	return true
}

// schemeAt reads the scheme that ends at text[colon], and its slashes.
func (l *Lexer) schemeAt(colon int) (Hit, bool) {
	separator, ok := l.reading.SeparatorAt(colon, maxSlashes)
	if !ok || separator.Slashes == 0 {
		return Hit{}, false
	}
	if l.config.Delimiter == ':' || l.config.Delimiter == '/' {
		return Hit{}, false
	}
	scheme, via := l.pickScheme(l.lowerScheme(l.wordStart(colon, colon-maxScheme, schemeChar, asciiOnly), colon))
	if len(scheme) == 0 {
		return Hit{}, false
	}
	start := colon - len(scheme)
	isPlainWebScheme := isWebScheme(scheme) && via|l.reading.Via(start, colon) == 0
	hasAuthority := separator.Slashes >= authoritySlashes || isPlainWebScheme && l.hasLostSlash(l.runeBefore(start), separator)
	if !hasAuthority {
		return Hit{}, false
	}
	if !isWebScheme(scheme) { // only they skip further slashes; file:///etc has no authority
		separator, _ = l.reading.SeparatorAt(colon, authoritySlashes)
		if !l.startsAuthority(separator.End) {
			return Hit{}, false
		}
	}
	return Hit{
		Start:     int32(start),
		Authority: int32(separator.End),
		Kind:      record.URL,
		Origin:    host.SchemeOrigin(view.String(scheme)),
		Via:       via | l.reading.Via(colon, separator.End),
		Level:     separator.Level,
		ends:      endRuleAfter(l.runeBefore(start)),
	}, true
}

// hasLostSlash reports whether a web URL with one slash is in another URL's path, where a server
// has merged its two: /v3/__https:/example.org. before is the character before its scheme.
func (l *Lexer) hasLostSlash(before rune, separator reading.Separator) bool {
	if before != '/' && before != '_' {
		return false
	}
	return l.isComplete(l.readBareHost(separator.End, separator.End).name)
}

// lowerScheme returns the scheme characters text[start:end] in lower case, in l.scheme.
func (l *Lexer) lowerScheme(start, end int) []byte {
	lower := l.scheme[:end-start]
	for i, c := range l.text[start:end] {
		lower[i] = c | caseBit // digits and + - . have the bit already
	}
	return lower
}

func isWebScheme(scheme []byte) bool { return string(scheme) == "http" || string(scheme) == "https" }

func (l *Lexer) startsAuthority(i int) bool {
	r := l.at(i).R
	term := linkTermOf(r)
	return !isSlash(r) && term != termHard && term != termClose
}

// pickScheme returns the end of a lower-case word that is a scheme in this mode.
func (l *Lexer) pickScheme(word []byte) (scheme []byte, via record.Via) {
	if l.finds.defanged {
		refanged, ok := host.RefangScheme(word)
		if ok {
			return refanged, record.Defang
		}
	}
	for _, web := range [...]string{"http", "https"} {
		before, ok := bytes.CutSuffix(word, []byte(web))
		// Text often runs into a URL, but git+https is a scheme of its own.
		isCompound := l.finds.schemes && bytes.HasSuffix(before, []byte("+"))
		if ok && !isCompound {
			return word[len(before):], 0
		}
	}
	if !l.finds.schemes {
		return nil, 0
	}
	tail := word[bytes.LastIndexAny(word, ".-")+1:]
	if host.SchemeOrigin(view.String(tail)) == host.NetworkURL { // see.ftp://
		word = tail
	}
	return bytes.TrimLeft(word, ascii.Digits+schemeMarks), 0 // a scheme starts with a letter
}
