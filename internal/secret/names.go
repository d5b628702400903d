package secret

import (
	"bytes"
	"slices"
	"strings"
)

// A kind is what a name says of the text after it.
type kind uint8

const (
	noSecret kind = iota
	// perhapsSecret names, such as "key" and "auth", have other uses too. They count only if they are given a value.
	perhapsSecret
	sureSecret
)

// longestName bounds a look at one.
const longestName = 64

// nameMembers are those of user[password], X-Api-Key and spring.datasource.password.
const nameMembers = letterBytes + digitBytes + "_-.[]"

var nameBytes, notNameBytes = setOf(nameMembers), setOf(nameMembers).inverse()

func (f *Finder) nameBefore(i int) []byte { return f.text[f.skipBack(i, nameBytes, longestName):i] }

// kindOfName judges a name by its words, in any case and style. For a sureSecret, it returns the end of the word that says so.
func kindOfName(name []byte) (_ kind, wordEnd int) {
	var lower [longestName]byte
	last := noSecret
	describesSecret := false
	for rest := name; len(rest) > 0; {
		var word []byte
		start := len(name) - len(rest)
		word, rest = cutWord(rest, lower[:0])
		if len(word) == 0 || isQualifier(word) {
			continue
		}
		last = kindOfWord(word)
		describesSecret = isDescription(word)
		if last == sureSecret && wordEnd == 0 {
			wordEnd = start + len(word)
		}
	}
	switch {
	case describesSecret:
		return noSecret, 0
	case wordEnd > 0:
		return sureSecret, wordEnd
	}
	return last, 0
}

// cutWord appends a name's first word to lower, in lower case. A word is letters, and ends where camel case says so.
func cutWord(name, lower []byte) (word, rest []byte) {
	isUpper := func(i int) bool { return 'A' <= name[i] && name[i] <= 'Z' }
	for i, c := range name {
		if !letters[c] {
			return lower, name[i+1:]
		}
		startsWord := i > 0 && isUpper(i) && !isUpper(i-1)
		if startsWord && string(lower) != "pass" { // passWord is one word
			return lower, name[i:]
		}
		lower = append(lower, c|('a'-'A'))
	}
	return lower, nil
}

// An ending makes a word a secret's name also when more is glued before it, as in PGPASSWORD.
type ending struct {
	text string
	kind kind
}

// endings has them by their last letter.
var endings = func() (all [256][]ending) {
	for k, texts := range [...]string{
		sureSecret:    "password passwd passphrase passcode passwort pwd secret token credential apikey authorization sessionid sessid jwt",
		perhapsSecret: "pass pw key auth signature cookie session",
	} {
		for text := range strings.FieldsSeq(texts) {
			last := text[len(text)-1]
			all[last] = append(all[last], ending{text, kind(k)})
		}
	}
	return all
}()

func kindOfEnding(word []byte) (strongest kind) {
	if len(word) == 0 {
		return noSecret
	}
	for _, e := range endings[word[len(word)-1]] {
		if hasSuffix(word, e.text) {
			strongest = max(strongest, e.kind)
		}
	}
	return strongest
}

// everydayWords only happen to have one of the endings.
var everydayWords = []string{
	"monkey", "donkey", "turkey", "hockey", "jockey", "whiskey", "mickey", "lackey", "hotkey", "turnkey",
	"bypass", "compass", "overpass", "underpass", "surpass", "trespass", "possession", "obsession",
}

func kindOfWord(word []byte) kind {
	switch string(word) {
	case "psw", "pswd", "passw", "pword", "pw", "cred", "creds", "bearer", "psk", "otp", "totp", "csrf", "xsrf", "authcode", "samlresponse":
		return sureSecret
	case "appid", "sig", "sid", "sess", "sas", "pin", "pat", "hmac", "salt", "ticket", "assertion", "verifier", "authentication":
		return perhapsSecret
	}
	singular := bytes.TrimSuffix(word, []byte("s"))
	if kind := max(kindOfEnding(word), kindOfEnding(singular)); kind != noSecret {
		if isEveryday(word) || isEveryday(singular) {
			return noSecret
		}
		return kind
	}
	if bytes.HasPrefix(word, []byte("passw")) { // passwordconfirm
		return sureSecret
	}
	return noSecret
}

func hasSuffix(word []byte, suffix string) bool {
	start := len(word) - len(suffix)
	return start >= 0 && word[start] == suffix[0] && string(word[start:]) == suffix
}

func isEveryday(word []byte) bool {
	return slices.ContainsFunc(everydayWords, func(everyday string) bool { return hasSuffix(word, everyday) })
}

// isQualifier reports whether a word leaves a name what it was without it, as in key_base64 and auth_code.
func isQualifier(word []byte) bool {
	switch string(word) {
	case "id", "value", "val", "data", "string", "str", "text", "plain", "raw", "hash", "hex", "base", "b", "enc", "encrypted",
		"pem", "code", "new", "old", "confirm", "confirmation", "again", "v", "prod", "dev", "test", "live":
		return true
	}
	return false
}

// isDescription reports whether a last word names something about a secret, as in token_url.
func isDescription(word []byte) bool {
	switch string(word) {
	case "url", "uri", "endpoint", "host", "hostname", "server", "domain", "issuer", "file", "path", "dir",
		"name", "type", "method", "length", "count", "expiry", "expires", "ttl", "policy":
		return true
	}
	return false
}

// IsTrigger reports whether the name of a field suggests a secret. A path such as password.value does if any start of it does.
func IsTrigger(name string) bool {
	for end := range len(name) + 1 {
		isWhole := end == len(name)
		if !isWhole && name[end] != '.' {
			continue
		}
		if kind, _ := kindOfName([]byte(name[:end])); kind == sureSecret || kind == perhapsSecret && isWhole {
			return true
		}
	}
	return false
}
