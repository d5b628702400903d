package main

import (
	"io"
	"os"
	"slices"
)

// A gateWriter lets a gate go on when its reader has left. The exit status is then that
// of the whole input, and does not depend on when the pipe closed.
type gateWriter struct {
	rows io.Writer
	// mayNeverEnd says that an input is a stream. Then a gate that has failed does stop.
	mayNeverEnd bool
	hasFailed   bool
	closed      error // of the write that found the pipe closed
}

func newGateWriter(rows io.Writer, paths []string) *gateWriter {
	return &gateWriter{rows: rows, mayNeverEnd: slices.ContainsFunc(paths, isStream)}
}

func (w *gateWriter) noteFailure() { w.hasFailed = true }

func (w *gateWriter) Write(p []byte) (int, error) {
	if w.closed == nil {
		n, err := w.rows.Write(p)
		if !isClosedPipe(err) {
			return n, err
		}
		w.closed = err
	}
	if w.hasFailed && w.mayNeverEnd {
		return 0, w.closed
	}
	return len(p), nil
}

// isStream reports whether an input is a pipe, a terminal or a device.
func isStream(path string) bool {
	info, err := os.Stat(path)
	if path == "-" {
		info, err = os.Stdin.Stat()
	}
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}
