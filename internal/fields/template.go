package fields

import (
	"fmt"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/ascii"
)

// A Template says how a log's lines are written: texts, and fields between them. It is compiled from
// the server's own configuration, or from a builtIn. See match.go for how it reads a line.
type Template struct {
	name       string
	pieces     []piece
	isEnvelope bool
	isPadded   bool // a space stands for one or more
}

// A piece is a text, a field or the start of an optional group.
type piece struct {
	class class
	text  string // a text's, or a field's name

	groupEnd int        // the first piece after the group
	next     string     // the text after a field; "" at the end of the line
	orAt     byte       // if not 0, the byte that starts the field which follows it at once
	members  *[256]bool // the bytes of a field that is a run of some
	choices  []string
}

// A class says what a piece is, and so where it ends.
type class uint8

const (
	literalClass class = iota
	optionalClass
	textClass   // anything up to the next text
	valueClass  // the same, but for the spaces of a list: "a, b"
	quotedClass // anything up to a quote that has no backslash
	stampClass
	zuluClass // a stamp that ends in Z, which no format within an envelope starts with
	choiceClass
	moreClass // further fields, which are not known
	dataClass // syslog's structured data

	// These are runs of some bytes.
	wordClass
	nameClass // of a host, or an address
	dnsNameClass
	tagClass
	numberClass
	lettersClass
)

const (
	groupStart, groupEnd = "«", "»"
)

var classMembers = map[class]string{
	nameClass: ascii.Letters + ascii.Digits + ".:_-%", tagClass: ascii.Letters + ascii.Digits + "._-/()@", numberClass: ascii.Digits + "+-", lettersClass: ascii.Letters + ascii.Digits + "-",
}

func compileBuiltIn(b builtIn) *Template {
	t := &Template{name: b.name, isPadded: true, isEnvelope: strings.Contains(b.template, "$message")}
	var groups []int
	for rest := b.template; rest != ""; {
		if after, isStart := strings.CutPrefix(rest, groupStart); isStart {
			groups = append(groups, len(t.pieces))
			t.pieces, rest = append(t.pieces, piece{class: optionalClass}), after
		} else if after, isEnd := strings.CutPrefix(rest, groupEnd); isEnd {
			t.pieces[groups[len(groups)-1]].groupEnd = len(t.pieces)
			groups, rest = groups[:len(groups)-1], after
		} else if name, after := cutVariable(rest); name != "" {
			t.pieces, rest = append(t.pieces, piece{class: wordClass, text: name}), after
		} else {
			size := len(rest)
			if next := strings.IndexAny(rest, "$"+groupStart+groupEnd); next > 0 {
				size = next
			}
			t.pieces, rest = append(t.pieces, piece{text: rest[:size]}), rest[size:]
		}
	}
	t.link(builtInClassOf)
	return t
}

func builtInClassOf(p *piece, before string) class {
	p.choices = builtInChoices[p.text]
	c, isListed := builtInClasses[p.text]
	switch {
	case p.choices != nil:
		return choiceClass
	case strings.HasSuffix(before, "[") && p.text == "time" && p.next != "] ", p.text == "user" && p.next == " [":
		return textClass
	case isListed:
		return c
	}
	return wordClass
}

// cutVariable returns the name of the $name or ${name} that a text starts with, or "".
func cutVariable(text string) (name, rest string) {
	if inside, isBraced := strings.CutPrefix(text, "${"); isBraced {
		name, rest, isClosed := strings.Cut(inside, "}")
		if !isClosed {
			return "", text
		}
		return name, rest
	}
	inside, isVariable := strings.CutPrefix(text, "$")
	if !isVariable {
		return "", text
	}
	rest = strings.TrimLeft(inside, ascii.Letters+ascii.Digits+"_")
	return inside[:len(inside)-len(rest)], rest
}

func (p *piece) isField() bool { return p.class > optionalClass }

// link tells each field what follows it, and gives it its class.
func (t *Template) link(classOf func(p *piece, before string) class) {
	before := ""
	for i := range t.pieces {
		p := &t.pieces[i]
		if !p.isField() {
			before = p.text
			continue
		}
		if next := slices.IndexFunc(t.pieces[i:], func(p piece) bool { return p.class == literalClass }); next > 0 {
			p.next = t.pieces[i+next].text
		}
		p.class = classOf(p, before)
		if strings.HasSuffix(before, `"`) && (p.next == `"` || strings.HasPrefix(p.next, `"`) && t.pieces[i+1].class == literalClass) {
			p.class = quotedClass
		}
		if p.class >= wordClass {
			p.members = membersOf(p)
		}
		before = ""
	}
}

// membersOf returns the bytes of a run. A word ends where the text after it starts.
func membersOf(p *piece) *[256]bool {
	var members [256]bool
	listed, isListed := classMembers[p.class]
	for c := range members {
		isInWord := c > ' ' && (p.next == "" || byte(c) != p.next[0])
		members[c] = isListed && strings.IndexByte(listed, byte(c)) >= 0 || !isListed && isInWord
	}
	return &members
}

// fieldNames returns those that can be asked for.
func (t *Template) fieldNames() (names []string) {
	for i := range t.pieces {
		if p := &t.pieces[i]; p.isField() && t.canBeAskedFor(p) && !slices.Contains(names, p.text) {
			names = append(names, p.text)
		}
	}
	return names
}

func (t *Template) canBeAskedFor(p *piece) bool {
	return !t.isPadded || !strings.HasPrefix(p.text, "_")
}

// A TemplateError points at a place in a template.
type TemplateError struct {
	Template string
	At       int
	Cause    string
}

func (e *TemplateError) Error() string {
	return fmt.Sprintf("at character %d, %.24q: %s", len([]rune(e.Template[:e.At]))+1, e.Template[e.At:], e.Cause)
}
