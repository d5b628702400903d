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

// A baselineUpdate is what Options.UpdateBaseline starts from.
type baselineUpdate struct {
	settings baseline.Settings
	stored   *baseline.Stored
}

var errUpdateInLoop = errors.New("Options.UpdateBaseline needs Scanner.Write, with Output.Baseline set")

func (s *Scanner) planUpdate(out *Output) (*writePlan, error) {
	if out.Baseline == nil {
		return nil, errUpdateInLoop
	}
	hasFormat := out.Format != "" && out.Format != output.List.Name
	if hasFormat || len(out.Columns) > 0 || len(out.Append) > 0 {
		return nil, errors.New("--update-baseline prints a list of changes, so it cannot be used with --format, --columns or --append")
	}
	draft := baseline.NewDraft(s.update.stored, s.update.settings, s.plan.Rules.Resolver())
	encoder := output.NewUpdate(draft)
	plan, err := s.planFor(encoder.Columns(), false)
	if err != nil {
		return nil, err
	}
	plan.Collect = engine.CollectFirsts // also under --lines
	finish := func(w *bufio.Writer, summary *Summary, failure error) error {
		summary.Rows = encoder.Failures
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
