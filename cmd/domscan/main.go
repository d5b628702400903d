// Command domscan turns logs and mixed text into a deduplicated table of the domains in them.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/domscan/domscan/internal/output"
	"github.com/domscan/domscan/internal/secret"
)

// The exit statuses.
const (
	exitDone       = 0
	exitGateFailed = 1
	exitTrouble    = 2
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	var s settings
	status := exitDone
	command := newCommand(&s, func(paths []string) (err error) {
		status, err = s.scan(paths)
		return err
	})
	command.SetArgs(args)
	if err := command.Execute(); err != nil {
		s.complain(err)
		if _, isUsage := errors.AsType[usageError](err); isUsage {
			fmt.Fprintln(os.Stderr, "Run 'domscan --help' for the flags.")
		}
		return exitTrouble
	}
	return status
}

// A usageError is a flag that could not be parsed.
type usageError struct{ error }

// complain prints a message that may quote a file's name or content.
func (s *settings) complain(err error) {
	fmt.Fprintf(os.Stderr, "domscan: %s\n", output.AppendVisible(nil, s.safeToPrint(err.Error())))
}

// safeToPrint masks a message or a file's name, under a gate or --redact.
func (s *settings) safeToPrint(text string) string {
	if s.gated() && !s.options.NoMask || s.options.Redact {
		return secret.MaskMessage(text)
	}
	return text
}
