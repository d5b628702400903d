package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/domscan/domscan/internal/idn"
	"github.com/domscan/domscan/internal/simd"
	"github.com/domscan/domscan/internal/version"
	"github.com/domscan/domscan/trie"
)

func newCommand(s *settings, scanPaths func([]string) error) *cobra.Command {
	groups := s.flagGroups()
	command := &cobra.Command{
		Use:           "domscan",
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		// A file may be called "completion".
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(command *cobra.Command, paths []string) error {
			switch {
			case s.cluster == planStep:
				return s.printClusterPlan(paths)
			case s.cluster == probeStep:
				return s.printProbe()
			case s.version:
				return s.printVersion()
			case s.manual:
				return printText(manualPage(groups))
			case s.completion != "":
				return printCompletion(command, s.completion)
			}
			return scanPaths(paths)
		},
	}
	cobra.MousetrapHelpText = ""
	command.SetHelpFunc(func(_ *cobra.Command, args []string) {
		text := shortHelp(groups)
		if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--help") }) {
			text = help(groups)
		}
		_ = printText(text) // there is nobody to tell
	})
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	s.groups = groups
	for _, group := range groups {
		for _, spec := range group.flags {
			flag := command.Flags().VarPF(spec.value, spec.name, spec.short, spec.help)
			if spec.value.isSwitch {
				flag.NoOptDefVal = "true"
			}
			if complete := spec.completer(); complete != nil {
				_ = command.RegisterFlagCompletionFunc(spec.name, complete) // the flag exists
			}
		}
	}
	return command
}

func printText(text string) error {
	_, err := io.WriteString(os.Stdout, text)
	return err
}

func (s *settings) printVersion() error {
	list, err := s.loadSuffixList()
	if err != nil {
		return err
	}
	return printText(fmt.Sprintf("domscan %s\nsuffix list: %s\nUnicode: %s\nvector path: %s\n",
		version.String(), list.Version(), idn.UnicodeVersion, simd.Path()))
}

func (s *settings) loadSuffixList() (*trie.Trie, error) {
	if s.suffixList == "" {
		return trie.Default(), nil
	}
	f, err := os.Open(s.suffixList)
	if err != nil {
		return nil, fmt.Errorf("--psl: %w", err)
	}
	defer f.Close() //nolint:errcheck // nothing was written
	list, err := trie.Parse(f)
	if err != nil {
		return nil, fmt.Errorf("--psl: %s: %w", s.suffixList, err)
	}
	return list, nil
}
