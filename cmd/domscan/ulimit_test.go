//go:build linux && !race

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

// runUnder runs the command under a ulimit, and returns what it printed on both streams.
func runUnder(t *testing.T, ulimit string, args ...string) (printed string, status int) {
	t.Helper()
	script := "ulimit " + ulimit + ` && exec domscan "$@"`
	command := exec.CommandContext(t.Context(), "sh", append([]string{"-c", script, "sh"}, args...)...)
	output, _ := command.CombinedOutput() // the status tells
	return string(output), command.ProcessState.ExitCode()
}

func TestAUlimitOnMemoryIsNeverReached(t *testing.T) {
	oneLine := kit.File(t, "urls", []byte(strings.ReplaceAll(string(manyHosts(200_000)), "\n", " ")))
	for _, ulimit := range []string{"-v 1500000", "-d 200000"} {
		printed, status := runUnder(t, ulimit, "--top", "1", "--list", "-j", "64", oneLine)
		if status != exitDone || !strings.HasPrefix(printed, "1\th0.example.com\n") {
			t.Errorf("ulimit %s: status %d, %.200s", ulimit, status, printed)
		}
		printed, status = runUnder(t, ulimit, "--count", "--columns", "+line", "--max-memory", "8G", oneLine)
		if status != exitTrouble || !strings.Contains(printed, "; raise ulimit "+ulimit[:2]) {
			t.Errorf("ulimit %s: status %d, %.400s", ulimit, status, printed)
		}
	}
}

func TestManyWorkersShareFewDescriptors(t *testing.T) {
	folder, text := t.TempDir(), manyHosts(6000)
	forms := [][]byte{text, kit.StoredZip(kit.Member{Name: "a", Data: text}), kit.Gzip(text)}
	for i := range 150 {
		kit.Must(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), forms[i/50], 0o600))
	}
	printed, status := runUnder(t, "-n 24", "-j", "256", "--top", "1", "--list", folder)
	if status != exitDone || !strings.HasPrefix(printed, "150\th0.example.com\n") {
		t.Errorf("status %d, %.200s", status, printed)
	}
}
