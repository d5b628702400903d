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
	scanner  *Scanner
	files    []*baseline.File
	closers  []io.Closer
	settings baseline.Settings // of the scan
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

// applyHeaders completes the options from the headers. A gate must agree with them; an update may change them.
func (b *baselineFiles) applyHeaders(o *Options) error {
	stated, err := settingsOf(o)
	if err != nil {
		return err
	}
	first, err := b.firstWithHeader()
	if err != nil {
		return err
	}
	b.settings = stated
	if first != nil {
		b.settings.Switches |= first.Settings.Switches
		b.settings.Find = cmp.Or(stated.Find, first.Settings.Find)
		if o.Key == "" {
			b.settings.Key = first.Settings.Key
		}
	}
	for i, isOn := range switchesOf(o) {
		*isOn = b.settings.Switches&(1<<i) != 0
	}
	if denyAddsModes := len(o.Deny) > 0 && stated.Find == 0 && !o.Lines; denyAddsModes {
		b.settings.Find |= denyModes
	}
	o.Key = Key(host.KeyNames[b.settings.Key])
	o.Find = modesIn(b.settings.Find)
	if first == nil || b.settings == *first.Settings {
		return nil
	}
	if o.UpdateBaseline {
		b.scanner.warn(fmt.Errorf("%s was made with %s, and this update has %s", first.Path, first.Settings, b.settings))
		return nil
	}
	return conflictWith(first, b.settings, stated.Find == 0)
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

func modesIn(set lex.Modes) (modes []Mode) {
	for i, name := range lex.ModeNames {
		if set&(1<<i) != 0 {
			modes = append(modes, Mode(name))
		}
	}
	return modes
}

// conflictWith names the flag that contradicts a file's header.
func conflictWith(file *baseline.File, wanted baseline.Settings, findIsImplied bool) error {
	header := file.Settings
	var flag string
	switch {
	case wanted.Key != header.Key:
		flag = "--key " + host.KeyNames[wanted.Key]
	case wanted.Switches != header.Switches:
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

// load reads the keys. An update judges against none, and keeps the stored ones to compare with.
func (b *baselineFiles) load(o *Options) (err error) {
	s, files := b.scanner, b.files
	rules := &s.plan.Rules
	if len(o.baselinePaths()) == 0 {
		return nil
	}
	if o.UpdateBaseline {
		s.update = &baselineUpdate{settings: b.settings, stored: &baseline.Stored{}}
		files = nil
	}
	if o.UpdateBaseline && len(b.files) > 0 {
		s.update.stored, err = baseline.ReadStored(b.files[0], rules.Key, rules.Resolver())
	}
	if err == nil {
		rules.Baseline, err = baseline.Load(files, rules.Key, rules.Resolver(), s.plan.Memory)
	}
	if err != nil {
		return fmt.Errorf("--baseline: %w", err)
	}
	if rules.Baseline.JudgesOnlyAccepted() {
		s.warn(fmt.Errorf("%s is a plain list, so new IP addresses and local names pass the gate; run once with --update-baseline to have them judged", files[0].Path))
	}
	return nil
}
