package classify

import (
	"strings"

	"github.com/domscan/domscan/internal/ascii"
)

// What is here finds the signs that a bare name is a piece of code, or a key of a configuration.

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
func (n Context) isCode(spelled spelling) bool {
	isHostLike := spelled == likeHost
	switch {
	case n.isQuoted():
		return !isHostLike && n.isCodeString()
	case n.isInBraces():
		return !isHostLike || strings.HasSuffix(n.Before, "${")
	case n.isSetting():
		return spelled >= likeWords || !isHostLike && n.IsIndented
	}
	isMethod := strings.HasPrefix(n.After, "_(") // a name cannot end in the underscore of column.in_()
	isSpread := strings.HasSuffix(n.Before, " ...") || strings.HasSuffix(n.Before, "\t...")
	return isMethod || isSpread || n.followsKeyword() || n.isInExpression() || !isHostLike && n.isValueInCode()
}

// isInBraces reports whether the name is a placeholder, as in ${a.b} and {{ a.b }}.
func (n Context) isInBraces() bool {
	return endsInAny(strings.TrimRight(n.Before, " "), "{") && startsWithAny(strings.TrimLeft(n.After, " "), "}:|!")
}

// isSetting reports whether the line ends as "key = name" does, which both code and configurations have.
func (n Context) isSetting() bool {
	return strings.HasSuffix(n.Before, " = ") && strings.Trim(n.After, ". \t") == ""
}

// followsKeyword reports whether the name is in a statement such as "return a.b" or "from a.b import c".
func (n Context) followsKeyword() bool {
	if strings.HasPrefix(n.After, " import ") || strings.HasPrefix(n.After, " is None") || strings.HasPrefix(n.After, " is not None") {
		return true
	}
	rest, word := cutLast(strings.TrimSuffix(n.Before, " "), nameChar)
	if word == "not" || word == "static" {
		rest, word = cutLast(strings.TrimSuffix(rest, " "), nameChar)
	}
	lead := strings.TrimRight(rest, blanks)
	startsStatement := lead == "" || endsInAny(lead, "{};=(") || strings.HasSuffix(lead, "else")
	return keywords[word] && startsStatement
}

// isInExpression reports whether punctuation is next to the name, and code near it.
func (n Context) isInExpression() bool {
	const operators = "([{,;:=?!+-*&|<>"
	hasPunctuation := endsInAny(strings.TrimRight(n.Before, " "), operators) || startsWithAny(strings.TrimLeft(n.After, " "), operators+")]}")
	return hasPunctuation && !n.isInMessage() && n.isNearCode()
}

func (n Context) isNearCode() bool {
	return hasCodeMark(n.Before) || hasCodeMark(n.After) || n.isInCall() || n.isInArguments() || n.isInBlockHeading()
}

// isInBlockHeading reports whether the line is like "for x in a.b:" or "if a.b > 0 {".
func (n Context) isInBlockHeading() bool {
	first, _ := cutFirst(strings.TrimLeft(n.Before, blanks), nameChar)
	return (first == "for" || first == "with" || keywords[first]) && endsInAny(n.After, ":{")
}

// isInArguments reports whether the name is in a list that closes a bracket at the end of an indented line.
func (n Context) isInArguments() bool {
	return n.IsIndented && strings.HasSuffix(n.Before, ", ") && strings.HasSuffix(n.After, ")")
}

// isInMessage reports whether the name is a later word of a string, as in warn("cannot reach example.de").
func (n Context) isInMessage() bool {
	opening := strings.LastIndexByte(n.Before, '"')
	followsWords := opening > 0 && endsInAny(n.Before[:opening], " (:=[,") && startsWithAny(n.Before[opening+1:], ascii.Letters)
	endsLongString := opening < 0 && startsWithAny(n.After, `"`) // whose start is out of reach
	return (followsWords || endsLongString) && endsInAny(n.Before, " ") && strings.Contains(n.After, `"`)
}

// isInCall reports whether a bracket that directly follows a word is still open at the name.
func (n Context) isInCall() bool {
	closed := 0
	for i := len(n.Before) - 1; i > 0; i-- {
		switch c := n.Before[i]; {
		case isByte(c, closer):
			closed++
		case isByte(c, opener) && closed > 0:
			closed--
		case isByte(c, opener) && isIdentifierByte(n.Before[i-1]):
			return true
		}
	}
	return false
}

