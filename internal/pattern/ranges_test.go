package pattern

import (
	"math/rand/v2"
	"net/netip"
	"testing"
)

func TestPrefixesCoverExactlyTheirRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		ends := [2][]byte{}
		length := []int{4, 16}[random.IntN(2)]
		for i := range ends {
			for range length {
				ends[i] = append(ends[i], []byte{0, 255, byte(random.Uint32())}[random.IntN(3)])
			}
		}
		copy(ends[1], ends[0][:random.IntN(length+1)])
		first, _ := netip.AddrFromSlice(ends[0])
		last, _ := netip.AddrFromSlice(ends[1])
		if last.Less(first) {
			first, last = last, first
		}
		next, count := first, 0
		for prefix := range (addressRange{first, last}).prefixes() {
			end := lastOf(prefix)
			isWhole := prefix == prefix.Masked() && prefix.Contains(end) && !prefix.Contains(end.Next())
			if prefix.Addr() != next || !isWhole {
				t.Fatalf("%s-%s: %s, which ends at %s, should start at %s", first, last, prefix, end, next)
			}
			next = end.Next()
			count++
		}
		if next != last.Next() || count > 2*first.BitLen() {
			t.Fatalf("%s-%s: %d prefixes end before %s", first, last, count, next)
		}
	}
}
