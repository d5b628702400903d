package lex

import (
	"strings"

	"github.com/domscan/domscan/internal/host"
)

// What is here finds the signs that a bare name is a piece of code, or a key of a configuration.

// keywordList has the words that start a statement with a name in it.
// It is repeated in docs/policies.md, and a test holds the two together.
const keywordList = "assert await case del delete elif if import module new package raise range return switch throw typeof while yield"

var keywords = setOf(keywordList)

// codeMarks are frequent in code, and rare in logs and prose.
var codeMarks = [...]string{
	" = ", " == ", "===", "!=", ":=", "+=", " => ", "&&", " || ", " + ", " ? ", "?.", " <- ", `+"`, `"+`, "' | '",
	")(", "){", ") {", "if (", "for (", "return ",
}

func hasCodeMark(text string) bool {
	for _, mark := range &codeMarks {
		if strings.Contains(text, mark) {
			return true
		}
	}
	_, member, _ := strings.Cut(text, ").") // which may as well end a sentence
	return startsWithClass(member, alpha) || hasEndOfCall(text)
}

// hasEndOfCall reports whether text has a ");" or a "()" that does not close a remark.
func hasEndOfCall(text string) bool {
	for {
		inside, rest, isClosed := strings.Cut(text, ")")
		if !isClosed {
			return false
		}
		if (startsWithAny(rest, ";") || endsInAny(inside, "(")) && !endsInRemark(inside) {
			return true
		}
		text = rest
	}
}

// endsInRemark reports whether the last bracket of text opens after a word and a space,
// as in a mail header's "dkim=neutral (no sig". The word may be the name before the text.
func endsInRemark(text string) bool {
	opening := strings.LastIndexByte(text, '(')
	word, hasSpace := strings.CutSuffix(text[:max(opening, 0)], " ")
	return hasSpace && (word == "" || endsInClassOf(word, alnum))
}

// isCode reports whether a name is used as code uses one. The less it is spelled like a host, the less that takes.
func (n nearby) isCode(spelling host.Spelling) bool {
	isHostLike := spelling == host.LikeHost
	switch {
	case n.isQuoted():
		return !isHostLike && n.isCodeString()
	case n.isInBraces():
		return !isHostLike || strings.HasSuffix(n.before, "${")
	case n.isSetting():
		return spelling >= host.LikeWords || !isHostLike && n.isIndented
	}
	isMethod := strings.HasPrefix(n.after, "_(") // a name cannot end in the underscore of column.in_()
	isSpread := strings.HasSuffix(n.before, " ...") || strings.HasSuffix(n.before, "\t...")
	return isMethod || isSpread || n.followsKeyword() || n.isInExpression() || !isHostLike && n.isValueInCode()
}

// isInBraces reports whether the name is a placeholder, as in ${a.b} and {{ a.b }}.
func (n nearby) isInBraces() bool {
	return endsInAny(strings.TrimRight(n.before, " "), "{") && startsWithAny(strings.TrimLeft(n.after, " "), "}:|!")
}

// isSetting reports whether the line ends as "key = name" does, which both code and configurations have.
func (n nearby) isSetting() bool {
	return strings.HasSuffix(n.before, " = ") && strings.Trim(n.after, ". \t") == ""
}

// followsKeyword reports whether the name is in a statement such as "return a.b" or "from a.b import c".
func (n nearby) followsKeyword() bool {
	if strings.HasPrefix(n.after, " import ") || strings.HasPrefix(n.after, " is None") || strings.HasPrefix(n.after, " is not None") {
		return true
	}
	rest, word := cutLast(strings.TrimSuffix(n.before, " "), nameChar)
	if word == "not" || word == "static" {
		rest, word = cutLast(strings.TrimSuffix(rest, " "), nameChar)
	}
	lead := strings.TrimRight(rest, blanks)
	startsStatement := lead == "" || endsInAny(lead, "{};=(") || strings.HasSuffix(lead, "else")
	return keywords[word] && startsStatement
}

// isInExpression reports whether punctuation is next to the name, and code near it.
func (n nearby) isInExpression() bool {
	const operators = "([{,;:=?!+-*&|<>"
	hasPunctuation := endsInAny(strings.TrimRight(n.before, " "), operators) || startsWithAny(strings.TrimLeft(n.after, " "), operators+")]}")
	return hasPunctuation && !n.isInMessage() && n.isNearCode()
}

func (n nearby) isNearCode() bool {
	return hasCodeMark(n.before) || hasCodeMark(n.after) || n.isInCall() || n.isInArguments() || n.isInBlockHeading()
}

// isInBlockHeading reports whether the line is like "for x in a.b:" or "if a.b > 0 {".
func (n nearby) isInBlockHeading() bool {
	first, _ := cutFirst(strings.TrimLeft(n.before, blanks), nameChar)
	return (first == "for" || first == "with" || keywords[first]) && endsInAny(n.after, ":{")
}

// isInArguments reports whether the name is in a list that closes a bracket at the end of an indented line.
func (n nearby) isInArguments() bool {
	return n.isIndented && strings.HasSuffix(n.before, ", ") && strings.HasSuffix(n.after, ")")
}

// isInMessage reports whether the name is a later word of a string, as in warn("cannot reach example.de").
func (n nearby) isInMessage() bool {
	opening := strings.LastIndexByte(n.before, '"')
	followsWords := opening > 0 && endsInAny(n.before[:opening], " (:=[,") && startsWithAny(n.before[opening+1:], letters)
	endsLongString := opening < 0 && startsWithAny(n.after, `"`) // whose start is out of reach
	return (followsWords || endsLongString) && endsInAny(n.before, " ") && strings.Contains(n.after, `"`)
}

