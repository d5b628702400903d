package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	kit "github.com/domscan/domscan/internal/testkit"
)

// A testCase is a line of a file in testdata/cases: a small input with its right answer.
type testCase struct {
	Name, Input string
	Encoding    string // in which Input is given to the command
	Args        []string
	Files       map[string]string // to lay in the working folder

	// One of these four is the answer.
	Stdout  *string
	Secrets []string            // none of which may be printed
	Rows    [][]json.RawMessage // the cells of Columns
	Hosts   []string            // distinct and in order, without the ambiguous ones

	Columns []string
	IsUnix  bool `json:"unix"` // it needs a program, a device or a file name that Windows lacks
	Exit    int
	Stderr  string // a part of it
}

var caseEncodings = map[string]encoding.Encoding{
	"":        encoding.Nop,
	"latin-1": charmap.ISO8859_1,
	"utf-16":  unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
}

// Many of the cases come from bug reports against other extractors.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/cases/*.jsonl")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases:", err)
	}
	for _, path := range paths {
		lines, err := os.ReadFile(path)
		kit.Must(t, err)
		for line := range bytes.Lines(lines) {
			c := testCase{Columns: []string{"normalized_host", "reason_code"}}
			kit.Must(t, json.Unmarshal(line, &c))
			t.Run(strings.TrimSuffix(filepath.Base(path), ".jsonl")+"/"+c.Name, c.check)
		}
	}
}

func (c *testCase) check(t *testing.T) {
	if c.IsUnix && runtime.GOOS == "windows" {
		t.Skip("this case is for Unix")
	}
	stdout, stderr := c.run(t)
	switch {
	case c.Stdout != nil:
		if stdout != *c.Stdout {
			t.Errorf("%q gives %q, want %q", c.Input, stdout, *c.Stdout)
		}
	case c.Secrets != nil:
		for _, secret := range c.Secrets {
			if strings.Contains(strings.ToLower(stdout+stderr), strings.ToLower(secret)) {
				t.Errorf("%q is printed in\n%s%s", secret, stdout, stderr)
			}
		}
	case c.Rows != nil:
		rows := jsonRows(t, stdout, c.Columns)
		if len(rows)+len(c.Rows) > 0 && !reflect.DeepEqual(rows, c.Rows) {
			t.Errorf("%q gives\n%swant %s", c.Input, stdout, c.Rows)
		}
	default:
		if !slices.Equal(sureHosts(jsonRows(t, stdout, c.Columns)), c.Hosts) {
			t.Errorf("%q gives\n%swant %q", c.Input, stdout, c.Hosts)
		}
	}
}

// run runs the command, and checks its exit status and standard error.
func (c *testCase) run(t *testing.T) (stdout, stderr string) {
	args := c.Args
	if c.Stdout == nil && c.Secrets == nil {
		args = append([]string{"-f", "jsonl", "--columns", strings.Join(c.Columns, ",")}, args...)
	}
	input, err := caseEncodings[c.Encoding].NewEncoder().String(c.Input)
	kit.Must(t, err)
	command := exec.CommandContext(t.Context(), "domscan", args...)
	command.Dir = kit.TempDir(t)
	for name, text := range c.Files {
		path := filepath.Join(command.Dir, name)
		kit.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		kit.Must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	var out, said strings.Builder
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &out, &said
	err = command.Run()
	if command.ProcessState.ExitCode() != c.Exit || !strings.Contains(said.String(), c.Stderr) {
		t.Fatalf("%q gives %v and %q on standard error, want status %d and %q", c.Input, err, &said, c.Exit, c.Stderr)
	}
	return out.String(), said.String()
}

// sureHosts takes rows of a host and a reason code.
func sureHosts(rows [][]json.RawMessage) (hosts []string) {
	for _, row := range rows {
		host := strings.Trim(string(row[0]), `"`)
		isSure := host != "null" && string(row[1]) != `"ambiguous_name"`
		if isSure && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}
