package engine

import (
	"slices"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/parse"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
	"github.com/domscan/domscan/internal/simd"
)

// A Parser reads single candidates. No filter or gate applies, and its rows have no source. It is not safe for concurrent use.
type Parser struct {
	rules   *policy.Rules
	needs   column.Needs
	parser  *parse.Parser
	secrets *rows.SecretLocator // nil unless the rows are masked
	builder *rows.Builder

	splitter *parse.PlainSplitter
	judge    *policy.Judge
	plain    parse.PlainURL

	text, store []byte
	finding     rows.Finding
	nowhere     rows.Place
}

// NewParser returns a Parser that reads hosts as the rules do, and gives rows in a schema.
func NewParser(r *policy.Rules, schema *column.Schema) *Parser {
	rules := &policy.Rules{List: r.List, Private: r.Private, StripWWW: r.StripWWW, Escapes: r.Escapes, Base: r.Base, Lines: true}
	p := &Parser{rules: rules, needs: schema.Needs(), parser: rules.NewParser(), builder: rows.NewBuilder(rules, schema)}
	p.splitter = parse.NewPlainSplitter()
	p.judge = policy.NewJudge(rules, true)
	if p.needs.Has(column.NeedsSecrets) {
		p.secrets = rows.NewSecretLocator(true, p.needs.Has(column.NeedsTrigger))
	}
	return p
}

// load copies a candidate to where the vector kernels may read past its end.
func (p *Parser) load(candidate string) {
	p.text = append(slices.Grow(p.text[:0], len(candidate)+simd.Window), candidate...)
}

// ParsePlain is the short way for a parse.PlainURL. It returns nil for any other candidate, and if the
// host is not accepted. It knows of no base and masks nothing. Its results are valid until the next call.
func (p *Parser) ParsePlain(candidate string) (*parse.PlainURL, *host.Host) {
	p.load(candidate)
	if !p.splitter.Split(&p.plain, p.text) {
		return nil, nil
	}
	p.judge.Judge(p.text[p.plain.Host.Start:p.plain.Host.End], policy.Context{Origin: host.NetworkURL})
	if p.judge.Host.Reason != record.NoReason {
		return nil, nil
	}
	return &p.plain, &p.judge.Host
}

// Parse returns the row of all of candidate, which is valid until the next call.
func (p *Parser) Parse(candidate string) *record.Row {
	p.load(candidate)
	p.parser.Reset()
	hit := p.parser.Whole(p.text, 0, len(p.text))
	if p.rules.Base != nil {
		p.rules.Base.LendHost(&hit)
	}
	p.store = p.finding.Take(slices.Grow(p.store[:0], 2*len(candidate)+simd.Window), p.text, &hit, p.needs)
	if p.secrets != nil {
		p.secrets.Reset(p.text, 0)
		p.secrets.Locate(&p.finding, &hit)
	}
	return p.builder.Build(&p.finding, &p.nowhere, false)
}
