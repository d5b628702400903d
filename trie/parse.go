package trie

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/trie/internal/table"
)

// Parse builds a Trie from a list in the standard format, which is described at
// https://publicsuffix.org/list/. Rules count as ICANN rules unless they stand
// between the markers of the private section. The version is that of the list's
// "// VERSION:" comment, or else a digest of its text.
func Parse(r io.Reader) (*Trie, error) {
	var (
		builder table.Builder
		private bool
		version string
		digest  = sha256.New()
	)
	lines := bufio.NewScanner(transform.NewReader(io.TeeReader(r, digest), unicode.BOMOverride(transform.Nop)))
	for number := 1; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		comment, isComment := strings.CutPrefix(line, "//")
		comment = strings.TrimSpace(comment)
		switch {
		case line == "":
		case !isComment:
			rule := strings.Fields(line)[0]
			if err := addRule(&builder, rule, private); err != nil {
				return nil, fmt.Errorf("line %d: %q is not a suffix rule: %w", number, rule, err)
			}
		case strings.HasPrefix(comment, "===BEGIN PRIVATE"):
			private = true
		case strings.HasPrefix(comment, "===END PRIVATE"):
			private = false
		case strings.HasPrefix(comment, "VERSION:"):
			version = strings.TrimSpace(comment[len("VERSION:"):])
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("reading the suffix list: %w", err)
	}
	if builder.Empty() {
		return nil, errors.New("the suffix list has no rules")
	}
	if version == "" {
		version = fmt.Sprintf("sha256:%x", digest.Sum(nil)[:6])
	}
	return &Trie{table: table.Open(string(builder.Pack(version)))}, nil
}

func addRule(builder *table.Builder, rule string, private bool) error {
	if rule == "*" {
		return nil // the default rule, which always applies
	}
	rule, kind := cutRuleMark(rule)
	name, ok := idn.ToASCII(rule)
	switch {
	case !ok || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "":
		return errors.New("it must be a domain name, perhaps after \"*.\" or \"!\"")
	case kind == table.Exception && !strings.Contains(name, "."):
		return errors.New("an exception needs two labels")
	}
	return builder.Add(name, kind, private)
}

// cutRuleMark returns a rule's name, and the kind that its "!" or "*." gives it.
func cutRuleMark(rule string) (name string, kind table.Flags) {
	if name, ok := strings.CutPrefix(rule, "!"); ok {
		return name, table.Exception
	}
	if name, ok := strings.CutPrefix(rule, "*."); ok {
		return name, table.Wildcard
	}
	return rule, table.Normal
}
