package budget

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestEnterIdleTakesOnlyIdleCores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cores := NewCores(2)
		for range 3 {
			cores.Enter()
		}
		var entered atomic.Int32
		for range 3 {
			go func() {
				if cores.EnterIdle(ctx) {
					entered.Add(1)
				}
			}()
		}
		expect := func(want int32) {
			t.Helper()
			synctest.Wait()
			if got := entered.Load(); got != want {
				t.Errorf("%d have entered, want %d", got, want)
			}
		}
		cores.Leave()
		expect(0)
		cores.Leave()
		cores.Leave()
		expect(2)
		cancel()
		expect(2)
	})
}
