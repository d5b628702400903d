package main

import (
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/pflag"

	"github.com/domscan/domscan/internal/secret"
)

// This file tells the manifest and the HTML page which flags were given.

// publicArguments are the kinds of value that --redact shows. A new kind is masked until it is listed here.
var publicArguments = []string{"", "LIST", "KEY", "N", "SIZE", "FORMAT", "WHEN", "FIELD", "COLUMN", "C", "TIME", "ZONE", "NAME", "START:END"}

// ofTheRun are the flags that change no row.
var ofTheRun = []string{"jobs", "chunk-size", "max-memory", "output", "manifest", "quiet", "stats", "color"}

// typedFlags returns the values of each flag that was given, with secrets masked. Under --redact, so are paths and free text.
func (s *settings) typedFlags() map[string][]string {
	isPublic := map[string]bool{}
	for _, group := range s.flagGroups() {
		for _, spec := range group.flags {
			isPublic[spec.name] = slices.Contains(publicArguments, spec.argument)
		}
	}
	flags := map[string][]string{}
	s.flags.Visit(func(flag *pflag.Flag) {
		v, _ := flag.Value.(*value)
		for _, typed := range v.typed {
			switch {
			case s.options.Redact && !isPublic[flag.Name]:
				typed = secret.Mask
			case s.gated() && flag.Name == "pre":
				typed = withoutArguments(typed)
			}
			flags[flag.Name] = append(flags[flag.Name], maskedFlag(flag.Name, typed))
		}
	})
	return flags
}

// maskedFlag leaves a path readable, though it may have a word such as "secrets".
func maskedFlag(name, typed string) string {
	if isText := name == "where" || name == "after" || name == "pre" || name == "ignore-marker"; isText {
		return secret.MaskLine(typed)
	}
	return secret.MaskName(typed)
}

// withoutArguments cuts a GLOB=COMMAND after the program. Any program's arguments may hold a password.
func withoutArguments(pre string) string {
	glob, command, isWellFormed := strings.Cut(pre, "=")
	words := strings.Fields(command)
	if !isWellFormed || len(words) < 2 {
		return pre
	}
	return glob + "=" + words[0] + " " + secret.Mask
}

// flagsThatShapeRows returns those flags as they could be typed, for a page that will be passed on.
func (s *settings) flagsThatShapeRows() (flags []string) {
	typed := s.typedFlags()
	for i, pre := range typed["pre"] {
		typed["pre"][i] = withoutArguments(pre)
	}
	for _, group := range s.flagGroups() {
		for _, spec := range group.flags {
			if slices.Contains(ofTheRun, spec.name) {
				continue
			}
			for _, value := range typed[spec.name] {
				flags = append(flags, spec.withValue(value))
			}
		}
	}
	return flags
}

func (f *flagSpec) withValue(value string) string {
	switch {
	case !f.value.isSwitch:
		return "--" + f.name + " " + shellquote.Join(value)
	case value == "true":
		return "--" + f.name
	}
	return "--" + f.name + "=" + value
}
