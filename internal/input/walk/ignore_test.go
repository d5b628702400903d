package walk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

func write(t testing.TB, path, text string) {
	t.Helper()
	kit.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	kit.Must(t, os.WriteFile(path, []byte(text), 0o600))
}

func touch(t testing.TB, paths string) {
	t.Helper()
	for path := range strings.FieldsSeq(paths) {
		write(t, path, "")
	}
}

func link(t *testing.T, target, path string) {
	t.Helper()
	err := os.Symlink(target, path)
	if err == nil {
		_, err = os.Lstat(path) // Wine only pretends
	}
	if err != nil {
		t.Skipf("links cannot be made: %v", err)
	}
}

// walked returns the files and links that a walk with GitIgnore yields, and apart from them the errors.
func walked(follow bool, paths ...string) (found, faults []string) {
	for file := range Files(paths, Filter{GitIgnore: true, Follow: follow}) {
		path := filepath.ToSlash(file.Path)
		if file.Err == nil || errors.Is(file.Err, readerr.ErrLink) {
			found = append(found, path)
		} else {
			faults = append(faults, path+": "+file.Err.Error())
		}
	}
	return found, faults
}

// expect walks the paths, and compares all but the ignore files.
func expect(t *testing.T, paths, want string, wantFaults ...string) {
	t.Helper()
	found, faults := walked(false, strings.Fields(paths)...)
	found = slices.DeleteFunc(found, func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".git") })
	if got := strings.Join(found, " "); got != want {
		t.Errorf("%s: got %q, want %q", paths, got, want)
	}
	if !slices.EqualFunc(faults, wantFaults, strings.Contains) {
		t.Errorf("%s: got the errors %q, want %q", paths, faults, wantFaults)
	}
}

func TestGitIgnoreOutsideARepository(t *testing.T) {
	t.Chdir(kit.TempDir(t))
	touch(t, "r/bin/t r/x.log r/keep.log r/sub/y.log")
	write(t, ".gitignore", "*")
	write(t, "r/.gitignore", "bin/\n*.log\n!keep.log\n!bin/t\n")
	expect(t, "r", "r/keep.log")
	expect(t, "r/sub r/x.log", "r/sub/y.log r/x.log")
}

// enterRepository makes the working folder one that holds the repository r, which tracks nothing.
func enterRepository(t *testing.T) {
	t.Chdir(kit.TempDir(t))
	touch(t, "r/.git/HEAD r/a/b/x.log r/a/b/x.tmp r/a/b/x.txt r/a/b/x.old r/out/deep/y.log r/out/deep/y.tmp")
	write(t, ".gitignore", "*")
	write(t, "r/.git/info/exclude", "*.tmp\n*.txt")
	write(t, "r/.gitignore", "/a/b/*.log\nout\n!*.txt")
	write(t, "r/a/.gitignore", "b/*.old")
}

func TestGitIgnoreFindsTheParents(t *testing.T) {
	enterRepository(t)
	expect(t, "r r/a/ ./r/a/b/../b", "r/a/b/x.txt r/a/b/x.txt ./r/a/b/../b/x.txt")
	absolute, err := filepath.Abs("r/a/b")
	kit.Must(t, err)
	if found, _ := walked(false, absolute); len(found) != 1 {
		t.Errorf("got %q", found)
	}
	t.Chdir("r/a/b")
	expect(t, ". ..", "./x.txt ../b/x.txt")
}

func TestGitIgnoreReadsANamedFolderThatIsIgnored(t *testing.T) {
	enterRepository(t)
	expect(t, "r/out", "r/out/deep/y.log r/out/deep/y.tmp")
	write(t, "r/out/deep/.gitignore", "*.log")
	expect(t, "r/out/deep", "r/out/deep/y.tmp")
}

func TestGitIgnoreStartsAfreshInANestedRepository(t *testing.T) {
	enterRepository(t)
	touch(t, "r/a/b/.git/no-repository")
	expect(t, "r", "r/a/b/x.txt")
	touch(t, "r/a/b/.git/HEAD")
	expect(t, "r", "r/a/b/x.log r/a/b/x.old r/a/b/x.tmp r/a/b/x.txt")
}

func TestGitIgnoreAndLinks(t *testing.T) {
	enterRepository(t)
	link(t, "r/a/b", "short")
	expect(t, "short", "short/x.txt")
	if filepath.Separator == '/' { // Windows cancels "link/.."
		expect(t, "short/..", "short/../b/x.txt")
		t.Run("as the working folder", func(t *testing.T) {
			t.Chdir("short")
			expect(t, ". ..", "./x.txt ../b/x.txt")
		})
	}

	write(t, "r/c/.gitignore", "folder/\nignored")
	link(t, "../a/b", "r/c/folder")
	link(t, "../a/b", "r/c/ignored")
	expect(t, "r/c", "r/c/folder")
	if found, _ := walked(true, "r/c"); !slices.Equal(found, []string{"r/c/.gitignore", "r/c/folder/x.txt"}) {
		t.Errorf("got %q", found)
	}

	link(t, "../../../.gitignore", "r/a/b/.gitignore")
	expect(t, "r/a", "r/a/b/x.txt")
}

func TestGitIgnoreReadsMoreAfterAFault(t *testing.T) {
	const all = "r/a/b/x.log r/a/b/x.old r/a/b/x.tmp r/a/b/x.txt"
	t.Run("index", func(t *testing.T) {
		enterRepository(t)
		touch(t, "r/clean/x.txt")
		write(t, "r/.git/index", "DIRC")
		expect(t, "r/clean", "r/clean/x.txt") // it is not read before something is ignored
		expect(t, "r/a r/a", all+" "+all, "index: the git index is truncated or corrupt")
	})
	t.Run("ignore file", func(t *testing.T) {
		enterRepository(t)
		write(t, "r/a/.gitignore", strings.Repeat("#", 5<<20))
		expect(t, "r", all, ".gitignore: it is larger than")
	})
	for path, want := range map[string]string{"r/.git/index": all, "r/a/.gitignore": all, "r/.git/info/exclude": "r/a/b/x.tmp r/a/b/x.txt"} {
		t.Run("unreadable "+filepath.Base(path), func(t *testing.T) {
			enterRepository(t)
			touch(t, path)
			kit.Must(t, os.Chmod(path, 0))
			if _, err := os.ReadFile(path); err == nil {
				t.Skip("permissions do not bind this user")
			}
			expect(t, "r/a", want, path+": permission denied")
		})
	}
	t.Run("pointer", func(t *testing.T) {
		enterRepository(t)
		write(t, "r/a/.git", "gitdir: ../gone\n")
		expect(t, "r", all, "gone cannot be opened")
	})
}

func BenchmarkGitIgnore(b *testing.B) {
	b.Chdir(b.TempDir())
	var patterns strings.Builder
	for i := range 100 {
		fmt.Fprintf(&patterns, "*.e%d\nname%[1]d\n/top%[1]d/*.o\n**/cache%[1]d/**\n[Bb]uild%[1]d*\n", i)
	}
	write(b, ".gitignore", patterns.String())
	for i := range 10_000 {
		touch(b, fmt.Sprintf("d%d/e%d/file%d.go", i%20, i%500, i))
	}
	for _, isSet := range []bool{false, true} {
		b.Run(fmt.Sprint(isSet), func(b *testing.B) {
			for b.Loop() {
				TotalSize(b.Context(), []string{"."}, Filter{GitIgnore: isSet})
			}
		})
	}
}
