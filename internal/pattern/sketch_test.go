package pattern

import (
	"math/rand/v2"
	"testing"
)

func TestASketchHasWhatWasAddedAndLittleElse(t *testing.T) {
	for _, names := range []int{0, 1, namesPerWord + 1, 1000, 1 << 16} { // the last one fills it
		s := newSketch(names)
		random := rand.New(rand.NewPCG(1, uint64(names)))
		hashes := make([]uint64, names)
		for i := range hashes {
			hashes[i] = random.Uint64()
			s.add(hashes[i])
		}
		for _, hash := range hashes {
			if !s.mayHave(hash) {
				t.Fatalf("%d names: %x is lost", names, hash)
			}
		}
		const lookups = 100_000
		falseHits := 0
		for range lookups {
			if s.mayHave(random.Uint64()) {
				falseHits++
			}
		}
		if falseHits > lookups/50 {
			t.Errorf("%d names: %d false hits in %d lookups", names, falseHits, lookups)
		}
	}
}
