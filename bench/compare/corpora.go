package main

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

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
	job    *job // if set, only domscan and ripgrep run on it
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
		g := newGenerator(uint64(i), kind.hosts, kind.oneOffs)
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
	return slices.Concat(corpora, packed, jobCorpora(dir, size))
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
