package main

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestProgressLine(t *testing.T) {
	if got := progressLine(250e6, 1e9, 2*time.Second, 100); got != strings.Repeat("█", 6)+strings.Repeat("░", 18)+"  25%  250 MB of 1.0 GB  125 MB/s  6s left" {
		t.Errorf("with a total: %q", got)
	}
	if got := progressLine(250e6, -1, 2*time.Second, 100); got != "250 MB  125 MB/s" {
		t.Errorf("without one: %q", got)
	}
	for width := 1; width < 100; width++ {
		if got := progressLine(2e9, 1e9, time.Second, width); utf8.RuneCountInString(got) >= width {
			t.Errorf("%q would wrap at %d", got, width)
		}
	}
}
