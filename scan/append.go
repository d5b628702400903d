package scan

import (
	"math/bits"
	"slices"

	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/output"
)

// planAppend returns the plan for Output.Append.
func (s *Scanner) planAppend(out *Output) (*writePlan, error) {
	hasOneField := bits.OnesCount64(uint64(s.query.Scanned())) == 1
	choosesRows := s.plan.Collect != engine.CollectFirsts || len(s.byColumns) > 0 || s.statuses != 0
	err := firstFailure([]check{
		{!hasOneField, "--append needs exactly one --field, whose value gives the columns"},
		{!slices.Contains([]string{"", "csv", "tsv", "jsonl"}, out.Format), "--append keeps its input's format, so it cannot write " + out.Format},
		{len(out.Columns) > 0, "--append keeps its input's columns, so it cannot be used with --columns"},
		{choosesRows, "--append gives a row for each record, so it cannot be used with --all, --count, --top, --by or --status"},
		{s.redact || s.plan.Rules.Gated(), "--append copies its input, secrets too, so it cannot be used with a gate or --redact"},
	})
	if err != nil {
		return nil, err
	}
	columns, err := withNamedColumns(nil, "--append", out.Append)
	if err != nil {
		return nil, err
	}
	plan, err := s.planFor(columns, false)
	if err != nil {
		return nil, err
	}
	for _, def := range columns {
		slots, err := plan.Input.Chunks.Records.Watch(def.Name)
		if err != nil {
			return nil, err
		}
		plan.Records.Appended |= slots
	}
	plan.Input.Chunks.Records.KeepsRecordsWhole = true
	plan.Input.Chunks.Records.Prepare()
	plan.Collect = engine.CollectRecords
	plan.Records.AppendFormat = out.Format
	plan.Records.SearchesValues = true
	return &writePlan{Plan: plan, encoder: output.NewAppender(output.Config{Columns: columns, Terminal: out.Terminal})}, nil
}
