package scan_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

// A history is a repository with random commits. Each line that one adds has a host of its own.
type history struct {
	t      *testing.T
	rng    *rand.Rand
	folder string
	files  map[string][]string
	hosts  []string
	days   int
}

func (h *history) git(args ...string) []byte {
	h.t.Helper()
	command := exec.CommandContext(h.t.Context(), "git", append([]string{"-c", "user.name=Kim", "-c", "user.email=kim@author.example.com"}, args...)...)
	command.Dir = h.folder
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, fmt.Sprintf("GIT_AUTHOR_DATE=2026-03-%02dT05:00:00-05:00", 1+h.days))
	out, err := command.Output()
	if err != nil {
		h.t.Fatal(args, err)
	}
	return out
}

// newLine may look like any line of a diff.
func (h *history) newLine() string {
	h.hosts = append(h.hosts, fmt.Sprintf("h%d.day%d.example.com", len(h.hosts), 1+h.days))
	start := pick(h.rng, "", "", "++ b/", "-- a/", "@@ -1 +1 @@ ", "diff --git ", `\ `, "commit 0123456789 ", strings.Repeat("long ", 60_000))
	return start + "https://" + h.hosts[len(h.hosts)-1] + pick(h.rng, "", "/", "\r", "\n")
}

func (h *history) commit(names ...string) {
	for range 1 + h.rng.IntN(3) {
		name := pick(h.rng, names...)
		lines := h.files[name]
		for range 1 + h.rng.IntN(6) {
			at := h.rng.IntN(len(lines) + 1)
			lines = slices.Replace(lines, at, min(at+h.rng.IntN(3)/2, len(lines)), h.newLine())
		}
		h.files[name] = lines
		h.write(name, strings.Join(lines, "\n")+pick(h.rng, "", "\n"))
		h.git("add", ".")
		h.git("commit", "-m", "See https://message.example.com\n\n+https://body.example.com")
	}
	h.days++
}

func (h *history) write(name, text string) {
	path := filepath.Join(h.folder, name)
	kit.Must(h.t, os.MkdirAll(filepath.Dir(path), 0o700))
	kit.Must(h.t, os.WriteFile(path, []byte(text), 0o600))
}

func newHistory(t *testing.T, seed uint64) *history {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("this test needs git")
	}
	h := &history{t: t, rng: rand.New(rand.NewPCG(seed, 27)), folder: t.TempDir(), files: map[string][]string{}}
	names := []string{"a.txt", "b/a b.txt", "a/b/bücher.txt", `x b/"y".txt`}
	h.git("init", "--initial-branch", "main")
	h.commit(names...)
	h.commit("old.txt")
	h.git("mv", "old.txt", "new name.txt")
	h.files["new name.txt"] = h.files["old.txt"]
	h.commit("new name.txt")
	h.git("checkout", "-b", "side")
	h.commit("side.txt")
	h.git("checkout", "main")
	h.commit(names...)
	h.git("merge", "--no-commit", "side")
	h.commit("side.txt")
	return h
}

// The test knows no syntax of a diff: it asks git show for the place that each row names.
func TestEachAddedHostIsWhereGitShowsIt(t *testing.T) {
	for seed := range min(*seeds, 3) {
		h := newHistory(t, seed)
		texts := map[string][]string{}
		for _, flags := range []string{"--cc", "-c --no-prefix --date=iso", "-m -U0 --format=fuller", "--cc --stat -U9 --decorate --no-renames --date=raw"} {
			log := h.git(append(strings.Fields("log -p --reverse --topo-order"), strings.Fields(flags)...)...)
			if seed == 1 { // as PowerShell saves it
				log = bytes.ReplaceAll(log, []byte("\n"), []byte("\r\n"))
			}
			o := scan.Options{Diff: true, Times: true, ChunkSize: pick(h.rng, 0, 100)}
			var hosts []string
			for _, r := range sound(t, newScanner(t, o).Reader(t.Context(), "log", bytes.NewReader(kit.Gzip(log)))) {
				hosts = append(hosts, r.NormalizedHost)
				if texts[r.Source] == nil {
					texts[r.Source] = strings.Split(string(h.git("show", r.Source)), "\n")
				}
				isThere := strings.Contains(texts[r.Source][r.SourceRow-1], "//"+r.NormalizedHost)
				if day := strings.TrimPrefix(r.Time[len("2026-03-"):len("2026-03-01")], "0"); !isThere || !strings.Contains(r.Subdomain+".", "day"+day+".") {
					t.Errorf("seed %d, %s: %s is not on line %d of %s, or not of %s", seed, flags, r.NormalizedHost, r.SourceRow, r.Source, r.Time)
				}
			}
			// A line may be replaced before it is committed.
			want := slices.DeleteFunc(slices.Clone(h.hosts), func(host string) bool { return !bytes.Contains(log, []byte("//"+host)) })
			if slices.Sort(hosts); !slices.Equal(hosts, slices.Sorted(slices.Values(want))) {
				t.Errorf("seed %d, %s: got %v, want %v", seed, flags, hosts, want)
			}
		}
	}
}

func TestADamagedDiffIsNoAllClear(t *testing.T) {
	h := newHistory(t, 1)
	h.write("last.txt", "one\ntwo\nhttps://denied.example.org/\nthree\n")
	h.git("add", ".")
	lines := slices.Collect(strings.Lines(string(h.git("diff", "--cached", "HEAD~2"))))
	scanner := newScanner(t, scan.Options{Diff: true, Deny: []string{"denied.example.org"}})
	for i, line := range lines {
		for _, replacement := range []string{"", line + line, "some words\n"} {
			if strings.Contains(line, "denied") {
				continue
			}
			damaged, isNoticed := strings.Join(lines[:i], "")+replacement+strings.Join(lines[i+1:], ""), false
			for range scanner.Text(damaged) {
				isNoticed = true
			}
			if !isNoticed {
				t.Errorf("the gate passes with %q in the place of %.80q", replacement, line)
			}
		}
	}
}
