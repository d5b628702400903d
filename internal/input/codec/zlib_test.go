package codec

import (
	"bytes"
	"compress/zlib"
	"math/rand/v2"
	"strings"
	"testing"

	kit "github.com/domscan/domscan/internal/testkit"
)

func TestZlibOfEveryLevelIsDetected(t *testing.T) {
	for level := zlib.HuffmanOnly; level <= zlib.BestCompression; level++ {
		for _, lines := range []int{0, 1, 10, 5000} {
			var packed bytes.Buffer
			w, _ := zlib.NewWriterLevel(&packed, level)
			_, _ = w.Write(kit.HostLines(0, lines))
			kit.Must(t, w.Close())
			cut := packed.Bytes()[:max(packed.Len()/2, min(packed.Len(), shortestCut))]
			if Detect(packed.Bytes()) != Zlib || Detect(cut) != Zlib {
				t.Errorf("level %d, %d lines: not detected whole or cut", level, lines)
			}
		}
	}
}

func TestWhatOnlyStartsLikeZlibIsNotZlib(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, header := range []string{"x^", "HK", "8O", "hC", "XG", "(S", "H\r", "x\x01"} {
		for c := range byte(128) {
			noise := make([]byte, TrialSize)
			for i := range noise {
				noise[i] = byte(rng.Uint32())
			}
			for _, rest := range []string{"", " is https://example.com/ and café\n", strings.Repeat("K", 2*TrialSize), string(noise)} {
				if content := header + string(c) + rest; Detect([]byte(content)) != nil {
					t.Errorf("%.40q is taken for a codec", content)
				}
			}
		}
	}
}

func TestDamagedZlibIsToldFromText(t *testing.T) {
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	_, _ = w.Write(kit.HostLines(0, 1))
	kit.Must(t, w.Close())
	for content, want := range map[string]*Codec{
		string(kit.Flipped(packed.Bytes(), packed.Len()-1)): Zlib,
		bestZlibHeader + "\xff\xff\xff":                     Zlib,
		"xکتاب https://example.com/\n":                      nil,
		"x" + strings.Repeat("ک", TrialSize):                nil,
	} {
		if Detect([]byte(content)) != want {
			t.Errorf("%.40q: the codec is not %v", content, want)
		}
	}
}
