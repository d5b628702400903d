package engine

import (
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/rows"
)

// Parse returns the row of all of text as one candidate. No filter or gate applies, and the row has no source.
func Parse(r *policy.Rules, schema *column.Schema, text []byte) *record.Row {
	rules := &policy.Rules{List: r.List, Private: r.Private, StripWWW: r.StripWWW, Decoder: r.Decoder, Base: r.Base, Lines: true}
	hit := rules.NewParser().Whole(text, 0, len(text))
	if rules.Base != nil {
		rules.Base.LendHost(&hit)
	}
	var finding rows.Finding
	finding.Take(nil, text, &hit, schema.Needs())
	if schema.Needs().Has(column.NeedsSecrets) {
		secrets := rows.NewSecretLocator(true)
		secrets.Reset(text, 0)
		secrets.Locate(&finding, &hit)
	}
	return rows.NewBuilder(rules, schema).Build(&finding, &rows.Place{}, false)
}
