package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/version"
	"github.com/domscan/domscan/scan"
)

// manifestFormat changes only if a field changes its meaning. Fields may be added.
const manifestFormat = 1

type manifest struct {
	FormatVersion int `json:"format_version"`
	Versions      struct {
		Domscan      string            `json:"domscan"`
		SuffixList   string            `json:"suffix_list"`
		Unicode      string            `json:"unicode"`
		Go           string            `json:"go"`
		Dependencies map[string]string `json:"dependencies"`
	} `json:"versions"`
	Flags  map[string][]string `json:"flags"`
	Inputs []manifestInput     `json:"inputs"`
	Counts struct {
		Bytes    int64                 `json:"bytes"`
		Rows     int64                 `json:"rows"`
		Statuses map[scan.Status]int64 `json:"statuses"`
		Reasons  map[string]int64      `json:"reasons"`
	} `json:"counts"`
	Errors        []manifestError `json:"errors"`
	Warnings      []manifestError `json:"warnings,omitempty"`
	PassedOver    []manifestError `json:"passed_over,omitempty"`
	MissingFields []string        `json:"missing_fields,omitempty"`
	ExitStatus    int             `json:"exit_status"`
}

type manifestInput struct {
	Source string `json:"source"`
	Bytes  int64  `json:"bytes"`
	Lines  int64  `json:"lines"`
}

type manifestError struct {
	Source string `json:"source,omitempty"`
	Offset *int64 `json:"offset,omitempty"`
	Row    int64  `json:"row,omitempty"`
	Cause  string `json:"cause"`
}

func (s *settings) writeManifest(to *destination, result *outcome) error {
	m := manifest{FormatVersion: manifestFormat, Flags: s.typedFlags(), Inputs: []manifestInput{}, Errors: []manifestError{}, ExitStatus: s.status(result)}
	v := &m.Versions
	v.Domscan = version.String()
	v.SuffixList = s.options.SuffixList.Version()
	v.Unicode = idn.UnicodeVersion
	v.Go = runtime.Version()
	v.Dependencies = map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			v.Dependencies[module.Path] = module.Version
		}
	}
	m.Counts.Bytes = result.Bytes
	m.Counts.Rows = result.Rows
	m.Counts.Statuses = result.Statuses
	m.Counts.Reasons = result.Reasons

	numbers := map[string]string{} // a redacted table is published with its manifest
	for i, input := range result.Inputs {
		if s.options.Redact {
			numbers[input.Source] = strconv.Itoa(i + 1)
			input.Source = numbers[input.Source]
		}
		input.Source = s.safeToPrint(input.Source)
		m.Inputs = append(m.Inputs, manifestInput(input))
	}
	describe := func(err *scan.InputError) manifestError {
		e := manifestError{Source: s.safeToPrint(err.Source), Row: err.Row, Cause: s.safeToPrint(err.Err.Error())}
		if err.Offset >= 0 {
			e.Offset = &err.Offset
		}
		if s.options.Redact {
			e.Source = numbers[err.Source]
		}
		return e
	}
	for _, err := range result.Errors {
		m.Errors = append(m.Errors, describe(err))
	}
	for _, warning := range result.Warnings {
		m.Warnings = append(m.Warnings, describe(warning))
	}
	for _, file := range result.PassedOver {
		m.PassedOver = append(m.PassedOver, describe(file))
	}
	if cause := cmp.Or(result.failure, result.interruption); cause != nil {
		m.Errors = append(m.Errors, manifestError{Cause: s.safeToPrint(cause.Error())})
	}
	if missing, ok := errors.AsType[*scan.MissingFieldError](result.failure); ok {
		m.MissingFields = missing.Missing
	}
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(m); err != nil {
		return err
	}
	return to.commit()
}
