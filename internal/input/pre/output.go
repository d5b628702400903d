package pre

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/domscan/domscan/internal/input/readerr"
)

// An Output is the standard output of a command that runs. It ends with an error if the command fails.
type Output struct {
	command  *exec.Cmd
	pipe     io.Reader
	messages messages
	stop     context.CancelFunc
	end      error
}

// Start runs the command with a file on its standard input. The Output must be closed.
func (c *Command) Start(ctx context.Context, file *os.File) (*Output, error) {
	path := file.Name()
	if !filepath.IsAbs(path) {
		path = "." + string(filepath.Separator) + path // or it could be taken for a flag or a URL
	}
	var arguments []string
	for _, argument := range c.arguments[1:] {
		arguments = append(arguments, strings.ReplaceAll(argument, pathMark, path))
	}
	ctx, stop := context.WithCancel(ctx)
	o := &Output{command: exec.CommandContext(ctx, c.arguments[0], arguments...), stop: stop}
	o.command.Stdin = file
	o.command.Stderr = &o.messages
	o.command.WaitDelay = time.Second // a process that it has started may keep standard error open
	pipe, err := o.command.StdoutPipe()
	if err == nil {
		err = o.command.Start()
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("--pre: %w", err)
	}
	context.AfterFunc(ctx, func() { _ = pipe.Close() }) // which ends a Read that waits for such a process
	o.pipe = pipe
	return o, nil
}

func (o *Output) Read(p []byte) (int, error) {
	if o.end != nil {
		return 0, o.end
	}
	n, err := o.pipe.Read(p)
	if err != nil {
		o.end = o.wait()
	}
	return n, o.end
}

func (o *Output) wait() error {
	err := o.command.Wait()
	if o.command.ProcessState.Success() {
		return io.EOF
	}
	return readerr.Message(strings.TrimSuffix(fmt.Sprintf("%s failed (%v): %q", o.command.Args[0], err, o.messages.String()), `: ""`))
}

// Warning returns what a command that succeeded has written on standard error, or nil.
func (o *Output) Warning() error {
	if !readerr.IsCleanEOF(o.end) || o.messages.String() == "" {
		return nil
	}
	return readerr.Warning(fmt.Sprintf("%s said: %q", o.command.Args[0], o.messages.String()))
}

// Close kills the command if it still runs.
func (o *Output) Close() {
	o.stop()
	if o.end == nil {
		o.end = o.wait()
	}
}

// messages keeps the last lines that are written to it, where a failure's cause is. They
// are whole, or else they could show a secret without the name that would have it masked.
type messages struct {
	text, line []byte
}

func (m *messages) Write(p []byte) (int, error) {
	const most = 1 << 10
	for piece := range bytes.Lines(p) {
		m.line = append(m.line, piece[:min(len(piece), most-len(m.line))]...)
		if piece[len(piece)-1] != '\n' {
			continue
		}
		for len(m.text)+len(m.line) > most {
			_, m.text, _ = bytes.Cut(m.text, []byte("\n"))
		}
		m.text = append(append(m.text, bytes.TrimSuffix(m.line, []byte("\n"))...), '\n')
		m.line = m.line[:0]
	}
	return len(p), nil
}

func (m *messages) String() string {
	return strings.Join(strings.Fields(string(m.text)+string(m.line)), " ")
}
