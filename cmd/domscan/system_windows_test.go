package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/domscan/domscan/internal/input/diskfile"
	kit "github.com/domscan/domscan/internal/testkit"
)

func layLogs(t *testing.T) {
	t.Chdir(kit.TempDir(t))
	for name, host := range map[string]string{"a.log": "a", "B[1].LOG": "b", "logs/old/c.log": "c", "logs/d.log": "d"} {
		kit.Must(t, os.MkdirAll(filepath.Dir(name), 0o700))
		kit.Must(t, os.WriteFile(name, []byte("https://"+host+".com/\r\n"), 0o600))
	}
}

func TestWindowsPaths(t *testing.T) {
	layLogs(t)
	folder, err := os.Getwd()
	kit.Must(t, err)
	const linuxBaseline = "source,normalized_host\nlogs/d.log,d.com\nlogs/old/c.log,c.com\n"
	kit.Must(t, os.WriteFile("known.csv", []byte(linuxBaseline), 0o600))
	for args, want := range map[string]string{
		`*.log`:                    "B[1].LOG a.log",
		`B[1].*`:                   "B[1].LOG",
		`logs\*\?.log`:             "logs/old/c.log",
		`.\logs\`:                  "./logs/d.log ./logs/old/c.log",
		`-g !logs\old\ logs`:       "logs/d.log",
		folder + `\logs\*.log`:     filepath.ToSlash(folder) + "/logs/d.log",
		`--tz Europe/Berlin a.log`: "a.log",
		`--by source --baseline known.csv logs\d.log logs\old a.log`: "a.log",
	} {
		rows := domscan(t, "", append(strings.Fields(args), "--columns", "source")...)
		if got := strings.Join(strings.Fields(rows)[1:], " "); got != want {
			t.Errorf("%s: got %q, want %q", args, got, want)
		}
	}
	for path, uri := range map[string]string{`logs\d.log`: "logs/d.log", folder + `\a.log`: "file:///" + filepath.ToSlash(folder) + "/a.log"} {
		if report := domscan(t, "", "-f", "sarif", "--deny", "com", path); !strings.Contains(report, `"`+uri+`"`) {
			t.Errorf("no %s in %s", uri, report)
		}
	}
}

func TestWindowsLetsALogBeWrittenAndRotatedWhileItIsRead(t *testing.T) {
	layLogs(t)
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	writer, err := windows.CreateFile(windows.StringToUTF16Ptr("a.log"), windows.GENERIC_WRITE|windows.DELETE, shareAll, nil, windows.OPEN_EXISTING, 0, 0)
	kit.Must(t, err)
	if got := domscan(t, "", "-l", "a.log"); got != "a.com\n" {
		t.Errorf("got %q", got)
	}
	kit.Must(t, windows.CloseHandle(writer))
	reader, err := diskfile.Open("a.log")
	kit.Must(t, err)
	kit.Must(t, os.Rename("a.log", "a.log.1"))
	kit.Must(t, reader.Close())
}

func TestWindowsReplacesAnOutputAndABaseline(t *testing.T) {
	layLogs(t)
	for _, c := range []struct{ input, host string }{{"a.log", "a.com"}, {`logs\d.log`, "d.com"}} {
		domscan(t, "", "-l", "-o", `logs\out.txt`, c.input)
		domscan(t, "", "--baseline", "known.txt", "--update-baseline", "-g", `!logs\old`, c.input)
		for _, path := range []string{`logs\out.txt`, "known.txt"} {
			text, err := os.ReadFile(path)
			kit.Must(t, err)
			if !strings.HasSuffix(string(text), c.host+"\n") || strings.Count(string(text), ".com") != 1 || strings.Contains(string(text), `\`) {
				t.Errorf("%s holds %q", path, text)
			}
		}
	}
}
