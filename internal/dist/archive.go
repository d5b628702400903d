package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"slices"
	"time"
)

// Every file gets this time, so that the archives are reproducible.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func writeAll(content files, create func(name string, size int) (io.Writer, error)) {
	for _, name := range slices.Sorted(maps.Keys(content)) {
		w, err := create(name, len(content[name]))
		check(err)
		_, err = w.Write(content[name])
		check(err)
	}
}

func tarGz(folder string, content files) []byte {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	w := tar.NewWriter(compressor)
	writeAll(content, func(name string, size int) (io.Writer, error) {
		header := &tar.Header{Name: folder + "/" + name, Size: int64(size), Mode: 0o644, ModTime: modified}
		if name == program {
			header.Mode = 0o755
		}
		return w, w.WriteHeader(header)
	})
	check(w.Close())
	check(compressor.Close())
	return out.Bytes()
}

func zipped(folder string, content files) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	writeAll(content, func(name string, _ int) (io.Writer, error) {
		return w.CreateHeader(&zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: modified})
	})
	check(w.Close())
	return out.Bytes()
}
