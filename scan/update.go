package scan

import (
	"bufio"
	"errors"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/output"
)

// BaselineChanges count the keys of a baseline that was updated.
type BaselineChanges struct{ Keys, Added, Removed int }

var errUpdateNeedsWriter = errors.New("Options.UpdateBaseline needs Scanner.Write, with Output.Baseline set")

func (s *Scanner) planUpdate(out *Output) (*writePlan, error) {
	if out.Baseline == nil {
		return nil, errUpdateNeedsWriter
	}
	hasFormat := out.Format != "" && out.Format != output.List.Name
	if hasFormat || len(out.Columns) > 0 || len(out.Append) > 0 {
		return nil, errors.New("--update-baseline prints a list of changes, so it cannot be used with --format, --columns or --append")
	}
	draft := baseline.NewDraft(s.stored, s.settings, s.plan.Rules.Resolver())
	draft.Jobs = s.plan.Input.Jobs
	var refusals int64
	encoder := output.NewUpdate(draft, &refusals)
	plan, err := s.planFor(encoder.Columns(), false)
	if err != nil {
		return nil, err
	}
	plan.Collect = engine.CollectOpenFirsts // also under --lines
	finish := func(w *bufio.Writer, summary *Summary, failure error) error {
		summary.Rows = refusals
		isComplete := failure == nil && len(summary.Errors) == 0
		if !isComplete { // the keys of what was not read would be lost
			return nil
		}
		changes, err := draft.Write(out.Baseline)
		if err != nil {
			return err
		}
		output.WriteChanges(w, &changes)
		summary.Baseline = &BaselineChanges{Keys: changes.Keys, Added: len(changes.Added), Removed: len(changes.Removed)}
		return nil
	}
	return &writePlan{Plan: plan, encoder: encoder, finish: finish}, nil
}
