package scan

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/input/readerr"
	"github.com/domscan/domscan/internal/input/walk"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/internal/record"
)

// A clusterPlan is all that a cluster must know to share a scan among tasks, and to join their tables.
type clusterPlan struct {
	Inputs []clusterInput `json:"inputs"`
	// ChoosesFiles says that globs or git's rules apply, as they cannot to a URL.
	ChoosesFiles bool `json:"chooses_files"`
	// CanCut says that a plain text may be cut into ranges. A task then needs Context
	// bytes on each side of its own, and must start at a multiple of Block.
	CanCut  bool `json:"can_cut"`
	Block   int  `json:"block"`
	Context int  `json:"context"`

	// Columns are the user's. A task's rows have TaskColumns too.
	Columns     []clusterColumn `json:"columns"`
	TaskColumns []clusterColumn `json:"task_columns"`
	Counts      bool            `json:"counts"`
	// Repeat has the cells that mark a row as a duplicate. It is nil if repeats are dropped.
	Repeat map[string]string `json:"repeat"`
	// Statuses and Top choose among the joined rows.
	Statuses  []string `json:"statuses"`
	Top       int      `json:"top"`
	IsGate    bool     `json:"is_gate"`
	NeedsText bool     `json:"needs_text"`
}

// A clusterInput is a URL, or a file with its size.
type clusterInput struct {
	URL  string `json:"url,omitempty"`
	Path []byte `json:"path,omitempty"` // which need not be UTF-8
	Size int64  `json:"size"`
}

type clusterColumn struct {
	Name string `json:"name"`
	column.Merge
}

// ClusterPlan describes a scan to the Spark job of the same release, whose tasks set Output.ForCluster.
// It lists the files, but not those of a path that is a URL. The JSON may change with any release.
func (s *Scanner) ClusterPlan(out Output, paths ...string) (json.RawMessage, error) {
	shown, err := s.columnsOf(output.CSV, out.Columns)
	if err != nil {
		return nil, err
	}
	ofTask, err := s.withClusterColumns(shown)
	if err != nil {
		return nil, err
	}
	plan, err := s.planFor(ofTask, false)
	if err != nil {
		return nil, err
	}
	rules, config := &plan.Rules, &plan.Input
	needsWholeLines := config.Chunks.Records != nil || rules.Markers != nil
	p := clusterPlan{
		ChoosesFiles: len(config.Files.Globs) > 0 || config.Files.GitIgnore,
		CanCut:       !needsWholeLines && config.Encoding == nil, Block: lex.BlockSize, Context: max(lex.Behind, lex.Ahead),
		Columns: describe(shown), TaskColumns: describe(ofTask), Counts: plan.Collect == engine.CollectCounts,
		Top: plan.Top, IsGate: rules.Gated(), NeedsText: rules.Gated() && !s.allowEmpty,
	}
	for status, name := range record.StatusNames {
		if plan.Shown.Has(record.Status(status)) {
			p.Statuses = append(p.Statuses, name)
		}
	}
	if plan.Collect == engine.CollectAll {
		p.Repeat = map[string]string{
			column.Status.Name: string(Duplicate), column.ReasonCode.Name: record.Reasons[record.Repeat].Code,
			column.RejectionReason.Name: host.RepeatSentences[rules.Key],
		}
	}
	if p.Inputs, err = s.clusterInputs(paths); err != nil {
		return nil, err
	}
	return json.Marshal(p)
}

func describe(columns []*column.Def) (described []clusterColumn) {
	for _, def := range columns {
		described = append(described, clusterColumn{def.Name, def.Merge()})
	}
	return described
}

// withClusterColumns adds those by which a cluster joins and orders the rows.
func (s *Scanner) withClusterColumns(columns []*column.Def) ([]*column.Def, error) {
	by, err := s.withListFields(s.byColumns)
	for _, def := range []*column.Def{column.KeyDigest(by), column.SourceNumber, column.Offset, column.Status} {
		columns = withColumn(columns, def)
	}
	if s.plan.Collect == engine.CollectCounts {
		columns = withColumn(columns, column.Count)
	}
	return columns, err
}

func (s *Scanner) clusterInputs(paths []string) ([]clusterInput, error) {
	inputs := []clusterInput{}
	var passedOver []*engine.InputError
	for _, path := range paths {
		if strings.Contains(path, "://") {
			inputs = append(inputs, clusterInput{URL: path})
			continue
		}
		for file := range walk.Files([]string{path}, s.plan.Input.Files) {
			_, isPassedOver := errors.AsType[readerr.PassedOver](file.Err)
			switch {
			case isPassedOver:
				passedOver = append(passedOver, &engine.InputError{Source: file.Path, Err: file.Err})
			case file.Err != nil:
				return nil, &InputError{Source: file.Path, Offset: -1, Err: readerr.WithoutPath(file.Err)}
			case file.IsStdin() || !file.Info.Mode().IsRegular():
				return nil, &InputError{Source: file.Path, Offset: -1, Err: errors.New("a pipe or standard input cannot be distributed")}
			default:
				inputs = append(inputs, clusterInput{Path: []byte(file.Path), Size: file.Info.Size()})
			}
		}
	}
	if len(passedOver) > 0 {
		s.warn(passedOverWarning(passedOver))
	}
	return inputs, nil
}
