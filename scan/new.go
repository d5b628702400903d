package scan

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
	"github.com/domscan/domscan/internal/pattern"
	"github.com/domscan/domscan/internal/policy"
	"github.com/domscan/domscan/internal/record"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/source"
	"github.com/domscan/domscan/internal/textfile"
	"github.com/domscan/domscan/trie"
)

const (
	minChunk = 64
	maxJobs  = 1024
)

// New checks the options and reads the files that they name.
func New(o Options) (*Scanner, error) {
	s := &Scanner{count: o.Count || o.Top > 0, top: o.Top, redact: o.Redact, lineText: o.LineText, maxMemory: o.MaxMemory}
	s.all = o.All || o.Lines && !s.count
	for _, step := range []func(*Options) error{checkLimits, checkConflicts, s.setSource, s.setLexer, s.setRules, s.loadFiles} {
		if err := step(&o); err != nil {
			return nil, err
		}
	}
	return s, nil
}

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
	d := o.Delimiter
	return firstFailure([]check{
		{o.Jobs < 0, "--jobs must be 1 or more"},
		{o.ChunkSize != 0 && o.ChunkSize < minChunk, "--chunk-size must be 64 bytes or more"},
		{o.Top < 0, "--top must be 1 or more"},
		{o.Field < 0, "--field must be 1 or more"},
		{o.MaxDepth < 0, "--max-depth must be 1 or more"},
		{o.MaxRatio < 0, "--max-ratio must be 1 or more"},
		{o.MaxMemory < 0, "--max-memory must be more than 0"},
		{o.RangeStart < 0 || o.RangeEnd != 0 && o.RangeEnd < o.RangeStart, "--range must be START:END, with START from 0 and END no less than START"},
		{slices.Contains(o.After, ""), "--after needs a text that is not empty"},
		{
			d >= 0x80 || '0' <= d && d <= '9' || 'a' <= d|0x20 && d|0x20 <= 'z' || strings.IndexByte("\".-\r\n", d) >= 0,
			`--delimiter must be one ASCII character other than a letter, a digit, a line break, ".", "-" or a double quote`,
		},
	})
}

func checkConflicts(o *Options) error {
	return firstFailure([]check{
		{o.All && (o.Count || o.Top > 0), "--all prints every occurrence and --count and --top print one row for each key; choose one"},
		{o.External && o.Base == "", "--external needs --base, the URL that others are external to"},
		{o.Lines && slices.ContainsFunc(o.Find, func(m Mode) bool { return m != FindDefanged }), "--lines does no discovery, so it cannot be used with --find"},
		{o.Lines && (o.Field > 0 || o.Delimiter != 0 || len(o.After) > 0), "--lines parses whole lines, so it cannot be used with --field, --delimiter or --after"},
	})
}

// indexOf returns the place of value among the allowed ones, or an error that lists them.
func indexOf[T ~string](flag string, value T, allowed []string) (int, error) {
	if i := slices.Index(allowed, string(value)); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("%s: %q is not one of %s", flag, string(value), strings.Join(allowed, ", "))
}

// bitsOf returns a bit for each of the values, by its place among the allowed ones.
func bitsOf[T ~string](flag string, values []T, allowed []string) (set uint8, err error) {
	for _, value := range values {
		i, err := indexOf(flag, value, allowed)
		if err != nil {
			return 0, err
		}
		set |= 1 << i
	}
	return set, nil
}

