package office

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// read returns the texts of some parts, each after its name, and their markup.
func read(parts ...[2]string) (texts, markup string, err error) {
	d := Document{KeepsMarkup: true}
	defer d.Close()
	visit := func(text Text) {
		content, _ := io.ReadAll(text.Content) // the Document returns the error
		switch {
		case text.IsMarkup:
			markup += string(content)
		case len(content) > 0:
			texts += "<" + text.Name + ">" + string(content)
		}
	}
	for _, part := range parts {
		if err := d.ReadPart(part[0], strings.NewReader(part[1]), visit); err != nil {
			return texts, markup, err
		}
	}
	err = d.Finish(visit)
	return texts, markup, err
}

const openDocument = `<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0">`

var examples = map[string]struct{ part, want string }{
	"a field's code":  {`<p><r><fldChar/></r><r><instrText>HYPERLINK "http://a.c</instrText></r><r><instrText>om"</instrText></r><r><fldChar/><t>x</t></r></p>`, "<>x HYPERLINK \"http://a.com\"\n"},
	"hidden, deleted": {`<p><r><t>a.c</t></r><r><rPr><vanish/></rPr><t>h</t></r><del><r><delText>d</delText></r></del><r><t>om</t><tab/><t>b</t></r></p><p/>`, "<>a.com b a.chdom\n\n"},
	"a text box":      {`<p><t>a</t><AlternateContent><Choice><drawing><inline><p><t>b</t></p></inline></drawing></Choice><Fallback><p><t>b</t></p></Fallback></AlternateContent><t>c</t></p>`, "<>b\na c\n"},
	"relationships":   {`<R><Relationship Target="a.xml"/><Relationship Target="https://a.com/?a&amp;b" TargetMode="External"/></R>`, "<> https://a.com/?a&b\n"},
	"a note and a link": {
		openDocument + `<text:p>a.c<text:span>om</text:span><text:note><text:note-citation>1</text:note-citation><text:p>n</text:p></text:note>` +
			`<text:a xlink:href="http://b.org/">b</text:a></text:p></office:document-content>`, "<>n\na.com b http://b.org/\n",
	},
	"OpenDocument's sheets": {
		openDocument + `<spreadsheet><table name="A"><table-row number-rows-repeated="2"><table-cell/></table-row><table-row><table-cell number-columns-repeated="2"/>` +
			`<table-cell formula='of:=HYPERLINK("http://a.c"&amp;"om";[.A1])'><p>x</p><p>y</p></table-cell></table-row></table>` +
			`<table name="B"><table-row><table-cell><p>z</p></table-cell></table-row></table></spreadsheet></office:document-content>`,
		"<A>\n\n\t\tx  y  http://a.com\n<B>z\n",
	},
	"a replaced piece": {`<p><t>x </t><del><delText>a.</delText></del><del><delText>co</delText></del><ins><t>b.org</t></ins><t>.uk y</t></p>`, "<>x b.org.uk y a.co.uk\n"},
	"moved text":       {`<p><t>a.com</t><moveFrom><t> pany</t></moveFrom></p>`, "<>a.com pany\n"},
	"what floats":      {`<p><t>a.co</t><drawing><anchor><p><t>b</t></p></anchor></drawing><t>.uk</t></p>`, "<>b\na.co.uk\n"},
	"a comment in a word": {
		openDocument + `<text:p>a.co<office:annotation><text:p>n</text:p></office:annotation>.uk</text:p></office:document-content>`, "<>n\na.co.uk\n",
	},
	"formulas that compute a host": {
		`<p><f>HYPERLINK("http://a.co"&amp;B1&amp;"/x","y")</f><f>CONCAT("b.co",".uk",B1)</f></p>`, "<> http://a.co{value}/x y  b.co.uk{value}\n",
	},
	"a page's footer": {`<worksheet><headerFooter><oddFooter>&amp;L&amp;"Arial,Bold"&amp;12a.c&amp;Bom&amp;Rb</oddFooter></headerFooter></worksheet>`, "<>  a.com b\n"},
}

