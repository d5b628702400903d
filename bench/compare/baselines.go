package main

import (
	"bufio"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/net/publicsuffix"
	"mvdan.cc/xurls/v2"
)

// helpers are the other programs that this one can run as. The baselines take a pattern and a path.
var helpers = map[string]func(args []string){
	"launch": launch,
	"regexp": func(args []string) {
		if args[0] == urlOrEmail { // net/url can make use of the whole URL
			args[0] = `(?i:https?)://[^\s"<>]*[^\s"<>.,;)]|@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+`
		}
		wholeJob(regexp.MustCompile(args[0]), args[1])
	},
	"xurls":      func(args []string) { wholeJob(xurls.Relaxed(), args[1]) },
	"decompress": func(args []string) { decompress(args[1]) },
}

// wholeJob does what domscan --list does, the way that a Go programmer would first write it.
func wholeJob(pattern *regexp.Regexp, path string) {
	f, err := os.Open(path)
	check(err)
	lines, out, seen := bufio.NewScanner(f), bufio.NewWriter(os.Stdout), map[string]bool{}
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		for _, match := range pattern.FindAllString(lines.Text(), -1) {
			if !strings.Contains(match, "://") {
				match = "//" + match
			}
			u, err := url.Parse(match)
			if err != nil {
				continue
			}
			host := strings.ToLower(u.Hostname())
			if seen[host] {
				continue
			}
			seen[host] = true
			if suffix, icann := publicsuffix.PublicSuffix(host); icann || strings.Contains(suffix, ".") {
				_, _ = fmt.Fprintln(out, host) // Flush has the error
			}
		}
	}
	check(lines.Err())
	check(out.Flush())
}

// decompress decodes a file, or all those of a folder at once, and drops the result.
func decompress(path string) {
	paths, err := filepath.Glob(filepath.Join(path, "*"))
	check(err)
	if len(paths) == 0 {
		paths = []string{path}
	}
	var all sync.WaitGroup
	for _, path := range paths {
		all.Go(func() { drain(path) })
	}
	all.Wait()
}

// drain returns the size of a file's text.
func drain(path string) int64 {
	f, err := os.Open(path)
	check(err)
	var r io.Reader = bufio.NewReaderSize(f, 128<<10)
	switch filepath.Ext(path) {
	case ".gz":
		r, err = gzip.NewReader(r)
	case ".zst":
		r, err = zstd.NewReader(r)
	}
	check(err)
	size, err := io.Copy(io.Discard, r)
	check(err)
	check(f.Close())
	return size
}
