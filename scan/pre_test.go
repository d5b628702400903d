//go:build unix

package scan_test

import (
	"os"
	"syscall"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
	"github.com/domscan/domscan/scan"
)

func TestPre(t *testing.T) {
	const hidden, odd = "uggcf://n.pbz/\n", "-n $(x) ;'.rot"
	const rot13, rot13ByPath = "*.rot=tr n-za-m a-z", `*.rot=sh -c 'cat "$0" | tr n-za-m a-z' {}`
	writeFiles(t, map[string]string{
		odd: hidden, "b.rot.gz": string(kit.Gzip([]byte(hidden))), "m.eml": mailWith("c.rot", []byte(hidden)),
		"a.a": "!<arch>\n" + arMember("d.rot", hidden), "x": "",
	})
	t.Setenv("TMPDIR", t.TempDir())
	for _, command := range []string{rot13, rot13ByPath} {
		got := said(t, scan.Options{All: true, Pre: []string{"*.rot=false", command}}, odd, "b.rot.gz", "m.eml", "a.a")
		if want := odd + ":1 a.com; b.rot.gz:1 a.com; m.eml!4:1 a.com; a.a!d.rot:1 a.com"; got != want {
			t.Errorf("%s:\n got %s\nwant %s", command, got, want)
		}
	}
	if left, _ := os.ReadDir(os.Getenv("TMPDIR")); len(left) > 0 {
		t.Errorf("%v was left behind", left)
	}
	for command, want := range map[string]string{
		`sh -c 'printf "a@a.com b@b.co"; echo no good >&2; exit 3'`: "x:1 a.com; x: line 1, byte 14: sh failed (exit status 3): \"no good\"",
		`sh -c 'echo odd >&2'`: "warning: x: sh said: \"odd\"",
		"./absent":             "x: --pre: fork/exec ./absent: no such file or directory",
	} {
		if got := said(t, scan.Options{Pre: []string{"x=" + command}}, "x"); got != want {
			t.Errorf("%s:\n got %s\nwant %s", command, got, want)
		}
	}
}

func TestLeavingTheLoopEndsACommand(t *testing.T) {
	writeFiles(t, map[string]string{"x": ""})
	for r, err := range newScanner(t, scan.Options{Pre: []string{"x=yes a@a.com"}}).Files(t.Context(), "x") {
		if err != nil || r.NormalizedHost != "a.com" {
			t.Errorf("%v, %v", r, err)
		}
		break
	}
}

func TestLinksAreFollowedOrCounted(t *testing.T) {
	writeFiles(t, map[string]string{"logs/a": "a@a.com", "pods/b": "b@b.com", "c": "c@c.com"})
	for link, target := range map[string]string{"logs/b": "../pods", "logs/c": "../c", "logs/loop": ".", "pods/back": "../logs"} {
		kit.Must(t, os.Symlink(target, link))
	}
	kit.Must(t, syscall.Mkfifo("logs/pipe", 0o600))
	for want, follow := range map[string]bool{
		"logs/a:1 a.com; warning: passed over 3 links and 1 special file, starting with logs/b; --follow reads links":    false,
		"logs/a:1 a.com; logs/b/b:1 b.com; logs/c:1 c.com; warning: passed over 1 special file, starting with logs/pipe": true,
	} {
		if got := said(t, scan.Options{All: true, Follow: follow}, "logs"); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}
