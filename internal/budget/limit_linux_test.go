package budget

import "testing"

func TestTheHeapsArenasAreNotCountedAsTaken(t *testing.T) {
	const (
		program   = "00400000-00c00000 r-xp 00000000 fe:00 99 /bin/domscan\n"
		oneArena  = "3bf73c000000-3bf73dc00000 ---p 00000000 00:00 0\n3bf73dc00000-3bf740000000 rw-p 00000000 00:00 0\n"
		nextArena = "3bf740000000-3bf744000000 ---p 00000000 00:00 0\n"
		runtime   = "7f4200000000-7f4202000000 rw-p 00000000 00:00 0\n7f4202000000-7f4222000000 ---p 00000000 00:00 0\n"
	)
	want := addressSpace{all: 560 << 20, writable: 32 << 20}
	for _, heap := range []string{oneArena, oneArena + nextArena} {
		if got := takenOutsideHeap(program+heap+runtime, 0x3bf73dc00100); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
