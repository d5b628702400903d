package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/scan"
)

// report prints --stats, or else the closing line that a person at a terminal gets.
func (s *settings) report(result *outcome) {
	isTable := s.output.Format == output.Table.Name
	hasReader := isTerminal(os.Stderr) || isTable
	forPerson := hasReader && !s.quiet && result.failure == nil
	rowsArePiped := !s.output.Terminal && s.outputPath == "" && !isTable // and so may yet reach the terminal
	switch {
	case s.stats:
		fmt.Fprint(os.Stderr, stats(result))
	case s.options.UpdateBaseline: // which has a line of its own
	case forPerson && (!rowsArePiped || result.Rows == 0):
		fmt.Fprintln(os.Stderr, s.closingLine(result))
	}
	if s.options.UpdateBaseline {
		s.reportUpdate(result)
	}
	usedDefaultModes := len(s.options.Find) == 0 && !s.options.Lines && !s.gated() && len(s.output.Append) == 0
	if forPerson && usedDefaultModes && foundLittle(result) {
		fmt.Fprintln(os.Stderr, "Only http and https URLs and emails are found by default. For names such as example.com, add --find bare; see --help for more.")
	}
}

// reportUpdate says what became of the baseline, also where nobody watches: a CI log should tell.
func (s *settings) reportUpdate(result *outcome) {
	path, changes := s.updatedBaseline(), result.Baseline
	switch {
	case !result.isBaselineReplaced:
		s.complain(fmt.Errorf("%s was left as it was, since the scan was not complete", path))
	case !s.quiet:
		fmt.Fprintf(os.Stderr, "%s has %s: %d added, %d removed\n", output.AppendVisible(nil, path), counted(int64(changes.Keys), "key"), changes.Added, changes.Removed)
	}
}

// foundLittle reports whether the text had so few candidates that its hosts may be written in another way, as in a DNS log.
func foundLittle(result *outcome) bool {
	const linesPerCandidate, fewRows = 10, 25
	var candidates, lines int64
	for _, n := range result.Statuses {
		candidates += n
	}
	for _, input := range result.Inputs {
		lines += input.Lines
	}
	isSparse := candidates*linesPerCandidate < lines && result.Statuses[scan.Accepted] <= fewRows
	return result.Bytes > 0 && (candidates == 0 || isSparse)
}

func counted(n int64, noun string) string {
	return humanize.Comma(n) + " " + english.PluralWord(int(n), noun, "")
}

func (s *settings) closingLine(result *outcome) string {
	rows := counted(result.Rows, "row")
	switch {
	case s.gated() && result.Rows > 0:
		rows = "gate failed: " + rows
	case result.Passed:
		rows = "gate passed: " + rows
	}
	line := fmt.Sprintf("%s from %s, %s in %s", rows, counted(int64(len(result.Inputs)), "input"),
		humanize.Bytes(uint64(result.Bytes)), result.elapsed.Round(time.Millisecond))
	if len(result.Errors) > 0 {
		line += "; " + counted(int64(len(result.Errors)), "error")
	}
	return line
}

func stats(result *outcome) string {
	var b strings.Builder
	line := func(name, value string) { fmt.Fprintf(&b, "%-19s%s\n", name, value) }
	line("inputs", fmt.Sprint(len(result.Inputs)))
	line("errors", fmt.Sprint(len(result.Errors)))
	line("bytes", fmt.Sprint(result.Bytes))
	line("time", fmt.Sprintf("%.3f s", result.elapsed.Seconds()))
	line("speed", humanize.Bytes(uint64(float64(result.Bytes)/max(result.elapsed.Seconds(), 1e-6)))+"/s")
	line("rows printed", fmt.Sprint(result.Rows))
	for status, name := range record.StatusNames {
		line(name, fmt.Sprint(result.Statuses[scan.Status(name)]))
		for _, reason := range record.Reasons {
			addsToStatus := reason.Status == record.Status(status) && reason.Code != name
			if n := result.Reasons[reason.Code]; addsToStatus && n > 0 {
				line("  "+reason.Code, fmt.Sprint(n))
			}
		}
	}
	return b.String()
}
