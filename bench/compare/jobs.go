package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A job is something other than listing the hosts of one log: a gate, every mode at once, or a source tree.
type job struct {
	flags, ripgrep []string // each command's arguments, before the path
}

const (
	bareNameOrAddress = bareName + `|([0-9]{1,3}\.){3}[0-9]{1,3}`
	watchListSize     = 40_000
	// One line in so many names something on the watch list, or nearly does.
	linesPerWatched = 500
	treeFileSize    = 12_000
)

func jobCorpora(dir string, size int) []corpus {
	watchList := make([]string, watchListSize)
	for i := range watchList {
		watchList[i] = fmt.Sprintf("%s%xk.com", vocabulary[i%len(vocabulary)], uint32(i)*2654435761)
	}
	listPath := filepath.Join(dir, "watch.txt")
	save(listPath, []byte(strings.Join(watchList, "\n")+"\n"), nil)
	one := watchList[:1]
	denyOne := &job{[]string{"--deny", one[0]}, []string{"-iF", one[0]}}
	denyList := &job{[]string{"--deny", "@" + listPath}, []string{"-F", "-f", listPath}}
	everyMode := &job{[]string{"--find=schemes,bare,ip,defanged", "--status=accepted,separate"}, []string{bareNameOrAddress}}

	var corpora []corpus
	for i, c := range []struct {
		name    string
		job     *job
		line    func(*generator) string
		watched []string
		isTree  bool
	}{
		{name: "deny-one", job: denyOne, line: accessLine, watched: one},
		{name: "deny-list", job: denyList, line: dnsLine, watched: watchList},
		{name: "every-mode", job: everyMode, line: accessLine},
		{name: "tree", job: &job{nil, []string{urlOrEmail}}, line: sourceLine, isTree: true},
		{name: "tree-deny", job: denyOne, line: sourceLine, watched: one, isTree: true},
	} {
		g := newGenerator(uint64(len(kinds)+i), 2000, 0)
		g.withAddresses = c.job == everyMode
		path := filepath.Join(dir, c.name)
		if c.isTree {
			text, truth := g.text(size/2, c.line, c.watched)
			corpora = append(corpora, corpus{name: c.name, job: c.job, whole: saveTree(path, text, truth)})
		} else {
			text, truth := g.text(size, c.line, c.watched)
			corpora = append(corpora, corpus{name: c.name, job: c.job, whole: save(path, text, truth)})
		}
	}
	return corpora
}

// text returns lines, and the hosts that are to be found in them: with a watch list, only those of the list.
func (g *generator) text(size int, line func(*generator) string, watchList []string) (text []byte, truth map[string]bool) {
	planted := map[string]bool{}
	for len(text) < size {
		text = append(text, line(g)...)
		if watchList != nil && g.IntN(linesPerWatched) == 0 {
			text = append(text, g.watchedLine(watchList[g.IntN(len(watchList))], planted)...)
		}
	}
	if watchList != nil {
		return text, planted
	}
	return text, g.truth
}

// watchedLine hides a name in one case of ten, and in another writes a longer name that is not on the list.
func (g *generator) watchedLine(name string, planted map[string]bool) string {
	written := name
	switch g.IntN(20) {
	case 0, 1:
		return "blocked not" + name + "\n"
	case 2:
		written = strings.ReplaceAll(name, ".", "[.]")
	case 3:
		written = "https%3A%2F%2F" + strings.ReplaceAll(name, ".", "%2E")
	}
	planted[name] = true
	return "blocked " + written + "\n"
}

func sourceLine(g *generator) string {
	switch g.IntN(200) {
	case 0:
		return fmt.Sprintf("// See %s for the %s.\n", g.url(), g.words(2))
	case 1, 2, 3, 4, 5, 6, 7, 8, 9:
		return fmt.Sprintf("\t\treturn fmt.Errorf(\"%s: %%d\\n\", &%s)\n", g.words(4), g.word())
	}
	return fmt.Sprintf("\t%s := %s.%sOf(%s, %d)\n", g.word(), g.word(), g.word(), g.word(), g.IntN(100))
}

// saveTree writes a text as small files, twenty to a folder.
func saveTree(dir string, text []byte, truth map[string]bool) input {
	check(os.RemoveAll(dir))
	whole := input{dir, int64(len(text)), truth}
	for n := 0; len(text) > 0; n++ {
		folder := filepath.Join(dir, fmt.Sprint(n/400), fmt.Sprint(n/20))
		check(os.MkdirAll(folder, 0o755))
		end := bytes.LastIndexByte(text[:min(len(text), treeFileSize)], '\n') + 1
		save(filepath.Join(folder, fmt.Sprint(n, ".go")), text[:end], nil)
		text = text[end:]
	}
	return whole
}
