package main

import (
	"strings"
	"testing"
)

func TestShortHelpIsOneScreen(t *testing.T) {
	const screenLines = 24
	short := domscan(t, "", "-h")
	if lines := strings.Count(short, "\n"); lines >= screenLines { // the prompt takes one
		t.Errorf("-h has %d lines", lines)
	}
	for name := range commonFlags {
		if !strings.Contains(short, " --"+name+" ") {
			t.Errorf("-h lacks --%s", name)
		}
	}
}

func TestLongHelpHasEveryFlag(t *testing.T) {
	long := domscan(t, "", "--help")
	for _, group := range new(settings).flagGroups() {
		for _, spec := range group.flags {
			if !strings.Contains(long, spec.signature()) {
				t.Errorf("--help lacks --%s", spec.name)
			}
		}
	}
}

func TestNoLineOfHelpWraps(t *testing.T) {
	for line := range strings.SplitSeq(domscan(t, "", "-h")+domscan(t, "", "--help"), "\n") {
		if len(line) > helpWidth {
			t.Errorf("this is too long: %s", line)
		}
	}
}
