package container

import (
	"archive/tar"
	"bytes"
	"fmt"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

func TestEverySparseFormatGivesTheWholeFile(t *testing.T) {
	var many []kit.Fragment // more than fit in one block of any map
	for i := range int64(90) {
		many = append(many, kit.Fragment{Offset: 100 * i, Data: fmt.Append(nil, "part ", i)})
	}
	for name, fragments := range map[string][]kit.Fragment{
		"only a hole":       {{Offset: 9000}},
		"holes at the ends": {{Offset: 10, Data: []byte("one")}},
		"no hole between":   {{Data: []byte("one")}, {Offset: 3}, {Offset: 3, Data: []byte("two")}, {Offset: 8997, Data: []byte("end")}},
		"many":              many,
	} {
		sparse := kit.Sparse{Name: "s", Size: 9000, Fragments: fragments}
		for _, format := range kit.SparseFormats {
			if got := fromFront(t, Tar, sparse.Tar(format, file("b", "two"))); got != "s="+string(sparse.Dense())+", b=two" {
				t.Errorf("%s, %s: got %q", format, name, strings.ReplaceAll(got, "\x00", ""))
			}
		}
	}
}

func TestADamagedSparseMember(t *testing.T) {
	sparse := kit.Sparse{Name: "s", Size: 9, Fragments: []kit.Fragment{{Offset: 1, Data: []byte("one")}}}
	archive := sparse.Tar(kit.SparsePAX01)
	long := kit.Sparse{Name: "s", Size: 1 << 40}
	for i := range int64(80_000) {
		long.Fragments = append(long.Fragments, kit.Fragment{Offset: 1<<39 + i})
	}
	for want, damaged := range map[string][]byte{
		"s=\x00o (unexpected EOF)": archive[:bytes.Index(archive, []byte("one"))+1],
		errSparseMap.Error():       bytes.Replace(archive, []byte("map=1,3"), []byte("map=1,2"), 1),
		errLongTarHeader.Error():   long.Tar(kit.SparsePAX10),
	} {
		if got := fromFront(t, Tar, damaged); got != want {
			t.Errorf("got %.80q, want %q", got, want)
		}
	}
}

func TestExtendedHeadersLeaveTheMembersInPlace(t *testing.T) {
	longName := strings.Repeat("n", 700)
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	kit.Must(t, w.WriteHeader(&tar.Header{Typeflag: tar.TypeXGlobalHeader, PAXRecords: map[string]string{"comment": "a commit"}}))
	for _, format := range []tar.Format{tar.FormatGNU, tar.FormatPAX} {
		kit.Must(t, w.WriteHeader(&tar.Header{Name: "link", Typeflag: tar.TypeSymlink, Linkname: longName, Size: 5, Format: format}))
		kit.Must(t, w.WriteHeader(&tar.Header{Name: longName, Size: 3, Format: format}))
		_, err := w.Write([]byte("one"))
		kit.Must(t, err)
	}
	kit.Must(t, w.Close())
	if got := fromFront(t, Tar, archive.Bytes()); got != longName+"=one, "+longName+"=one" {
		t.Errorf("got %q", got)
	}
}
