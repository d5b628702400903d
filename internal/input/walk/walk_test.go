package walk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

// enterTree makes a tree of files of 10 bytes the working folder.
func enterTree(t *testing.T) {
	t.Chdir(kit.TempDir(t))
	for _, name := range strings.Fields("log.10 log.2 .hidden .git/config sub/a.txt sub/deep/b.log vendor/c.log") {
		path := filepath.Join("d", name)
		kit.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		kit.Must(t, os.WriteFile(path, make([]byte, 10), 0o600))
	}
	_ = os.Symlink("log.2", "d/link") // where links cannot be made, there is none to follow
}

func TestFiles(t *testing.T) {
	enterTree(t)
	for _, c := range []struct{ paths, globs, skip, want string }{
		{paths: "d", want: "d/.hidden d/log.2 d/log.10 d/sub/a.txt d/sub/deep/b.log d/vendor/c.log"},
		{paths: "d/vendor/ - ./d/log.2", want: "d/vendor/c.log - ./d/log.2"},
		{paths: "d", globs: "*.log !vendor", want: "d/sub/deep/b.log"},
		{paths: "d", globs: "!log* log.2", want: "d/log.2"},
		{paths: "d", globs: "/sub/** !*.txt", want: "d/sub/deep/b.log"},
		{paths: "./d", globs: "d/sub/*.txt", want: "./d/sub/a.txt"},
		{paths: "d", globs: "!sub/ !log.2/ !.* !*0", want: "d/log.2 d/vendor/c.log"},
		{paths: "d/log.2", globs: "!log*", want: "d/log.2"},
		{paths: "d/sub d/sub/a.txt", skip: "d/sub/a.txt", want: "d/sub/deep/b.log"},
	} {
		filter := Filter{Globs: strings.Fields(c.globs)}
		if c.skip != "" {
			info, err := os.Stat(c.skip)
			kit.Must(t, err)
			filter.Skip = []fs.FileInfo{info}
		}
		var got []string
		for file := range Files(strings.Fields(c.paths), filter) {
			if errors.Is(file.Err, readerr.ErrLink) {
				continue
			}
			kit.Must(t, file.Err)
			got = append(got, filepath.ToSlash(file.Path))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAMissingPathIsYieldedInItsPlace(t *testing.T) {
	enterTree(t)
	files := slices.Collect(Files([]string{"missing", "d/log.2"}, Filter{}))
	if len(files) != 2 || !errors.Is(files[0].Err, fs.ErrNotExist) || files[1].Err != nil {
		t.Errorf("got %v", files)
	}
}

func TestTotalSize(t *testing.T) {
	enterTree(t)
	for paths, want := range map[string]int64{"d": 60, "d/sub missing d/log.2": 30, "d " + os.DevNull: UnknownSize} {
		if got := TotalSize(t.Context(), strings.Fields(paths), Filter{}); got != want {
			t.Errorf("%s: got %d, want %d", paths, got, want)
		}
	}
}

func TestNaturalOrder(t *testing.T) {
	names := strings.Fields("9 10 A a a.1 a.02 a.2 a.02.gz a.10 a.99999999999999999999 a.100000000000000000000 a.b")
	for i, a := range names {
		for _, b := range names[i+1:] {
			if compareNatural(a, b) >= 0 || compareNatural(b, a) <= 0 {
				t.Errorf("%s should come before %s", a, b)
			}
		}
	}
}

func TestCheck(t *testing.T) {
	for glob, valid := range map[string]bool{"*.log": true, "!a/**": true, "": false, "!": false, "[a": false} {
		if err := (Globs{glob}).Check(); (err == nil) != valid {
			t.Errorf("%q: got %v", glob, err)
		}
	}
}
