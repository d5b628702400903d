package rows

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/trie"
)

var rules = &policy.Rules{List: trie.Default(), Escapes: reading.Standard}

// lastFinding returns the finding of a text's last candidate. The text is then overwritten.
func lastFinding(t *testing.T, written string, needs column.Needs) *Finding {
	t.Helper()
	text := []byte(written)
	var f *Finding
	secrets := NewSecretLocator(false, needs.Has(column.NeedsTrigger))
	secrets.Reset(text, 0)
	lexer := lex.New(lex.Config{List: rules.List, Modes: lex.Bare})
	lexer.Scan(lex.Window{Text: text, To: len(text)}, func(hits []lex.Hit) {
		for i := range hits {
			hits[i].End = int32(lexer.End(&hits[i]))
			f = &Finding{}
			f.Take(nil, text, &hits[i], needs)
			secrets.Locate(f, &hits[i])
		}
	})
	if f == nil {
		t.Fatalf("%q holds no candidate", written)
	}
	clear(text)
	return f
}

// cellsOf returns a finding's cells in some columns, between bars.
func cellsOf(f *Finding, schema *column.Schema, isRepeat bool) string {
	place := &Place{Start: column.Location{Source: "a.log", SourceNumber: 2, Line: 10}, Offset: 1000}
	var texts []string
	for _, cell := range NewBuilder(rules, schema).Build(f, place, isRepeat).Cells {
		if cell.IsNumber {
			cell.Text = strconv.FormatInt(cell.Number, 10)
		}
		texts = append(texts, cell.Text)
	}
	return strings.Join(texts, "|")
}

func TestCells(t *testing.T) {
	const url = "one\ntwo https://bob:pw@News.BBC.co.uk:8443/a?token=b#c three\r\n"
	long := strings.Repeat("é", 600)
	for _, c := range []struct {
		text, columns string
		masking       column.Masking
		isRepeat      bool
		want          string
	}{
		{text: url, columns: "source source_row offset end_offset candidate_type", want: "a.log|11|1008|1054|url"},
		{text: url, columns: "full_host normalized_host subdomain domain_label registrable_domain public_suffix", want: "News.BBC.co.uk|news.bbc.co.uk|news|bbc|bbc.co.uk|co.uk"},
		{text: url, columns: "scheme userinfo port path query fragment", want: "https|bob:pw|8443|/a|token=b|c"},
		{text: url, columns: "status reason_code rejection_reason", isRepeat: true, want: "duplicate|duplicate|Duplicate normalized host"},
		{text: url, columns: "count last_source last_row pattern relation", want: "||||"},
		{text: url, columns: "source original_match userinfo port path line", masking: column.MaskInput, want: "2|https://News.BBC.co.uk|***|8443|***|***"},
		{text: url, columns: "userinfo query line", masking: column.MaskSecrets, want: "***|***|two https://***News.BBC.co.uk***"},
		{text: "x https://a.com/b?token=c#d e", columns: "original_match path query fragment line", masking: column.MaskSecrets, want: "https://a.com|/b|token=***|***|x https://a.com/b?token=***"},
		{text: "http://a.com:hunter2/x", columns: "original_match full_host line", masking: column.MaskSecrets, want: "http://a.com|a.com|http://a.com:***"},
		{text: "http://kim:hunter2/x", columns: "original_match full_host line", masking: column.MaskSecrets, want: "http://***|***|http://***"},
		{text: url, columns: "offset end_offset", masking: column.MaskSecrets, want: "1008|1054"},
		{text: "token=ab.cd.com", columns: "original_match full_host subdomain public_suffix status", masking: column.MaskSecrets, want: "***|***|***|***|accepted"},
		{text: "http://a.com%2Fsecret", columns: "original_match full_host", masking: column.MaskInput, want: "http://***|***"},
		{text: "http://${HOST}/", columns: "full_host normalized_host status", masking: column.MaskInput, want: "${HOST}||rejected"},
		{text: "http://10.0.0.1/", columns: "status host_type registrable_domain suffix_section", isRepeat: true, want: "separate|ipv4||"},
		{text: "mailto:bob@xn--bcher-kva.de", columns: "original_match scheme unicode_host", want: "bob@xn--bcher-kva.de|mailto|bücher.de"},
		{text: `https:\/\/a.github.io\/p`, columns: "via path private_domain suffix_section", want: "json|/p|a.github.io|icann"},
		{text: "\uFEFFsee a.com", columns: "line", want: "see a.com"},
		{text: long + " a.com " + long, columns: "line", want: long[:1022] + " a.com " + long[:1022]},
		{text: long + " a.com " + long, columns: "line", masking: column.MaskSecrets, want: " a.com"},
	} {
		var columns []*column.Def
		for name := range strings.FieldsSeq(c.columns) {
			columns = append(columns, column.Named(name))
		}
		schema := column.NewSchema(columns, c.masking)
		if got := cellsOf(lastFinding(t, c.text, schema.Needs()), schema, c.isRepeat); got != c.want {
			t.Errorf("%s of %.60q:\n got %q\nwant %q", c.columns, c.text, got, c.want)
		}
	}
}

// A column that forgot a need would be right only beside another that has it.
func TestEachColumnStatesItsNeeds(t *testing.T) {
	const text = "see https://bob@a.b.github.io:81/p?q#f now"
	for _, masking := range []column.Masking{column.MaskNothing, column.MaskSecrets, column.MaskInput} {
		all := column.NewSchema(column.All, masking)
		want := strings.Split(cellsOf(lastFinding(t, text, all.Needs()), all, false), "|")
		for i, def := range column.All {
			alone := column.NewSchema([]*column.Def{def}, masking)
			if got := cellsOf(lastFinding(t, text, alone.Needs()), alone, false); got != want[i] {
				t.Errorf("%s alone is %q, and beside the others %q", def.Name, got, want[i])
			}
		}
	}
}

// fillFields gives each exported field, at any depth, a value that is not zero.
func fillFields(t *testing.T, v reflect.Value, next *int) {
	*next++
	switch {
	case !v.CanSet(), v.Type() == reflect.TypeFor[*lex.Decoded](): // a finding holds the decoded text itself
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fillFields(t, field, next)
		}
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.Slice:
		v.SetBytes([]byte(strconv.Itoa(*next)))
	case v.Kind() == reflect.String:
		v.SetString(strconv.Itoa(*next))
	case v.CanInt():
		v.SetInt(int64(*next%2*2-1) * int64(*next) * 1000)
	case v.CanUint():
		v.SetUint(uint64(*next))
	default:
		t.Fatalf("a field of type %s needs a value here", v.Type())
	}
}

func TestPackingKeepsEveryField(t *testing.T) {
	for _, normal := range []bool{false, true} {
		var f, unpacked Finding
		fillFields(t, reflect.ValueOf(&f).Elem(), new(int))
		f.IsNormal = normal
		key := []byte("another host")
		if normal {
			key = f.Match.Hit.Host
		}
		unpacked.Unpack(f.Pack(nil), key)
		if !reflect.DeepEqual(unpacked, f) {
			t.Errorf("got  %+v\nwant %+v", unpacked, f)
		}
	}
}
