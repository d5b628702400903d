package baseline

import (
	"errors"
	"fmt"
	"strings"

	"github.com/domscan/domscan/internal/host"
	"github.com/domscan/domscan/internal/secret"
	"github.com/domscan/domscan/internal/textfile"
)

// addLine reads a line of a list: a key, a comment, or both.
func (l *loader) addLine(line string) error {
	cells, _, _ := strings.Cut(line, "#")
	key := l.keyIn(cells)
	comment := commentIn(line, len(cells))
	switch {
	case key == "":
		return l.addCommentOrHeader(comment)
	case l.settings != nil:
		return l.addStated(key, comment)
	}
	return l.addListed(key, comment)
}

// keyIn returns a line's key. --list may print its count before it, and the columns of --by after it.
func (l *loader) keyIn(cells string) string {
	cells = strings.TrimRight(cells, emptyCells)
	if l.settings == nil {
		cells, _, _ = strings.Cut(strings.TrimLeft(withoutCount(cells), " \t"), "\t")
	}
	return textfile.Cell(cells)
}

func withoutCount(line string) string {
	end := strings.IndexAny(line, "\t,; ")
	if end > 0 && strings.Trim(textfile.Cell(line[:end]), "0123456789") == "" {
		return line[end+1:]
	}
	return line
}

// emptyCells are what a spreadsheet adds to a line that is shorter than others.
const emptyCells = ",;\t "

// trimLine also takes off the quotes that a spreadsheet puts around a line.
func trimLine(line string) string {
	return textfile.Cell(strings.TrimRight(strings.TrimSpace(line), emptyCells))
}

// commentIn returns the comment that starts at an index of a line, as it was typed.
func commentIn(line string, start int) string {
	if isQuoted := strings.HasPrefix(line, `"`); isQuoted {
		return trimLine(line[start:])
	}
	return line[start:]
}

func (l *loader) addCommentOrHeader(comment string) error {
	settings, err := parseHeader(comment)
	switch {
	case err != nil:
		return err
	case settings == nil:
		return l.to.addComment(comment)
	case l.settings == nil:
		return errors.New("the header must be at the top of the file")
	case settings.header() != l.settings.header():
		return fmt.Errorf("this header says %s, and the first one says %s", settings, l.settings)
	}
	return nil
}

// addStated adds a key of a file with a header. It need not be a key by today's suffix list.
func (l *loader) addStated(key, comment string) error {
	if lower := strings.ToLower(key); isHiddenKey(lower) {
		return l.to.addKey([]byte(lower), comment)
	}
	name, isAmbiguous := strings.CutPrefix(key, ambiguousMark)
	if strings.HasPrefix(key, "<<<<<<<") {
		return errors.New("it has an unresolved merge conflict; delete the marker lines, and then update it")
	}
	h := l.resolve(name)
	if len(h.Name) == 0 {
		return fmt.Errorf("%.60q is not a host; a baseline has one key a line, and comments start with #", startOf(key))
	}
	if isAmbiguous {
		return l.to.addKey(append([]byte(ambiguousMark), h.Name...), comment)
	}
	return l.to.addKey(h.Name, comment)
}

// addListed adds a key that --list printed.
func (l *loader) addListed(key, comment string) error {
	if isMasked(key) {
		return nil
	}
	h := l.resolve(key)
	if len(h.Name) == 0 {
		return fmt.Errorf("%.60q is not a host, so this is no baseline, and no CSV, TSV, JSON Lines or --list output", startOf(key))
	}
	isTopLevel := h.Listed && h.Suffix == 0 && !strings.Contains(key, ".")
	if isTopLevel && l.level != host.BySuffix {
		return l.otherKeyError(fmt.Sprintf("another key: %s is only a suffix", key))
	}
	isOwnKey := len(h.Key(l.level)) == len(h.Name)
	if !isOwnKey && !l.isSuffixKey(key) {
		return l.otherKeyError(fmt.Sprintf("another key: %s is more than a %s", key, host.KeyNames[l.level]))
	}
	return l.to.addKey(h.Name, comment)
}

// isSuffixKey reports whether key can be the suffix of a longer name, as kobe.jp is of city.kobe.jp.
func (l *loader) isSuffixKey(key string) bool {
	const anyLabel = "a."
	return l.level == host.BySuffix && l.resolve(anyLabel+key).Suffix <= len(anyLabel)
}

// startOf returns what a message may quote of a line: no more than a scheme and a host. A path or another cell may be a secret.
func startOf(line string) string {
	start := 0
	if scheme, _, isURL := strings.Cut(line, "://"); isURL && !strings.ContainsAny(scheme, ",; \t") {
		start = len(scheme + "://")
	}
	if n := strings.IndexAny(line[start:], "/?,; \t"); n >= 0 {
		return line[:start+n+1] + secret.Mask
	}
	return line
}
