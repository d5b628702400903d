package scan

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/domscan/domscan/internal/baseline"
	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
)

// baselineFiles are those of the Options, while New reads them. A header steers
// the whole scan, so they are opened early, and their keys are read last.
type baselineFiles struct {
	scanner *Scanner
	files   []*baseline.File
	closers []io.Closer
}

func (o *Options) baselinePaths() []string {
	if o.Baseline == "" {
		return o.Baselines
	}
	return append([]string{o.Baseline}, o.Baselines...)
}

func (b *baselineFiles) open(o *Options) error {
	for _, path := range o.baselinePaths() {
		text, err := b.scanner.openOwnFile(path)
		if o.UpdateBaseline && errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("--baseline: %w; add --update-baseline to create it", err)
		}
		if err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
		b.closers = append(b.closers, text)
		file, err := baseline.Open(path, text, b.scanner.plan.Memory)
		if err != nil {
			return fmt.Errorf("--baseline: %w", err)
		}
		b.files = append(b.files, file)
	}
	return nil
}

func (b *baselineFiles) close() {
	for _, file := range b.closers {
		_ = file.Close() // nothing was written
	}
}

// switchesOf returns the options that baseline.SwitchNames stand for.
func switchesOf(o *Options) [len(baseline.SwitchNames)]*bool {
	return [...]*bool{&o.Lines, &o.NoDecode, &o.Private, &o.StripWWW}
}

// settingsOf returns what the options state. The modes that --deny turns on are not among that.
func settingsOf(o *Options) (settings baseline.Settings, err error) {
	settings.Key, err = keyLevelOf(o)
	if err != nil {
		return settings, err
	}
	for i, isOn := range switchesOf(o) {
		if *isOn {
			settings.Switches |= 1 << i
		}
	}
	settings.Find, err = setOf[lex.Modes]("--find", o.Find, lex.ModeNames[:])
	return settings, err
}

// settle decides the scan's settings from the options and the headers. A gate must agree with the headers; an update may change them.
func (b *baselineFiles) settle(o *Options) error {
	stated, err := settingsOf(o)
	if err != nil {
		return err
	}
	first, err := b.firstWithHeader()
	if err != nil {
		return err
	}
	settings := stated
	if first != nil {
		settings = inherit(stated, *first.Settings, o.Key != "")
	}
	for i, isOn := range switchesOf(o) {
		*isOn = settings.Switches&(1<<i) != 0
	}
	if denyAddsModes := len(o.Deny) > 0 && stated.Find == 0 && !o.Lines; denyAddsModes {
		settings.Find |= denyModes
	}
	b.scanner.settings = settings

	switch {
	case first == nil || settings == *first.Settings:
	case o.UpdateBaseline:
		b.scanner.warn(fmt.Errorf("%s was made with %s, and this update has %s", first.Path, first.Settings, settings))
	default:
		return conflictWith(first, settings, stated.Find == 0)
	}
	return nil
}

// inherit completes the stated settings from a header. --lines and discovery exclude each other, so the stated one wins.
func inherit(stated, header baseline.Settings, statesKey bool) baseline.Settings {
	if stated.Switches&baseline.LinesSwitch != 0 {
		header.Find &= lex.Defanged
	}
	if discovers(stated.Find) {
		header.Switches &^= baseline.LinesSwitch
	}
	settings := baseline.Settings{Key: header.Key, Find: cmp.Or(stated.Find, header.Find), Switches: stated.Switches | header.Switches}
	if statesKey {
		settings.Key = stated.Key
	}
	return settings
}

// firstWithHeader returns nil if no file has one. All headers must be equal.
func (b *baselineFiles) firstWithHeader() (first *baseline.File, err error) {
	for _, file := range b.files {
		if file.Settings == nil {
			continue
		}
		first = cmp.Or(first, file)
		if *file.Settings != *first.Settings {
			return nil, fmt.Errorf("--baseline: %s was made with %s, and %s with %s; they must agree", first.Path, first.Settings, file.Path, file.Settings)
		}
	}
	return first, nil
}

// conflictWith names the flag that contradicts a file's header.
func conflictWith(file *baseline.File, wanted baseline.Settings, findIsImplied bool) error {
	header := file.Settings
	var flag string
	switch {
	case wanted.Key != header.Key:
		flag = "--key " + host.KeyNames[wanted.Key]
	case wanted.Switches&^header.Switches != 0:
		for i, name := range slices.Backward(baseline.SwitchNames[:]) {
			if (wanted.Switches&^header.Switches)&(1<<i) != 0 {
				flag = "--" + name
			}
		}
	case findIsImplied:
		flag = "--deny, which finds " + baseline.ModeList(denyModes) + ","
	default:
		flag = "--find " + baseline.ModeList(wanted.Find)
	}
	return fmt.Errorf("%s conflicts with the baseline %s, which was made with %s; run this command once with --update-baseline, or leave the flag out", flag, file.Path, header)
}

// load reads the keys.
func (b *baselineFiles) load(o *Options) (err error) {
	switch {
	case o.UpdateBaseline:
		err = b.loadForUpdate()
	case len(b.files) > 0:
		err = b.loadForGate()
	}
	if err != nil {
		return fmt.Errorf("--baseline: %w", err)
	}
	return nil
}

func (b *baselineFiles) loadForGate() (err error) {
	plan := &b.scanner.plan
	rules := &plan.Rules
	rules.Baseline, err = baseline.Load(b.files, rules.Key, rules.Resolver(), plan.Memory)
	if err == nil && rules.Baseline.JudgesOnlyAccepted() {
		b.scanner.warn(fmt.Errorf("%s is a plain list, so new IP addresses and local names pass the gate; run once with --update-baseline to have them judged", b.files[0].Path))
	}
	return err
}

// loadForUpdate sets a gate that every key fails, and keeps the stored keys to compare with.
func (b *baselineFiles) loadForUpdate() (err error) {
	s := b.scanner
	rules := &s.plan.Rules
	rules.Baseline = baseline.Empty(rules.Key)
	s.stored = &baseline.Stored{}
	if len(b.files) == 0 {
		return nil
	}
	file := b.files[0]
	s.stored, err = baseline.ReadStored(file, rules.Key, rules.Resolver())
	if isConverted := file.Settings == nil && err == nil && s.stored.HasKeys(); isConverted {
		s.warn(fmt.Errorf("%s does not say which flags made it; this update has %s, and removes the keys that those do not find", file.Path, s.settings))
	}
	return err
}
