package gitignore

import (
	"slices"
	"strings"
)

type tokenKind uint8

const (
	literal  tokenKind = iota
	oneOfSet           // "?" or a bracket expression
	star
)

type token struct {
	kind tokenKind
	b    byte     // of a literal
	set  *byteSet // of a oneOfSet
}

func (t token) takes(b byte) bool {
	if t.kind == oneOfSet {
		return t.set.has(b)
	}
	return t.b == b
}

var everyByte = byteSet{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, 1<<64 - 1}

// A nameGlob is the part of a pattern between two slashes. Its literal ends stand apart,
// since they alone turn down nearly every name.
type nameGlob struct {
	prefix, suffix string
	middle         []token
	spansFolders   bool // it is "**", and stands for any number of names
}

// A pathGlob matches the names that a path is made of.
type pathGlob []nameGlob

// parseGlob returns nil for a malformed glob, which in git matches nothing.
func parseGlob(text string) pathGlob {
	var glob pathGlob
	var tokens []token
	for text != "" {
		next, rest, ok := cutToken(text)
		if !ok {
			return nil
		}
		if isSlash := next.kind == literal && next.b == '/'; isSlash {
			isEscaped := text[0] == '\\'
			glob = glob.extend(tokens, !isEscaped)
			tokens = nil
		} else {
			tokens = append(tokens, next)
		}
		text = rest
	}
	return glob.extend(tokens, false)
}

func cutToken(text string) (next token, rest string, ok bool) {
	switch text[0] {
	case '*':
		return token{kind: star}, text[1:], true
	case '?':
		return token{kind: oneOfSet, set: &everyByte}, text[1:], true
	case '[':
		set, rest := cutBracket(text[1:])
		return token{kind: oneOfSet, set: set}, rest, set != nil
	}
	b, rest, ok := cutLiteral(text)
	return token{kind: literal, b: b}, rest, ok
}

// extend adds the tokens of one name. A "**" may stand for no name only before a plain slash.
func (g pathGlob) extend(tokens []token, isBeforePlainSlash bool) pathGlob {
	isDoubleStar := len(tokens) >= 2 && hasOnlyStars(tokens)
	switch {
	case !isDoubleStar:
		return append(g, newNameGlob(tokens))
	case isBeforePlainSlash:
		return append(g, nameGlob{spansFolders: true})
	}
	return append(g, nameGlob{spansFolders: true}, newNameGlob(tokens))
}

func newNameGlob(tokens []token) nameGlob {
	start, end := 0, len(tokens)
	for start < end && tokens[start].kind == literal {
		start++
	}
	for start < end && tokens[end-1].kind == literal {
		end--
	}
	return nameGlob{prefix: spell(tokens[:start]), middle: slices.Clone(tokens[start:end]), suffix: spell(tokens[end:])}
}

func spell(literals []token) string {
	text := make([]byte, len(literals))
	for i, t := range literals {
		text[i] = t.b
	}
	return string(text)
}

// matches goes back only to the latest "**", so no pattern takes exponential time.
func (g pathGlob) matches(names []string) bool {
	at, retryAt, retryName := 0, -1, 0
	for i := 0; i < len(names); {
		switch {
		case at < len(g) && g[at].spansFolders:
			at++
			retryAt = at
			retryName = i
		case at < len(g) && g[at].matches(names[i]):
			at++
			i++
		case retryAt >= 0:
			retryName++
			at = retryAt
			i = retryName
		default:
			return false
		}
	}
	return at == len(g) // the last part never spans folders
}

func (g *nameGlob) matches(name string) bool {
	name, hasPrefix := strings.CutPrefix(name, g.prefix)
	if !hasPrefix {
		return false
	}
	name, hasSuffix := strings.CutSuffix(name, g.suffix)
	return hasSuffix && matchTokens(g.middle, name)
}

// matchTokens goes back only to the latest star, as pathGlob.matches does.
func matchTokens(tokens []token, text string) bool {
	at, retryAt, retryByte := 0, -1, 0
	for i := 0; i < len(text); {
		switch {
		case at < len(tokens) && tokens[at].kind == star:
			at++
			retryAt = at
			retryByte = i
		case at < len(tokens) && tokens[at].takes(text[i]):
			at++
			i++
		case retryAt >= 0:
			retryByte++
			at = retryAt
			i = retryByte
		default:
			return false
		}
	}
	return hasOnlyStars(tokens[at:])
}

func hasOnlyStars(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return t.kind != star })
}