func TestExamples(t *testing.T) {
	for name, c := range examples {
		if got, _, err := read([2]string{"word/a.xml", c.part}); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", name, got, err, c.want)
		}
	}
}

func escaped(text string) string {
	var b bytes.Buffer
	_ = xml.EscapeText(&b, []byte(text)) // to memory
	return b.String()
}

func TestRunsAreJoinedWhereverTheyAreCutAndTheirTextIsInNoMarkup(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 9))
	const text = "SEE_HTTPS_SHOP.EXAMPLE.CO.UK?A&B"
	for range 200 {
		part := "<w:p>"
		for rest := text; rest != ""; {
			size := 1 + rng.IntN(len(rest))
			part += `<w:r><w:rPr><w:b/></w:rPr><w:t>` + escaped(rest[:size]) + "</w:t></w:r>" + []string{"", "<w:proofErr/>", "\n"}[rng.IntN(3)]
			rest = rest[size:]
		}
		part += "</w:p>"
		got, markup, err := read([2]string{"word/document.xml", part})
		if got != "<>"+text+"\n" || err != nil || len(markup) != len(part) || strings.ContainsAny(markup, "SXK?&") {
			t.Fatalf("%s gives %q, %v, with the markup %s", part, got, err, markup)
		}
		cut := part[:len("<w:p>")+rng.IntN(len(part)-len("<w:p>"))]
		if got, _, err := read([2]string{"word/document.xml", cut}); got != "" || err == nil {
			t.Fatalf("%s gives %q, %v", cut, got, err)
		}
	}
}

func TestAWorkbookIsTheSameInAnyOrderAndSize(t *testing.T) {
	for _, rows := range []int{1, 3, 12_000} {
		var sheet, shared, want strings.Builder
		for i := range rows {
			text := fmt.Sprint(strings.Repeat("x", 1000), i)
			fmt.Fprintf(&sheet, `<row r="%d"><c r="B1" t="s"><v>%d</v></c><c r="C1" t="inlineStr"><is><t>%s</t></is></c></row>`, 2*i+2, i, text)
			fmt.Fprintf(&shared, "<si><r><t>%s</t></r><r><t>.com</t></r><rPh><t>p</t></rPh></si>", text)
			fmt.Fprintf(&want, "\n\t%s.com\t%[1]s\n", text)
		}
		parts := [][2]string{
			{"xl/worksheets/a.xml", "<worksheet>" + sheet.String() + "</worksheet>"},
			{"xl/sharedStrings.xml", "<sst>" + shared.String() + "<si><t>UNUSED</t></si></sst>"},
			{"xl/workbook.xml", `<workbook><sheets><sheet name="Links" r:id="r7"/></sheets></workbook>`},
			{"xl/_rels/workbook.xml.rels", `<R><Relationship Id="r7" Target="worksheets/a.xml"/></R>`},
		}
		for range 2 {
			if got, markup, err := read(parts...); got != "<Links>"+want.String() || err != nil || !strings.Contains(markup, "UNUSED") {
				t.Errorf("%d rows: got %.80q, %v", rows, got, err)
			}
			slices.Reverse(parts)
		}
		if _, _, err := read(parts[0]); err == nil {
			t.Error("no error without the strings")
		}
	}
}

func FuzzPart(f *testing.F) {
	for _, c := range examples {
		f.Add(c.part)
	}
	f.Add(`<worksheet><row r="2"><c r="B2" t="s"><v>0</v><f>"a"</f></c></row></worksheet>`)
	f.Fuzz(func(t *testing.T, part string) {
		texts, _, err := read([2]string{"xl/sharedStrings.xml", "<sst><si><t>s</t></si></sst>"}, [2]string{"xl/a.xml", part})
		if err == nil && strings.Contains(texts, sharedMark) {
			t.Errorf("a mark is left in %q", texts)
		}
	})
}
