package office

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// A role is what an element is to the text. Names count without their prefixes, since the formats agree where they share one.
type role uint8

const (
	noRole        role = iota
	paragraphRole      // a line
	textRole           // holds some of a paragraph's text
	asideRole          // holds text that is not shown within its paragraph, such as a field's code
	formulaRole
	spaceRole
	hyphenRole
	frameRole   // stands within a paragraph, and may have paragraphs of its own
	skippedRole // repeats other text, or is none
)

var roles = func() map[string]role {
	all := map[string]role{}
	for role, names := range map[role]string{
		paragraphRole: "p h si comment threadedComment cm Relationship definedName headerFooter dataValidation",
		textRole:      "t delText text v oddHeader oddFooter evenHeader evenFooter firstHeader firstFooter",
		asideRole:     "instrText delInstrText",
		formulaRole:   "f formula formula1",
		spaceRole:     "tab ptab br cr s line-break sym footnoteReference endnoteReference",
		hyphenRole:    "noBreakHyphen",
		frameRole:     "drawing pict object note annotation frame custom-shape ruby-text rt",
		skippedRole:   "Fallback rPh note-citation creator date title desc binary-data",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = role
		}
	}
	return all
}()

// A walker reads one part.
type walker struct {
	*tokenReader
	document       *Document
	part           string
	isOpenDocument bool

	open        []string // the elements
	skippedFrom int      // the depth of the one whose content is skipped, or 0
	lines       []line   // those that are open, the innermost last
	isHiddenRun bool
	sections    []section
	sheet       sheetWriter
}

// A section is where one of a part's texts starts.
type section struct {
	name  string
	start int64
}

func newWalker(d *Document, part string, content io.Reader) *walker {
	var markup *spool
	if d.KeepsMarkup {
		markup = &d.markup
	}
	return &walker{tokenReader: newTokenReader(content, markup), document: d, part: part, sections: []section{{}}}
}

// deepest is more than any document nests its elements.
const deepest = 1 << 10

var (
	errNesting = errors.New("its elements are not nested as they should be")
	errCut     = errors.New("it ends within an element")
)

// walk leaves out a paragraph that an error cuts short, since its last word may be a piece of a host.
func (w *walker) walk() error {
	defer w.finish()
	defer w.endSheet()
	for {
		token, err := w.next()
		switch t := token.(type) {
		case xml.StartElement:
			if len(w.open) == deepest {
				return errNesting
			}
			w.open = append(w.open, t.Name.Local)
			w.start(&t)
		case xml.EndElement:
			if len(w.open) == 0 || w.open[len(w.open)-1] != t.Name.Local {
				return errNesting
			}
			w.end(t.Name.Local)
			w.open = w.open[:len(w.open)-1]
		case xml.CharData:
			w.characters(t)
		}
		if err != nil {
			return w.ending(err)
		}
	}
}

func (w *walker) ending(err error) error {
	isWhole := err == io.EOF //nolint:errorlint // the decoder returns it as it is
	if isWhole && len(w.open) > 0 {
		return errCut
	}
	if isWhole {
		return nil
	}
	return err
}

func (w *walker) start(e *xml.StartElement) {
	name := e.Name.Local
	if len(w.open) == 1 {
		w.isOpenDocument = strings.HasPrefix(name, "document")
		w.isOpenDocument = w.isOpenDocument && slices.ContainsFunc(e.Attr, func(a xml.Attr) bool { return strings.HasPrefix(a.Value, "urn:oasis") })
	}
	if w.skippedFrom > 0 {
		return
	}
	switch role := roles[name]; {
	case w.startInSheet(e):
	case role == skippedRole && (w.isOpenDocument || name == "Fallback" || name == "rPh"):
		w.skippedFrom = len(w.open)
		return
	case role == paragraphRole, role == frameRole:
		if !floats(e) || w.sheet.cellDepth > 0 {
			w.add(" ") // so that the words around it stay apart
		}
		w.openLine(role == paragraphRole && w.isOpenDocument)
	case role == spaceRole:
		w.add(" ")
	case role == hyphenRole:
		w.add("-")
	case name == "vanish":
		w.isHiddenRun = w.parent() == "rPr" && w.isWithin("r") && !slices.Contains([]string{"0", "false", "off"}, attribute(e, "val"))
	case name == "inline" && w.parent() == "drawing" && len(w.lines) > 1:
		w.lines[len(w.lines)-2].add(" ", kept)
	case name == "fldChar": // it starts another aside
		w.addAside(" ")
	}
	w.readLinks(e)
}

