package scan

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/domscan/domscan/internal/baseline"
)

// baselineFiles are those of the Options, while New reads them. A header steers
// the whole scan, so they are opened early, and their keys are read last.
type baselineFiles struct {
	scanner *Scanner
	files   []*baseline.File
	closers []io.Closer
}

func (b *baselineFiles) open(o *Options) error {
	for _, path := range o.Baselines {
		text, err := b.scanner.openOwnFile(path)
		if o.UpdateBaseline && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("--baseline: %w; add --update-baseline to create it", err)
		}
		if err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
		b.closers = append(b.closers, text)
		file, err := baseline.Open(path, text, b.scanner.plan.Memory)
		if err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
		b.files = append(b.files, file)
	}
	return nil
}

func (b *baselineFiles) close() {
	for _, file := range b.closers {
		_ = file.Close() // nothing was written
	}
}

// load reads the keys.
func (b *baselineFiles) load(o *Options) (err error) {
	switch {
	case o.UpdateBaseline:
		err = b.loadForUpdate()
	case len(b.files) > 0:
		err = b.loadForGate()
	}
	if err != nil {
		return fmt.Errorf("--baseline: %w", err)
	}
	return nil
}

func (b *baselineFiles) loadForGate() (err error) {
	plan := &b.scanner.plan
	rules := &plan.Rules
	rules.Baseline, err = baseline.Load(b.files, rules.Key, rules.Resolver(), plan.Memory)
	return err
}

// loadForUpdate sets a gate that every key fails, and keeps the stored keys to compare with.
func (b *baselineFiles) loadForUpdate() (err error) {
	s := b.scanner
	rules := &s.plan.Rules
	rules.Baseline = baseline.Empty(rules.Key)
	s.stored = &baseline.Stored{}
	if len(b.files) == 0 {
		return nil
	}
	file := b.files[0]
	s.stored, err = baseline.ReadStored(file, rules.Key, rules.Resolver())
	if isConverted := file.Settings == nil && err == nil && s.stored.HasKeys(); isConverted {
		s.warn(fmt.Errorf("%s does not say which flags made it; this update has %s, and removes the keys that those do not find", file.Path, s.settings.Keys))
	}
	return err
}
