package output

import (
	"bufio"
	"encoding/json"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/domscan/domscan/internal/record"
)

// sarif is SARIF 2.1.0, with one rule for each gate. Results are streamed, so the
// log's outline is written by hand around them.
type sarif struct {
	Config
	started bool
}

func newSARIF(c Config) Format { return &sarif{Config: c} }

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID          string    `json:"id"`
	Description sarifText `json:"shortDescription"`
}

// sarifRules are in the order of record.Gate.
var sarifRules = []sarifRule{
	{"deny", sarifText{"The host matches a --deny pattern."}},
	{"allow", sarifText{"The host matches no --allow pattern."}},
	{"baseline", sarifText{"The host is not in the --baseline."}},
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    [1]sarifLocation  `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine int64     `json:"startLine"`
			Snippet   sarifText `json:"snippet"`
		} `json:"region,omitzero"`
	} `json:"physicalLocation"`
}

func (*sarif) Needs() record.Columns {
	return record.SetOf(record.Source, record.SourceRow, record.OriginalMatch, record.NormalizedHost, record.Key, record.Pattern)
}

func (s *sarif) Begin(w *bufio.Writer) {
	rules, _ := json.Marshal(sarifRules) // strings alone cannot fail
	write(w, `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":{"driver":{"name":"domscan","version":`,
		string(appendJSONString(nil, s.Version, false)), `,"rules":`, string(rules), `}},"results":[`)
}

// Brackets in a message would make a link.
var sarifMessage = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

func (*sarif) AppendRow(dst []byte, row *record.Row) []byte {
	name := row.Cells[record.NormalizedHost].Text
	if name == "" {
		name = "The rejected host \"" + row.Cells[record.Key].Text + "\""
	}
	message := name + [...]string{
		record.DenyGate:     " is denied by the pattern " + row.Cells[record.Pattern].Text,
		record.AllowGate:    " matches no allowed pattern",
		record.BaselineGate: " is not in the baseline",
	}[row.Gate]
	result := sarifResult{
		RuleID: sarifRules[row.Gate-1].ID, RuleIndex: int(row.Gate - 1), Level: "error",
		Message:      sarifText{sarifMessage.Replace(string(AppendVisible(nil, message)))},
		Fingerprints: map[string]string{"key/v1": string(AppendVisible(nil, row.Cells[record.Key].Text))},
	}
	place := &result.Locations[0].Physical
	place.Artifact.URI = fileURI(&row.Cells[record.Source])
	if line := row.Cells[record.SourceRow].Number; line > 0 {
		place.Region.StartLine, place.Region.Snippet.Text = line, string(appendVisibleCell(nil, &row.Cells[record.OriginalMatch]))
	}
	encoded, _ := json.Marshal(result) // strings and numbers cannot fail
	return append(append(dst, ",\n"...), encoded...)
}

// fileURI is relative for a relative path, as code scanning services want it.
func fileURI(source *record.Cell) string {
	if source.IsNumber {
		return string(appendVisibleCell(nil, source))
	}
	u := url.URL{Path: strings.TrimPrefix(filepath.ToSlash(source.Text), "./")}
	if filepath.IsAbs(source.Text) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}

func (s *sarif) Write(w *bufio.Writer, rows []byte, _ bool) {
	if len(rows) > 0 && !s.started {
		rows, s.started = rows[1:], true
	}
	_, _ = w.Write(rows)
}

func (*sarif) End(w *bufio.Writer, totals *record.Totals) {
	type notification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	invocation := struct {
		Successful    bool           `json:"executionSuccessful"`
		Notifications []notification `json:"toolExecutionNotifications,omitempty"`
	}{Successful: len(totals.Errors) == 0}
	for _, message := range totals.Errors {
		invocation.Notifications = append(invocation.Notifications, notification{"error", sarifText{sarifMessage.Replace(string(AppendVisible(nil, message)))}})
	}
	encoded, _ := json.Marshal(invocation) // strings and a bool cannot fail
	write(w, "\n],\"invocations\":[", string(encoded), "]}]}\n")
}
