package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/domscan/domscan/internal/input"
	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/scan"
)

// The steps of --cluster, through which the Spark job learns all that it knows of a scan.
const (
	planStep  = "plan"  // prints a clusterJob
	probeStep = "probe" // prints whether the file that starts with standard input can be cut into ranges
	taskStep  = "task"  // scans one task's share
)

// refusals say why a flag cannot be distributed. Any other is passed on to the tasks.
var refusals = map[string]string{
	"list":            "the result is a table; choose its --columns",
	"append":          "the result is a table, not a copy of the input",
	"redact":          "no executor knows the numbers of all sources",
	"update-baseline": "no executor sees all the keys; update the baseline on one machine",
	"pre":             "the executors may lack its commands; convert the files first",
	"diff":            "a diff cannot be cut into ranges; scan it on one machine",
	"range":           "the job cuts the ranges; see --split-size",
	"label":           "standard input cannot be",
	"output":          "give it to the job as a flag of its own",
	"format":          "give it to the job as a flag of its own",
	"manifest":        "it describes one process",
	"stats":           "it describes one process",
	"version":         "it scans nothing",
	"completion":      "it scans nothing",
	"man":             "it scans nothing",
}

type clusterJob struct {
	Arguments []clusterArgument `json:"arguments"`
	Scan      json.RawMessage   `json:"scan"`
}

// A clusterArgument of each task is its Text, followed by where the File has been shipped, if it has one.
type clusterArgument struct {
	Text string `json:"text"`
	File string `json:"file,omitempty"`
}

func (s *settings) printClusterPlan(paths []string) (err error) {
	var job clusterJob
	if job.Arguments, err = s.taskArguments(); err != nil {
		return err
	}
	if len(paths) == 0 {
		return errors.New("name the paths to scan; standard input cannot be distributed")
	}
	s.options.Warn = func(err error) { s.complain(fmt.Errorf("warning: %w", err)) }
	if err := s.completeOptions(); err != nil {
		return err
	}
	scanner, err := scan.New(s.options)
	if err != nil {
		return err
	}
	if job.Scan, err = scanner.ClusterPlan(s.output, paths...); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(job)
}

func (s *settings) taskArguments() ([]clusterArgument, error) {
	arguments := []clusterArgument{{Text: "--cluster=" + taskStep}}
	for spec, typed := range s.givenFlags() {
		if reason, isRefused := refusals[spec.name]; isRefused {
			return nil, fmt.Errorf("--%s cannot be distributed: %s", spec.name, reason)
		}
		start := "--" + spec.name + "="
		list, isList := strings.CutPrefix(typed, "@")
		switch {
		case spec.name == "cluster":
		case spec.argument == "FILE":
			arguments = append(arguments, clusterArgument{start, typed})
		case spec.argument == "PATTERN" && isList:
			arguments = append(arguments, clusterArgument{start + "@", list})
		default:
			arguments = append(arguments, clusterArgument{Text: start + typed})
		}
	}
	return arguments, nil
}

func (s *settings) printProbe() error {
	start, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(input.StartsAsPlainText(start, s.label))
}

// becomeTask leaves to the job what only all tasks together can decide.
func (s *settings) becomeTask() {
	o := &s.options
	o.Count = o.Count || o.Top > 0
	o.Top, o.Statuses, o.AllowEmpty = 0, nil, true
	s.output.Format, s.output.ForCluster = output.JSONLines.Name, true
}
