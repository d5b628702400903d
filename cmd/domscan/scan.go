package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/scan"
)

// scan runs the main job and returns the exit status.
func (s *settings) scan(paths []string) (int, error) {
	started := time.Now()
	surviveClosedPipe()
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	if s.outputPath == "-" {
		s.outputPath = ""
	}
	if err := s.chooseFormat(); err != nil {
		return exitTrouble, err
	}
	list, err := s.loadSuffixList()
	if err != nil {
		return exitTrouble, err
	}
	s.options.SuffixList = list

	widenPipes()
	table, manifest, err := s.createOutputs(paths)
	defer table.discard()
	defer manifest.discard()
	if err != nil {
		return exitTrouble, err
	}
	s.options.Warn = func(err error) { s.complain(fmt.Errorf("warning: %w", err)) }
	budget.LimitGarbage(s.options.MaxMemory)
	scanner, err := scan.New(s.options)
	if err != nil {
		return exitTrouble, err
	}

	screen := s.newScreen(table, paths)
	s.output.OnProgress = screen.advance
	s.output.OnError = func(err *scan.InputError) { screen.interject(func() { s.complain(err) }) }
	var rows io.Writer = screen
	if s.gated() {
		gate := newGateWriter(screen, paths)
		s.output.OnFirstRow = gate.noteFailure
		rows = gate
	}
	summary, err := scanner.Write(context.Background(), rows, s.output, paths...)
	screen.close()
	heedSignals()

	result := outcome{Summary: summary, failure: err, elapsed: time.Since(started)}
	switch {
	case isClosedPipe(err) && !s.gated():
		result.failure = nil
		return s.status(&result), nil
	case isClosedPipe(err) && summary.Rows > 0: // the gate has failed, whatever the rest of its stream holds
		result.failure = nil
		result.interruption = err
	case summary.Statuses == nil: // the scan did not start
		return exitTrouble, err
	case err == nil && (len(summary.Inputs) > 0 || len(summary.Errors) == 0):
		// If nothing could be opened, an empty table must not replace a good one.
		result.failure = table.commit()
	}
	if manifest != nil {
		result.failure = cmp.Or(result.failure, s.writeManifest(manifest, &result))
	}
	s.report(&result)
	return s.status(&result), result.failure
}

// An outcome is how a scan went.
type outcome struct {
	scan.Summary
	failure error
	// interruption is what stopped a gate that had failed already. Only the manifest names it.
	interruption error
	elapsed      time.Duration
}

func (s *settings) gated() bool {
	return len(s.options.Deny) > 0 || len(s.options.Allow) > 0 || s.options.Baseline != ""
}

func (s *settings) status(result *outcome) int {
	switch {
	case result.failure != nil || len(result.Errors) > 0:
		return exitTrouble
	case s.gated() && result.Rows > 0:
		return exitGateFailed
	}
	return exitDone
}

// createOutputs opens the table's and the manifest's destination, before any
// scanning, and keeps the run's own files out of the scan.
func (s *settings) createOutputs(paths []string) (table, manifest *destination, err error) {
	if s.manifestPath != "" && filepath.Clean(s.manifestPath) == filepath.Clean(s.outputPath) {
		return nil, nil, errors.New("--output and --manifest name the same file")
	}
	for _, own := range []string{s.outputPath, s.manifestPath} {
		for _, input := range append([]string{s.options.Baseline}, paths...) {
			if isSameFile(own, input) {
				return nil, nil, fmt.Errorf("%s is both read and written by this run; write to another file", own)
			}
		}
	}
	table, err = createDestination(s.outputPath)
	if err == nil && s.manifestPath != "" {
		manifest, err = createDestination(s.manifestPath)
	}
	own := []string{s.outputPath, s.manifestPath, s.suffixList}
	for _, path := range own {
		if info, err := os.Stat(path); err == nil {
			s.options.Skip = append(s.options.Skip, info)
		}
	}
	for _, d := range []*destination{table, manifest, {file: os.Stderr}} {
		if d != nil {
			if info, err := d.file.Stat(); err == nil {
				s.options.Skip = append(s.options.Skip, info)
			}
		}
	}
	return table, manifest, err
}

func isSameFile(a, b string) bool {
	infoA, err := os.Stat(a)
	if err != nil || !infoA.Mode().IsRegular() {
		return false
	}
	infoB, err := os.Stat(b)
	return err == nil && os.SameFile(infoA, infoB)
}
