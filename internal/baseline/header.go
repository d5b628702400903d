package baseline

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/lex"
)

// Format is the version of the files that a Draft writes. Earlier outputs, which have no header, are format 1.
// Format 2 has no Scope and no hidden keys.
const Format, firstWithHeader = 3, 2

// NewModes are those that a new baseline has: with them, it sees what a program would connect to.
const NewModes = lex.Schemes | lex.WWW

// Settings are what a header states. A gate must use those of its baseline.
type Settings struct {
	Keys
	// Scope is nil in format 2, which leaves it to each command.
	Scope *Scope
}

// Keys are the flags that decide which keys a text gives.
type Keys struct {
	Key  host.KeyLevel
	Find lex.Modes
	// Switches has a bit for each of SwitchNames that is on.
	Switches uint8
}

// A Scope is the flags that decide which files are scanned.
type Scope struct {
	GitIgnore bool
	Globs     []string
}

// SwitchNames holds the flags without a value that are among the Keys.
var SwitchNames = [...]string{"lines", "no-decode", "private", "strip-www"}

// LinesSwitch is the bit of --lines.
const LinesSwitch = 1 << 0

// The header is one line, so that it survives sorting and merging, and no comment is taken for a part of it.
const (
	headerTitle   = "domscan baseline:"
	defaultModes  = "default"
	gitIgnoreWord = "gitignore"
	globWord      = "glob"
)

func (s Settings) header() string {
	return fmt.Sprintf("# %s format=%d %s", headerTitle, Format, s)
}

// String gives the settings as the header does.
func (s Settings) String() string {
	words := []string{s.Keys.String()}
	if s.Scope == nil {
		return words[0]
	}
	if s.Scope.GitIgnore {
		words = append(words, gitIgnoreWord)
	}
	for _, glob := range s.Scope.Globs {
		words = append(words, globWord+"="+escapeGlob(glob))
	}
	return strings.Join(words, " ")
}

// wordEnds divide a header. A spreadsheet splits the modes into cells, and may save those with another delimiter.
const wordEnds = " \t,;\"="

// escapeGlob percent-encodes what would end a word or the line.
func escapeGlob(glob string) string {
	var escaped []byte
	for _, c := range []byte(glob) {
		if c < ' ' || c > '~' || strings.IndexByte(wordEnds+"%", c) >= 0 {
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		} else {
			escaped = append(escaped, c)
		}
	}
	return string(escaped)
}

// String gives the flags as the header does.
func (s Keys) String() string {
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
	comment, isComment := strings.CutPrefix(trimLine(line), "#")
	words := strings.FieldsFunc(comment, func(r rune) bool { return strings.ContainsRune(wordEnds, r) })
	const titleWords = 3
	if !isComment || len(words) <= titleWords || !strings.EqualFold(strings.Join(words[:titleWords], " "), headerTitle+" format") {
		return nil, nil
	}
	format, err := strconv.Atoi(words[titleWords])
	if err != nil || format < firstWithHeader || format > Format {
		return nil, fmt.Errorf("it has format %.20s, and this domscan reads headers of formats %d to %d; a newer one may read it",
			words[titleWords], firstWithHeader, Format)
	}
	scope, words, err := cutScope(words[titleWords+1:])
	if err != nil {
		return nil, err
	}
	if format == firstWithHeader && !scope.GitIgnore && scope.Globs == nil {
		scope = nil
	}
	keys, err := parseKeys(words)
	return &Settings{Keys: keys, Scope: scope}, err
}

// cutScope takes a scope out of a header's words, and returns the others in lower case.
func cutScope(words []string) (scope *Scope, others []string, err error) {
	scope = &Scope{}
	for i := 0; i < len(words); i++ {
		switch word := strings.ToLower(words[i]); {
		case word == gitIgnoreWord:
			scope.GitIgnore = true
		case word == globWord && i+1 < len(words):
			i++
			glob, err := url.PathUnescape(words[i])
			if err != nil {
				return nil, nil, fmt.Errorf("the header's glob %.40q has a %% that starts no escape; write it as %%25", words[i])
			}
			scope.Globs = append(scope.Globs, glob)
		default:
			others = append(others, word)
		}
	}
	return scope, others, nil
}

// parseKeys takes the words of "key=host find=bare,ip private".
func parseKeys(words []string) (keys Keys, err error) {
	if len(words) < 4 || words[0] != "key" || words[2] != "find" {
		return keys, errors.New("the header must state the key and then the modes, as in key=host find=default")
	}
	key := slices.Index(host.KeyNames[:], words[1])
	if key < 0 {
		return keys, fmt.Errorf("the header's key %.40q is not one of %s", words[1], strings.Join(host.KeyNames[:], ", "))
	}
	keys.Key = host.KeyLevel(key)
	for _, word := range words[3:] {
		mode, flag := slices.Index(lex.ModeNames[:], word), slices.Index(SwitchNames[:], word)
		switch {
		case mode >= 0:
			keys.Find |= 1 << mode
		case flag >= 0:
			keys.Switches |= 1 << flag
		case word != defaultModes:
			known := slices.Concat(lex.ModeNames[:], SwitchNames[:], []string{gitIgnoreWord, globWord + "=GLOB"})
			return keys, fmt.Errorf("%.40q in the header is not one of %s", word, strings.Join(known, ", "))
		}
	}
	return keys, nil
}
