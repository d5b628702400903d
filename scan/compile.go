package scan

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/engine"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/input/charset"
	"github.com/domscan/domscan/internal/input/chunk"
	"github.com/domscan/domscan/internal/input/pre"
	"github.com/domscan/domscan/internal/input/walk"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/reading"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/textfile"
)

const (
	defaultMaxDepth = 8
	defaultMaxRatio = 10_000
	maxJobs         = 1024
)

// New checks the options and reads the files that they name.
func New(o Options) (*Scanner, error) {
	s := &Scanner{redact: o.Redact, noMask: o.NoMask, allowEmpty: o.AllowEmpty || o.Diff, warn: o.Warn, spareScans: new(sync.Pool), spareParsers: new(sync.Pool)}
	if s.warn == nil {
		s.warn = func(error) {}
	}
	o.Globs = slices.Clone(o.Globs)
	for i, glob := range o.Globs { // so that a baseline's header holds on every system
		o.Globs[i] = filepath.ToSlash(glob)
	}
	baselines := &baselineFiles{scanner: s}
	defer baselines.close()
	steps := []func(*Options) error{
		checkLimits, checkGates, s.compileInput,
		baselines.open, baselines.settleKeys, baselines.settleScope, s.checkConflicts,
		s.compileLexer, s.compileRules, s.compileRows,
		s.compileQuery, s.compileGrouping, s.compileLayout,
		s.loadPatterns, baselines.load, s.compileGate,
	}
	for _, step := range steps {
		if err := step(&o); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *Scanner) compileInput(o *Options) (err error) {
	s.plan.Memory = budget.New(o.MaxMemory)
	config := &s.plan.Input
	*config = input.Config{
		Files: walk.Filter{Skip: slices.Clone(o.Skip), Follow: o.Follow, ExcludesNamed: o.isGated()},
		Chunks: chunk.Config{
			Size: o.ChunkSize, Behind: lex.Behind, Ahead: lex.Ahead, IsBreak: reading.IsBreak,
			Start: o.RangeStart, End: o.RangeEnd,
		},
		ReadsMarkup: len(o.Deny) > 0,
		MaxDepth:    cmp.Or(o.MaxDepth, defaultMaxDepth),
		MaxRatio:    cmp.Or(o.MaxRatio, defaultMaxRatio),
		Jobs:        min(cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)), maxJobs),
	}
	if o.Diff {
		config.Diff = &input.DiffConfig{Since: o.Since, Until: o.Until}
	}
	if err := walk.Globs(o.Globs).Check(); err != nil {
		return fmt.Errorf("--glob: %w", err)
	}
	for _, written := range o.Pre {
		command, err := pre.Parse(written)
		if err != nil {
			return fmt.Errorf("--pre: %w", err)
		}
		config.Pre = append(config.Pre, command)
	}
	if o.Encoding != "" {
		config.Encoding, err = charset.Named(o.Encoding)
		if err != nil {
			return fmt.Errorf("--encoding: %w", err)
		}
	}
	return nil
}

func (s *Scanner) compileRules(o *Options) (err error) {
	rules := &s.plan.Rules
	*rules = policy.Rules{
		List: s.plan.Lexer.List, Private: o.Private, StripWWW: o.StripWWW, Escapes: s.plan.Lexer.Escapes(), Lines: o.Lines,
		Key: s.settings.Key, NoNested: o.NoNested, External: o.External,
	}
	for _, text := range o.After {
		rules.After = append(rules.After, []byte(text))
	}
	for _, text := range o.IgnoreMarkers {
		rules.Markers = append(rules.Markers, []byte(text))
	}
	if o.Base != "" {
		rules.Base, err = policy.ParseBase(o.Base, rules.Resolver())
		if err != nil {
			return fmt.Errorf("--base: %q: %w", o.Base, err)
		}
	}
	rules.Kinds, err = setOf[record.Set[record.Kind]]("--type", o.Types, record.KindNames[:])
	return err
}

func keyLevelOf(o *Options) (host.KeyLevel, error) {
	level, err := indexOf("--key", cmp.Or(o.Key, KeyHost), host.KeyNames[:])
	return host.KeyLevel(level), err
}

func (s *Scanner) compileRows(o *Options) (err error) {
	switch {
	case o.counts():
		s.plan.Collect = engine.CollectCounts
	case o.All || o.Lines:
		s.plan.Collect = engine.CollectAll
	}
	s.plan.Top = o.Top
	s.statuses, err = setOf[record.Set[record.Status]]("--status", o.Statuses, record.StatusNames[:])
	return err
}

// openOwnFile opens a file that steers the scan, and keeps it out of the scan.
func (s *Scanner) openOwnFile(path string) (*textfile.File, error) {
	file, err := textfile.Open(path)
	if err == nil {
		s.plan.Input.Files.Skip = append(s.plan.Input.Files.Skip, file.Info)
	}
	return file, err
}

// readOwnFile is openOwnFile for a file that is needed whole.
func (s *Scanner) readOwnFile(path string) (string, error) {
	file, err := s.openOwnFile(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	text, err := file.ReadAll(s.plan.Memory)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// planFor completes the plan for one scan. namesOnly says that its rows have no place for a status.
func (s *Scanner) planFor(columns []*column.Def, namesOnly bool) (*engine.Plan, error) {
	columns, err := s.withListFields(columns)
	if err != nil {
		return nil, err
	}
	plan := s.plan
	plan.Schema = column.NewSchema(columns, s.masking(plan.Rules.Gated()))
	plan.Shown = s.statusesShown(namesOnly || s.redact)
	return &plan, s.planRecords(&plan)
}

func (s *Scanner) masking(gated bool) column.Masking {
	switch {
	case s.redact:
		return column.MaskInput
	case gated && !s.noMask:
		return column.MaskSecrets
	}
	return column.MaskNothing
}

// statusesShown returns the statuses to print. With namesOnly, the default is accepted and duplicate.
func (s *Scanner) statusesShown(namesOnly bool) record.Set[record.Status] {
	givesRowForEachLine := s.plan.Rules.Lines && s.plan.Collect == engine.CollectAll
	switch {
	case s.plan.Rules.Gated(): // nothing may hide a failure
		return record.AllStatuses
	case s.statuses != 0:
		return s.statuses
	case namesOnly && !givesRowForEachLine && s.plan.Rules.Kinds.Has(record.IP): // which is never accepted
		return record.SetOf(record.Accepted, record.Duplicate, record.Separate)
	case namesOnly && !givesRowForEachLine:
		return record.SetOf(record.Accepted, record.Duplicate)
	}
	return record.AllStatuses
}