// isValueInCode reports whether a name without quotes is a value in a literal, or in minified code.
func (n Context) isValueInCode() bool {
	followsKey := endsInAny(strings.TrimRight(n.Before, " "), ":")
	endsLine := (n.IsIndented || followsKey) && strings.TrimRight(n.After, blanks) == ","
	isInBraces := strings.LastIndexByte(n.Before, '{') > strings.LastIndexByte(n.Before, '}') || strings.Contains(n.After, "}")
	isInObject := followsKey && isInBraces && startsWithAny(strings.TrimLeft(n.After, " "), ",}")
	followsQuotedKey := strings.HasSuffix(n.Before, `": `) || strings.HasSuffix(n.Before, "': ")
	return endsLine || isInObject || followsQuotedKey || n.isMinified()
}

// isMinified reports whether the name is in a run without blanks that has a statement's or an object's punctuation.
// JSON has braces too, but quotes its keys.
func (n Context) isMinified() bool {
	before := n.Before[strings.LastIndexAny(n.Before, blanks)+1:]
	after, _, _ := strings.Cut(n.After, " ")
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
func (n Context) isCodeString() bool {
	quote := n.Before[len(n.Before)-1:]
	rest, isWhole := strings.CutPrefix(n.After, quote)
	isKey := isWhole && startsWithAny(strings.TrimLeft(rest, " "), ":=")
	rest, _ = cutLast(strings.TrimSuffix(n.Before[:len(n.Before)-1], ": "), nameChar)
	isInLiteral := endsInAny(strings.TrimRight(rest, " "), "{") // {Name: "a.b"} or {"a.b", 1}
	return quote == "`" || isKey || isInLiteral || n.isNearCode() || n.isMinified()
}

// mayBeCode reports whether a name stands where code often has one and a log seldom does.
// That counts only against a name that is not spelled like a host, and has no label.
func (n Context) mayBeCode() bool {
	if n.isQuoted() {
		return n.IsIndented || n.isInComment()
	}
	lead := strings.TrimLeft(n.Before, blanks)
	isListOrMail := lead == "- " || lead == "by " || lead == "from " // which indent their hosts
	isIndentedAsCode := n.IsIndented && !isListOrMail && !n.isInMarkupText()
	return isIndentedAsCode || n.isInComment() || n.isKey() || strings.TrimRight(n.After, blanks) == ";"
}

// isInMarkupText reports whether the name is a later word of an element's text, or of an attribute
// that ends its tag. Markup is indented as code is, but such words are prose.
func (n Context) isInMarkupText() bool {
	lead := strings.TrimLeft(n.Before, blanks)
	_, afterWord := cutFirst(lead, nameChar)
	isInElement := startsWithAny(lead, "<") && strings.Contains(n.After, "</")
	isInAttribute := (startsWithAny(lead, "<") || strings.HasPrefix(afterWord, `="`)) && strings.Contains(n.After, `">`)
	return endsInAny(lead, " ") && (isInElement || isInAttribute)
}

func (n Context) isInComment() bool {
	return strings.Contains(n.Before, "// ") || strings.Contains(n.Before, "# ") || strings.Contains(n.Before, "/*") ||
		strings.Contains(n.Before, "{@") || strings.HasPrefix(n.Before, ">>> ")
}

// isKey reports whether the name is a key or a heading of a configuration, as in "a.b.name: x", "[a.b.name]" and "<a.b.name>".
func (n Context) isKey() bool {
	if n.Before == "[" || n.Before == "[[" {
		return strings.TrimRight(n.After, "] \t") == ""
	}
	if endsInAny(n.Before, "<") && startsWithAny(n.After, ">") {
		return strings.Contains(n.After, "</")
	}
	value, hasColon := strings.CutPrefix(n.After, ":")
	isOneWord := !strings.Contains(strings.TrimSpace(value), " ") && !startsWithAny(value, ascii.Digits)
	return n.Before == "" && hasColon && isOneWord
}
