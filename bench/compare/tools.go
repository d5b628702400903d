package main

import (
	_ "embed"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// The patterns are what people write: short, and right for most lines.
const (
	urlOrEmail = `https?://[A-Za-z0-9._-]+|@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+`
	bareName   = `([A-Za-z0-9_-]+\.)+[A-Za-z]{2,}`
)

//go:embed hyperscan/count.c
var hyperscanSource string

type tool struct {
	name    string
	command func(c corpus, path string) []string // nil if the tool cannot read the corpus
	hostOf  func(line string) string
	parts   int  // if it is slow, it gets the first of so many parts of the input
	floor   bool // it prints no hosts
}

func (c corpus) pattern() string {
	if c.bare {
		return bareName
	}
	return urlOrEmail
}

// searching returns a command that takes a pattern and a path.
func searching(packed bool, args ...string) func(corpus, string) []string {
	return func(c corpus, path string) []string {
		if c.packed != packed || c.job != nil {
			return nil
		}
		return append(slices.Clone(args), c.pattern(), path)
	}
}

func ripgrep(c corpus, path string) []string {
	if c.job != nil {
		return slices.Concat([]string{"rg", "-uuu", "-oNI"}, c.job.ripgrep, []string{path})
	}
	return searching(false, "rg", "-aoN")(c, path)
}

func installed(programs ...string) bool {
	return !slices.ContainsFunc(programs, func(program string) bool {
		_, err := exec.LookPath(program)
		return err != nil
	})
}

// availableTools returns domscan first, then the baselines that this machine has.
func availableTools(domscan, dir string) []tool {
	listing := func(flags ...string) func(corpus, string) []string {
		return func(c corpus, path string) []string {
			if c.job != nil {
				return slices.Concat([]string{domscan, "--list"}, c.job.flags, flags, []string{path})
			}
			if c.bare {
				return slices.Concat([]string{domscan, "--list", "--find=bare"}, flags, []string{path})
			}
			return slices.Concat([]string{domscan, "--list"}, flags, []string{path})
		}
	}
	tools := []tool{
		{name: "domscan", command: listing()},
		{name: "domscan -j 1", command: listing("-j1")},
		{name: "Go regexp", command: searching(false, self(), "regexp"), parts: slow},
		{name: "xurls", command: searching(false, self(), "xurls"), parts: slowest},
	}
	add := func(t tool, programs ...string) {
		if installed(programs...) {
			tools = append(tools, t)
		}
	}
	const pipeline = `rg -aoN "$0" "$1" | awk '{ sub(/^(https?:\/\/|@)/, ""); $0 = tolower($0) } !seen[$0]++' | psl --print-reg-domain`
	add(tool{name: "rg -o", command: ripgrep}, "rg")
	add(tool{name: "grep -oE", command: searching(false, "grep", "-aoE"), parts: slow}, "grep")
	add(tool{name: "ugrep -z", command: searching(true, "ugrep", "-rzaUoh")}, "ugrep")
	add(tool{name: "rg | awk | psl", command: searching(false, "sh", "-c", pipeline), hostOf: func(line string) string {
		host, _, _ := strings.Cut(line, ": ")
		return host
	}}, "rg", "awk", "psl")
	counter := filepath.Join(dir, "hyperscan")
	compile := exec.Command("cc", "-O2", "-x", "c", "-", "-o", counter, "-lhs")
	compile.Stdin = strings.NewReader(hyperscanSource)
	if compile.Run() == nil {
		add(tool{name: "Hyperscan, counting", command: searching(false, counter), floor: true})
	}
	add(tool{name: "line count", command: searching(false, "sh", "-c", `wc -l <"$1"`), floor: true}, "wc")
	add(tool{name: "decompression", command: searching(true, self(), "decompress"), floor: true})
	return tools
}
