package main

import (
	"errors"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// cleanups run before the process dies of a signal. It dies at once: waiting for
// the scan to stop could mean waiting for a blocked pipe.
var cleanups struct {
	mu    sync.Mutex
	tasks []func()
	// seen gets the same signals as the goroutine that runs the tasks, for heedSignals.
	seen chan os.Signal
}

// onSignal adds a task for Ctrl-C and its like.
func onSignal(task func()) {
	cleanups.mu.Lock()
	defer cleanups.mu.Unlock()
	cleanups.tasks = append(cleanups.tasks, task)
	if isListening := len(cleanups.tasks) > 1; isListening {
		return
	}
	caught := make(chan os.Signal, 1)
	cleanups.seen = make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(caught, s)
			signal.Notify(cleanups.seen, s)
		}
	}
	go func() { dieOf(<-caught) }()
}

// heedSignals does not return if a signal has come. Ctrl-C also ends the program that
// feeds standard input, and a scan of what that cut short must not count as finished.
func heedSignals() {
	if cleanups.seen == nil {
		return
	}
	signal.Stop(cleanups.seen) // which waits for those that are under way
	select {
	case s := <-cleanups.seen:
		dieOf(s)
	default:
	}
}

// dieOf ends the process by the signal itself, which is how a shell knows to stop a loop.
func dieOf(s os.Signal) {
	cleanups.mu.Lock()
	for _, task := range cleanups.tasks {
		task()
	}
	signal.Reset()
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second)
	}
	os.Exit(exitTrouble)
}

// surviveClosedPipe makes writing to a closed pipe an error, so that a failed gate
// still sets the exit status and temporary files are removed.
func surviveClosedPipe() { signal.Ignore(syscall.SIGPIPE) }

func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	isWindowsCode := errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && isWindowsCode
}
