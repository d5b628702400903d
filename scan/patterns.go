package scan

import (
	"fmt"
	"strings"

	"github.com/domscan/domscan/internal/pattern"
)

func (s *Scanner) loadPatterns(o *Options) error {
	rules := &s.plan.Rules
	for _, option := range []struct {
		flag          string
		patterns      []string
		set           **pattern.Set
		namesRejected bool
	}{
		{flag: "--match", patterns: o.Match, set: &rules.Match},
		{flag: "--exclude", patterns: o.Exclude, set: &rules.Exclude, namesRejected: true},
		{flag: "--deny", patterns: o.Deny, set: &rules.Deny},
		{flag: "--allow", patterns: o.Allow, set: &rules.Allow},
	} {
		if len(option.patterns) > 0 {
			*option.set = pattern.New(rules.List, option.namesRejected)
		}
		for _, written := range option.patterns {
			if err := s.addPattern(*option.set, written, o.Warn); err != nil {
				return fmt.Errorf("%s: %w", option.flag, err)
			}
		}
	}
	return nil
}

func (s *Scanner) addPattern(set *pattern.Set, written string, warn func(error)) error {
	path, isFile := strings.CutPrefix(written, "@")
	if !isFile {
		return set.Add(strings.TrimSpace(written))
	}
	text, err := s.readOwnFile(path)
	if err != nil {
		return err
	}
	if warn == nil {
		warn = func(error) {}
	}
	return set.AddFile(path, text, warn)
}
