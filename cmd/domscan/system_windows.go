package main

import (
	"os"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sys/windows"
)

// expandWildcards does what a shell does elsewhere. A path that matches nothing stays, and so is named as missing.
func expandWildcards(paths []string) (expanded []string) {
	literal := strings.NewReplacer("[", "[[]", "{", "[{]", "}", "[}]") // as they are in Windows' own wildcards
	for _, path := range paths {
		var matches []string
		if strings.ContainsAny(strings.TrimPrefix(path, `\\?\`), "*?") {
			matches, _ = doublestar.FilepathGlob(literal.Replace(path), doublestar.WithCaseInsensitive(), doublestar.WithFailOnIOErrors())
		}
		if len(matches) == 0 {
			matches = []string{path}
		}
		slices.Sort(matches)
		expanded = append(expanded, matches...)
	}
	return expanded
}

// prepareTerminal has the console act on colours and cursor movements, in place of printing their codes.
func prepareTerminal() {
	for _, file := range []*os.File{os.Stdout, os.Stderr} {
		var mode uint32
		if console := windows.Handle(file.Fd()); windows.GetConsoleMode(console, &mode) == nil {
			_ = windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) // every Windows that runs Go has it
		}
	}
}