func (s *Scanner) setSource(o *Options) (err error) {
	s.source = source.Config{
		ChunkSize: o.ChunkSize, Behind: lex.Behind, Ahead: lex.Ahead, IsBreak: lex.IsBreak,
		WholeLines: o.Lines || o.Field > 0, Start: o.RangeStart, End: o.RangeEnd,
		Globs: slices.Clone(o.Globs), Skip: slices.Clone(o.Skip),
		MaxDepth: cmp.Or(o.MaxDepth, 8), MaxRatio: cmp.Or(o.MaxRatio, 10_000),
		Jobs: min(cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)), maxJobs),
	}
	if err := s.source.Globs.Check(); err != nil {
		return fmt.Errorf("--glob: %w", err)
	}
	if o.Encoding != "" {
		if s.source.Encoding, err = source.EncodingNamed(o.Encoding); err != nil {
			return fmt.Errorf("--encoding: %w", err)
		}
	}
	return nil
}

func (s *Scanner) setLexer(o *Options) error {
	found, err := bitsOf("--find", o.Find, lex.ModeNames[:])
	modes := lex.Modes(found)
	if len(o.Deny) > 0 && modes == 0 { // an all-clear must be true
		modes = lex.Schemes | lex.Bare | lex.IPs | lex.Defanged
	}
	if o.Base != "" {
		modes |= lex.Relative
	}
	if o.Lines && !o.NoDecode {
		modes |= lex.Defanged
	}
	s.lex = lex.Config{
		Modes: modes, NoDecode: o.NoDecode, Delimiter: o.Delimiter, HasBase: o.Base != "",
		List: cmp.Or(o.SuffixList, trie.Default()), Portable: !simd.Enabled(),
	}
	return err
}

func (s *Scanner) resolver() host.Resolver {
	return host.Resolver{List: s.rules.List, Private: s.rules.Private}
}

func (s *Scanner) setRules(o *Options) error {
	key, keyErr := indexOf("--key", cmp.Or(o.Key, KeyHost), host.KeyNames[:])
	kinds, kindErr := bitsOf("--type", o.Types, record.KindNames[:])
	statuses, statusErr := bitsOf("--status", o.Statuses, record.StatusNames[:])
	s.statuses = statusSet(statuses)
	s.rules = policy.Rules{
		List: s.lex.List, Private: o.Private, StripWWW: o.StripWWW, Key: host.KeyLevel(key), Decoder: s.lex.Decoder(), Lines: o.Lines,
		Kinds: kinds, Field: o.Field, Delimiter: o.Delimiter, NoNested: o.NoNested, External: o.External,
	}
	for _, text := range o.After {
		s.rules.After = append(s.rules.After, []byte(text))
	}
	if o.Base != "" {
		var err error
		if s.rules.Base, err = policy.ParseBase(o.Base, s.resolver()); err != nil {
			return fmt.Errorf("--base: %q: %w", o.Base, err)
		}
	}
	return cmp.Or(keyErr, kindErr, statusErr)
}

func (s *Scanner) loadFiles(o *Options) error {
	for _, option := range []struct {
		flag     string
		patterns []string
		set      **pattern.Set
	}{
		{"--match", o.Match, &s.rules.Match}, {"--exclude", o.Exclude, &s.rules.Exclude},
		{"--deny", o.Deny, &s.rules.Deny}, {"--allow", o.Allow, &s.rules.Allow},
	} {
		for _, written := range option.patterns {
			if *option.set == nil {
				*option.set = pattern.New(s.rules.List, option.set == &s.rules.Exclude)
			}
			if err := s.addPattern(*option.set, written, o.Warn); err != nil {
				return fmt.Errorf("%s: %w", option.flag, err)
			}
		}
	}
	if o.Baseline == "" {
		return nil
	}
	text, err := s.readOwnFile(o.Baseline)
	if err == nil {
		s.rules.Baseline, err = baseline.Parse(o.Baseline, text, s.rules.Key, s.resolver())
	}
	if err != nil {
		return fmt.Errorf("--baseline: %w", err)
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

// readOwnFile reads a file that steers the scan, and keeps it out of the scan.
func (s *Scanner) readOwnFile(path string) (string, error) {
	text, info, err := textfile.Read(path)
	if err == nil {
		s.source.Skip = append(s.source.Skip, info)
	}
	return text, err
}
