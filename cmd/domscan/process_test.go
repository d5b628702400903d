//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

func manyHosts(n int) []byte {
	var text bytes.Buffer
	for i := range n {
		fmt.Fprintf(&text, "https://h%d.example.com/\n", i)
	}
	return text.Bytes()
}

func checkOnlyOldOutput(t *testing.T, path string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	kit.Must(t, err)
	if kept, _ := os.ReadFile(path); string(kept) != "old" || len(entries) != 1 {
		t.Errorf("the output holds %.20q, and its folder %v", kept, entries)
	}
}

func TestInterruptLeavesTheOldOutput(t *testing.T) {
	path := kit.File(t, "out.csv", []byte("old"))
	command := exec.CommandContext(t.Context(), "domscan", "-o", path)
	stdin, err := command.StdinPipe()
	kit.Must(t, err)
	kit.Must(t, command.Start())
	_, err = stdin.Write(manyHosts(200_000)) // more than a pipe holds, so the scan is under way
	kit.Must(t, err)
	kit.Must(t, command.Process.Signal(syscall.SIGTERM)) // a background job ignores SIGINT
	if err := command.Wait(); err == nil || !strings.Contains(err.Error(), "terminated") {
		t.Errorf("it ended with %v", err)
	}
	checkOnlyOldOutput(t, path)
}

