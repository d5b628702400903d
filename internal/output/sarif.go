package output

import (
	"bufio"
	"encoding/json"
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

// sarifSpec is SARIF 2.1.0, with one rule for each gate.
var sarifSpec = &Spec{
	Name:       "sarif",
	Extensions: []string{".sarif"},
	Defaults:   func(Scan) []*column.Def { return sarifColumns },
	Validate: func(scan Scan) error {
		if !scan.Gated {
			return errors.New("--format sarif reports a gate's failures, so it needs --deny, --allow or --baseline")
		}
		return refuseColumns(scan)
	},
	New: func(c Config) Encoder { return &sarif{version: c.Version} },
}

// The cells that a result is made of.
const (
	sarifSource = iota
	sarifLine
	sarifMatch
	sarifHost
	sarifKey
	sarifPattern
)

var sarifColumns = []*column.Def{
	sarifSource: column.Source, sarifLine: column.SourceRow, sarifMatch: column.OriginalMatch,
	sarifHost: column.NormalizedHost, sarifKey: column.Key, sarifPattern: column.Pattern,
}

// sarif streams its results, so the log's outline is written by hand around them.
type sarif struct {
	version    string
	hasResults bool
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID          string    `json:"id"`
	Description sarifText `json:"shortDescription"`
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

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
}

// sarifRules are in the order of record.Gate, from record.DenyGate on.
var sarifRules = []sarifRule{
	{"deny", sarifText{"The host matches a --deny pattern."}},
	{"allow", sarifText{"The host matches no --allow pattern."}},
	{"baseline", sarifText{"The host is not in the --baseline."}},
}

func (*sarif) Columns() []*column.Def { return sarifColumns }

func (s *sarif) NewBlock() Block { return &sarifBlock{log: s} }

func (*sarif) Size() int64 { return 0 }

func (s *sarif) Begin(w *bufio.Writer) {
	rules, _ := json.Marshal(sarifRules) // strings alone cannot fail
	write(w, `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":{"driver":{"name":"domscan","version":`,
		string(appendJSONString(nil, s.version)), `,"rules":`, string(rules), `}},"results":[`)
}

func (*sarif) End(w *bufio.Writer, totals *record.Totals) {
	invocation := sarifInvocation{Successful: len(totals.Errors) == 0}
	for _, message := range totals.Errors {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", sarifMessage(message)})
	}
	encoded, _ := json.Marshal(invocation) // strings and a bool cannot fail
	write(w, "\n],\"invocations\":[", string(encoded), "]}]}\n")
}

// A sarifBlock holds results, each after a comma.
type sarifBlock struct {
	log  *sarif
	text []byte
}

func (b *sarifBlock) Add(row *record.Row) {
	encoded, _ := json.Marshal(sarifResultOf(row)) // strings and numbers cannot fail
	b.text = append(append(b.text, ",\n"...), encoded...)
}

func (b *sarifBlock) Write(w *bufio.Writer, _ bool) {
	text := b.text
	if len(text) > 0 && !b.log.hasResults {
		text = text[len(","):]
		b.log.hasResults = true
	}
	_, _ = w.Write(text)
	b.text = b.text[:0]
}

func (b *sarifBlock) Size() int { return cap(b.text) }

func sarifResultOf(row *record.Row) *sarifResult {
	rule := int(row.Gate - record.DenyGate)
	result := &sarifResult{
		RuleID:       sarifRules[rule].ID,
		RuleIndex:    rule,
		Level:        "error",
		Message:      sarifMessage(describeFailure(row)),
		Fingerprints: map[string]string{"key/v1": visible(row.Cells[sarifKey].Text)},
	}
	location := &result.Locations[0].Physical
	location.Artifact.URI = fileURI(&row.Cells[sarifSource])
	if line := row.Cells[sarifLine].Number; line > 0 {
		location.Region.StartLine = line
		location.Region.Snippet.Text = visibleCell(&row.Cells[sarifMatch])
	}
	return result
}

func describeFailure(row *record.Row) string {
	name := row.Cells[sarifHost].Text
	if name == "" {
		name = `The rejected host "` + row.Cells[sarifKey].Text + `"`
	}
	switch row.Gate {
	case record.DenyGate:
		return name + " is denied by the pattern " + row.Cells[sarifPattern].Text
	case record.AllowGate:
		return name + " matches no allowed pattern"
	}
	return name + " is not in the baseline"
}

// Brackets in a message would make a link.
var sarifEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

func sarifMessage(text string) sarifText { return sarifText{sarifEscaper.Replace(visible(text))} }

// fileURI is relative for a relative path, as code scanning services want it.
func fileURI(source *record.Cell) string {
	if source.IsNumber {
		return visibleCell(source)
	}
	u := url.URL{Path: strings.TrimPrefix(filepath.ToSlash(source.Text), "./")}
	if filepath.IsAbs(source.Text) {
		u.Scheme = "file"
		u.Path = "/" + strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
