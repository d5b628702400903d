package scan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/column"
	"github.com/domscan/domscan/internal/list"
	"github.com/domscan/domscan/internal/pattern"
)

func (s *Scanner) loadPatterns(o *Options) error {
	rules := &s.plan.Rules
	showing, clearing := &list.Loader{Fields: listFieldsOf(o), Warn: s.warn}, &list.Loader{Warn: s.warn}
	for _, option := range []struct {
		flag     string
		use      pattern.Use
		patterns []string
		set      **pattern.Set
		loader   *list.Loader
	}{
		{"--match", pattern.Match, o.Match, &rules.Match, showing},
		{"--exclude", pattern.Exclude, o.Exclude, &rules.Exclude, clearing},
		{"--deny", pattern.Deny, o.Deny, &rules.Deny, showing},
		{"--allow", pattern.Allow, o.Allow, &rules.Allow, clearing},
	} {
		if len(option.patterns) > 0 {
			*option.set = pattern.New(rules.List, option.use)
		}
		for _, written := range option.patterns {
			if err := s.addPatternWithinLimit(option.loader, *option.set, written); err != nil {
				return fmt.Errorf("%s: %w", option.flag, err)
			}
		}
	}
	if unseen := showing.UnseenFields(); unseen != nil {
		return fmt.Errorf("no list of --deny or --match has the column or key %s", strings.Join(unseen, " or "))
	}
	s.listFields = showing.Fields
	return nil
}

// listFieldsOf returns the fields of the lists that are kept, in lower case.
func listFieldsOf(o *Options) (fields []string) {
	for _, name := range o.ListFields {
		fields = append(fields, strings.ToLower(strings.TrimPrefix(name, "list.")))
	}
	for _, name := range o.By {
		if field, isOfList := column.ListFieldOf(name); isOfList {
			fields = append(fields, strings.ToLower(field))
		}
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

// withListFields gives the columns of the lists' fields their fills.
func (s *Scanner) withListFields(columns []*column.Def) ([]*column.Def, error) {
	columns = slices.Clone(columns)
	for i, def := range columns {
		if def.ListField == "" {
			continue
		}
		index := slices.Index(s.listFields, strings.ToLower(def.ListField))
		if index < 0 {
			return nil, fmt.Errorf("the column %s needs %q in Options.ListFields", def.Name, def.ListField)
		}
		columns[i] = def.WithListFieldAt(index)
	}
	return columns, nil
}

// addPatternWithinLimit is addPattern that reserves the memory for it, and gives up on a file as soon as that does not fit.
func (s *Scanner) addPatternWithinLimit(loader *list.Loader, set *pattern.Set, written string) error {
	const purpose = "its patterns"
	memory, before := s.plan.Memory, set.Size()
	loader.CheckSize = func(size int64) error { return memory.Check(memory.Reserved()+size-before, purpose) }
	if err := s.addPattern(loader, set, written); err != nil {
		return err
	}
	return memory.Reserve(set.Size()-before, purpose)
}

func (s *Scanner) addPattern(loader *list.Loader, set *pattern.Set, written string) error {
	path, isFile := strings.CutPrefix(written, "@")
	if !isFile {
		return set.Add(strings.TrimSpace(written), s.warn)
	}
	text, err := s.readOwnFile(path)
	if err != nil {
		return err
	}
	return loader.Load(set, path, text)
}