func TestAFailedWriteLeavesTheOldOutput(t *testing.T) {
	path := kit.File(t, "out.csv", []byte("old"))
	command := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -f 8; exec domscan -o "$0"`, path) // as good as a full disk
	command.Stdin = bytes.NewReader(manyHosts(5000))
	message, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != exitTrouble || !strings.Contains(string(message), "cannot write "+path+": file too large") {
		t.Errorf("%v: %s", command.ProcessState, message)
	}
	checkOnlyOldOutput(t, path)
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	input := kit.File(t, "in", manyHosts(200_000))
	for status, flag := range map[int]string{exitDone: "--all", exitGateFailed: "--deny=com"} {
		var stderr bytes.Buffer
		command := exec.CommandContext(t.Context(), "domscan", flag, input)
		command.Stderr = &stderr
		stdout, err := command.StdoutPipe()
		kit.Must(t, err)
		kit.Must(t, command.Start())
		_, err = bufio.NewReader(stdout).ReadString('\n')
		kit.Must(t, err)
		kit.Must(t, stdout.Close())
		if _ = command.Wait(); command.ProcessState.ExitCode() != status || stderr.Len() > 0 {
			t.Errorf("%s: %v: %s", flag, command.ProcessState, &stderr)
		}
	}
}

// runWithClosedPipe runs the command with a standard output, and perhaps a standard error, that nobody reads.
func runWithClosedPipe(t *testing.T, stdin io.Reader, closesStderr bool, args ...string) (status int) {
	t.Helper()
	reader, writer, err := os.Pipe()
	kit.Must(t, err)
	kit.Must(t, reader.Close())
	command := exec.CommandContext(t.Context(), "domscan", args...)
	command.Stdin, command.Stdout = stdin, writer
	if closesStderr {
		command.Stderr = writer
	}
	_ = command.Run() // the status tells
	kit.Must(t, writer.Close())
	return command.ProcessState.ExitCode()
}

func TestAClosedPipeDoesNotChangeAGatesStatus(t *testing.T) {
	clean := kit.File(t, "clean", manyHosts(3000))
	late := kit.File(t, "late", append(manyHosts(3000), "https://evil.org/\n"...))
	missing := clean + ".missing"
	for _, c := range []struct {
		args   []string
		status int
	}{
		{[]string{"--deny=evil.org", clean}, exitDone},
		{[]string{"--deny=evil.org", late}, exitGateFailed},
		{[]string{"--deny=evil.org", "--top=1", "--quiet", late}, exitGateFailed},
		{[]string{"--deny=evil.org", missing, clean}, exitTrouble},
		{[]string{"--deny=com", clean, missing}, exitTrouble},
		{[]string{"--deny=evil.org", kit.File(t, "empty", nil)}, exitTrouble},
		{[]string{"--deny=evil.org", "--psl", missing, clean}, exitTrouble},
	} {
		for i, format := range []string{"-fcsv", "--list", "-ftable", "-fsarif", "-fhtml"} {
			args := append([]string{"--chunk-size=1K", format}, c.args...)
			if got := runWithClosedPipe(t, nil, i%2 == 0, args...); got != c.status {
				t.Errorf("%q exits %d, want %d", args, got, c.status)
			}
		}
	}
}

func TestAGateOnAStreamGoesOnUntilItFails(t *testing.T) {
	stdin, feed, err := os.Pipe()
	kit.Must(t, err)
	t.Cleanup(func() { _, _ = stdin.Close(), feed.Close() }) // so the stream never ends
	go func() { _, _ = feed.Write(append(manyHosts(200_000), "https://evil.org/\n"...)) }()
	manifest := filepath.Join(t.TempDir(), "run.json")
	if got := runWithClosedPipe(t, stdin, false, "--deny=evil.org", "--manifest", manifest); got != exitGateFailed {
		t.Errorf("it exits %d", got)
	}
	written, err := os.ReadFile(manifest)
	kit.Must(t, err)
	if !bytes.Contains(written, []byte("broken pipe")) || !bytes.Contains(written, []byte(`"exit_status": 1`)) {
		t.Errorf("the manifest is %s", written)
	}
}

func TestAGateThatCannotWriteDoesNotPass(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	clean := kit.File(t, "clean", manyHosts(10))
	for _, flag := range []string{"--output", "--manifest"} {
		if got := runWithClosedPipe(t, nil, true, "--deny=evil.org", "--format=csv", flag, "/dev/full", clean); got != exitTrouble {
			t.Errorf("%s: it exits %d", flag, got)
		}
	}
}

func TestASignalNeverLetsAGatePass(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGQUIT, syscall.SIGKILL} {
		command := exec.CommandContext(t.Context(), "domscan", "--deny=evil.org", "-o", filepath.Join(t.TempDir(), "out.csv"))
		stdin, err := command.StdinPipe()
		kit.Must(t, err)
		kit.Must(t, command.Start())
		_, err = stdin.Write(manyHosts(100_000)) // more than a pipe holds, so the scan is under way
		kit.Must(t, err)
		kit.Must(t, command.Process.Signal(signal))
		if err := command.Wait(); err == nil {
			t.Errorf("it exits 0 after %v", signal)
		}
	}
}

// Ctrl-C ends a whole pipeline, so the input's end comes with the signal.
func TestAnInputThatASignalCutShortIsNotFinished(t *testing.T) {
	for range 5 {
		path := kit.File(t, "out.csv", []byte("old"))
		command := exec.CommandContext(t.Context(), "domscan", "--deny=evil.org", "-o", path)
		stdin, err := command.StdinPipe()
		kit.Must(t, err)
		kit.Must(t, command.Start())
		_, err = stdin.Write(manyHosts(50_000)) // more than a pipe holds, so the scan is under way
		kit.Must(t, err)
		kit.Must(t, command.Process.Signal(syscall.SIGTERM))
		kit.Must(t, stdin.Close())
		if err := command.Wait(); err == nil {
			t.Error("the gate passed")
		}
	}
}

func TestRowsAppearWhileThePipeIsOpen(t *testing.T) {
	command := exec.CommandContext(t.Context(), "domscan", "--list")
	stdin, err := command.StdinPipe()
	kit.Must(t, err)
	stdout, err := command.StdoutPipe()
	kit.Must(t, err)
	kit.Must(t, command.Start())
	rows := bufio.NewReader(stdout)
	for _, host := range []string{"a.example.com\n", "b.example.com\n"} {
		_, err = io.WriteString(stdin, "https://"+host)
		kit.Must(t, err)
		if row, err := rows.ReadString('\n'); row != host {
			t.Fatalf("got %q, %v", row, err)
		}
	}
	kit.Must(t, stdin.Close())
	kit.Must(t, command.Wait())
}
