package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	kit "github.com/domscan/domscan/internal/testkit"
)

// TestMain puts this binary on the PATH as domscan.
func TestMain(m *testing.M) { testscript.Main(tidyRun{m}, map[string]func(){"domscan": main}) }

// A tidyRun removes that copy itself, where testscript cannot.
type tidyRun struct{ *testing.M }

func (m tidyRun) Run() int {
	bin := filepath.SplitList(os.Getenv("PATH"))[0]
	defer kit.RemoveOnWindows(filepath.Dir(bin))
	return m.M.Run()
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "exits N ARG..." runs domscan and checks its exit status.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				status := "exit status 0"
				if err := ts.Exec("domscan", args[1:]...); err != nil {
					status = err.Error()
				}
				if status != "exit status "+args[0] {
					ts.Fatalf("%s, want %s", status, args[0])
				}
			},
		},
	})
}

// domscan runs the command, which must exit with 0 or 1.
func domscan(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "domscan", args...)
	var stderr bytes.Buffer
	command.Stdin, command.Stderr = strings.NewReader(stdin), &stderr
	out, err := command.Output()
	if err != nil && command.ProcessState.ExitCode() != exitGateFailed {
		t.Fatalf("domscan %q: %v: %s", args, err, &stderr)
	}
	return string(out)
}

// jsonRows returns the given columns of JSON Lines, each cell in its JSON form.
func jsonRows(t *testing.T, lines string, columns []string) (rows [][]json.RawMessage) {
	for line := range strings.Lines(lines) {
		var object map[string]json.RawMessage
		kit.Must(t, json.Unmarshal([]byte(line), &object))
		var row []json.RawMessage
		for _, c := range columns {
			row = append(row, object[c])
		}
		rows = append(rows, row)
	}
	return rows
}

// hostileFile has markup, formulas and escape codes in its name and its matches.
func hostileFile(t *testing.T) string {
	t.Chdir(kit.TempDir(t))
	name := "=<script>\"a,b\"\t\x1b[2J\u202e\n.log"
	text := "+1@a.com -x https://-b.com/,\"q\" https://c.com/\u202ex ht=\ntps://d.com https://e.\x1b[31mcom/\xff <script>alert(1)</script>\n"
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Skip("this system has no such file names:", err)
	}
	return name
}

func TestDelimitedOutputReadsBackExactly(t *testing.T) {
	name, columns := hostileFile(t), []string{"source", "original_match", "normalized_host", "line"}
	flags := []string{"--columns", strings.Join(columns, ","), name}
	want := jsonRows(t, domscan(t, "", append(flags, "-f", "jsonl")...), columns)
	for format, delimiter := range map[string]rune{"csv": ',', "tsv": '\t'} {
		reader := csv.NewReader(strings.NewReader(domscan(t, "", append(flags, "-f", format)...)))
		reader.Comma, reader.LazyQuotes = delimiter, format == "tsv"
		rows, err := reader.ReadAll()
		if err != nil || len(rows) != 1+5 || len(want) != 5 {
			t.Fatalf("%s: %d rows, %v", format, len(rows), err)
		}
		for i, row := range rows[1:] {
			for j, cell := range row {
				var exact string
				kit.Must(t, json.Unmarshal(want[i][j], &exact))
				if strings.ContainsAny(exact[:1], "=+-@\t\r") {
					exact = "'" + exact
				}
				if cell != exact {
					t.Errorf("%s: %q, want %q", format, cell, exact)
				}
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	name := hostileFile(t)
	for _, flags := range [][]string{{"-f", "table"}, {"-f", "html"}, {"-f", "jsonl"}, {"-f", "sarif", "--allow", "x.org"}} {
		out := domscan(t, "", append(flags, name)...)
		if !strings.Contains(out, "e.com") || strings.ContainsAny(out, "\x1b\u202e") || flags[1] == "html" && strings.Count(out, "<script>") != 1 {
			t.Errorf("%s:\n%s", flags[1], out)
		}
		if flags[1] == "sarif" && !json.Valid([]byte(out)) {
			t.Errorf("the SARIF is no JSON:\n%s", out)
		}
	}
}

// Each "$ " line of a console block is run, and must print what follows it.
func TestDocsTranscripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	kit.Must(t, err)
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	kit.Must(t, err)
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the transcripts need a POSIX shell")
	}
	ran := 0
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(page)
		kit.Must(t, err)
		dir := kit.TempDir(t)
		if bytes.Contains(text, []byte("testdata")) { // the other pages may scan "."
			kit.Must(t, os.CopyFS(filepath.Join(dir, "testdata"), os.DirFS(filepath.Join(root, "testdata"))))
		}
		for _, block := range strings.Split(string(text), "```console")[1:] {
			block, _, _ = strings.Cut(block, "\n```")
			for _, step := range strings.Split(block, "\n$ ")[1:] {
				line, want, _ := strings.Cut(step, "\n")
				command := exec.CommandContext(t.Context(), "sh", "-c", strings.ReplaceAll(line, "go run ./cmd/domscan", "domscan"))
				command.Dir = dir
				got, _ := command.CombinedOutput() // a transcript that cares prints $?
				if ran++; strings.TrimRight(string(got), "\n") != want {
					t.Errorf("%s: $ %s\n%s\nthe page says\n%s", filepath.Base(page), line, got, want)
				}
			}
		}
	}
	if ran < 20 {
		t.Errorf("only %d commands were found", ran)
	}
}

func TestAPreCommandsArgumentsAreNotPassedOn(t *testing.T) {
	const pre = "*.zip=unzip -P hunter2 -p {}"
	manifest := filepath.Join(kit.TempDir(t), "run.json")
	page := domscan(t, "https://a.com", "--pre", pre, "-f", "html")
	domscan(t, "https://a.com", "--pre", pre, "--deny", "a.com", "--manifest", manifest)
	if strings.Contains(page, "hunter2") || !strings.Contains(page, "unzip ***") {
		t.Errorf("the page is\n%s", page)
	}
	if got := readManifest(t, manifest).Flags["pre"]; got[0] != "*.zip=unzip ***" {
		t.Errorf("a gate's manifest has %q", got)
	}
}

func TestSARIFGivesOnlyLinesThatTheFileHas(t *testing.T) {
	text := []byte("\n\nhttps://a.com")
	for name, c := range map[string]struct {
		data []byte
		line string
	}{
		"plain": {text, "3"}, "gzip": {kit.Gzip(text), "1"},
		"zip": {kit.Zip(kit.Member{Name: "a", Data: text}), "1"}, "tar": {kit.Tar(kit.Member{Name: "a", Data: text}), "1"},
	} {
		if log := domscan(t, "", "--deny", "a.com", "-f", "sarif", kit.File(t, name, c.data)); !strings.Contains(log, "/"+name+`"},"region":{"startLine":`+c.line+",") {
			t.Errorf("%s: %s", name, log)
		}
	}
}
