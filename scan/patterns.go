package scan

import (
	"fmt"
	"strings"

	"github.com/domscan/domscan/internal/pattern"
)

func (s *Scanner) loadPatterns(o *Options) error {
	rules := &s.plan.Rules
	for _, option := range []struct {
		flag     string
		use      pattern.Use
		patterns []string
		set      **pattern.Set
	}{
		{flag: "--match", use: pattern.Match, patterns: o.Match, set: &rules.Match},
		{flag: "--exclude", use: pattern.Exclude, patterns: o.Exclude, set: &rules.Exclude},
		{flag: "--deny", use: pattern.Deny, patterns: o.Deny, set: &rules.Deny},
		{flag: "--allow", use: pattern.Allow, patterns: o.Allow, set: &rules.Allow},
	} {
		if len(option.patterns) > 0 {
			*option.set = pattern.New(rules.List, option.use)
		}
		for _, written := range option.patterns {
			if err := s.addPatternWithinLimit(*option.set, written); err != nil {
				return fmt.Errorf("%s: %w", option.flag, err)
			}
		}
	}
	return nil
}

// addPatternWithinLimit is addPattern that reserves the memory for it, and gives up on a file as soon as that does not fit.
func (s *Scanner) addPatternWithinLimit(set *pattern.Set, written string) error {
	const purpose = "its patterns"
	memory, before := s.plan.Memory, set.Size()
	set.LimitTo(func(size int64) error { return memory.Check(memory.Reserved()+size-before, purpose) })
	if err := s.addPattern(set, written); err != nil {
		return err
	}
	return memory.Reserve(set.Size()-before, purpose)
}

func (s *Scanner) addPattern(set *pattern.Set, written string) error {
	path, isFile := strings.CutPrefix(written, "@")
	if !isFile {
		return set.Add(strings.TrimSpace(written), s.warn)
	}
	text, err := s.readOwnFile(path)
	if err != nil {
		return err
	}
	return set.AddFile(path, text, s.warn)
}
