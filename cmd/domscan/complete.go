package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// completer returns what offers a flag's values, or nil where the shell offers files by itself.
func (f *flagSpec) completer() cobra.CompletionFunc {
	switch f.argument {
	case "", "FILE":
		return nil
	case "PATTERN":
		return completePatternFile
	}
	return f.value.complete
}

// complete offers a flag's allowed values, also after the commas of a list.
func (v *value) complete(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
	kept := ""
	if v.isList {
		kept = typed[:strings.LastIndexAny(typed, ",+")+1]
	}
	for _, name := range v.allowed {
		if strings.HasPrefix(kept+name, typed) {
			offers = append(offers, kept+name)
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

// completePatternFile offers paths after "@", where a shell would not look for them.
func completePatternFile(_ *cobra.Command, _ []string, typed string) (offers []string, directive cobra.ShellCompDirective) {
	directive = cobra.ShellCompDirectiveNoFileComp
	path, isFile := strings.CutPrefix(typed, "@")
	if !isFile {
		return nil, directive
	}
	folder, start := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // one that cannot be read offers nothing
	for _, entry := range entries {
		name := entry.Name()
		isHidden := start == "" && strings.HasPrefix(name, ".")
		if isHidden || !strings.HasPrefix(name, start) {
			continue
		}
		if info, err := os.Stat(folder + name); err == nil && info.IsDir() {
			name += "/"
			directive |= cobra.ShellCompDirectiveNoSpace
		}
		offers = append(offers, "@"+folder+name)
	}
	return offers, directive
}

func printCompletion(command *cobra.Command, shell string) error {
	switch shell {
	case "bash":
		return command.GenBashCompletionV2(os.Stdout, true)
	case "zsh":
		return command.GenZshCompletion(os.Stdout)
	case "fish":
		return command.GenFishCompletion(os.Stdout, true)
	}
	return command.GenPowerShellCompletionWithDesc(os.Stdout)
}
