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
	"github.com/domscan/domscan/internal/input/stream"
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
			if stream.Drain(member.Stored) != nil {
				break
			}
		}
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

// asLastPart numbers an archive as the second of its parts.
func asLastPart(archive []byte) []byte {
	return kit.Flipped(archive, len(archive)-zipEndSize+zipEndPartAt)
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
	unsigned := kit.ZipLayout{Descriptor: true, NoSignature: true}
	inner := kit.RawZip(unsigned, holdsDescriptor, holdsDescriptor)
	holdsZip := kit.ZipEntry{Name: "a", Content: inner, Stored: inner}
	short := kit.ZipEntry{Name: "a", Method: zipDeflate, Content: a.Data, Stored: kit.Deflate(a.Data)[:7]}
	secondAt := bytes.LastIndex(zipped, []byte(zipEntrySignature))
	marked := slices.Concat([]byte(zipSplitMarker), zipped)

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
		{"junk", Zip, beforeDirectory("junk"), "a=one, b=two"},
		{"large signing block", Zip, beforeDirectory(strings.Repeat("s", 1<<20) + "APK Sig Block 42"), "a=one, b=two"},
		{"zeros before the directory", Zip, beforeDirectory("\x00\x00\x00"), "a=one, b=two"},
		{"zeros between entries", Zip, bytes.ReplaceAll(zipped, []byte(zipEntrySignature), []byte("\x00"+zipEntrySignature))[1:], "a=one, b=two"},
		{"no directory", Zip, zipped[:directoryAt], "a=one, b=two, unexpected EOF"},
		{"bad CRC", Zip, kit.Flipped(zipped, zipCRCAt), "a= (" + readerr.ErrChecksum.Error() + "), b=two"},
		{"encrypted", Zip, kit.Flipped(zipped, zipFlagsAt), "a (" + errEncrypted.Error() + "), b=two"},
		{"unknown method", Zip, kit.Flipped(zipped, zipMethodAt+1), "a (zip compression method 256 is not supported; unpack it first), b=two"},
		{"Deflate64", Zip, kit.Flipped(kit.Zip(a, b), zipMethodAt), "a (zip compression method 9 (Deflate64) is not supported; unpack it first), b=two"},
		{"false descriptor without a signature", Zip, kit.RawZip(unsigned, holdsZip), "a=" + string(holdsZip.Content)},
		{"short DEFLATE", Zip, kit.RawZip(kit.ZipLayout{}, short), "a= (" + errShortStream.Error() + ")"},
		{"short DEFLATE before a descriptor", Zip, kit.RawZip(unsigned, short), "a= (" + errShortStream.Error() + ")"},
		{"entry that is not listed", Zip, slices.Concat(zipped[:secondAt], zipped), "a=one, a=one, b=two"},
		{"listed entry that is not there", Zip, zipped[secondAt:], "b=two, " + errMissingEntries.Error()},
		{"trailing bytes", Zip, slices.Concat(zipped, []byte("\x00signed")), "a=one, b=two, (trailing bytes)=signed"},
		{"bytes between archives", Zip, slices.Concat(kit.Zip(a), []byte("PK PK\x03\x04\x00"), kit.Zip(b)), "a=one, (trailing bytes)=PK PK\x03\x04\x00, b=two"},
		{"split marker", Zip, marked, "a=one, b=two"},
		{"marker of one part", Zip, slices.Concat([]byte(zipUnsplitMarker), zipped), "a=one, b=two"},
		{"first part", Zip, marked[:zipSignatureSize+secondAt], "a=one, " + errFirstZipPart.Error()},
		{"first part that ends in an entry", Zip, marked[:zipSignatureSize+secondAt-1], "a=on (" + errFirstZipPart.Error() + ")"},
		{"last part", Zip, asLastPart(zipped[secondAt:]), "b=two, " + ErrLastZipPart.Error()},
		{"joined parts", Zip, asLastPart(marked), "a=one, b=two"},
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

func TestEveryZipMethodInEveryLayout(t *testing.T) {
	text := kit.HostLines(0, 40)
	packed := map[uint16][]byte{
		zipStore: text, zipDeflate: kit.Deflate(text), zipBzip2: kit.Bzip2Sample(), zipZstd: kit.Zstd(text), zipXZ: kit.XZ(text),
	}
	want := fmt.Sprintf("a=%s, b=%s", text, text)
	for method := range zipMethods {
		for _, layout := range []kit.ZipLayout{
			{}, {Descriptor: true}, {Zip64: true}, {Zip64: true, Descriptor: true},
			{Descriptor: true, NoSignature: true}, {Zip64: true, Descriptor: true, NoSignature: true},
		} {
			archive := kit.RawZip(layout,
				kit.ZipEntry{Name: "a", Method: method, Content: text, Stored: packed[method]},
				kit.ZipEntry{Name: "d/"},
				kit.ZipEntry{Name: "b", Method: method, Content: text, Stored: packed[method]})
			if got := fromFront(t, Zip, archive); got != want {
				t.Errorf("method %d, %+v: %q", method, layout, got)
			}
		}
	}
}
