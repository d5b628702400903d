package output

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/dustin/go-humanize"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

// sarifSpec is SARIF 2.1.0 as GitHub's code scanning takes it, with one rule for each gate.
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
	New: func(c Config) Encoder { return &sarif{config: c, alike: map[alertIdentity]int{}} },
}

// mostResults is GitHub's limit. It refuses the whole of a log that has more.
const mostResults = 25_000

// sarif streams its results, so the log's outline is written by hand around them.
type sarif struct {
	config  Config
	written int
	isFull  atomic.Bool // so that the workers need not make more results
	alike   map[alertIdentity]int
}

// An alertIdentity is what makes a result the same one in the next run, whichever line it has moved to.
type alertIdentity struct{ rule, key, uri string }

type sarifRule struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Short    sarifText `json:"shortDescription"`
	Full     sarifText `json:"fullDescription"`
	Help     sarifText `json:"help"`
	Defaults struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

func newSARIFRule(id, name, short, full, help string) sarifRule {
	rule := sarifRule{ID: id, Name: name, Short: sarifText{short}, Full: sarifText{full}, Help: sarifText{help}}
	rule.Defaults.Level = "error"
	return rule
}

// sarifRules are in the order of record.Gate, from record.DenyGate on.
var sarifRules = []sarifRule{
	newSARIFRule("deny", "DeniedHost", "The host matches a --deny pattern.",
		"The text names a host that matches one of the patterns which this project denies.",
		"Remove the host. If this line must name it, mark the line with the text that --ignore-marker gives."),
	newSARIFRule("allow", "HostNotAllowed", "The host matches no --allow pattern.",
		"The text names a host that matches none of the patterns which this project allows, or has a URL whose host cannot be read.",
		"Remove the host, or add it to the allowed patterns once it has been reviewed."),
	newSARIFRule("baseline", "NewHost", "The host is not in the --baseline.",
		"The text names a host that the project's baseline does not list.",
		"Remove the host, or run the same command with --update-baseline and commit the baseline for review."),
}

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
}

func (*sarif) Columns() []*column.Def { return sarifColumns }

func (s *sarif) NewBlock() Block { return &sarifBlock{log: s} }

func (*sarif) Size() int64 { return 0 }

func (s *sarif) Begin(w *bufio.Writer) {
	rules, _ := json.Marshal(sarifRules) // strings alone cannot fail
	write(w, `{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":{"driver":{"name":"domscan","version":`,
		string(appendJSONString(nil, s.config.Version)), `,"rules":`, string(rules), `}},"columnKind":"utf16CodeUnits","results":[`)
}

func (s *sarif) writeResult(w *bufio.Writer, result *sarifResult) {
	identity := alertIdentity{result.RuleID, result.Fingerprints.Key, result.Locations[0].Physical.Artifact.URI}
	s.alike[identity]++
	hash := sha256.Sum256([]byte(identity.rule + " " + identity.key))
	result.Fingerprints.LineHash = fmt.Sprintf("%x:%d", hash[:8], s.alike[identity])

	if s.written > 0 {
		write(w, ",")
	}
	encoded, _ := json.Marshal(result) // strings and numbers cannot fail
	write(w, "\n", string(encoded))
	s.written++
	s.isFull.Store(s.written == mostResults)
}

func (s *sarif) End(w *bufio.Writer, totals *record.Totals) {
	invocation := sarifInvocation{Successful: len(totals.Errors) == 0}
	for _, message := range totals.Errors {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"error", sarifMessage(message)})
	}
	if s.isFull.Load() && totals.Rows > mostResults {
		warning := fmt.Errorf("the SARIF log holds the first %s of %s failures, since GitHub takes no more; any other format has all",
			humanize.Comma(mostResults), humanize.Comma(totals.Rows))
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"warning", sarifMessage(warning.Error())})
		s.config.Warn(warning)
	}
	encoded, _ := json.Marshal(invocation) // strings and a bool cannot fail
	write(w, "\n],\"invocations\":[", string(encoded), "]}]}\n")
}

type sarifBlock struct {
	log     *sarif
	results []*sarifResult
	size    int
}

func (b *sarifBlock) Add(row *record.Row) {
	const resultSize = 320
	if b.log.isFull.Load() {
		return
	}
	result := sarifResultOf(row)
	b.results = append(b.results, result)
	b.size += resultSize + len(result.Message.Text) + len(row.Cells[sarifMatch].Text)
}

func (b *sarifBlock) Write(w *bufio.Writer, _ bool) {
	for _, result := range b.results[:min(len(b.results), mostResults-b.log.written)] {
		b.log.writeResult(w, result)
	}
	clear(b.results)
	b.results = b.results[:0]
	b.size = 0
}

func (b *sarifBlock) Size() int { return b.size }