// isInCall reports whether a bracket that directly follows a word is still open at the name.
func (n nearby) isInCall() bool {
	closed := 0
	for i := len(n.before) - 1; i > 0; i-- {
		switch c := n.before[i]; {
		case isByte(c, closer):
			closed++
		case isByte(c, opener) && closed > 0:
			closed--
		case isByte(c, opener) && isIdentifierByte(n.before[i-1]):
			return true
		}
	}
	return false
}

// isValueInCode reports whether a name without quotes is a value in a literal, or in minified code.
func (n nearby) isValueInCode() bool {
	followsKey := endsInAny(strings.TrimRight(n.before, " "), ":")
	endsLine := (n.isIndented || followsKey) && strings.TrimRight(n.after, blanks) == ","
	isInBraces := strings.LastIndexByte(n.before, '{') > strings.LastIndexByte(n.before, '}') || strings.Contains(n.after, "}")
	isInObject := followsKey && isInBraces && startsWithAny(strings.TrimLeft(n.after, " "), ",}")
	followsQuotedKey := strings.HasSuffix(n.before, `": `) || strings.HasSuffix(n.before, "': ")
	return endsLine || isInObject || followsQuotedKey || n.isMinified()
}

// isMinified reports whether the name is in a run without blanks that has a statement's or an object's punctuation.
// JSON has braces too, but quotes its keys.
func (n nearby) isMinified() bool {
	before := n.before[strings.LastIndexAny(n.before, blanks)+1:]
	after, _, _ := strings.Cut(n.after, " ")
	after, _, _ = strings.Cut(after, "\t")
	isJSON := strings.Contains(before, `":`) && n.isQuoted()
	hasAssignment := strings.Contains(before, "=") || strings.Contains(after, "=")
	hasStatement := hasAssignment && (hasTightList(before) || hasTightList(after))
	return !isJSON && (hasStatement || strings.ContainsAny(before, "{}") || strings.ContainsAny(after, "{}"))
}

// hasTightList reports whether text has a comma or a semicolon directly before a small letter.
func hasTightList(text string) bool {
	for i := 1; i < len(text); i++ {
		if (text[i-1] == ',' || text[i-1] == ';') && 'a' <= text[i] && text[i] <= 'z' {
			return true
		}
	}
	return false
}

// isCodeString reports whether a quoted name is marked as code, is a key, is in a literal or has code near it.
func (n nearby) isCodeString() bool {
	quote := n.before[len(n.before)-1:]
	rest, isWhole := strings.CutPrefix(n.after, quote)
	isKey := isWhole && startsWithAny(strings.TrimLeft(rest, " "), ":=")
	rest, _ = cutLast(strings.TrimSuffix(n.before[:len(n.before)-1], ": "), nameChar)
	isInLiteral := endsInAny(strings.TrimRight(rest, " "), "{") // {Name: "a.b"} or {"a.b", 1}
	return quote == "`" || isKey || isInLiteral || n.isNearCode() || n.isMinified()
}

// mayBeCode reports whether a name stands where code often has one and a log seldom does.
// That counts only against a name that is not spelled like a host, and has no label.
func (n nearby) mayBeCode() bool {
	if n.isQuoted() {
		return n.isIndented || n.isInComment()
	}
	lead := strings.TrimLeft(n.before, blanks)
	isListOrMail := lead == "- " || lead == "by " || lead == "from " // which indent their hosts
	isIndentedAsCode := n.isIndented && !isListOrMail && !n.isInMarkupText()
	return isIndentedAsCode || n.isInComment() || n.isKey() || strings.TrimRight(n.after, blanks) == ";"
}

// isInMarkupText reports whether the name is a later word of an element's text, or of an attribute
// that ends its tag. Markup is indented as code is, but such words are prose.
func (n nearby) isInMarkupText() bool {
	lead := strings.TrimLeft(n.before, blanks)
	_, afterWord := cutFirst(lead, nameChar)
	isInElement := startsWithAny(lead, "<") && strings.Contains(n.after, "</")
	isInAttribute := (startsWithAny(lead, "<") || strings.HasPrefix(afterWord, `="`)) && strings.Contains(n.after, `">`)
	return endsInAny(lead, " ") && (isInElement || isInAttribute)
}

func (n nearby) isInComment() bool {
	return strings.Contains(n.before, "// ") || strings.Contains(n.before, "# ") || strings.Contains(n.before, "/*") ||
		strings.Contains(n.before, "{@") || strings.HasPrefix(n.before, ">>> ")
}

// isKey reports whether the name is a key or a heading of a configuration, as in "a.b.name: x", "[a.b.name]" and "<a.b.name>".
func (n nearby) isKey() bool {
	if n.before == "[" || n.before == "[[" {
		return strings.TrimRight(n.after, "] \t") == ""
	}
	if endsInAny(n.before, "<") && startsWithAny(n.after, ">") {
		return strings.Contains(n.after, "</")
	}
	value, hasColon := strings.CutPrefix(n.after, ":")
	isOneWord := !strings.Contains(strings.TrimSpace(value), " ") && !startsWithAny(value, digits)
	return n.before == "" && hasColon && isOneWord
}
