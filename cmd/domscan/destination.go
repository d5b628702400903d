package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/domscan/domscan/internal/input/readerr"
)

// A destination is where output goes. A regular file is written under another
// name and replaced in one step, so that it is never left half written.
type destination struct {
	file   *os.File
	name   string // as the user gave it
	target string // what file is renamed to; "" if it is written in place
}

// createDestination opens path, or standard output for "".
func createDestination(path string) (*destination, error) {
	if path == "" {
		return &destination{file: os.Stdout, name: "standard output"}, nil
	}
	d := &destination{name: path}
	existing, _ := os.Stat(path) // any failure that matters comes again when the file is opened
	var err error
	switch {
	case path == "/dev/stdout":
		d.file = os.Stdout
	case path == "/dev/stderr":
		d.file = os.Stderr
	case existing != nil && !existing.Mode().IsRegular(): // a device or a pipe
		d.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	default:
		d.target = followLinks(path)
		temporary := filepath.Join(filepath.Dir(d.target), fmt.Sprintf(".domscan-%016x.tmp", rand.Uint64()))
		onSignal(func() { _ = os.Remove(temporary) })
		d.file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil && existing != nil {
			_ = d.file.Chmod(existing.Mode().Perm()) // not every file system has modes
		}
	}
	if err != nil {
		return nil, d.explain(err)
	}
	return d, nil
}

// followLinks returns the file that writing to path would write, whether it exists or not.
func followLinks(path string) string {
	for range 40 {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(link) {
			dir, _ := filepath.Split(path)
			link = dir + link
		}
		path = link
	}
	return path
}

// explain names the file as the user knows it, not by its temporary name.
func (d *destination) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", d.name, readerr.WithoutPath(err))
}

func (d *destination) Write(p []byte) (int, error) {
	n, err := d.file.Write(p)
	return n, d.explain(err)
}

// commit puts the finished file in its place.
func (d *destination) commit() error {
	if d.target == "" {
		return nil
	}
	err := cmp.Or(d.file.Sync(), d.file.Close())
	if err == nil {
		err = os.Rename(d.file.Name(), d.target)
	}
	return d.explain(err)
}

// discard removes what was not committed.
func (d *destination) discard() {
	if d != nil && d.target != "" {
		_ = d.file.Close() // both fail after a commit
		_ = os.Remove(d.file.Name())
	}
}