// floats reports whether a frame takes no room in its line, so that a word may go on after it. A drawing's content tells if it does.
func floats(e *xml.StartElement) bool {
	switch e.Name.Local {
	case "annotation", "drawing", "rt", "ruby-text":
		return true
	case "frame", "custom-shape":
		return attribute(e, "anchor-type") != "as-char"
	}
	return false
}

func (w *walker) parent() string { return w.open[max(len(w.open)-2, 0)] }

func (w *walker) isWithin(name string) bool { return slices.Contains(w.open, name) }

func attribute(e *xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// readLinks adds the attributes that lead out of the document, or that a reader sees.
func (w *walker) readLinks(e *xml.StartElement) {
	for _, a := range e.Attr {
		value := a.Value
		switch a.Name.Local {
		case "Target":
			if attribute(e, "TargetMode") != "External" {
				w.document.workbook.noteTarget(w.part, attribute(e, "Id"), value)
				continue
			}
		case "href", "src", "url", "connection", "ddeTopic":
			if !strings.Contains(value, ":") && !strings.HasPrefix(value, `\\`) {
				continue
			}
		case "formula", "formatCode":
			value = stringsInFormula(value)
		case "instr", "prompt", "error":
		default:
			continue
		}
		if value == "" {
			continue
		}
		w.takeAttribute(a.Name)
		if len(w.lines) == 0 {
			w.writeLine([]byte(value))
		} else {
			w.addAside(" " + value + " ")
		}
	}
}

func (w *walker) characters(text []byte) {
	if w.skippedFrom > 0 || len(w.lines) == 0 {
		return
	}
	name := w.open[len(w.open)-1]
	switch role := roles[name]; {
	case w.lines[len(w.lines)-1].takesAll:
		w.add(string(text))
	case role == formulaRole, name == "definedName":
		w.addAside(" " + stringsInFormula(string(text)) + " ")
		return // the rest of it is markup
	case role == asideRole:
		w.addAside(string(text))
	case role == textRole && w.parent() == "headerFooter":
		w.add(" " + withoutHeaderCodes(string(text)))
	case name == "v" && w.sheet.isShared:
		w.add(sharedMark + string(text) + sharedMark)
	case role == textRole:
		w.add(string(text))
	default:
		return
	}
	w.takeText()
}

func (w *walker) end(name string) {
	if w.skippedFrom == len(w.open) {
		w.skippedFrom = 0
		return
	}
	if name == "r" {
		w.isHiddenRun = false
	}
	if w.skippedFrom > 0 {
		return
	}
	if last := len(w.lines) - 1; last >= 0 && w.lines[last].depth == len(w.open) {
		w.closeLine(name)
	}
	w.endInSheet(name)
}

func (w *walker) openLine(takesAll bool) {
	w.lines = slices.Grow(w.lines, 1)[:len(w.lines)+1]
	w.lines[len(w.lines)-1].reset(len(w.open), takesAll)
}

func (w *walker) closeLine(name string) {
	l := &w.lines[len(w.lines)-1]
	w.lines = w.lines[:len(w.lines)-1]
	text := l.whole()
	switch {
	case name == "si":
		w.document.workbook.addString(text)
	case w.sheet.cellDepth == l.depth:
		w.sheet.addCell(text)
	case w.sheet.cellDepth > 0: // all within a cell is on its row
		w.add(string(text) + " ")
	case name == "p", name == "h", len(strings.TrimSpace(string(text))) > 0:
		w.writeLine(text)
	}
}

func (w *walker) writeLine(text []byte) {
	switch {
	case w.sheet.out == nil:
		w.document.texts.write(append(text, '\n'))
	case bytes.ContainsAny(text, ".:"):
		w.sheet.addBelow(text)
	case w.markup != nil: // such as "Page 1", which would only spoil the table
		w.markup.write(append(text, ' '))
	}
}

func (w *walker) add(text string) {
	if last := len(w.lines) - 1; last >= 0 {
		w.lines[last].add(text, w.revision())
	}
}

// revision is that of the text in hand. A change counts within the innermost line.
func (w *walker) revision() revision {
	within := w.open[w.lines[len(w.lines)-1].depth:]
	switch {
	case w.isHiddenRun, slices.Contains(within, "del"), slices.Contains(within, "moveFrom"):
		return removed
	case slices.Contains(within, "ins"), slices.Contains(within, "moveTo"):
		return inserted
	}
	return kept
}

func (w *walker) addAside(text string) {
	if last := len(w.lines) - 1; last >= 0 {
		w.lines[last].aside = append(w.lines[last].aside, oneLine.Replace(text)...)
	}
}
