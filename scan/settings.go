package scan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/input/walk"
	"github.com/domscan/domscan/internal/lex"
)

// This file decides a scan's settings from its options and the headers of its baselines.
// A gate takes what the headers state, and refuses a flag that they lack. An update adds its flags to them.

// switchesOf returns the options that baseline.SwitchNames stand for.
func switchesOf(o *Options) [len(baseline.SwitchNames)]*bool {
	return [...]*bool{&o.Lines, &o.NoDecode, &o.Private, &o.StripWWW}
}

// keysOf returns what the options state.
func keysOf(o *Options) (keys baseline.Keys, err error) {
	keys.Key, err = keyLevelOf(o)
	if err != nil {
		return keys, err
	}
	for i, isOn := range switchesOf(o) {
		if *isOn {
			keys.Switches |= 1 << i
		}
	}
	keys.Find, err = setOf[lex.Modes]("--find", o.Find, lex.ModeNames[:])
	return keys, err
}

func (b *baselineFiles) settleKeys(o *Options) error {
	keys, err := keysOf(o)
	if err != nil {
		return err
	}
	first, err := b.firstWithHeader()
	if err != nil {
		return err
	}
	isNew := o.UpdateBaseline && (len(b.files) == 0 || b.files[0].IsBlank())
	switch {
	case first != nil:
		keys = inherit(keys, first.Settings.Keys, o.Key != "")
	case o.Lines:
	case isNew:
		keys.Find |= baseline.NewModes
	case len(o.Deny) > 0 && keys.Find == 0 && len(b.files) == 0:
		keys.Find = denyModes
	}
	for i, isOn := range switchesOf(o) {
		*isOn = keys.Switches&(1<<i) != 0
	}
	b.scanner.settings.Keys = keys

	switch {
	case first == nil || keys == first.Settings.Keys:
	case o.UpdateBaseline:
		b.scanner.warn(fmt.Errorf("%s was made with %s, and this update has %s", first.Path, first.Settings.Keys, keys))
	default:
		return conflictWith(first, flagBeyond(first.Settings.Keys, keys), o)
	}
	return nil
}

// inherit completes the stated flags from a header. --lines and discovery exclude each other, so the stated one wins.
func inherit(stated, header baseline.Keys, statesKey bool) baseline.Keys {
	if stated.Switches&baseline.LinesSwitch != 0 {
		header.Find &= lex.Defanged
	}
	if discovers(stated.Find) {
		header.Switches &^= baseline.LinesSwitch
	}
	keys := baseline.Keys{Key: header.Key, Find: stated.Find | header.Find, Switches: stated.Switches | header.Switches}
	if statesKey {
		keys.Key = stated.Key
	}
	return keys
}

// firstWithHeader returns nil if no file has one. All headers must give the same keys.
func (b *baselineFiles) firstWithHeader() (first *baseline.File, err error) {
	for _, file := range b.files {
		if file.Settings == nil {
			continue
		}
		first = cmp.Or(first, file)
		if its, firsts := file.Settings.Keys, first.Settings.Keys; its != firsts {
			return nil, fmt.Errorf("--baseline: %s was made with %s, and %s with %s; they must agree", first.Path, firsts, file.Path, its)
		}
	}
	return first, nil
}

// flagBeyond names a flag of the wanted ones that a header lacks.
func flagBeyond(header, wanted baseline.Keys) string {
	if wanted.Key != header.Key {
		return "--key " + host.KeyNames[wanted.Key]
	}
	for i, name := range baseline.SwitchNames {
		if (wanted.Switches&^header.Switches)&(1<<i) != 0 {
			return "--" + name
		}
	}
	return "--find " + baseline.ModeList(wanted.Find&^header.Find)
}

func conflictWith(file *baseline.File, flag string, o *Options) error {
	remedy := "run this command once with --update-baseline"
	if o.Diff {
		remedy = "give it once to an --update-baseline of the tree"
	}
	return fmt.Errorf("%s conflicts with the baseline %s, which was made with %s; %s, or leave the flag out", flag, file.Path, file.Settings, remedy)
}

// settleScope decides which files are scanned.
func (b *baselineFiles) settleScope(o *Options) error {
	scope, last := b.storedScope()
	if err := walk.Globs(scope.Globs).Check(); err != nil {
		return fmt.Errorf("--baseline: in a header: %w", err)
	}
	flag := flagBeyondScope(scope, o)
	if isLeftToCommand := last == nil; isLeftToCommand || o.UpdateBaseline {
		// The last glob that matches wins, so the stated ones keep their order.
		if flag != "" {
			scope.Globs = append(slices.DeleteFunc(scope.Globs, func(glob string) bool { return slices.Contains(o.Globs, glob) }), o.Globs...)
		}
		scope.GitIgnore = scope.GitIgnore || o.GitIgnore
	}
	switch {
	case last == nil || flag == "":
	case o.UpdateBaseline:
		b.scanner.warn(fmt.Errorf("%s was made without %s, which this update adds", last.Path, flag))
	default:
		return conflictWith(last, flag, o)
	}
	b.scanner.settings.Scope = scope
	files := &b.scanner.plan.Input.Files
	files.Globs, files.GitIgnore = scope.Globs, scope.GitIgnore
	return nil
}

// storedScope joins those of the headers, and returns the last file that has one. What several leave out adds up.
func (b *baselineFiles) storedScope() (scope *baseline.Scope, last *baseline.File) {
	scope = &baseline.Scope{}
	isInclusion := func(glob string) bool { return !strings.HasPrefix(glob, "!") }
	for _, file := range b.files {
		if file.Settings == nil || file.Settings.Scope == nil {
			continue
		}
		its := file.Settings.Scope
		scope.GitIgnore = scope.GitIgnore || its.GitIgnore
		if last == nil {
			scope.Globs = slices.Clone(its.Globs)
		} else if !slices.Equal(scope.Globs, its.Globs) { // one file's choice of some files must not narrow another
			scope.Globs = slices.DeleteFunc(append(scope.Globs, its.Globs...), isInclusion)
		}
		last = file
	}
	return scope, last
}

// flagBeyondScope returns one of the stated flags that a scope lacks, or "".
func flagBeyondScope(scope *baseline.Scope, o *Options) string {
	for _, glob := range o.Globs {
		if !slices.Contains(scope.Globs, glob) {
			return "--glob '" + glob + "'"
		}
	}
	if o.GitIgnore && !scope.GitIgnore {
		return "--gitignore"
	}
	return ""
}
