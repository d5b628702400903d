// Package testkit holds what several packages' tests share.
package testkit

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Data returns a file of the public test data, decompressed if its name ends in
// .gz. The data is not part of the repository, so the test is skipped without it.
func Data(t testing.TB, name string) []byte {
	t.Helper()
	dir := os.Getenv("DOMSCAN_DATA")
	if dir == "" {
		_, here, _, _ := runtime.Caller(0)
		dir = filepath.Join(here, "../../../../shared/data")
	}
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the public test data is absent; set DOMSCAN_DATA (see docs/testing.md)")
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	Must(t, err)
	if strings.HasSuffix(name, ".gz") {
		r, err := gzip.NewReader(bytes.NewReader(data))
		Must(t, err)
		data, err = io.ReadAll(r)
		Must(t, err)
	}
	return data
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// File writes data to a new temporary file and returns its path.
func File(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(TempDir(t), name)
	Must(t, os.WriteFile(path, data, 0o600))
	return path
}
