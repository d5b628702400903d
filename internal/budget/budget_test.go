package budget

import "testing"

func TestWhatIsInFlightRefusesNothing(t *testing.T) {
	b := New(1000)
	b.Borrow(5000)
	if err := b.Reserve(1000, "all"); err != nil {
		t.Fatal(err)
	}
	const want = "not enough memory for more within the limit of 1000 B; raise --max-memory"
	if err := b.Reserve(1, "more"); err == nil || err.Error() != want || b.Reserved() != 1000 {
		t.Errorf("%d bytes are reserved after %v", b.Reserved(), err)
	}
}

func TestRoomShrinksAsMoreIsKept(t *testing.T) {
	for _, c := range []struct {
		reserved, borrowed int64
		hasRoom, canSpare  bool
	}{
		{0, 100, true, true},
		{0, 200, true, false},
		{0, 250, false, false},
		{750, 100, true, true},
		{900, 100, false, false},
		{1000, 0, false, false},
	} {
		b := New(1000)
		b.Borrow(c.borrowed)
		if b.Reserve(c.reserved, "") != nil || b.HasRoom() != c.hasRoom || b.CanSpare(0) != c.canSpare {
			t.Errorf("%+v: has room %v, can spare %v", c, b.HasRoom(), b.CanSpare(0))
		}
	}
}

func TestACloneCountsOnItsOwn(t *testing.T) {
	b := New(1000)
	if b.Reserve(600, "") != nil || b.Clone().Reserve(400, "") != nil || b.Clone().Reserve(401, "") == nil || b.Reserved() != 600 {
		t.Errorf("%d bytes are reserved", b.Reserved())
	}
}

func TestTheHeapGetsWhatTheKeysLeave(t *testing.T) {
	const limit = 800 << 20
	for _, c := range []struct{ kept, mapped, want int64 }{
		{0, 0, limit - programSize},
		{500 << 20, 500 << 20, 300<<20 - programSize},
		{limit, 0, limit + limit/8},
		{limit, limit + 50<<20, limit / 8},
	} {
		h := heapLimit{limit: limit, kept: c.kept, mapped: c.mapped}
		if got := h.wanted(); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
