package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/domscan/domscan/internal/output"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// isDumbTerminal reports whether the terminal takes no escape codes.
func isDumbTerminal() bool { return os.Getenv("TERM") == "dumb" }

var unwrittenExtensions = strings.Fields(".gz .zst .bz2 .xz .lz4 .br .zip .tgz .tar .7z .xlsx .xls .ods .parquet .pdf .db .sqlite")

// chooseFormat completes s.output from the flags and from where the table goes.
func (s *settings) chooseFormat() error {
	out := &s.output
	out.Terminal = s.outputPath == "" && isTerminal(os.Stdout)
	extension := strings.ToLower(filepath.Ext(s.outputPath))
	promised := output.WithExtension(extension)
	switch {
	case slices.Contains(unwrittenExtensions, extension):
		return fmt.Errorf("the name %q promises a format that domscan does not write; use %s, or pipe the output to another program", s.outputPath, usualExtensions())
	case s.list && out.Format != "":
		return errors.New("--list is a format of its own, so it cannot be used with --format")
	case s.list:
		out.Format = output.List.Name
	case out.Format == "" && promised != nil:
		out.Format = promised.Name
	case out.Format != "" || len(out.Append) > 0 || s.options.UpdateBaseline:
	case s.outputPath != "" && s.outputPath != os.DevNull:
		return fmt.Errorf("the extension of %q names no format; use %s, or add --format or --list", s.outputPath, usualExtensions())
	case out.Terminal:
		out.Format = output.Table.Name
	}
	isAsList := s.list && (extension == ".csv" && !s.options.Count && s.options.Top == 0 && len(s.options.By) == 0 || extension == ".tsv")
	if promised != nil && out.Format != promised.Name && !isAsList {
		return fmt.Errorf("the name %q promises %s, but the format is %s", s.outputPath, promised.Name, out.Format)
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
