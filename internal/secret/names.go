package secret

import (
	"bytes"
	"slices"
	"strings"
)

// A kind is what a parameter's name says of its value. A later one hides more.
type kind uint8

const (
	noSecret kind = iota
	// perhapsSecret names, such as "key" and "auth", have other uses too.
	perhapsSecret
	// sureSecret names are of values that a program made.
	sureSecret
	// password names are of values that a person made, with any punctuation or spaces.
	password
)

// longestName is how much of a name's end is looked at.
const longestName = 64

// nameMembers are those of user[password], X-Api-Key and spring.datasource.password.
const nameMembers = letterBytes + digitBytes + "_-.[]"

var nameBytes = setOf(nameMembers)

func (f *Finder) nameBefore(i int) []byte { return f.text[f.skipBack(i, nameBytes, longestName):i] }

// kindOfName judges a name by its words, in any case and style.
func kindOfName(name []byte) kind {
	var lower [longestName]byte
	name = name[max(len(name)-longestName, 0):]
	strongest, last := noSecret, noSecret
	describesSecret := false
	for len(name) > 0 {
		var word []byte
		word, name = cutWord(name, lower[:0])
		if len(word) == 0 || isQualifier(word) {
			continue
		}
		last = kindOfWord(word)
		describesSecret = isDescription(word)
		if countsAnywhere := last >= sureSecret && string(word) != "pass"; countsAnywhere {
			strongest = max(strongest, last)
		}
	}
	if describesSecret {
		return noSecret
	}
	return max(strongest, last)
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
		password:      "password passwd passphrase passcode passwort pass pwd pw",
		sureSecret:    "secret token credential apikey authorization sessionid sessid jwt",
		perhapsSecret: "key auth signature cookie session",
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
	case "psw", "pswd", "passw", "pword":
		return password
	case "cred", "creds", "bearer", "psk", "otp", "totp", "csrf", "xsrf", "authcode", "samlresponse":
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
		return password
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

// A Hint is what a field's name says of its values.
type Hint uint8

// The hints.
const (
	NoHint  Hint = iota
	Perhaps      // it depends on the value
	Surely
)

// HintOf judges a field's name. A path such as auth.password.value is surely a secret if any start of it is.
func HintOf(name string) Hint {
	if strings.Contains(strings.ToLower(name), "cookie") { // such a field holds a whole header
		return Surely
	}
	for end := range len(name) + 1 {
		endsPart := end == len(name) || name[end] == '.'
		if endsPart && kindOfName([]byte(name[:end])) >= sureSecret {
			return Surely
		}
	}
	if kindOfName([]byte(name)) == perhapsSecret {
		return Perhaps
	}
	return NoHint
}
