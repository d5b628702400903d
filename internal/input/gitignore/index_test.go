package gitignore

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

// buildIndex returns an index whose hashes are all zeros.
func buildIndex(version uint32, hashSize int, paths []string, extension string) []byte {
	data := binary.BigEndian.AppendUint32([]byte(indexSignature), version)
	data = binary.BigEndian.AppendUint32(data, uint32(len(paths)))
	previous := ""
	for _, path := range paths {
		entry := binary.BigEndian.AppendUint16(make([]byte, entryStatSize+hashSize), uint16(min(len(path), nameLengthMask)))
		if version == prefixedNamesVersion {
			entry = append(entry, byte(len(previous)))
		}
		entry = append(entry, path+"\x00"...)
		for version != prefixedNamesVersion && len(entry)%entryAlignment != 0 {
			entry = append(entry, 0)
		}
		data = append(data, entry...)
		previous = path
	}
	return slices.Concat(data, []byte(extension), make([]byte, hashSize))
}

func TestAnIndexIsReadWholeOrNotAtAll(t *testing.T) {
	paths := []string{"a", "b/c.log", strings.Repeat("z", nameLengthMask+5)}
	for _, version := range []uint32{2, 3, 4} {
		for _, hashSize := range []int{sha1Size, sha256Size} {
			data := buildIndex(version, hashSize, paths, "")
			got, err := parseIndex(data)
			if err != nil || !slices.Equal(got.paths, paths) {
				t.Errorf("version %d, hash of %d bytes: got %d paths, %v", version, hashSize, len(got.paths), err)
			}
			for size := range data {
				if _, err := parseIndex(data[:size]); err == nil {
					t.Errorf("version %d, hash of %d bytes: a cut at %d passes", version, hashSize, size)
				}
			}
		}
	}
}

func TestWhatIsUnknownInAnIndexIsNamed(t *testing.T) {
	for want, data := range map[string][]byte{
		"version 5": buildIndex(5, sha1Size, nil, ""),
		`"next"`:    buildIndex(2, sha1Size, nil, "NEXT\x00\x00\x00\x01?next\x00\x00\x00\x00"),
	} {
		if _, err := parseIndex(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s in it", err, want)
		}
	}
}

func TestDecodeBitmap(t *testing.T) {
	const oneWordOfZeros, oneWordOfOnes, onePlainWord = 1 << 1, 1<<1 | 1, 1 << 33
	data := binary.BigEndian.AppendUint64(nil, 3)
	for _, word := range []uint64{oneWordOfOnes, oneWordOfZeros | onePlainWord, 0b100} {
		data = binary.BigEndian.AppendUint64(data, word)
	}
	bits, ok := decodeBitmap(data, 300)
	if !ok || len(bits) != 300 {
		t.Fatalf("got %d bits, %v", len(bits), ok)
	}
	for i, bit := range bits {
		if bit != (i < 64 || i == 130) {
			t.Errorf("bit %d is %v", i, bit)
		}
	}
	if _, ok := decodeBitmap(data[:len(data)-1], 300); ok {
		t.Error("a truncated bitmap passes")
	}
}

func FuzzParseIndex(f *testing.F) {
	f.Add(buildIndex(2, sha1Size, []string{"a", "b/c"}, "link\x00\x00\x00\x24"+strings.Repeat("\x00", 0x24)))
	f.Add(buildIndex(4, sha256Size, []string{"a", "b/c"}, ""))
	f.Fuzz(func(_ *testing.T, data []byte) {
		if parsed, err := parseIndex(data); err == nil {
			decodeBitmap(parsed.deletions, 100)
		}
	})
}
