package walk

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

var gitRounds = flag.Uint64("git-rounds", 24, "how many random repositories to compare with git")

// enterGit makes a new repository the working folder, out of reach of the user's git config.
func enterGit(t *testing.T, initOptions ...string) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "") // restores it afterwards
			kit.Must(t, os.Unsetenv(name))
		}
	}
	home := kit.TempDir(t)
	write(t, filepath.Join(home, ".gitconfig"), "[user]\nname = a\nemail = a@example.com\n[protocol \"file\"]\nallow = always\n")
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Chdir(kit.TempDir(t))
	runGit(t, nil, append([]string{"init", "--template="}, initOptions...)...)
}

// runGit passes paths in and out, each ended by a NUL.
func runGit(t *testing.T, paths []string, arguments ...string) []string {
	t.Helper()
	var input, messages strings.Builder
	for _, path := range paths {
		input.WriteString(path + "\x00")
	}
	command := exec.Command("git", arguments...)
	command.Stdin = strings.NewReader(input.String())
	command.Stderr = &messages
	output, err := command.Output()
	exit, hasExited := errors.AsType[*exec.ExitError](err)
	foundNothing := hasExited && exit.ExitCode() == 1 && arguments[0] == "check-ignore"
	if err != nil && !foundNothing {
		t.Fatalf("git %q: %v: %s", arguments, err, &messages)
	}
	return strings.Split(string(output), "\x00")
}

// git runs commands, which are separated by "; ".
func git(t *testing.T, commands string) {
	t.Helper()
	for command := range strings.SplitSeq(commands, "; ") {
		runGit(t, nil, strings.Fields(command)...)
	}
}

func TestTrackedFilesAreRead(t *testing.T) {
	for _, hash := range []string{"sha1", "sha256"} {
		for name, commands := range map[string]string{
			"version 2": "update-index --index-version 2",
			"version 3": "rm --cached a.log; add -f --intent-to-add a.log",
			"version 4": "update-index --index-version 4",
			"split":     "config splitIndex.maxPercentChange 100; rm --cached a.log; add -f b.log; update-index --split-index; rm --cached b.log; add -f a.log; update-index --chmod=+x out/deep/c",
		} {
			t.Run(hash+" "+name, func(t *testing.T) {
				enterGit(t, "--object-format="+hash)
				long := "out/" + strings.Repeat("l", 150) // version 4 takes two bytes to drop it
				touch(t, "a.log b.log out/deep/c out/deep/d out/deep.x out/other/e out/z "+long)
				write(t, ".gitignore", "*.log\nout/")
				git(t, "add -f a.log out/deep/c out/z "+long+"; "+commands)
				expect(t, ".", "./a.log ./out/deep/c ./"+long+" ./out/z")
			})
		}
	}
}

func TestAllInASparseFolderIsRead(t *testing.T) {
	enterGit(t)
	touch(t, "in/a.log away/deep/b.log")
	write(t, ".gitignore", "*.log")
	git(t, "add -f .; commit -m a; sparse-checkout init --cone --sparse-index; sparse-checkout set in")
	touch(t, "in/new.log away/deep/b.log")
	expect(t, ".", "./away/deep/b.log ./in/a.log")
}

func TestWorktreesAndSubmodules(t *testing.T) {
	enterGit(t)
	touch(t, "a.log")
	write(t, ".gitignore", "*.log\nout/")
	write(t, ".git/info/exclude", "*.tmp")
	git(t, "add -f .; commit -m a; worktree add linked; submodule add -f ./ out/module")
	write(t, ".git/modules/out/module/info/exclude", "*.old")
	touch(t, "linked/b.log linked/c.tmp linked/d.old out/x out/module/b.log out/module/c.tmp out/module/d.old")
	expect(t, ".", "./a.log ./linked/a.log ./linked/d.old ./out/module/a.log ./out/module/c.tmp")
	expect(t, "linked out/module", "linked/a.log linked/d.old out/module/a.log out/module/c.tmp")

	kit.Must(t, os.Remove("out/module/.git")) // what it tracks is no longer known
	expect(t, "out", "out/module/a.log out/module/b.log out/module/c.tmp out/module/d.old out/x")
}

func TestWhatAnOuterRepositoryTracksIsRead(t *testing.T) {
	enterGit(t)
	touch(t, "a/kept.log a/other.log a/b/c/kept.log a/b/c/other.log")
	write(t, "a/.gitignore", "*.log")
	write(t, "a/b/.gitignore", "c/")
	git(t, "add -f a/kept.log a/b/c/kept.log; init a; init a/b")
	expect(t, ".", "./a/b/c/kept.log ./a/kept.log")
}

var (
	plainNames = []string{"a", "b", "c", "ab", "ba", "aba", "a.c", "b.c", "Z", "1", "-", "é", "a b", "a ", " ", "#a", "!a", "]", "^", "{a,b}", "\t", "\v"}
	// Git takes these for globs when it looks for them in the index, so they are used only with an empty one.
	globNames = []string{"*", "?", "[", "[a]", `\`, `a\`, `\ `}
	globParts = []string{
		"*", "*", "*", "*", "?", "??", "[ab]", "[!a]", "[^b]", "[a-c]", "[c-a]", "[]]", "[a-]", "[--1]", `[\]-b]`, `[Z-\a]`, "[a/]", "[a-b-c]", "[", "[!",
		"[[:alpha:]]", "[[:digit:]-b]", "[![:lower:]]", "[[:upper:][:blank:]]", "[[:space:]]", "[[:punct:]]", "[[:alnum:]]", "[[:cntrl:]]",
		"[[:graph:]]", "[[:print:]]", "[[:xdigit:]]", "[[:no:]]", "[[:]", "[[:a]", `\`, `\\`, `\ `, `\a`, `\*`, `\#`, `\!`,
	}
)

