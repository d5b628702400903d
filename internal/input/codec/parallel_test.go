package codec

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/domscan/domscan/internal/budget"
	kit "github.com/domscan/domscan/internal/testkit"
)

// manyMembers packs noise, which is stored as it is. Every third member has false starts in it.
func manyMembers(pack func([]byte) []byte) []byte {
	var data []byte
	for i := range uint64(40) {
		content := kit.Noise(i, 100_000)
		for j := range content {
			content[j] ^= content[(j+1)%len(content)] << 7 // all eight bits vary
		}
		if i%3 == 0 {
			content = slices.Concat(content, pack([]byte("false start")), content[:1000])
		}
		data = append(data, pack(content)...)
	}
	return data
}

// A patientReader waits for the segments, which the serial reader could otherwise outrun.
type patientReader struct{ io.Reader }

func (r patientReader) Read(p []byte) (int, error) {
	synctest.Wait()
	return r.Reader.Read(p)
}

func TestParallelDecodingEqualsSerial(t *testing.T) {
	const limit = 64 << 20
	for c, sound := range map[*Codec][]byte{Gzip: manyMembers(kit.Gzip), Zstd: manyMembers(kit.Zstd)} {
		for name, data := range map[string][]byte{"sound": sound, "cut": sound[:len(sound)-5000], "corrupt": kit.Flipped(sound, 3<<20+5000)} {
			want, wantErr := decode(t, c, data, reserveFreely)
			synctest.Test(t, func(t *testing.T) {
				file := kit.NewMemoryFile(data)
				memory := budget.New(limit)
				workers := NewWorkers(t.Context(), 3, memory)
				r := c.NewReader(Source{Reader: file.Buffered, Reserve: workers.Reserve, File: file, Workers: workers})
				got, err := io.ReadAll(patientReader{r})
				kit.Must(t, r.Close())
				if !bytes.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
					t.Errorf("%s, %s: %d bytes and %v, want %d and %v", c.Name, name, len(got), err, len(want), wantErr)
				}
				if (err == nil) != (name == "sound") || file.Skipped == 0 {
					t.Errorf("%s, %s: segments served for %d bytes, error %v", c.Name, name, file.Skipped, err)
				}
				if len(workers.slots) > 0 || memory.Reserved() > 0 || !memory.CanSpare(limit/8-1) {
					t.Errorf("%s, %s: a slot or memory is still held", c.Name, name)
				}
			})
		}
	}
}
