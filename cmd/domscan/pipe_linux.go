package main

import "golang.org/x/sys/unix"

// widenPipes lets standard input and output, if they are pipes, hold a whole
// batch. At the usual 64 KiB, waking the other side costs as much as the copy.
func widenPipes() {
	for _, fd := range []uintptr{0, 1} {
		_, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 1<<20) // it fails for anything else
	}
}
