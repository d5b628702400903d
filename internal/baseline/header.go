package baseline

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
)

// Format is the version of the files that a Draft writes. Earlier outputs, which have no header, are format 1.
const Format = 2

// Settings are the flags that decide which keys a text gives. A gate must use those of its baseline.
type Settings struct {
	Key  host.KeyLevel
	Find lex.Modes
	// Switches has a bit for each of SwitchNames that is on.
	Switches uint8
}

// SwitchNames holds the flags without a value that are among the Settings.
var SwitchNames = [...]string{"lines", "no-decode", "private", "strip-www"}

// LinesSwitch is the bit of --lines.
const LinesSwitch = 1 << 0

// The header is one line, so that it survives sorting and merging, and no comment is taken for a part of it.
const (
	headerTitle  = "domscan baseline:"
	defaultModes = "default"
)

func (s Settings) header() string {
	return fmt.Sprintf("# %s format=%d %s", headerTitle, Format, s)
}

// String gives the settings as the header does.
func (s Settings) String() string {
	words := []string{"key=" + host.KeyNames[s.Key], "find=" + ModeList(s.Find)}
	return strings.Join(append(words, namesIn(s.Switches, SwitchNames[:])...), " ")
}

// ModeList gives modes as the header does.
func ModeList(modes lex.Modes) string {
	if modes == 0 {
		return defaultModes
	}
	return strings.Join(namesIn(uint8(modes), lex.ModeNames[:]), ",")
}

func namesIn(set uint8, names []string) (members []string) {
	for i, name := range names {
		if set&(1<<i) != 0 {
			members = append(members, name)
		}
	}
	return members
}

// findHeader returns the settings of the first header in a text, or nil.
func findHeader(text string) (*Settings, error) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		settings, err := parseHeader(line)
		if err != nil {
			return nil, errorAt(number, err)
		}
		if settings != nil {
			return settings, nil
		}
	}
	return nil, nil
}

// parseHeader returns nil for a line that is no header.
func parseHeader(line string) (*Settings, error) {
	comment, isComment := strings.CutPrefix(trimLine(strings.ToLower(line)), "#")
	rest, hasTitle := strings.CutPrefix(strings.TrimSpace(comment), headerTitle)
	// A spreadsheet splits the modes into cells, and may save those with another delimiter.
	words := strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(" \t,;\"=", r) })
	statesFormat := len(words) >= 2 && words[0] == "format"
	if !isComment || !hasTitle || !statesFormat {
		return nil, nil
	}
	if words[1] != strconv.Itoa(Format) {
		return nil, fmt.Errorf("it has format %.20s, and this domscan reads headers of format %d; a newer one may read it", words[1], Format)
	}
	return parseSettings(words[2:])
}

// parseSettings takes the words of "key=host find=bare,ip private".
func parseSettings(words []string) (*Settings, error) {
	if len(words) < 4 || words[0] != "key" || words[2] != "find" {
		return nil, errors.New("the header must state the key and then the modes, as in key=host find=default")
	}
	key := slices.Index(host.KeyNames[:], words[1])
	if key < 0 {
		return nil, fmt.Errorf("the header's key %.40q is not one of %s", words[1], strings.Join(host.KeyNames[:], ", "))
	}
	settings := &Settings{Key: host.KeyLevel(key)}
	for _, word := range words[3:] {
		mode, flag := slices.Index(lex.ModeNames[:], word), slices.Index(SwitchNames[:], word)
		switch {
		case mode >= 0:
			settings.Find |= 1 << mode
		case flag >= 0:
			settings.Switches |= 1 << flag
		case word != defaultModes:
			return nil, fmt.Errorf("%.40q in the header is not one of %s", word, strings.Join(slices.Concat(lex.ModeNames[:], SwitchNames[:]), ", "))
		}
	}
	return settings, nil
}
