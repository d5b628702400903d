package scan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/stamp"
)

const minChunk = 64

// A check is a complaint and whether it applies.
type check struct {
	failed  bool
	message string
}

func firstFailure(checks []check) error {
	for _, c := range checks {
		if c.failed {
			return errors.New(c.message)
		}
	}
	return nil
}

func checkLimits(o *Options) error {
	endsBeforeStart := o.RangeEnd != 0 && o.RangeEnd < o.RangeStart
	return firstFailure([]check{
		{o.Jobs < 0, "--jobs must be 1 or more"},
		{o.ChunkSize != 0 && o.ChunkSize < minChunk, "--chunk-size must be 64 bytes or more"},
		{o.Top < 0, "--top must be 1 or more"},
		{o.Year != 0 && (o.Year < stamp.FirstYear || o.Year > stamp.LastYear), "--year must be a year of four digits, such as 2026"},
		{!o.Until.IsZero() && !o.Since.Before(o.Until), "--since must be before --until, or no record could be kept"},
		{o.MaxDepth < 0, "--max-depth must be 1 or more"},
		{o.MaxRatio < 0, "--max-ratio must be 1 or more"},
		{o.MaxMemory < 0, "--max-memory must be more than 0"},
		{o.RangeStart < 0 || endsBeforeStart, "--range must be START:END, with START from 0 and END no less than START"},
		{slices.Contains(o.After, ""), "--after needs a text that is not empty"},
		{slices.ContainsFunc(o.IgnoreMarkers, isBadMarker), "--ignore-marker needs a text of one line, up to 1 KiB, that is not blank"},
		{!canDelimit(rune(o.Delimiter)), `--delimiter must be one ASCII character other than a letter, a digit, a line break, ".", "-" or a double quote`},
	})
}

func isBadMarker(marker string) bool {
	return strings.TrimSpace(marker) == "" || len(marker) > policy.MaxMarker || strings.ContainsAny(marker, "\r\n")
}

// canDelimit reports whether r is ASCII, and no part of a host, a line's end or a cell's quoting.
func canDelimit(r rune) bool {
	isAlphanumeric := unicode.IsLetter(r) || unicode.IsDigit(r)
	return r <= unicode.MaxASCII && !isAlphanumeric && !strings.ContainsRune("\".-\r\n", r)
}

func (s *Scanner) checkConflicts(o *Options) error {
	looksWithinLines := len(o.Fields) > 0 || o.Delimiter != 0 || len(o.After) > 0
	return firstFailure([]check{
		{o.All && o.counts(), "--all prints every occurrence and --count and --top print one row for each key; choose one"},
		{o.Diff && o.UpdateBaseline, "--update-baseline would remove every key that a diff does not add, so it cannot be used with --diff; run it on the whole tree"},
		{o.Diff && (o.RangeStart > 0 || o.RangeEnd > 0), "--diff must read a diff from its start, so it cannot be used with --range"},
		{o.Diff && (o.TimeField != "" || o.Year != 0), "--diff takes each time from its commit, so it cannot be used with --time or --year"},
		{o.LogFormat != "" && (o.Lines || o.Delimiter != 0), "--log-format says how a line is divided, so it cannot be used with --lines or --delimiter"},
		{o.External && o.Base == "", "--external needs --base, the URL that others are external to"},
		{o.Lines && discovers(s.settings.Find), "--lines does no discovery, so it cannot be used with --find"},
		{o.Lines && looksWithinLines, "--lines parses whole lines, so it cannot be used with --field, --delimiter or --after"},
	})
}

func checkGates(o *Options) error {
	baselines := len(o.Baselines)
	shapesRows := o.All || o.counts() || len(o.By) > 0 || o.Redact
	return firstFailure([]check{
		{len(o.IgnoreMarkers) > 0 && !o.isGated(), "--ignore-marker lets lines pass a gate, so it needs --deny, --allow or --baseline"},
		{o.NoMask && o.Redact, "--no-mask shows secrets and --redact hides all but hosts; choose one"},
		{o.UpdateBaseline && baselines != 1, "--update-baseline needs exactly one --baseline, the file to write"},
		{o.UpdateBaseline && shapesRows, "--update-baseline stores each key once, so it cannot be used with --all, --count, --top, --by or --redact"},
	})
}

func (o *Options) isGated() bool {
	return len(o.Baselines) > 0 || len(o.Deny) > 0 || len(o.Allow) > 0
}

func (o *Options) counts() bool { return o.Count || o.Top > 0 }

func notOneOf(flag, value string, allowed []string) error {
	return fmt.Errorf("%s: %q is not one of %s", flag, value, strings.Join(allowed, ", "))
}

// indexOf returns the index of value among the allowed ones, or an error that lists them.
func indexOf[T ~string](flag string, value T, allowed []string) (int, error) {
	if i := slices.Index(allowed, string(value)); i >= 0 {
		return i, nil
	}
	return 0, notOneOf(flag, string(value), allowed)
}

// setOf returns a bit for each of the values, by its index among the allowed ones.
func setOf[Set ~uint8, T ~string](flag string, values []T, allowed []string) (Set, error) {
	var set Set
	for _, value := range values {
		i, err := indexOf(flag, value, allowed)
		if err != nil {
			return 0, err
		}
		set |= 1 << i
	}
	return set, nil
}
