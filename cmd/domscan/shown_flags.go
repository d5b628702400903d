package main

import (
	"iter"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/domscan/domscan/internal/secret"
)

// This file tells the manifest and the HTML page which flags were given.

// publicArguments are the kinds of value that --redact shows. A new kind is masked until it is listed here.
var publicArguments = []string{"", "LIST", "KEY", "N", "SIZE", "FORMAT", "WHEN", "FIELD", "COLUMN", "C", "TIME", "ZONE", "NAME", "START:END"}

// ofTheRun are the flags that change no row.
var ofTheRun = []string{"jobs", "chunk-size", "max-memory", "output", "manifest", "quiet", "stats", "color"}

// givenFlags yields each value that was typed, with its flag.
func (s *settings) givenFlags() iter.Seq2[*flagSpec, string] {
	return func(yield func(*flagSpec, string) bool) {
		for _, group := range s.groups {
			for _, spec := range group.flags {
				for _, typed := range spec.value.typed {
					if !yield(&spec, typed) {
						return
					}
				}
			}
		}
	}
}

// typedFlags returns the values of each flag that was given, with secrets masked.
func (s *settings) typedFlags() map[string][]string {
	flags := map[string][]string{}
	for spec, typed := range s.givenFlags() {
		flags[spec.name] = append(flags[spec.name], s.shownValue(spec, typed))
	}
	return flags
}

// shownValue masks secrets, and under --redact also paths and free text.
func (s *settings) shownValue(spec *flagSpec, typed string) string {
	switch {
	case s.options.Redact && !slices.Contains(publicArguments, spec.argument):
		typed = secret.Mask
	case s.gated() && spec.name == "pre":
		typed = withoutArguments(typed)
	}
	return maskedFlag(spec.name, typed)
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
	for spec, typed := range s.givenFlags() {
		if spec.name == "pre" {
			typed = withoutArguments(typed)
		}
		if !slices.Contains(ofTheRun, spec.name) {
			flags = append(flags, spec.withValue(s.shownValue(spec, typed)))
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
