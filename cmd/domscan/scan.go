package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/domscan/domscan/internal/budget"
	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/scan"
)

// scan runs the main job and returns the exit status.
func (s *settings) scan(paths []string) (int, error) {
	started := time.Now()
	surviveClosedPipe()
	prepareTerminal()
	paths = expandWildcards(paths)
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	if s.label != "" && !slices.Equal(paths, []string{"-"}) {
		return exitTrouble, errors.New("--label names standard input, so it cannot be used with a PATH")
	}
	if s.cluster == taskStep {
		s.becomeTask()
	}
	if s.outputPath == "-" {
		s.outputPath = ""
	}
	if err := s.chooseFormat(); err != nil {
		return exitTrouble, err
	}
	if err := s.completeOptions(); err != nil {
		return exitTrouble, err
	}

	widenPipes()
	files, err := s.createOutputs(paths)
	defer files.discard()
	if err != nil {
		return exitTrouble, err
	}
	screen := new(screen) // a blank one, until the scan starts
	s.options.Warn = func(err error) { screen.interject(func() { s.complain(fmt.Errorf("warning: %w", err)) }) }
	budget.LimitGarbage(s.options.MaxMemory)
	scanner, err := scan.New(s.options)
	if err != nil {
		return exitTrouble, err
	}

	screen = s.newScreen(files.table, paths)
	rows := s.connectOutput(screen, files.baseline, paths)
	summary, err := s.write(scanner, rows, paths)
	screen.close()
	heedSignals()
	return s.finish(&outcome{Summary: summary, failure: err, elapsed: time.Since(started)}, &files)
}

// completeOptions sets those that no one flag gives.
func (s *settings) completeOptions() error {
	list, err := s.loadSuffixList()
	if err != nil {
		return err
	}
	s.options.SuffixList = list
	s.options.Since, s.options.Until = momentIn(s.options.Zone, s.since), momentIn(s.options.Zone, s.until)
	for _, name := range slices.Concat(s.output.Columns, s.output.Append) {
		if field, isOfList := column.ListFieldOf(strings.TrimPrefix(name, "+")); isOfList {
			s.options.ListFields = append(s.options.ListFields, field)
		}
	}
	return nil
}

func (s *settings) write(scanner *scan.Scanner, rows io.Writer, paths []string) (scan.Summary, error) {
	if s.label != "" {
		return scanner.WriteReader(context.Background(), rows, s.output, s.label, os.Stdin)
	}
	return scanner.Write(context.Background(), rows, s.output, paths...)
}

// connectOutput completes s.output, and returns where the rows go.
func (s *settings) connectOutput(screen *screen, baseline *destination, paths []string) io.Writer {
	s.output.Flags = s.flagsThatShapeRows()
	s.output.OnProgress = screen.advance
	s.output.OnError = func(err *scan.InputError) { screen.interject(func() { s.complain(err) }) }
	if !s.gated() {
		return screen
	}
	gate := newGateWriter(screen, paths)
	if baseline != nil {
		s.output.Baseline = baseline
	} else {
		s.output.OnFirstRow = gate.noteFailure
	}
	return gate
}

// finish commits the outputs, reports on the scan and returns the exit status.
func (s *settings) finish(result *outcome, files *outputs) (int, error) {
	hasStarted := result.Statuses != nil
	switch err := result.failure; {
	case isClosedPipe(err) && !s.gated():
		result.failure = nil
		return s.status(result), nil
	case isClosedPipe(err) && result.Rows > 0: // the gate has failed, whatever the rest of its stream holds
		result.failure = nil
		result.interruption = err
	case !hasStarted:
		return exitTrouble, err
	case err == nil:
		files.commit(result)
	}
	if files.manifest != nil {
		result.failure = cmp.Or(result.failure, s.writeManifest(files.manifest, result))
	}
	s.report(result)
	return s.status(result), result.failure
}

// An outcome is how a scan went.
type outcome struct {
	scan.Summary
	failure error
	// interruption is what stopped a gate that had failed already. Only the manifest names it.
	interruption       error
	elapsed            time.Duration
	isBaselineReplaced bool
}

func (s *settings) gated() bool {
	return len(s.options.Deny) > 0 || len(s.options.Allow) > 0 || len(s.options.Baselines) > 0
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
