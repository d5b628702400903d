package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// A slow tool gets the first of so many parts of a corpus.
const (
	slow    = 16
	slowest = 512
)

type corpus struct {
	name   string
	whole  input
	slices map[int]input
	bare   bool // its hosts have no scheme
	packed bool
}

type input struct {
	path  string
	size  int64           // of the text
	truth map[string]bool // nil for a user's file
}

func userCorpora(paths []string, dir string) (corpora []corpus) {
	for i, path := range paths {
		c := corpus{name: filepath.Base(path), whole: input{path: path, size: drain(path)}, slices: map[int]input{}}
		c.packed = filepath.Ext(path) == ".gz" || filepath.Ext(path) == ".zst"
		if !c.packed {
			f, err := os.Open(path)
			check(err)
			for _, parts := range []int{slow, slowest} {
				head, err := io.ReadAll(io.NewSectionReader(f, 0, max(c.whole.size/int64(parts), 256<<10)))
				check(err)
				c.slices[parts] = save(filepath.Join(dir, fmt.Sprint("slice.", i, ".", parts)), head, nil)
			}
			check(f.Close())
		}
		corpora = append(corpora, c)
	}
	return corpora
}

func save(path string, text []byte, truth map[string]bool) input {
	check(os.WriteFile(path, text, 0o644))
	return input{path, int64(len(text)), truth}
}

func generateCorpora(dir string, size int) (corpora []corpus) {
	var packed []corpus
	for i, kind := range kinds {
		rng := rand.New(rand.NewPCG(uint64(i), 1))
		g := &generator{rng, rand.NewZipf(rng, 1.01, 1, kind.hosts), kind.oneOffs, map[string]bool{}}
		c, path := corpus{name: kind.name, bare: kind.name == "dns", slices: map[int]input{}}, filepath.Join(dir, kind.name)
		var text []byte
		for _, parts := range []int{slowest, slow, 1} {
			for len(text) < size/parts {
				text = append(text, kind.line(g)...)
			}
			if parts > 1 {
				c.slices[parts] = save(fmt.Sprint(path, ".slice.", parts), text, maps.Clone(g.truth))
			}
		}
		c.whole = save(path, text, g.truth)
		corpora = append(corpora, c)
		if kind.name == "distinct" {
			packed = packCorpus(c, text)
		}
	}
	return append(corpora, packed...)
}

func packCorpus(plain corpus, text []byte) (corpora []corpus) {
	gzipped := func(text []byte) []byte {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		_, err := w.Write(text)
		check(err)
		check(w.Close())
		return out.Bytes()
	}
	encoder, err := zstd.NewWriter(nil)
	check(err)
	path := plain.whole.path
	save(path+".gz", gzipped(text), nil)
	save(path+".zst", encoder.EncodeAll(text, nil), nil)
	check(os.MkdirAll(path+".rotated", 0o755))
	for left := 16; left > 0; left-- {
		end := bytes.LastIndexByte(text[:len(text)/left], '\n') + 1
		save(fmt.Sprintf("%s.rotated/log.%d.gz", path, 17-left), gzipped(text[:end]), nil)
		text = text[end:]
	}
	for _, form := range [][2]string{{"gzip", ".gz"}, {"zstd", ".zst"}, {"rotated", ".rotated"}} {
		corpora = append(corpora, corpus{name: form[0], packed: true, whole: input{path + form[1], plain.whole.size, plain.whole.truth}})
	}
	return corpora
}

var kinds = []struct {
	name    string
	hosts   uint64
	oneOffs int // in a hundred hosts
	line    func(*generator) string
}{
	{"sparse", 200, 0, func(g *generator) string {
		tail := "done"
		switch g.IntN(40) {
		case 0:
			tail = g.url()
		case 1:
			tail = fmt.Sprintf("%s@%d.%d.0", g.word(), g.IntN(4), g.IntN(20))
		}
		return fmt.Sprintf("[task %s] INFO - compiling src/%s/%s.o with %s: %s\n", g.time(), g.word(), g.word(), g.words(14), tail)
	}},
	{"access", 2000, 0, func(g *generator) string {
		return fmt.Sprintf("%s - - [%s +0000] \"GET /%s/%s HTTP/1.1\" 200 %d \"%s\" \"Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0\"\n",
			g.address(), g.time(), g.word(), g.word(), g.IntN(90_000), g.url())
	}},
	{"distinct", 1_000_000, 10, func(g *generator) string {
		return fmt.Sprintf("%s %6d %s TCP_MISS/200 %d GET %s - HIER_DIRECT/%s text/html\n", g.time(), g.IntN(2000), g.address(), g.IntN(90_000), g.url(), g.address())
	}},
	{"prose", 6000, 0, func(g *generator) string {
		if g.IntN(20) == 0 {
			return fmt.Sprintf("%s, write to %s@%s.\n", g.words(20), g.word(), g.host())
		}
		return fmt.Sprintf("- [%s](%s): %s.\n", g.words(3), g.url(), g.words(22))
	}},
	{"dns", 1_000_000, 10, func(g *generator) string {
		host := g.host()
		return fmt.Sprintf("%s queries: info: client @0x%012x %s#%d (%s): query: %s IN A +E(0) (192.0.2.53)\n", g.time(), g.Int64N(1<<47), g.address(), g.IntN(65_000), host, host)
	}},
}

// A generator writes text, and knows each host that it put there.
type generator struct {
	*rand.Rand
	ranks   *rand.Zipf
	oneOffs int
	truth   map[string]bool
}

var vocabulary = strings.Fields("the of and index library server static images build test with from page release module value for news media guide")

func (g *generator) word() string { return vocabulary[g.IntN(len(vocabulary))] }

func (g *generator) words(n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = g.word()
	}
	return strings.Join(words, " ")
}

func (g *generator) time() string {
	return fmt.Sprintf("2025-07-07T%02d:%02d:%02d.%03d", g.IntN(24), g.IntN(60), g.IntN(60), g.IntN(1000))
}

func (g *generator) address() string { return fmt.Sprintf("10.0.%d.%d", g.IntN(16), g.IntN(256)) }

func (g *generator) host() string {
	rank := g.ranks.Uint64()
	host := fmt.Sprintf("%s%s%x.%s", [...]string{"", "www.", "www.", "api.", "cdn."}[rank%5], vocabulary[rank%19], rank,
		[...]string{"com", "com", "com", "org", "net", "co.uk", "de"}[rank%7])
	if g.IntN(100) < g.oneOffs {
		host = fmt.Sprintf("e%x.%s", g.Int64N(1<<40), host)
	}
	g.truth[host] = true
	return host
}

// url hides one in fifty, which is about the share in public logs.
func (g *generator) url() string {
	format := "https://%s/%s/%s"
	switch g.IntN(200) {
	case 0, 1:
		format = `https:\/\/%s\/%s\/%s`
	case 2:
		format = "/go?to=https%%3A%%2F%%2F%s%%2F%s%%2F%s"
	case 3:
		format = "https://first.name:secret@%s/%s/%s"
	}
	return fmt.Sprintf(format, g.host(), g.word(), g.word())
}
