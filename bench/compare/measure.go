package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"
)

func self() string {
	path, err := os.Executable()
	check(err)
	return path
}

// measure runs a command with its output on a pipe, and passes each line to read, if that is set.
//
// A child's peak memory starts at its parent's, and this process holds the truth
// of every corpus. So the command is started by a fresh, small copy of this one.
func measure(command []string, read func(line string)) (elapsed time.Duration, peak int64) {
	var report bytes.Buffer
	launcher := exec.Command(self(), append([]string{"launch"}, command...)...)
	launcher.Stderr = &report
	out, err := launcher.StdoutPipe()
	check(err)
	check(launcher.Start())
	lines := bufio.NewScanner(out)
	for read != nil && lines.Scan() {
		read(lines.Text())
	}
	check(lines.Err())
	_, err = io.CopyBuffer(struct{ io.Writer }{io.Discard}, struct{ io.Reader }{out}, make([]byte, 1<<20))
	check(err)
	if err := launcher.Wait(); err != nil {
		check(fmt.Errorf("%q: %w: %s", command, err, &report))
	}
	_, err = fmt.Sscan(report.String(), &elapsed, &peak)
	check(err)
	return elapsed, peak
}

func launch(args []string) {
	var complaints bytes.Buffer
	command, started := exec.Command(args[0], args[1:]...), time.Now()
	command.Stdout = os.Stdout
	command.Stderr = &complaints
	command.Env = append(os.Environ(), "LC_ALL=C")
	if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 { // 1 is grep's "no match", or a failed gate
		check(fmt.Errorf("%w: %s", err, &complaints))
	}
	elapsed := time.Since(started)
	usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
	if runtime.GOOS != "darwin" {
		usage.Maxrss *= 1024
	}
	fmt.Fprintln(os.Stderr, int64(elapsed), usage.Maxrss)
}

// judge compares the hosts that a tool prints with the truth. It is generous: it
// takes off the scheme or the local part, and ignores case and a trailing dot.
func judge(t tool, command []string, truth map[string]bool) string {
	found, invented := map[string]bool{}, 0
	measure(command, func(line string) {
		if t.hostOf != nil {
			line = t.hostOf(line)
		}
		if _, rest, ok := strings.Cut(line, "://"); ok {
			line = rest
		}
		found[strings.ToLower(strings.TrimSuffix(line[strings.IndexByte(line, '@')+1:], "."))] = true
	})
	if t.floor {
		return "-\t-\t-"
	}
	if truth == nil {
		return fmt.Sprint(len(found), "\t-\t-")
	}
	for host := range found {
		if !truth[host] {
			invented++
		}
	}
	return fmt.Sprint(len(found), "\t", len(truth)-(len(found)-invented), "\t", invented)
}
