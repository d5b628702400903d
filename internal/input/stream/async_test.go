package stream

import (
	"io"
	"testing"
	"testing/synctest"
)

func TestAnAsyncReaderIsIdleOnlyIfReadWouldWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pipe, writer := io.Pipe()
		a := NewAsyncReader(t.Context(), pipe)
		defer a.Stop()
		readByte := func() { _, _ = a.Read(make([]byte, 1)) }
		for _, step := range []struct {
			name   string
			do     func()
			isIdle bool
		}{
			{"nothing", func() {}, true},
			{"two bytes arrived", func() { _, _ = writer.Write([]byte("ab")) }, false},
			{"one was read", readByte, false},
			{"both were read", readByte, true},
			{"the end arrived", func() { _ = writer.Close() }, false},
			{"the end was read", readByte, false},
		} {
			step.do()
			synctest.Wait()
			if a.IsIdle() != step.isIdle {
				t.Errorf("after %s: IsIdle is %v", step.name, a.IsIdle())
			}
		}
	})
}