// A generator makes a random tree in the working folder.
type generator struct {
	*rand.Rand
	t              *testing.T
	names          []string
	files, folders []string
	ignoreFiles    string // for the message of a failure
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// nameGlob has "**" only as a whole name: after a literal start, versions of git differ on it.
func (g *generator) nameGlob() string {
	switch g.IntN(8) {
	case 0:
		return g.pick("**", "**", "***")
	case 1, 2, 3:
		return g.pick(g.names...)
	case 4:
		return g.pick(globParts...)
	}
	glob := g.pick(g.pick(globParts...), g.pick(g.names...)) + g.pick(globParts...) + g.pick("", "", "*", "c")
	for strings.Contains(glob, "**") {
		glob = strings.ReplaceAll(glob, "**", "*")
	}
	return glob
}

func (g *generator) writePatterns(path string) {
	text := g.pick("", "", "\xef\xbb\xbf")
	for range 1 + g.IntN(6) {
		text += g.pick("", "", "!") + g.pick("", "", "", "/") + g.nameGlob()
		for g.IntN(3) == 0 {
			text += g.pick("/", "/", "/", "/", `\/`, "//") + g.nameGlob()
		}
		text += g.pick("", "", "", "/") + g.pick("\n", "\n", "\r\n", "  \n")
	}
	text = strings.TrimSuffix(text, g.pick("", "\n"))
	write(g.t, path, text)
	g.ignoreFiles += fmt.Sprintf("\n%q: %q", path, text)
}

func (g *generator) fill(folder string, depth int) {
	kit.Must(g.t, os.MkdirAll(folder, 0o700))
	g.folders = append(g.folders, folder)
	if g.IntN(2) == 0 {
		g.files = append(g.files, path.Join(folder, ".gitignore"))
		g.writePatterns(path.Join(folder, ".gitignore"))
	}
	for _, i := range g.Perm(len(g.names))[:6] {
		entry := path.Join(folder, g.names[i])
		switch kind := g.IntN(10); {
		case kind < 5 && depth < 3:
			g.fill(entry, depth+1)
			continue
		case kind == 9:
			link(g.t, ".", entry)
		default:
			write(g.t, entry, "")
		}
		g.files = append(g.files, entry)
	}
}

// track adds some files to an index of a random format, and then takes some out again.
func (g *generator) track() {
	sample := func(oneIn int) []string {
		return slices.DeleteFunc(slices.Clone(g.files), func(string) bool { return g.IntN(oneIn) != 0 })
	}
	git(g.t, "config splitIndex.maxPercentChange 100")
	runGit(g.t, sample(2), "update-index", "--index-version", g.pick("2", "4"), g.pick("--split-index", "--no-split-index"), "--add", "-z", "--stdin")
	runGit(g.t, sample(1+g.IntN(2)), "update-index", "--force-remove", "-z", "--stdin")
	runGit(g.t, sample(20), "update-index", "--add", "-z", "--stdin")
}

func (g *generator) compare(folder string, ignored []string) {
	want := slices.DeleteFunc(slices.Clone(g.files), func(file string) bool {
		isInFolder := folder == "." || strings.HasPrefix(file, folder+"/")
		return !isInFolder || slices.Contains(ignored, file)
	})
	found, faults := walked(false, "./"+folder) // "-" is no folder
	for i := range found {
		found[i] = path.Clean(found[i])
	}
	slices.Sort(found)
	slices.Sort(want)
	if !slices.Equal(found, want) || faults != nil {
		g.t.Errorf("in %q: left out %q, read %q, errors %q, with%s", folder, without(want, found), without(found, want), faults, g.ignoreFiles)
	}
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(some, s) })
}

func TestGitIgnoreAgreesWithGit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not allow the names of the files")
	}
	for seed := range *gitRounds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := generator{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, names: slices.Clone(plainNames)}
			enterGit(t, "--object-format="+g.pick("sha1", "sha256"))
			git(t, "config core.ignoreCase false")
			hasIndex := seed%2 == 0
			if !hasIndex {
				g.names = append(g.names, globNames...)
			}
			g.Shuffle(len(g.names), func(i, j int) { g.names[i], g.names[j] = g.names[j], g.names[i] })
			g.names = g.names[:8] // few, so that patterns hit
			g.writePatterns(".git/info/exclude")
			g.fill(".", 0)
			if hasIndex {
				g.track()
			}
			ignored := runGit(t, g.files, "check-ignore", "-z", "--stdin")
			t.Logf("git ignores %d of %d files", len(ignored)-1, len(g.files))
			g.compare(".", ignored)
			g.compare(".", runGit(t, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard"))
			ignoredFolders := runGit(t, g.folders[1:], "check-ignore", "--no-index", "-z", "--stdin")
			for _, folder := range without(g.folders[1:], ignoredFolders) {
				g.compare(folder, ignored)
			}
		})
	}
}
