// Package pre runs the commands that turn a file into text before it is scanned.
package pre

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/domscan/domscan/internal/input/walk"
)

// pathMark stands for the file's path in a command.
const pathMark = "{}"

// A Command is for the files that match its glob.
type Command struct {
	glob      string
	arguments []string
}

// Parse reads GLOB=COMMAND. Quotes and backslashes group the command's words as in a shell, and nothing else is special.
func Parse(written string) (*Command, error) {
	glob, command, _ := strings.Cut(written, "=")
	if runtime.GOOS == "windows" { // where a backslash is part of a path
		command = strings.ReplaceAll(command, `\`, `\\`)
	}
	arguments, err := shellquote.Split(command)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the command cannot be divided into words: %w", err)
	case len(arguments) == 0:
		return nil, errors.New("it must be GLOB=COMMAND, such as '*.pdf=pdftotext - -'")
	case strings.Contains(arguments[0], pathMark):
		return nil, errors.New("{} cannot be the program, which would run the files")
	case strings.HasPrefix(glob, "!"):
		return nil, errors.New(`its glob cannot start with "!"`)
	}
	return &Command{glob: glob, arguments: arguments}, walk.Globs{filepath.ToSlash(glob)}.Check()
}

// NeedsPath reports whether the command takes the file as an argument too.
func (c *Command) NeedsPath() bool {
	return slices.ContainsFunc(c.arguments, func(argument string) bool { return strings.Contains(argument, pathMark) })
}

// Commands are those of a scan.
type Commands []*Command

// For returns the last command whose glob matches a file's or member's name, or nil.
func (all Commands) For(name string) *Command {
	for _, c := range slices.Backward(all) {
		if name != "" && walk.Matches(c.glob, name) {
			return c
		}
	}
	return nil
}
