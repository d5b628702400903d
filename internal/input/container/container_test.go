package container

import (
	"archive/tar"
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/domscan/domscan/internal/input/readerr"
	kit "github.com/domscan/domscan/internal/testkit"
)

// describe reads a member, and returns "name=content", with any error after it.
func describe(t *testing.T, member Member) string {
	t.Helper()
	content := member.Stored
	if member.Decode != nil {
		decoder, err := member.Decode(member.Stored, func(int64) (func(), error) { return func() {}, nil })
		if err != nil {
			return fmt.Sprintf("%s (%v)", member.Name, err)
		}
		defer func() { _ = decoder.Close() }() // Read has returned any error
		content = decoder
	}
	data, err := io.ReadAll(content)
	if err != nil {
		return fmt.Sprintf("%s=%s (%v)", member.Name, data, err)
	}
	return fmt.Sprintf("%s=%s", member.Name, data)
}

func fromFront(t *testing.T, c *Container, archive []byte) string {
	t.Helper()
	var found []string
	for member, err := range c.Members(bufio.NewReader(bytes.NewReader(archive))) {
		if err != nil {
			found = append(found, err.Error())
		} else {
			found = append(found, describe(t, member))
		}
	}
	return strings.Join(found, ", ")
}

func fromDirectory(t *testing.T, archive []byte) string {
	t.Helper()
	var found []string
	_, members := ReadDirectory(bytes.NewReader(archive), int64(len(archive)))
	for _, member := range members {
		found = append(found, describe(t, member))
	}
	return strings.Join(found, ", ")
}

func file(name, data string) kit.Member { return kit.Member{Name: name, Data: []byte(data)} }

func tarOfHeaders(t *testing.T, headers ...tar.Header) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, header := range headers {
		kit.Must(t, w.WriteHeader(&header))
	}
	kit.Must(t, w.Close())
	return out.Bytes()
}

// withoutSignature makes the first header an old one. The checksum stays right, as the bytes only move.
func withoutSignature(archive []byte) []byte {
	archive = slices.Clone(archive)
	slices.Reverse(archive[tarSignatureAt+1:][:len("ustar")])
	return archive
}

func TestMembers(t *testing.T) {
	a, b := file("a", "one"), file("b", "two")
	tarred, zipped := kit.Tar(a, b), kit.StoredZip(a, b)
	directoryAt := bytes.Index(zipped, []byte(zipDirectoryEntrySignature))
	beforeDirectory := func(s string) []byte { return slices.Insert(slices.Clone(zipped), directoryAt, []byte(s)...) }
	noFiles := tarOfHeaders(t,
		tar.Header{Name: "d/", Typeflag: tar.TypeDir},
		tar.Header{Name: "hard", Typeflag: tar.TypeLink, Linkname: "a"},
		tar.Header{Name: "soft", Typeflag: tar.TypeSymlink, Linkname: "a"})
	const falseDescriptor = zipDescriptorSignature + "0123456789abcdef"
	holdsDescriptor := kit.ZipEntry{Name: "a", Content: []byte(falseDescriptor), Stored: []byte(falseDescriptor)}

	for _, c := range []struct {
		name      string
		container *Container
		archive   []byte
		want      string
	}{
		{"two files", Tar, tarred, "a=one, b=two"},
		{"old", Tar, withoutSignature(tarred), "a=one, b=two"},
		{"joined", Tar, slices.Concat(kit.Tar(a), make([]byte, 100), kit.Tar(b)), "a=one, b=two"},
		{"folders and links", Tar, noFiles, ""},
		{"path that leaves the folder", Tar, kit.Tar(file("../a", "one")), "../a=one"},
		{"cut between members", Tar, tarred[:2*tarBlockSize], "a=one, unexpected EOF"},
		{"bad header", Tar, kit.Flipped(tarred, 2*tarBlockSize), "a=one, archive/tar: invalid tar header"},

		{"empty", Zip, kit.Zip(), ""},
		{"folder", Zip, kit.Zip(file("d/", ""), a), "a=one"},
		{"joined", Zip, slices.Concat(kit.Zip(a), make([]byte, 100), kit.StoredZip(b)), "a=one, b=two"},
		{"false descriptor", Zip, kit.RawZip(kit.ZipLayout{Descriptor: true}, holdsDescriptor), "a=" + falseDescriptor},
		{"signed APK", Zip, beforeDirectory("signature APK Sig Block 42"), "a=one, b=two"},
		{"junk", Zip, beforeDirectory("junk"), "a=one, b=two, neither an entry nor the directory is where one should be"},
		{"no directory", Zip, zipped[:directoryAt], "a=one, b=two, unexpected EOF"},
		{"bad CRC", Zip, kit.Flipped(zipped, zipCRCAt), "a=one (" + readerr.ErrChecksum.Error() + "), b=two"},
		{"encrypted", Zip, kit.Flipped(zipped, zipFlagsAt), "a (the entry is encrypted; unpack it with its password first), b=two"},
		{"unknown method", Zip, kit.Flipped(zipped, zipMethodAt), "a (zip compression method 1 is not supported; unpack it first), b=two"},
	} {
		t.Run(c.container.Name+" "+c.name, func(t *testing.T) {
			if Detect(c.archive) != c.container {
				t.Error("it is not detected")
			}
			if got := fromFront(t, c.container, c.archive); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestTextIsNoContainer(t *testing.T) {
	for _, text := range []string{"", "PK", strings.Repeat("x", tarSignatureAt) + " ustar", strings.Repeat("1", tarBlockSize)} {
		if c := Detect([]byte(text)); c != nil {
			t.Errorf("%q is taken for %s", text, c.Name)
		}
	}
}

func TestEveryZipMethodInEveryLayoutBothWays(t *testing.T) {
	text := kit.HostLines(0, 40)
	packed := map[uint16][]byte{
		zipStore: text, zipDeflate: kit.Deflate(text), zipBzip2: kit.Bzip2Sample(), zipZstd: kit.Zstd(text), zipXZ: kit.XZ(text),
	}
	want := fmt.Sprintf("a=%s, b=%s", text, text)
	for method := range zipMethods {
		for _, layout := range []kit.ZipLayout{{}, {Descriptor: true}, {Zip64: true}, {Zip64: true, Descriptor: true}} {
			archive := kit.RawZip(layout,
				kit.ZipEntry{Name: "a", Method: method, Content: text, Stored: packed[method]},
				kit.ZipEntry{Name: "d/"},
				kit.ZipEntry{Name: "b", Method: method, Content: text, Stored: packed[method]})
			if got := fromFront(t, Zip, archive); got != want {
				t.Errorf("method %d, %+v, from the front: %q", method, layout, got)
			}
			if got := fromDirectory(t, archive); got != want {
				t.Errorf("method %d, %+v, by the directory: %q", method, layout, got)
			}
		}
	}
}

func TestADirectoryIsNotUsedIfItCouldMissData(t *testing.T) {
	zipped := kit.StoredZip(file("a", strings.Repeat("x", 1000)))
	for name, archive := range map[string][]byte{
		"tar":          kit.Tar(file("a", "one")),
		"cut":          zipped[:len(zipped)-1],
		"two archives": slices.Concat(zipped, kit.Zip(file("b", "two"))),
		"text first":   slices.Concat([]byte("#!/bin/sh\n"), zipped),
	} {
		if got := fromDirectory(t, archive); got != "" {
			t.Errorf("%s: got %.40q", name, got)
		}
	}
}
