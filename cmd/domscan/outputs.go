package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// outputs are what a run writes. Those that it does not are nil.
type outputs struct{ table, manifest, baseline *destination }

func (o *outputs) discard() {
	o.table.discard()
	o.manifest.discard()
	o.baseline.discard()
}

// commit puts the table or the baseline of a scan that came to its end in its place.
func (o *outputs) commit(result *outcome) {
	openedNothing := len(result.Inputs) == 0 && len(result.Errors) > 0
	switch {
	case result.Baseline != nil:
		result.failure = o.baseline.commit()
		result.isBaselineReplaced = result.failure == nil
	case !openedNothing: // or an empty table would replace a good one
		result.failure = o.table.commit()
	}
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
	switch {
	case isSameDestination(s.manifestPath, s.outputPath):
		return errors.New("--output and --manifest name the same file")
	case isSameDestination(s.manifestPath, s.updatedBaseline()):
		return errors.New("--baseline and --manifest name the same file")
	case s.options.UpdateBaseline && s.outputPath != "":
		return errors.New("--update-baseline writes the file that --baseline names, so it cannot be used with --output")
	}
	lists := append(s.patternFiles(), s.suffixList)
	read := slices.Concat(lists, s.options.Baselines, paths)
	return cmp.Or(checkNotRead(s.outputPath, read), checkNotRead(s.manifestPath, read), checkNotRead(s.updatedBaseline(), lists))
}

// patternFiles returns the FILE of each @FILE.
func (s *settings) patternFiles() (paths []string) {
	o := &s.options
	for _, pattern := range slices.Concat(o.Match, o.Exclude, o.Deny, o.Allow) {
		if path, isFile := strings.CutPrefix(pattern, "@"); isFile {
			paths = append(paths, path)
		}
	}
	return paths
}

func checkNotRead(written string, read []string) error {
	info, err := os.Stat(written)
	isRegular := err == nil && info.Mode().IsRegular()
	if isRegular && slices.ContainsFunc(read, func(path string) bool { return isSameFile(written, path) }) {
		return fmt.Errorf("%s is both read and written by this run; write to another file", written)
	}
	return nil
}

// isSameDestination reports whether writing to two paths would write one file, which need not exist yet.
func isSameDestination(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	folderA, nameA := filepath.Split(followLinks(a))
	folderB, nameB := filepath.Split(followLinks(b))
	return nameA == nameB && isSameFile(folderA+".", folderB+".")
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
