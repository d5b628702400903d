package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/domscan/domscan/internal/output"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// isDumbTerminal reports whether the terminal takes no escape codes.
func isDumbTerminal() bool { return os.Getenv("TERM") == "dumb" }

// chooseFormat completes s.output from the flags and from where the table goes.
func (s *settings) chooseFormat() error {
	out := &s.output
	out.Terminal = s.outputPath == "" && isTerminal(os.Stdout)
	switch {
	case s.list && out.Format != "":
		return errors.New("--list is a format of its own, so it cannot be used with --format")
	case s.list:
		out.Format = output.List.Name
	case out.Format != "" || len(out.Append) > 0 || s.options.UpdateBaseline:
	case s.outputPath != "" && s.outputPath != os.DevNull:
		format := output.WithExtension(strings.ToLower(filepath.Ext(s.outputPath)))
		if format == nil {
			return fmt.Errorf("the extension of %q names no format; use %s, or add --format or --list", s.outputPath, usualExtensions())
		}
		out.Format = format.Name
	case out.Terminal:
		out.Format = output.Table.Name
	}
	if out.Terminal {
		out.Width, _, _ = term.GetSize(int(os.Stdout.Fd())) // 0, if it is unknown, is no limit
	}
	takesColor := out.Terminal && os.Getenv("NO_COLOR") == "" && !isDumbTerminal()
	out.Color = s.color == colorAlways || s.color != colorNever && takesColor
	return nil
}

// usualExtensions lists one extension of each format, for a sentence.
func usualExtensions() string {
	var extensions []string
	for _, format := range formats {
		if len(format.Extensions) > 0 {
			extensions = append(extensions, format.Extensions[0])
		}
	}
	return anyOf(extensions)
}
