package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// outputs are what a run writes. Those that it does not are nil.
type outputs struct{ table, manifest, baseline *destination }

func (o *outputs) discard() {
	o.table.discard()
	o.manifest.discard()
	o.baseline.discard()
}

// createOutputs opens every destination before any scanning, and keeps the run's own files out of the scan.
func (s *settings) createOutputs(paths []string) (o outputs, err error) {
	if err := s.checkOutputPaths(paths); err != nil {
		return o, err
	}
	o.table, err = createDestination(s.outputPath)
	if err == nil && s.manifestPath != "" {
		o.manifest, err = createDestination(s.manifestPath)
	}
	if err == nil && s.updatedBaseline() != "" {
		o.baseline, err = createDestination(s.updatedBaseline())
	}
	for _, path := range []string{s.outputPath, s.manifestPath, s.suffixList} {
		if info, err := os.Stat(path); err == nil {
			s.options.Skip = append(s.options.Skip, info)
		}
	}
	for _, d := range []*destination{o.table, o.manifest, o.baseline, {file: os.Stderr}} {
		if d == nil {
			continue
		}
		if info, err := d.file.Stat(); err == nil {
			s.options.Skip = append(s.options.Skip, info)
		}
	}
	return o, err
}

// updatedBaseline returns the path that --update-baseline writes, or "".
func (s *settings) updatedBaseline() string {
	if s.options.UpdateBaseline && len(s.options.Baselines) == 1 {
		return s.options.Baselines[0]
	}
	return ""
}

func (s *settings) checkOutputPaths(paths []string) error {
	isManifest := func(path string) bool {
		return s.manifestPath != "" && filepath.Clean(s.manifestPath) == filepath.Clean(path)
	}
	switch {
	case isManifest(s.outputPath):
		return errors.New("--output and --manifest name the same file")
	case isManifest(s.updatedBaseline()):
		return errors.New("--baseline and --manifest name the same file")
	case s.options.UpdateBaseline && s.outputPath != "":
		return errors.New("--update-baseline writes the file that --baseline names, so it cannot be used with --output")
	}
	for _, own := range []string{s.outputPath, s.manifestPath} {
		for _, input := range slices.Concat(s.options.Baselines, paths) {
			if isSameFile(own, input) {
				return fmt.Errorf("%s is both read and written by this run; write to another file", own)
			}
		}
	}
	return nil
}

func isSameFile(a, b string) bool {
	infoA, err := os.Stat(a)
	if err != nil || !infoA.Mode().IsRegular() {
		return false
	}
	infoB, err := os.Stat(b)
	return err == nil && os.SameFile(infoA, infoB)
}
