package output

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
)

// The cells that a result is made of.
const (
	sarifSource = iota
	sarifFile
	sarifUnpacked
	sarifLine
	sarifStartColumn
	sarifLinesBelow
	sarifEndColumn
	sarifMatch
	sarifHost
	sarifKey
	sarifPattern
	sarifPatternSource
)

var sarifColumns = []*column.Def{
	sarifSource: column.Source, sarifFile: column.File, sarifUnpacked: column.Unpacked, sarifLine: column.SourceRow,
	sarifStartColumn: column.StartColumn, sarifLinesBelow: column.LinesBelow, sarifEndColumn: column.EndColumn,
	sarifMatch: column.OriginalMatch, sarifHost: column.NormalizedHost, sarifKey: column.Key, sarifPattern: column.Pattern,
	sarifPatternSource: column.PatternSource,
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifResult struct {
	RuleID       string           `json:"ruleId"`
	RuleIndex    int              `json:"ruleIndex"`
	Level        string           `json:"level"`
	Message      sarifText        `json:"message"`
	Locations    [1]sarifLocation `json:"locations"`
	Fingerprints struct {
		Key      string `json:"key/v1"`
		LineHash string `json:"primaryLocationLineHash"` // the only one that GitHub reads
	} `json:"partialFingerprints"`
	// Member places a result within an archive, a compressed file or what --pre printed.
	Member struct {
		Source  string `json:"source"`
		Line    int64  `json:"source_row,omitempty"`
		Snippet string `json:"original_match"`
	} `json:"properties,omitzero"`
}

type sarifLocation struct {
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
}

type sarifRegion struct {
	StartLine   int64     `json:"startLine"`
	StartColumn int64     `json:"startColumn"`
	EndLine     int64     `json:"endLine"`
	EndColumn   int64     `json:"endColumn"`
	Snippet     sarifText `json:"snippet,omitzero"`
}

// startOfFile is the region of a result that lies on no line of its file.
var startOfFile = sarifRegion{StartLine: 1, StartColumn: 1, EndLine: 1, EndColumn: 1}

func sarifResultOf(row *record.Row) *sarifResult {
	cells, rule := row.Cells, int(row.Gate-record.DenyGate)
	result := &sarifResult{RuleID: sarifRules[rule].ID, RuleIndex: rule, Level: "error"}
	result.Fingerprints.Key = visible(cells[sarifKey].Text)
	location := &result.Locations[0].Physical
	location.Artifact.URI = fileURI(&cells[sarifFile])
	location.Region = startOfFile
	message := describeFailure(row)
	switch {
	case cells[sarifUnpacked].Text != "":
		member := &result.Member
		member.Source = visibleCell(&cells[sarifSource])
		member.Line = cells[sarifLine].Number
		member.Snippet = visibleCell(&cells[sarifMatch])
		message += ", in " + cells[sarifSource].Text
		if member.Line > 0 {
			message += " on line " + visibleCell(&cells[sarifLine])
		}
	case cells[sarifLine].Number > 0:
		location.Region = regionOf(cells)
	}
	result.Message = sarifMessage(message)
	return result
}

// regionOf points at the start of a line that is too long for its columns to be known.
func regionOf(cells []record.Cell) sarifRegion {
	line := cells[sarifLine].Number
	return sarifRegion{
		StartLine: line, StartColumn: max(cells[sarifStartColumn].Number, 1),
		EndLine: line + cells[sarifLinesBelow].Number, EndColumn: max(cells[sarifEndColumn].Number, 1),
		Snippet: sarifText{visibleCell(&cells[sarifMatch])},
	}
}

func describeFailure(row *record.Row) string {
	name := row.Cells[sarifHost].Text
	if name == "" {
		name = `The rejected host "` + row.Cells[sarifKey].Text + `"`
	}
	why := name + " " + whyItFails(row.Gate, row.Cells[sarifPattern].Text)
	if source := row.Cells[sarifPatternSource].Text; source != "" && row.Gate == record.DenyGate {
		return why + " It is listed at " + source + "."
	}
	return why
}

// In a message, brackets would make a link, and braces a placeholder.
var sarifEscaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) sarifText { return sarifText{sarifEscaper.Replace(visible(text))} }

// fileURI is relative for a relative path, as code scanning services want it.
func fileURI(file *record.Cell) string {
	if file.IsNumber {
		return visibleCell(file)
	}
	u := url.URL{Path: path.Clean(filepath.ToSlash(file.Text))}
	if filepath.IsAbs(file.Text) {
		u.Scheme = "file"
		u.Path = "/" + strings.TrimPrefix(u.Path, "/")
	}
	if isShare := len(filepath.VolumeName(file.Text)) > len("C:"); isShare {
		server, rest, _ := strings.Cut(u.Path[len("/"):], "/")
		u.Host, u.Path = server, "/"+rest
	}
	return u.String()
}
