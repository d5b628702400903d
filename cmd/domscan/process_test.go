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
