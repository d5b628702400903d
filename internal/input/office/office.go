// Package office turns the parts of an office document into the texts that its reader sees: those of
// Word, Excel and PowerPoint (Office Open XML), and of OpenDocument.
//
// A document is a zip archive, whose parts come in any order. Each paragraph, link or sheet's row becomes a line.
package office

import (
	"bytes"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"
)

var (
	partFolders = strings.Fields("_rels/ docProps/ docMetadata/ word/ xl/ ppt/ customXml/ customUI/ Configurations2/ Thumbnails/ [trash]/ _xmlsignatures/")
	// partNames are also those in the folder of an embedded object.
	partNames      = strings.Fields("[Content_Types].xml content.xml styles.xml meta.xml settings.xml manifest.rdf manifest.xml")
	partExtensions = strings.Fields(".xml .rels .vml .rdf")
	namespaces     = strings.Fields("schemas.openxmlformats.org purl.oclc.org/ooxml urn:oasis:names:tc:opendocument docs.oasis-open.org/ns/office")
)

func isInDocument(name string) bool {
	return slices.Contains(partNames, path.Base(name)) || slices.ContainsFunc(partFolders, func(folder string) bool { return strings.HasPrefix(name, folder) })
}

// MayStart reports whether a zip archive whose first entry has this name may be a document.
func MayStart(firstEntry string) bool {
	return firstEntry == "mimetype" || isInDocument(firstEntry) && (firstEntry == "META-INF/manifest.xml" || !strings.HasSuffix(firstEntry, "manifest.xml"))
}

// IsFlat reports whether a file is a whole OpenDocument in one part, which is given to ReadPart.
func IsFlat(fileName string, head []byte) bool {
	isNamedSo := slices.Contains([]string{".fodt", ".fods", ".fodp", ".fodg"}, strings.ToLower(path.Ext(fileName)))
	return isNamedSo && bytes.HasPrefix(head, []byte("<?xml"))
}

// A Text is some of what a part holds. Its Content is valid until the function returns that was given it.
type Text struct {
	Part string
	Name string // that of a sheet, or ""
	// IsMarkup says that it is the part without its other texts, which no reader sees.
	IsMarkup bool
	Content  io.Reader
}

// markupName is the Name of such a text.
const markupName = "(markup)"

// A Document is the state of one while its parts are read. It must be closed.
type Document struct {
	// KeepsMarkup makes it give all that is in a part, in one text or another.
	KeepsMarkup bool

	isSure        bool // a part has had a namespace of these formats
	texts, markup spool
	workbook      workbook
}

// HasPart reports whether a member is a part to be given to ReadPart, by its name and its start.
func (d *Document) HasPart(name string, head []byte) bool {
	if !isInDocument(name) || !slices.Contains(partExtensions, path.Ext(name)) || len(head) == 0 {
		return false
	}
	d.isSure = d.isSure || slices.ContainsFunc(namespaces, func(namespace string) bool { return bytes.Contains(head, []byte(namespace)) })
	return d.isSure
}

// HasMedia reports whether a member is a picture or a font by its place, whatever its format.
func (d *Document) HasMedia(name string) bool {
	return d.isSure && slices.Contains([]string{"media", "fonts", "Fonts", "Pictures", "ObjectReplacements"}, path.Base(path.Dir(name)))
}

// ReadPart passes on a part's texts, but for those that Finish will. After an error, they hold what came before it.
func (d *Document) ReadPart(name string, content io.Reader, visit func(Text)) error {
	d.texts.reset()
	d.markup.reset()
	w := newWalker(d, name, content)
	err := w.walk()
	for i, section := range w.sections {
		end := d.texts.size
		if i+1 < len(w.sections) {
			end = w.sections[i+1].start
		}
		visit(Text{Part: name, Name: section.name, Content: d.texts.section(section.start, end)})
	}
	if d.KeepsMarkup {
		visit(Text{Part: name, Name: markupName, IsMarkup: true, Content: d.markup.section(0, d.markup.size)})
	}
	return cmp.Or(err, d.texts.err, d.markup.err)
}

// Finish passes on the sheets of an Excel workbook, whose names and strings are in other parts.
func (d *Document) Finish(visit func(Text)) error { return d.workbook.finish(d, visit) }

// Close frees what the Document holds.
func (d *Document) Close() {
	for _, s := range []*spool{&d.texts, &d.markup, &d.workbook.rows, &d.workbook.strings, &d.workbook.stringEnds} {
		s.reset()
	}
}
