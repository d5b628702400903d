package output

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/testkit"
)

type sarifRun struct {
	Tool        struct{ Driver struct{ Rules []sarifRule } }
	Results     []sarifResult
	Invocations []sarifInvocation
}

func readSARIF(t *testing.T, config Config, rows ...cells) sarifRun {
	t.Helper()
	var log struct{ Runs []sarifRun }
	testkit.Must(t, json.Unmarshal([]byte(encode(t, "sarif", config, rows...)), &log))
	return log.Runs[0]
}

func failure(source, file string, line int64) cells {
	return cells{
		column.Source: text(source), column.File: text(file), column.SourceRow: record.Number(line),
		column.StartColumn: record.Number(3), column.EndColumn: record.Number(8), column.OriginalMatch: text("a.com"),
		column.NormalizedHost: text("a.com"), column.Key: text("a.com"), column.Pattern: text("a[.]com"),
	}
}

func TestSARIFIsOneDocumentForAnyNumberOfRows(t *testing.T) {
	for rows := range 3 {
		run := readSARIF(t, Config{}, slices.Repeat([]cells{failure("./a b.log", "./a b.log", 7)}, rows)...)
		if len(run.Results) != rows {
			t.Fatalf("%d results for %d rows", len(run.Results), rows)
		}
		for _, result := range run.Results {
			at := result.Locations[0].Physical
			if result.RuleID != "deny" || result.Message.Text != `a.com is denied by the pattern a\[.\]com` {
				t.Errorf("got %+v", result)
			}
			if at.Artifact.URI != "a%20b.log" || at.Region != (sarifRegion{7, 3, 7, 8, sarifText{"a.com"}}) {
				t.Errorf("it is at %+v", at)
			}
		}
	}
}

func TestEachSARIFRuleHasTheTextsThatGitHubRequires(t *testing.T) {
	rules := readSARIF(t, Config{}).Tool.Driver.Rules
	if len(rules) != 3 {
		t.Fatalf("the rules are %+v", rules)
	}
	for _, rule := range rules {
		if slices.Contains([]string{rule.ID, rule.Short.Text, rule.Full.Text, rule.Help.Text}, "") {
			t.Errorf("a text is missing: %+v", rule)
		}
	}
}

func TestAMembersResultPointsAtItsArchive(t *testing.T) {
	row := failure("lib/a!.jar!{x}.txt", "lib/a!.jar", 7)
	row[column.Unpacked] = text("yes")
	result := readSARIF(t, Config{}, row).Results[0]
	if at := result.Locations[0].Physical; at.Artifact.URI != "lib/a%21.jar" || at.Region != startOfFile {
		t.Errorf("it is at %+v", at)
	}
	if !strings.HasSuffix(result.Message.Text, ", in lib/a!.jar!{{x}}.txt on line 7") || result.Member.Source != "lib/a!.jar!{x}.txt" {
		t.Errorf("got %+v", result)
	}
}

func TestAFingerprintOutlivesAMoveToAnotherLine(t *testing.T) {
	hashes := func(firstLine int64) (hashes []string) {
		for _, result := range readSARIF(t, Config{}, failure("a", "a", firstLine), failure("a", "a", firstLine+1)).Results {
			hashes = append(hashes, result.Fingerprints.LineHash)
		}
		return hashes
	}
	if before, after := hashes(1), hashes(50); !slices.Equal(before, after) || before[0] == before[1] {
		t.Errorf("before %q, and after %q", before, after)
	}
}

func TestSARIFSaysWhenItLeavesResultsOut(t *testing.T) {
	for surplus := range 2 {
		warnings := 0
		config := Config{Warn: func(error) { warnings++ }}
		run := readSARIF(t, config, slices.Repeat([]cells{failure("a", "a", 1)}, mostResults+surplus)...)
		if len(run.Results) != mostResults || warnings != surplus || len(run.Invocations[0].Notifications) != surplus {
			t.Errorf("%d too many: %d results, %d warnings, %+v", surplus, len(run.Results), warnings, run.Invocations)
		}
	}
}
